"""Markdown."""

from collections.abc import Iterable, Sequence

from tools.bench.measure import Failure, Result
from tools.bench.session import ONE_THREAD, REFERENCE, WATC, Race


def heading(title: str) -> None:
    print(f"## {title}\n", flush=True)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints each row as it comes, since some take a while."""
    print_row(header)
    print_row(["---", *["---:"] * (len(header) - 1)])
    for row in rows:
        print_row(row)
    print()


def print_row(cells: Sequence[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def milliseconds(result: Result) -> str:
    if isinstance(result, Failure):
        return "fails"
    return f"{result.seconds * 1000:,.{2 if result.seconds < 0.01 else 0}f}"


def times(ratio: float | None) -> str:
    return "n/a" if ratio is None else f"{ratio:.1f}x"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f}"


def met(reached: bool) -> str:
    return "yes" if reached else "**no**"


def race_table(races: Sequence[Race]) -> None:
    names = list(races[0].results)
    header = ["Input", "MB", *(f"{name}, ms" for name in names)]
    header += [f"Speed over {REFERENCE}", "With -j 1", "Same bytes as"]
    table(
        header,
        (
            [
                race.label,
                megabytes(race.input_size),
                *(milliseconds(race.results[name]) for name in names),
                times(race.speedup(WATC)),
                times(race.speedup(ONE_THREAD)),
                ", ".join(race.same_bytes) or "none",
            ]
            for race in races
        ),
    )
    failures = [
        f"- {race.label}, {name}: `` {result.reason} ``\n"
        for race in races
        for name, result in race.results.items()
        if isinstance(result, Failure) and name != ONE_THREAD
    ]
    if failures:
        print("Failures:\n\n" + "".join(failures))
