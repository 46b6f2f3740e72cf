"""Runs a module as the wasmtime command does, through wasmtime's Python package."""

import argparse

import wasmtime


def run(path: str, function: str) -> list[object]:
    """Calls an exported function, with WASI at hand, and gives its results."""
    store = wasmtime.Store()
    wasi = wasmtime.WasiConfig()
    wasi.inherit_stdout()
    wasi.inherit_stderr()
    store.set_wasi(wasi)
    linker = wasmtime.Linker(store.engine)
    linker.define_wasi()
    instance = linker.instantiate(store, wasmtime.Module.from_file(store.engine, path))
    export = instance.exports(store).get(function)
    if not isinstance(export, wasmtime.Func):
        raise SystemExit(f"{path} exports no function '{function}'")
    results = export(store)
    if results is None:
        return []
    return results if isinstance(results, list) else [results]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--invoke", default="_start", metavar="FUNCTION")
    parser.add_argument("module")
    arguments = parser.parse_args()
    for result in run(arguments.module, arguments.invoke):
        print(result)


if __name__ == "__main__":
    main()
