"""Times a call of the C API beside wasmtime's wat2wasm. Run it as `python -m tools.bench.library`.

Each call assembles and frees, from a loop in C and from Python through ctypes. Only watc validates.
"""

import argparse
import ctypes
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import wasmtime

from tools.bench.tables import heading, table, times
from tools.examples import assemble as watc
from tools.fuzz.vocabulary import ROOT
from tools.fuzz.wasm import without_names

CALLS = 200
ROUNDS = 100


class Timing(NamedTuple):
    """Microseconds for a call from C, and the speeds: plain, with names, and through ctypes."""

    ours: float
    peer: float
    speeds: tuple[float, float, float]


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


def load_loops() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "repeat.so"
        source = Path(__file__).with_name("repeat.c")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", path], check=True)
        return ctypes.CDLL(str(path))


def microseconds(*runs: Callable[[], object]) -> list[float]:
    """For one call in the best round of each. They take turns, so a busy moment falls on all."""
    rounds = [[timeit.timeit(run, number=1) for run in runs] for _ in range(ROUNDS)]
    return [min(seconds) / CALLS * 1e6 for seconds in zip(*rounds, strict=True)]


def measure(ours: ctypes.CDLL, theirs: ctypes.CDLL, loops: ctypes.CDLL, source: Path) -> Timing:
    text = source.read_bytes()
    size = len(text)
    if without_names(watc.assemble(ours, text)) != without_names(bytes(wasmtime.wat2wasm(text))):
        sys.exit(f"{source}: watc does not give wasmtime's bytes")
    our_call = (CALLS, ours.watc_assemble, ours.watc_free, text, ctypes.c_size_t(size))
    their_call = (CALLS, theirs.wasmtime_wat2wasm, theirs.wasm_byte_vec_delete, *our_call[3:])
    # wasmtime always writes the name section.
    with_names = ctypes.byref(watc.Options(watc.DEBUG_NAMES))
    vector = (ctypes.c_size_t * 2)()

    def ours_from_python() -> None:
        for _ in range(CALLS):
            ours.watc_free(ours.watc_assemble(text, size, None))

    def theirs_from_python() -> None:
        for _ in range(CALLS):
            theirs.wasmtime_wat2wasm(text, size, vector)
            theirs.wasm_byte_vec_delete(vector)

    plain, named, peer, from_python, peer_from_python = microseconds(
        lambda: loops.repeat_watc(*our_call, None),
        lambda: loops.repeat_watc(*our_call, with_names),
        lambda: loops.repeat_wasmtime(*their_call),
        ours_from_python,
        theirs_from_python,
    )
    return Timing(plain, peer, (peer / plain, peer / named, peer_from_python / from_python))


def row(source: Path, timing: Timing) -> list[str]:
    size = str(source.stat().st_size)
    return [
        source.name,
        size,
        f"{timing.ours:.1f}",
        f"{timing.peer:.1f}",
        *map(times, timing.speeds),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.library", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="(default: the samples)")
    parser.add_argument("--library", type=Path, default=ROOT / "build/libwatc_c.so")
    options = parser.parse_args()
    ours, theirs, loops = watc.load(str(options.library.resolve())), load_wasmtime(), load_loops()
    files = options.files or sorted(ROOT.glob("samples/*.wat"))
    timings = [measure(ours, theirs, loops, source) for source in files]
    means = map(statistics.geometric_mean, zip(*(timing.speeds for timing in timings), strict=True))
    heading("A call of the library")
    table(
        ["Input", "Bytes", "watc, µs", "wasmtime, µs", "Speed", "With names", "Through ctypes"],
        [*map(row, files, timings), ["Geometric mean", "", "", "", *map(times, means)]],
    )


if __name__ == "__main__":
    main()
