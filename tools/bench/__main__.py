"""Measures watc beside its peers and prints Markdown. Run it as `python -m tools.bench`."""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.bench import scale, slips, speed
from tools.bench.corpus import PROGRAMS, Corpus
from tools.bench.measure import Stopwatch
from tools.bench.session import PEERS, REFERENCE, Session
from tools.fuzz.vocabulary import ROOT


def make_corpus(session: Session) -> None:
    for name in session.programs:
        for form in PROGRAMS[name].forms:
            session.corpus.text(name, form)


SECTIONS = {
    "corpus": make_corpus,
    "programs": speed.programs,
    "shapes": speed.generated,
    "hello": speed.hello,
    "modes": speed.modes,
    "slips": slips.slips,
    "scale": scale.growth,
    "huge": scale.huge,
}


def parse_arguments() -> argparse.Namespace:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "watc"
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS), help="the sections to run")
    add("--peers", nargs="+", choices=PEERS, default=list(PEERS), help=f"{REFERENCE} always runs")
    add("--programs", nargs="+", choices=PROGRAMS, default=list(PROGRAMS))
    add("--watc", type=Path, default=ROOT / "build/watc")
    add("--repeats", type=int, default=7, help="the most runs of a command (default: %(default)s)")
    add("--budget", type=float, default=1, help="seconds after which a command is not repeated")
    add("--time-limit", type=float, default=15, help="seconds after which a run is stopped")
    add("--size", type=float, default=1, help="a factor for the size of generated texts")
    add("--corpus", type=Path, default=cache / "corpus", help="(default: %(default)s)")
    add("--chart", type=Path, help="an SVG file for the chart of the real programs")
    options = parser.parse_args()
    options.peers = list(dict.fromkeys([REFERENCE, *options.peers]))
    if options.repeats < 1 or options.size < 0.01:
        parser.error("--repeats must be at least 1, and --size at least 0.01")
    for program in (options.watc, "time", *options.peers):
        if shutil.which(program) is None:
            parser.error(f"cannot find the program {program}")
    return options


def describe_machine(session: Session) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    rows = [f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores"]
    for program in (str(session.watc), *session.peers):
        version = subprocess.run(
            [program, "--version"], capture_output=True, text=True, check=False
        )
        name = Path(program).name
        rows.append(f"{name} {version.stdout.removeprefix(name).strip()}")
    return "; ".join(rows) + ".\n"


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="watc-bench-") as work:
        session = Session(
            watc=options.watc.resolve(),
            peers=options.peers,
            corpus=Corpus(options.corpus.resolve()),
            programs=options.programs,
            stopwatch=Stopwatch(Path(work), options.repeats, options.budget, options.time_limit),
            size=options.size,
            chart=options.chart,
        )
        print(describe_machine(session))
        for section in options.only:
            SECTIONS[section](session)
    for fault in session.faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if session.faults else 0


if __name__ == "__main__":
    sys.exit(main())
