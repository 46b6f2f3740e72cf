"""The sections that show how cost grows with the input."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tools.bench import shapes
from tools.bench.session import ONE_THREAD, REFERENCE, WATC, Session
from tools.bench.tables import heading, megabytes, met, milliseconds, table, times
from tools.fuzz.wasm import leb128, read_leb128, sections

# Caches make ten times the work cost somewhat more than that. Quadratic work costs 100 times.
LINEAR = 20
HUGE_SIZE = 2**31 + 2**20
VALID: dict[str, tuple[shapes.Shape, int]] = {
    "functions": (shapes.tiny_functions, 30_000),
    "instructions in one function": (shapes.huge_function, 200_000),
    "locals": (shapes.many_locals, 50_000),
    "depth of labels": (shapes.nested_labels, 50_000),
    "depth of folded blocks": (shapes.nested_blocks, 100_000),
    "depth of operands": (shapes.nested_operands, 100_000),
    "depth of comments": (shapes.nested_comments, 500_000),
    "depth of annotations": (shapes.nested_annotations, 300_000),
    "types": (shapes.gc_types, 20_000),
    "inline signatures": (shapes.inline_signatures, 20_000),
    "inline signatures in code": (shapes.signatures_in_code, 10_000),
    "size of a rec group": (shapes.rec_group, 20_000),
    "exports": (shapes.exports, 50_000),
    "bytes of data": (shapes.escaped_data, 2_000_000),
    "data segments": (shapes.data_segments, 30_000),
}
MISTAKEN: dict[str, tuple[shapes.Shape, int]] = {
    "type errors": (shapes.type_errors, 10_000),
    "errors in one row": (shapes.errors_in_one_row, 10_000),
    "suggestions of functions": (shapes.misspelt_functions, 5000),
    "suggestions of locals": (shapes.misspelt_locals, 5000),
    "suggestions of instructions": (shapes.misspelt_instructions, 2000),
    "lost `)`, one a function": (shapes.lost_parens, 1000),
    "lost `)`, all in one function": (shapes.lost_parens_in_one_function, 1000),
    "extra `)`": (shapes.extra_parens, 1000),
    "statements round one lost `)`": (shapes.one_lost_paren, 10_000),
    "lost `end`": (shapes.lost_ends, 5000),
    "lost quotes": (shapes.lost_quotes, 5000),
}


def growth_rows(session: Session) -> Iterator[Sequence[str]]:
    for label, (shape, base) in (VALID | MISTAKEN).items():
        count = round(base * session.size)
        flags = ["--diagnostics=short", "--max-errors=0"]
        commands = {
            f"{label} x {n}": session.command(
                ONE_THREAD,
                session.write(f"{n // count}x", shape(n)),
                *flags,
                status=label in MISTAKEN,
            )
            for n in (count, 10 * count)
        }
        results = session.stopwatch.race(commands)
        small, large = (session.require(*result) for result in results.items())
        if small and large:
            peaks = [session.stopwatch.peak_memory(command) for command in commands.values()]
            ratios = (large.cpu_seconds / small.cpu_seconds, peaks[1] / peaks[0])
            yield [
                label,
                f"{count:,}",
                f"{small.cpu_seconds * 1000:,.1f}",
                f"{large.cpu_seconds * 1000:,.1f}",
                times(ratios[0]),
                *map(megabytes, peaks),
                times(ratios[1]),
                met(max(ratios) <= LINEAR),
            ]


def growth(session: Session) -> None:
    heading("Ten times the input, on one thread")
    header = ["Axis", "N", "CPU ms at N", "At 10 N", "Growth", "MB at N", "At 10 N", "Growth"]
    table([*header, f"Within {LINEAR}x"], growth_rows(session))


def huge(session: Session) -> None:
    """Copies of one function, so that wasm-tools need only say what one of them encodes as."""
    heading("A huge input")
    function = shapes.function([shapes.STATEMENT] * 200) + "\n"
    count = round(HUGE_SIZE * session.size) // len(function) + 1
    source = session.write("huge", function)
    if not session.require("huge", session.stopwatch.run(session.command(REFERENCE, source))):
        return
    one = code_section(session.output_of(REFERENCE).read_bytes())
    with source.open("a") as file:
        file.writelines(function for _ in range(count - 1))
    command = session.command(WATC, source)
    patient = replace(session.stopwatch, time_limit=600)
    if timing := session.require("huge", patient.race({WATC: command})[WATC]):
        peak = patient.peak_memory(command)
        output = session.output_of(WATC).read_bytes()
        right = code_section(output) == leb128(count) + one[1:] * count
        if not right:
            session.faults.append("huge: the code section is wrong")
        sizes = map(megabytes, (source.stat().st_size, len(output), peak))
        header = ["Input, MB", "Output, MB", "Peak memory, MB", "watc, ms", "Right code"]
        table(header, [[*sizes, milliseconds(timing), met(right)]])
    source.unlink()


def code_section(module: bytes) -> bytes:
    code = next(section for _, section in sections(module) if section[0] == 10)
    return code[read_leb128(code, 1)[1] :]
