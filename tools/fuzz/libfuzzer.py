"""Runs the libFuzzer targets, seeded with the project's own texts."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tools.fuzz.vocabulary import ROOT, instructions, keywords, written_texts

FRAGMENTS = ("(;", ";)", ";;", "(@", '$"', "\\u{", "offset=", "align=", "nan:0x", "0x1p-", "\r\n")
LONGEST_INPUT = 1024
SECONDS_TO_HANG = 10


@dataclass(frozen=True)
class Outcome:
    target: str
    executions: int
    cpu_seconds: float
    # The end of the fuzzer's log, if it found a fault.
    fault: str | None


def targets() -> list[str]:
    return sorted(path.stem for path in (ROOT / "tools/fuzz/targets").glob("*.cpp"))


def prepare(work: Path) -> None:
    """Writes the dictionary and the seeds."""
    (work / "seeds").mkdir(parents=True, exist_ok=True)
    for index, text in enumerate(written_texts()):
        (work / "seeds" / f"{index}.wat").write_bytes(text)
    words = (*instructions(), *keywords(), *FRAGMENTS)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
    (work / "dictionary").write_text("".join(f'"{word}"\n' for word in escaped))


def run(build: Path, target: str, work: Path, seed: int, limit: str) -> Outcome:
    """`limit` is libFuzzer's flag for when to stop. The corpus in `work` grows from run to run."""
    corpus = work / f"corpus-{target}"
    corpus.mkdir(exist_ok=True)
    command = [
        str(build / "tools/fuzz" / f"fuzz_{target}"),
        limit,
        f"-seed={seed}",
        f"-dict={work / 'dictionary'}",
        f"-max_len={LONGEST_INPUT}",
        f"-timeout={SECONDS_TO_HANG}",
        f"-artifact_prefix={work / target}-",
        "-print_final_stats=1",
        "-print_funcs=0",
        str(corpus),
        str(work / "seeds"),
    ]
    before = os.times()
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    after = os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    executions = re.search(r"number_of_executed_units: (\d+)", done.stderr)
    rows = [row for row in done.stderr.splitlines() if not re.match(r"#\d+\t|INFO:", row)]
    fault = "\n".join(row[:300] for row in rows[-120:]) if done.returncode != 0 else None
    return Outcome(target, int(executions[1]) if executions else 0, cpu, fault)
