"""What the sections share: the assemblers, and a race between them on one file."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from tools.bench.corpus import Corpus
from tools.bench.measure import Command, Failure, Result, Stopwatch, Timing
from tools.fuzz.wasm import without_names

WATC, ONE_THREAD, REFERENCE = "watc", "watc -j 1", "wasm-tools"
# Not wabt's --enable-all, whose output is not Wasm 3.0.
WABT_FEATURES = ("exceptions", "threads", "tail-call", "gc", "function-references", "annotations")
PEERS = {
    REFERENCE: ["wasm-tools", "parse"],
    "wat2wasm": ["wat2wasm", *(f"--enable-{feature}" for feature in WABT_FEATURES)],
    "wasm-as": ["wasm-as", "--all-features"],
}


@dataclass(frozen=True)
class Race:
    label: str
    input_size: int
    results: dict[str, Result]
    # The peers whose output is watc's, name section aside.
    same_bytes: list[str]

    def speedup(self, name: str, over: str = REFERENCE) -> float | None:
        ours, theirs = self.results[name], self.results[over]
        if isinstance(ours, Timing) and isinstance(theirs, Timing):
            return theirs.seconds / ours.seconds
        return None


@dataclass
class Session:
    watc: Path
    peers: list[str]
    corpus: Corpus
    programs: list[str]
    stopwatch: Stopwatch
    # Multiplies the size of every generated text.
    size: float
    chart: Path | None
    # Wrong results, as opposed to slow ones. Any of them fails the run.
    faults: list[str] = field(default_factory=list)

    @property
    def work(self) -> Path:
        return self.stopwatch.work

    def write(self, name: str, text: str) -> Path:
        path = self.work / f"{name}.wat"
        path.write_text(text)
        return path

    def output_of(self, name: str) -> Path:
        return self.work / f"{name}.wasm"

    def command(self, name: str, source: Path, *flags: str, status: int = 0) -> Command:
        programs = PEERS | {WATC: [str(self.watc)], ONE_THREAD: [str(self.watc), "-j", "1"]}
        output = self.output_of(name)
        return Command([*programs[name], *flags, source, "-o", output], [output], status)

    def race(self, label: str, source: Path, stopwatch: Stopwatch | None = None) -> Race:
        names = [WATC, ONE_THREAD, *self.peers]
        # Whoever goes first must not be the one to bring the file into the page cache.
        subprocess.run(["cat", source], stdout=subprocess.DEVNULL, check=True)
        commands = {name: self.command(name, source) for name in names}
        results = (stopwatch or self.stopwatch).race(commands)
        outputs = {
            name: without_names(self.output_of(name).read_bytes())
            for name in names
            if not isinstance(results[name], Failure)
        }
        same = [name for name in outputs if outputs[name] == outputs.get(WATC)]
        for name in (ONE_THREAD, REFERENCE):
            if name in outputs and name not in same:
                self.faults.append(f"{label}: watc does not give the bytes of {name}")
        if WATC in outputs and REFERENCE not in outputs:
            validate = ["wasm-tools", "validate", "--features=all", str(self.output_of(WATC))]
            self.require(f"{label}, validating", self.stopwatch.run(Command(validate)))
        peers = [name for name in same if name in PEERS]
        return Race(label, source.stat().st_size, results, peers)

    def require(self, label: str, result: Result) -> Timing | None:
        if isinstance(result, Timing):
            return result
        self.faults.append(f"{label}: {result.reason}")
        return None
