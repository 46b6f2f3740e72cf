"""The words of the text format, read from the assembler's own tables, and texts that use them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@cache
def instructions() -> tuple[str, ...]:
    table = (ROOT / "assembler/ir/opcodes.def").read_text()
    return tuple(dict.fromkeys(re.findall(r'^WATC_OP\(\w+, "([^"]+)"', table, re.M)))


@cache
def keywords() -> tuple[str, ...]:
    """All but the instructions."""
    tables = (ROOT / "assembler/text/keywords.def", ROOT / "assembler/ir/heap_types.def")
    rows = (row for table in tables for row in table.read_text().splitlines())
    return tuple(
        word for row in rows if row.startswith("WATC_") for word in re.findall(r'"([^"]+)"', row)
    )


@cache
def heap_types() -> tuple[str, ...]:
    table = (ROOT / "assembler/ir/heap_types.def").read_text()
    return tuple(re.findall(r'^WATC_HEAP_TYPE\(\w+, "([^"]+)"', table, re.M))


def rule_texts(path: Path) -> Iterator[str]:
    given = ""
    for verdict, fields in re.findall(r"^([\w-]+): (.*)", path.read_text(), re.M):
        if verdict == "given":
            given = fields
        else:
            yield f"(module {given} {fields})"


@cache
def written_texts() -> tuple[bytes, ...]:
    """Unlike a disassembly, these have abbreviations, annotations and mistakes."""
    folders = (ROOT / "samples", ROOT / "tests", ROOT.parent / "shared/cases")
    files = [path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.wat"))]
    rules = sorted((ROOT / "tests/rules").glob("*.txt"))
    return (*files, *(text.encode() for path in rules for text in rule_texts(path)))
