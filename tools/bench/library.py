"""Times a call of the C API beside wasmtime's wat2wasm. Run it as `python -m tools.bench.library`.

Both are called through ctypes, once to assemble and once to free. Only watc validates.
"""

import argparse
import ctypes
import sys
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path

import wasmtime

from tools.bench.tables import heading, table, times
from tools.examples import assemble as watc
from tools.fuzz.vocabulary import ROOT
from tools.fuzz.wasm import without_names

CALLS = 1000
ROUNDS = 30


def load_wasmtime() -> ctypes.CDLL:
    """Its own C API, as the Python wrapper would add to its time."""
    (path,) = Path(wasmtime.__file__).parent.glob("*/_libwasmtime.so")
    library = ctypes.CDLL(str(path))
    vector = ctypes.POINTER(ctypes.c_size_t)
    library.wasmtime_wat2wasm.argtypes = [ctypes.c_char_p, ctypes.c_size_t, vector]
    library.wasmtime_wat2wasm.restype = ctypes.c_void_p
    library.wasm_byte_vec_delete.argtypes = [vector]
    library.wasm_byte_vec_delete.restype = None
    return library


def microseconds(*calls: Callable[[], object]) -> list[float]:
    """The best round of each. They take turns, so that a busy moment falls on all of them."""
    rounds = [[timeit.timeit(call, number=CALLS) for call in calls] for _ in range(ROUNDS)]
    return [min(seconds) / CALLS * 1e6 for seconds in zip(*rounds, strict=True)]


def measure(ours: ctypes.CDLL, theirs: ctypes.CDLL, source: Path) -> Sequence[str]:
    text = source.read_bytes()
    size = len(text)
    # wasmtime always writes the name section.
    options = watc.Options(watc.DEBUG_NAMES)
    if without_names(watc.assemble(ours, text)) != without_names(bytes(wasmtime.wat2wasm(text))):
        sys.exit(f"{source}: watc does not give wasmtime's bytes")
    vector = (ctypes.c_size_t * 2)()

    def call_theirs() -> None:
        theirs.wasmtime_wat2wasm(text, size, vector)
        theirs.wasm_byte_vec_delete(vector)

    plain, named, peer = microseconds(
        lambda: ours.watc_free(ours.watc_assemble(text, size, None)),
        lambda: ours.watc_free(ours.watc_assemble(text, size, options)),
        call_theirs,
    )
    timings = (f"{value:.1f}" for value in (plain, named, peer))
    return [source.name, str(size), *timings, times(peer / plain), times(peer / named)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.library", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="(default: the samples)")
    parser.add_argument("--library", type=Path, default=ROOT / "build/libwatc_c.so")
    options = parser.parse_args()
    ours, theirs = watc.load(str(options.library.resolve())), load_wasmtime()
    files = options.files or sorted(ROOT.glob("samples/*.wat"))
    heading("A call of the library")
    table(
        ["Input", "Bytes", "watc, µs", "With names, µs", "wasmtime, µs", "Speed", "With names"],
        (measure(ours, theirs, source) for source in files),
    )


if __name__ == "__main__":
    main()
