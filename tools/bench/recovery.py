"""Scores how assemblers report one slip in a valid program: `python -m tools.bench.recovery`.

A slip is reported well if it gives exactly one error, within a row of where it was made.
"""

import argparse
import random
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOKEN = re.compile(r';;.*|\(;.*?;\)|"(?:[^"\\\n]|\\.)*"|[()]|[^\s()";]+')
DEFINERS = {"func", "param", "local", "global", "type", "field", "memory", "table", "tag", "data"}
DEFINERS |= {"elem", "block", "loop", "if", "try_table", "module"}
# Where each tool's messages give the row of an error.
ERROR_ROW = re.compile(r"(?:\.wat:(\d+):\d+: error)|(?:--> .*\.wat:(\d+):\d+)")


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Slip:
    text: str
    row: int


Tokens = Sequence[re.Match[str]]


def misspell(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    dropped = word[:at] + word[at + 1 :]
    doubled = word[:at] + word[at] + word[at:]
    swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    return rng.choice([dropped, doubled, swapped])


def lose(character: str) -> Callable[[Tokens, random.Random], Iterator[Edit]]:
    return lambda tokens, _: (Edit(*token.span(), "") for token in tokens if token[0] == character)


def extra_close(tokens: Tokens, _: random.Random) -> Iterator[Edit]:
    for token in tokens:
        if token[0] == ")" or token.string[token.end()] == "\n" and not token[0].startswith(";;"):
            yield Edit(token.end(), token.end(), ")")


def lost_quote(tokens: Tokens, _: random.Random) -> Iterator[Edit]:
    for token in tokens:
        if token[0].startswith('"'):
            yield Edit(token.start(), token.start() + 1, "")
            yield Edit(token.end() - 1, token.end(), "")


def misspelt_instruction(tokens: Tokens, rng: random.Random) -> Iterator[Edit]:
    for token in tokens:
        if re.fullmatch(r"[a-z]\w+\.\w+|block|loop|call\w*|br_\w+|drop|select|return", token[0]):
            yield Edit(*token.span(), misspell(token[0], rng))


def misspelt_name(tokens: Tokens, rng: random.Random) -> Iterator[Edit]:
    for before, token in zip(tokens, tokens[1:], strict=False):
        if token[0].startswith("$") and len(token[0]) > 3 and before[0] not in DEFINERS:
            yield Edit(*token.span(), misspell(token[0], rng))


KINDS = {
    "lost `)`": lose(")"),
    "extra `)`": extra_close,
    "lost `(`": lose("("),
    "lost quote": lost_quote,
    "misspelt instruction": misspelt_instruction,
    "misspelt name": misspelt_name,
}


def make_slips(kind: str, programs: Sequence[str], count: int, seed: int) -> list[Slip]:
    rng = random.Random(seed)
    edits = [
        (text, edit)
        for text in programs
        for edit in KINDS[kind](list(TOKEN.finditer(text)), rng)
        if edit.text != text[edit.start : edit.end]
    ]
    return [
        Slip(text[: edit.start] + edit.text + text[edit.end :], text.count("\n", 0, edit.start) + 1)
        for text, edit in rng.sample(edits, min(count, len(edits)))
    ]


def misreported(command: Sequence[str], slips: Sequence[Slip]) -> list[Slip]:
    """The slips that `command FILE` does not report well."""
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "slip.wat"
        for slip in slips:
            path.write_text(slip.text)
            output = subprocess.run([*command, path], capture_output=True, text=True, cwd=folder)
            rows = [int(first or second) for first, second in ERROR_ROW.findall(output.stderr)]
            if len(rows) != 1 or abs(rows[0] - slip.row) > 1:
                missed.append(slip)
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="valid programs; default: the samples")
    parser.add_argument("--watc", type=Path, default=ROOT / "build/watc")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    programs = [path.read_text() for path in arguments.files or sorted(ROOT.glob("samples/*.wat"))]
    tools = {
        "watc": [str(arguments.watc.resolve())],
        "wat2wasm": ["wat2wasm", "--enable-all"],
        "wasm-tools": ["wasm-tools", "validate"],
    }
    print("| Slip | Cases |", " | ".join(tools), "|\n|---|" + "---:|" * (len(tools) + 1))
    for kind in KINDS:
        slips = make_slips(kind, programs, arguments.count, arguments.seed)
        scores = (1 - len(misreported(command, slips)) / len(slips) for command in tools.values())
        print(f"| {kind} | {len(slips)} |", " | ".join(f"{score:.0%}" for score in scores), "|")


if __name__ == "__main__":
    main()
