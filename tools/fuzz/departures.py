"""The known differences between watc and wasm-tools. docs/reliability.md gives the reasons."""

import re
from collections.abc import Callable
from pathlib import Path

from tools.fuzz import judges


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


def parse_alike(watc: Path, text: str) -> bool:
    [ours] = judges.run_watc(watc, [text], "--no-check")
    return ours.module == judges.parse(text).module


def explain(watc: Path, text: str) -> str | None:
    """Only a difference in parsing can be excused, never one in validation."""
    if not text.strip():
        return "an empty text"
    if parse_alike(watc, text):
        return None
    for reason, (pattern, replacement) in REWRITES.items():
        if parse_alike(watc, re.sub(pattern, replacement, text)):
            return reason
    return None
