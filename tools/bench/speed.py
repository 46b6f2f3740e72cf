"""The sections that race watc against its peers."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import geometric_mean

from tools.bench import chart, shapes
from tools.bench.corpus import PROGRAMS
from tools.bench.measure import Command, Timing
from tools.bench.session import ONE_THREAD, REFERENCE, WATC, Race, Session
from tools.bench.tables import heading, megabytes, met, milliseconds, race_table, table, times
from tools.fuzz.vocabulary import ROOT

HELLO = ROOT / "samples/hello.wat"
# For each: the geometric mean, and the least.
PROGRAM_TARGETS = {WATC: (10, 6), ONE_THREAD: (6, 4)}
SHAPE_TARGET = 3
HELLO_TARGET = 2
MANY_FILES = 200
SHAPES: dict[str, tuple[shapes.Shape, int]] = {
    "many tiny functions": (shapes.tiny_functions, 200_000),
    "one huge function": (shapes.huge_function, 1_000_000),
    "deep labels": (shapes.deep_labels, 300_000),
    "deep operands": (shapes.deep_operands, 500_000),
    "distinct inline signatures": (shapes.inline_signatures, 200_000),
    "many GC types": (shapes.gc_types, 150_000),
    "floats": (shapes.floats, 500_000),
    "dense comments": (shapes.dense_comments, 500_000),
    "escaped data": (shapes.escaped_data, 8_000_000),
}


def programs(session: Session) -> None:
    groups: dict[str, list[Race]] = {}
    memory, charted = [], []
    for name in session.programs:
        group = "held out" if PROGRAMS[name].held_out else "tuned on"
        for form in PROGRAMS[name].forms:
            source = session.corpus.text(name, form)
            race = session.race(f"{name} {form}", source)
            groups.setdefault(group, []).append(race)
            if form == "flat":
                charted.append(race)
            if isinstance(race.results[WATC], Timing):
                peak = session.stopwatch.peak_memory(session.command(WATC, source))
                bound = race.input_size + 3 * session.output_of(WATC).stat().st_size + (16 << 20)
                memory.append([race.label, megabytes(peak), megabytes(bound), met(peak <= bound)])
    for group, races in groups.items():
        heading(f"Real programs, {group}")
        race_table(races)
    for name in session.programs:
        if reason := PROGRAMS[name].why_not_all_forms:
            print(f"Not every form of {name} is made: {reason}.\n")
    heading("Real programs against the targets")
    table(["Programs", "Texts", "Geometric mean", "Least", "Target", "Met"], summaries(groups))
    heading("Peak resident memory")
    table(["Input", "watc, MB", "Input + 3 x output + 16 MiB", "Met"], memory)
    if session.chart:
        session.chart.write_text(chart.draw(charted))


def summaries(groups: dict[str, list[Race]]) -> Iterator[Sequence[str]]:
    for group, races in groups.items():
        for name, (mean_target, least_target) in PROGRAM_TARGETS.items():
            if ratios := [ratio for race in races if (ratio := race.speedup(name))]:
                mean, least = geometric_mean(ratios), min(ratios)
                yield [
                    f"{group}, {name}",
                    f"{len(ratios)} of {len(races)}",
                    times(mean),
                    times(least),
                    f"{mean_target}x, none under {least_target}x",
                    met(mean >= mean_target and least >= least_target),
                ]


def generated(session: Session) -> None:
    heading("Generated shapes")
    races = [
        session.race(label, session.write("shape", shape(round(count * session.size))))
        for label, (shape, count) in SHAPES.items()
    ]
    race_table(races)
    slow = [race.label for race in races if (race.speedup(WATC) or 0) < SHAPE_TARGET]
    print(f"Under the target of {SHAPE_TARGET}x: {', '.join(slow) or 'none'}.\n")


def hello(session: Session) -> None:
    heading("A small file")
    often = replace(session.stopwatch, repeats=session.stopwatch.repeats * 60)
    race = session.race(HELLO.name, HELLO, often)
    race_table([race])
    ratio = min((race.speedup(WATC, peer) or float("inf")) for peer in session.peers)
    print(f"Speed over the fastest peer: {times(ratio)}. The target is {HELLO_TARGET}x.\n")


def modes(session: Session) -> None:
    """Each way to call watc, beside the nearest that wasm-tools has."""
    name = "tiktoken" if "tiktoken" in session.programs else session.programs[0]
    source = session.corpus.text(name, "flat")
    heading(f"Other ways to run, on {name} flat")
    output = session.output_of("mode")
    folder = session.work / "many"
    folder.mkdir()
    inputs = [session.write(f"many/{n}", HELLO.read_text()) for n in range(MANY_FILES)]

    def shell(script: str) -> Command:
        paths = {"watc": session.watc, "text": source, "out": output, "folder": folder}
        quoted = {key: shlex.quote(str(path)) for key, path in paths.items()}
        outputs = [output, *(path.with_suffix(".wasm") for path in inputs)]
        return Command(["sh", "-ec", script.format_map(quoted)], outputs)

    pairs = {
        "file to file": (session.command(WATC, source), session.command(REFERENCE, source)),
        "`check`, beside `validate`": (
            Command([session.watc, "check", source]),
            Command(["wasm-tools", "validate", source]),
        ),
        "standard input from a file": (
            shell("{watc} - -o {out} < {text}"),
            shell("wasm-tools parse -o {out} < {text}"),
        ),
        "standard input from a pipe": (
            shell("cat {text} | {watc} - -o {out}"),
            shell("cat {text} | wasm-tools parse -o {out}"),
        ),
        "`-g`": (session.command(WATC, source, "-g"), session.command(REFERENCE, source, "-g")),
        f"{MANY_FILES} copies of {HELLO.name}: one call, beside a loop": (
            shell("cd {folder}; {watc} *.wat"),
            shell("cd {folder}; for f in *.wat; do wasm-tools parse $f -o ${{f%wat}}wasm; done"),
        ),
    }
    rows = []
    for label, (ours, theirs) in pairs.items():
        race = Race(label, 0, session.stopwatch.race({WATC: ours, REFERENCE: theirs}), [])
        session.require(label, race.results[WATC])
        rows.append([label, *map(milliseconds, race.results.values()), times(race.speedup(WATC))])
    table(["Work", "watc, ms", f"{REFERENCE}, ms", "Speed"], rows)
