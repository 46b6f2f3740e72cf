"""Times `watc fmt` beside the crate wat_formatter. Run it as `python -m tools.bench.formatter`."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tools.bench.corpus import Corpus
from tools.bench.measure import Command, Stopwatch
from tools.bench.session import WATC, Race
from tools.bench.tables import heading, megabytes, milliseconds, table, times
from tools.fuzz.vocabulary import ROOT

PEER = "wat_formatter"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "watc"
MANIFEST = """\
[package]
name = "driver"
version = "0.0.0"
edition = "2021"

[dependencies]
wat_formatter = "=0.11.0"
wat_parser = "=0.11.0"

[profile.release]
lto = true
"""
DRIVER = """\
use std::io::{read_to_string, stdin, stdout, Result, Write};

fn main() -> Result<()> {
    let text = read_to_string(stdin())?;
    let (root, _) = wat_parser::parse(&text);
    stdout().write_all(wat_formatter::format(&root, &Default::default()).as_bytes())
}
"""


def build_peer() -> Path:
    """The crate is only a library, so it gets the smallest program that filters a text."""
    folder = CACHE / PEER
    (folder / "src").mkdir(parents=True, exist_ok=True)
    (folder / "Cargo.toml").write_text(MANIFEST)
    (folder / "src/main.rs").write_text(DRIVER)
    build = ["cargo", "build", "--quiet", "--release", "--target-dir=target"]
    subprocess.run(build, cwd=folder, check=True)
    return folder / "target/release/driver"


def filtering(source: Path, *program: str | Path) -> Command:
    return Command(["sh", "-c", 'exec "$@" <"$0" >/dev/null', source, *program])


def measure(stopwatch: Stopwatch, watc: Path, peer: Path, source: Path) -> Sequence[str]:
    commands = {WATC: filtering(source, watc, "fmt", "-"), PEER: filtering(source, peer)}
    race = Race(source.name, len(source.read_bytes()), stopwatch.race(commands), [])
    timings = map(milliseconds, race.results.values())
    return [race.label, megabytes(race.input_size), *timings, times(race.speedup(WATC, PEER))]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.formatter", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="(default: a few real programs)")
    parser.add_argument("--watc", type=Path, default=ROOT / "build/watc")
    options = parser.parse_args()
    corpus = Corpus(CACHE / "corpus")
    files = options.files or [
        corpus.text(name, form) for name in ("sql.js", "tiktoken") for form in ("flat", "folded")
    ]
    peer = build_peer()
    with tempfile.TemporaryDirectory(prefix="watc-bench-") as work:
        stopwatch = Stopwatch(Path(work), repeats=7, budget=3, time_limit=120)
        heading("The formatter")
        table(
            ["Input", "MB", f"{WATC}, ms", f"{PEER}, ms", "Speed"],
            (measure(stopwatch, options.watc.resolve(), peer, source) for source in files),
        )


if __name__ == "__main__":
    main()
