"""Times whole processes."""

import os
import select
import signal
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    # Removed before each run, so that no run pays for freeing the last one's.
    outputs: Sequence[Path] = ()
    status: int = 0


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    messages: str


@dataclass(frozen=True)
class Failure:
    reason: str


Result = Timing | Failure


@dataclass(frozen=True)
class Stopwatch:
    work: Path
    repeats: int
    # A command is not repeated once it has had this many seconds in all.
    budget: float
    time_limit: float

    def run(self, command: Command) -> Result:
        for output in command.outputs:
            output.unlink(missing_ok=True)
        arguments = [str(argument) for argument in command.arguments]
        with (self.work / "messages").open("w+", errors="replace") as log:
            redirections = [(os.POSIX_SPAWN_DUP2, log.fileno(), stream) for stream in (1, 2)]
            begin = time.perf_counter()
            child = os.posix_spawnp(
                arguments[0], arguments, os.environ, file_actions=redirections, setpgroup=0
            )
            finished = False
            try:
                finished = ends_within(child, self.time_limit)
            finally:
                seconds = time.perf_counter() - begin
                if not finished:
                    os.killpg(child, signal.SIGKILL)
                _, status, usage = os.wait4(child, 0)
            log.seek(0)
            messages = log.read(1 << 16)
        code = os.waitstatus_to_exitcode(status)
        if not finished:
            return Failure(f"stopped after {self.time_limit:g} s")
        if code < 0:
            return Failure(f"killed by {signal.Signals(-code).name}")
        if code != command.status:
            reason = messages.strip().partition("\n")[0].rpartition(".wat:")[2][:120]
            return Failure(reason or f"exit status {code}")
        return Timing(seconds, usage.ru_utime + usage.ru_stime, messages)

    def race(self, commands: Mapping[str, Command]) -> dict[str, Result]:
        """Medians. The commands take turns, so that a busy moment falls on all of them."""
        runs: dict[str, list[Timing]] = {name: [] for name in commands}
        failures: dict[str, Failure] = {}
        for _ in range(self.repeats):
            for name, command in commands.items():
                if name in failures or sum(run.seconds for run in runs[name]) > self.budget:
                    continue
                result = self.run(command)
                if isinstance(result, Failure):
                    failures[name] = result
                else:
                    runs[name].append(result)
        return {name: failures.get(name) or median(runs[name]) for name in commands}

    def peak_memory(self, command: Command) -> int:
        """In bytes. GNU time stands between, as a child of Python starts from Python's peak."""
        report = self.work / "memory"
        timed = ["time", "--quiet", "--format=%M", f"--output={report}", *command.arguments]
        subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
        return int(report.read_text()) * 1024


def ends_within(process: int, seconds: float) -> bool:
    handle = os.pidfd_open(process)
    try:
        return bool(select.select([handle], [], [], seconds)[0])
    finally:
        os.close(handle)


def median(runs: Sequence[Timing]) -> Timing:
    return Timing(
        statistics.median(run.seconds for run in runs),
        statistics.median(run.cpu_seconds for run in runs),
        runs[0].messages,
    )
