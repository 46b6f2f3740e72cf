"""Times `watc lsp` beside wat_server and prints Markdown: `python -m tools.bench.editors`.

Each round types into the middle of one long file, as a person would. Every answer is checked, and
its time runs from writing the message to having decoded the answer. The last column stops the clock
at the answer's last byte, which leaves out Python's decoding. The last row is the floor: the same
round trip to `cat`, which does nothing but hand the bytes back.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tools.bench.tables import table, times
from tools.editors.lsp_client import Json, LspClient, encode

ROOT = Path(__file__).resolve().parents[2]
URI = "file:///bench.wat"
ERROR = 1
CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "completion": {"completionList": {"itemDefaults": ["editRange"]}},
    }
}
FUNCTION = """\
  ;; Adds up the words from an address on.
  (func $sum{0} (export "sum{0}") (param $at i32) (param $count i32) (result i32)
    (local $total i32)
    (block $done
      (loop $next
        (br_if $done (i32.eqz (local.get $count)))
        (local.set $total (i32.add (local.get $total) (i32.load (local.get $at))))
        local.get $at
        i32.const 4
        i32.add
        local.set $at
        local.get $count
        i32.const 1
        i32.sub
        local.set $count
        br $next))

    (if (local.get $total)
      (then (drop (call $sum{1} (local.get $at) (local.get $total)))))
    local.get $total)
"""
FUNCTION_LINES = FUNCTION.count("\n")
BLANK_LINE = FUNCTION.splitlines().index("")
ADD_LINE = FUNCTION.splitlines().index("        i32.add")
CALL_LINE = BLANK_LINE + 2


def require(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"error: expected {what}")


class Timing(NamedTuple):
    """Seconds until the answer was decoded, and until its last byte had come."""

    decoded: float
    arrived: float


def since(begin: float, client: LspClient) -> Timing:
    return Timing(time.perf_counter() - begin, client.arrival - begin)


def median(timings: Sequence[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*timings, strict=True)))


def round_trip(client: LspClient, message: bytes, request_id: int) -> tuple[Timing, Json]:
    begin = time.perf_counter()
    client.write(message)
    response = client.response(request_id)
    return since(begin, client), response


class Typist:
    """Works in the function that starts at `first_line`."""

    def __init__(self, client: LspClient, first_line: int) -> None:
        self.client = client
        self.first_line = first_line
        self.typed = ""
        self.version = 1
        self.timings: dict[str, list[Timing]] = defaultdict(list)

    def position(self, line: int, character: int) -> Json:
        return {"line": self.first_line + line, "character": character}

    def cursor(self) -> Json:
        return self.position(BLANK_LINE, len(self.typed))

    def put(self, text: str) -> None:
        """Puts `text` on the blank line, in place of what was typed there before."""
        old = {"start": self.position(BLANK_LINE, 0), "end": self.cursor()}
        self.typed = text
        self.version += 1
        self.client.change(URI, self.version, [{"range": old, "text": text}])

    def type(self, kind: str, text: str, *, faulty: bool) -> None:
        begin = time.perf_counter()
        self.put(text)
        found = self.client.diagnostics()
        self.timings[f"Edit to diagnostics, {kind}"].append(since(begin, self.client))
        require(any(one["severity"] == ERROR for one in found) == faulty, f"{text!r}: {faulty=}")

    def ask(self, step: str, method: str, position: Json, expected: str) -> None:
        self.client.last_id += 1
        params = {"textDocument": {"uri": URI}, "position": position}
        request = encode(id=self.client.last_id, method=f"textDocument/{method}", params=params)
        timing, response = round_trip(self.client, request, self.client.last_id)
        self.timings[step].append(timing)
        require(expected in str(response.get("result")), f"{expected} from {step}")

    def round(self) -> None:
        self.type("misspelt instruction", "    i32.c", faulty=True)
        self.ask("Completion of an instruction", "completion", self.cursor(), "const")
        self.type("unknown name", "    local.get $t", faulty=True)
        self.ask("Completion of a local", "completion", self.cursor(), "total")
        self.type("unknown name", "    call $s", faulty=True)
        self.ask("Completion of a function", "completion", self.cursor(), "sum0")
        self.type("valid text", "    ", faulty=False)
        self.ask("Completion with nothing typed", "completion", self.cursor(), "local.get")
        self.type("missing `)`", "    (drop (local.get $at)", faulty=True)
        self.type("valid text", "    nop", faulty=False)
        self.ask("Hover on an instruction", "hover", self.position(ADD_LINE, 10), "i32.add")
        self.type("valid text", "", faulty=False)
        self.ask("Hover on a local", "hover", self.position(ADD_LINE + 1, 19), "i32")
        self.type("valid text", "    nop", faulty=False)
        self.ask("Hover on a function", "hover", self.position(CALL_LINE, 26), "$count")


def measure(command: Sequence[str], functions: int, rounds: int) -> dict[str, Timing]:
    """The medians of each step."""
    bodies = "".join(FUNCTION.format(i, i // 2) for i in range(functions))
    with LspClient(command, subprocess.DEVNULL) as client:
        client.initialize(CAPABILITIES)
        typist = Typist(client, 1 + functions // 2 * FUNCTION_LINES)
        begin = time.perf_counter()
        client.open(URI, f"(module (memory 1)\n{bodies})\n")
        client.diagnostics()
        typist.timings["Open to diagnostics"].append(since(begin, client))
        for _ in range(rounds):
            typist.round()
    return {step: median(timings) for step, timings in sorted(typist.timings.items())}


def measure_floor() -> float:
    with LspClient(["cat"]) as client:
        message = encode(id=1, result=None)
        return median([round_trip(client, message, 1)[0] for _ in range(101)]).decoded


def row(step: str, ours: Timing, peer: Timing) -> list[str]:
    milliseconds = [f"{timing.decoded * 1000:.3f}" for timing in (ours, peer)]
    speeds = [times(theirs / own) for own, theirs in zip(ours, peer, strict=True)]
    return [step, *milliseconds, *speeds]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.editors", description=__doc__)
    parser.add_argument("--watc", default=str(ROOT / "build/watc"))
    parser.add_argument("--peer", default="wat_server")
    parser.add_argument("--lines", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    if options.lines < FUNCTION_LINES or options.rounds < 1:
        parser.error(f"--lines must be at least {FUNCTION_LINES}, and --rounds at least 1")
    for program in (options.watc, options.peer):
        if shutil.which(program) is None:
            parser.error(f"cannot find the program {program}")
    functions = options.lines // FUNCTION_LINES
    ours = measure([options.watc, "lsp"], functions, options.rounds)
    theirs = measure([options.peer], functions, options.rounds)
    rows = [row(step, timing, theirs[step]) for step, timing in ours.items()]
    floor = f"{measure_floor() * 1000:.3f}"
    table(
        [f"{options.lines:,} lines", "watc, ms", "wat_server, ms", "Speed", "To the last byte"],
        [*rows, ["The client and the pipes alone", floor, floor, "", ""]],
    )


if __name__ == "__main__":
    main()
