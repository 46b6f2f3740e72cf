"""How long a large file takes with one mistake in it."""

import re
from collections.abc import Iterator, Sequence

from tools.bench.session import WATC, Session
from tools.bench.tables import heading, met, milliseconds, table, times

TARGET = 2
TEXTS = (("pyodide", "named"), ("tiktoken", "folded"))
SLIPS = {
    "lost `)` of a function": (rb"\n  \)\n", rb"\n"),
    "lost `)` of an operand": (rb"(\(local\.get \d+)\)", rb"\1"),
    "extra `)`": (rb"(local\.get .*)\n", rb"\1)\n"),
    "lost `end`": (rb"\n +end\n", rb"\n"),
    "lost quote": (rb'(\(export "[^"]*)"', rb"\1"),
    "misspelt name": (rb"call \$#func", rb"call $#fnuc"),
    "misspelt instruction": (rb"i32\.const", rb"i32.cnost"),
    "type error": (rb"i32\.const", rb"f64.const"),
}


def make_slip(text: bytes, pattern: bytes, replacement: bytes) -> bytes | None:
    """At the first chance after the middle, or failing that the first at all."""
    search = re.compile(pattern).search
    match = search(text, len(text) // 2) or search(text)
    return match and text[: match.start()] + match.expand(replacement) + text[match.end() :]


def rows(session: Session, name: str, form: str) -> Iterator[Sequence[str]]:
    clean, broken = session.corpus.text(name, form), session.work / "slip.wat"
    text = clean.read_bytes()
    for label, slip in SLIPS.items():
        if not (slipped := make_slip(text, *slip)):
            continue
        broken.write_bytes(slipped)
        commands = {
            "clean": session.command(WATC, clean),
            label: session.command(WATC, broken, "--diagnostics=short", status=1),
        }
        results = session.stopwatch.race(commands)
        before, after = (session.require(*result) for result in results.items())
        if before and after:
            ratio = after.seconds / before.seconds
            errors = str(after.messages.count(": error: "))
            timings = map(milliseconds, (before, after))
            yield [label, errors, *timings, times(ratio), met(ratio <= TARGET)]


def slips(session: Session) -> None:
    chosen = [text for text in TEXTS if text[0] in session.programs]
    for name, form in chosen or [(session.programs[0], "flat")]:
        heading(f"One mistake in {name} {form}")
        header = ["Mistake", "Errors", "Clean, ms", "With it, ms", "Cost", f"Within {TARGET}x"]
        table(header, rows(session, name, form))
