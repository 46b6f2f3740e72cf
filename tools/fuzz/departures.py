"""The known differences between watc and wasm-tools. docs/reliability.md gives the reasons."""

import re
from collections.abc import Callable
from pathlib import Path

from tools.fuzz import judges
from tools.fuzz.judges import Verdict


def group_content(depth: int) -> str:
    """A pattern for what stands between two parentheses, with groups up to `depth` deep."""
    return "[^()]*" if depth == 0 else rf"(?:[^()]|\({group_content(depth - 1)}\))*"


# Each rewrite takes away the cause of one difference in parsing.
REWRITES: dict[str, tuple[str, str | Callable[[re.Match[str]], str]]] = {
    "an empty (param) or (result)": (r"\((?:param|result)\)", ""),
    "a plus sign on an unsigned integer": (r"(?<=[ =])\+(?=\d)", ""),
    "an inline signature like a subtype or a non-final type": (r"\(sub [^()]*", "(sub final "),
    "an inline signature like a lone type in a rec": (
        rf"\(rec (\(type {group_content(6)}\))\)",
        r"\1",
    ),
    "two parameters of one name in an import": (
        rf"\(import {group_content(6)}\)",
        lambda field: re.sub(r"\(param \$\S+", "(param", field[0]),
    ),
}
# Errors of watc's for what wasm-tools lets through.
REFUSALS = {
    "a flat operand of a folded instruction": "operands of a folded instruction need parentheses",
}


def parse_alike(watc: Path, text: str) -> bool:
    [ours] = judges.run_watc(watc, [text], "--no-check")
    return ours.module == judges.parse(text).module


def explain(watc: Path, text: str, ours: Verdict) -> str | None:
    """Only a difference in parsing can be excused, never one in validation."""
    if not text.strip():
        return "an empty text"
    if parse_alike(watc, text):
        return None
    for reason, (pattern, replacement) in REWRITES.items():
        if parse_alike(watc, re.sub(pattern, replacement, text)):
            return reason
    matching = (reason for reason, error in REFUSALS.items() if re.search(error, ours.error))
    return next(matching, None)
