"""A bar chart of throughput, as SVG."""

from collections.abc import Sequence
from html import escape

from tools.bench.measure import Timing
from tools.bench.session import Race

# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = ("#0072b2", "#56b4e9", "#e69f00", "#009e73", "#cc79a7")
WIDTH, LEFT, RIGHT, TOP = 760, 170, 60, 64
BAR, GAP = 13, 12


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(content)}</text>'


def box(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.1f}" height="{BAR - 2}" fill="{colour}"/>'


def throughput(race: Race, name: str) -> float:
    result = race.results[name]
    return race.input_size / 1e6 / result.seconds if isinstance(result, Timing) else 0


def draw(races: Sequence[Race]) -> str:
    colours = dict(zip(races[0].results, COLOURS, strict=False))
    fastest = max(1.0, *(throughput(race, name) for race in races for name in colours))
    title = "Megabytes of text a second, whole process"
    parts = [text(LEFT, 22, title, 'font-size="15" font-weight="bold"')]
    for index, (name, colour) in enumerate(colours.items()):
        x = LEFT + 105 * index
        parts += [box(x, 36, BAR - 2, colour), text(x + BAR + 3, 46, name)]
    y = TOP
    for race in races:
        parts.append(
            text(LEFT - 8, y + BAR * len(colours) / 2 + 3, race.label, 'text-anchor="end"')
        )
        for name, colour in colours.items():
            speed = throughput(race, name)
            length = speed / fastest * (WIDTH - LEFT - RIGHT)
            label = f"{speed:,.0f}" if speed else "no result"
            parts += [box(LEFT, y, length, colour), text(LEFT + length + 4, y + BAR - 3, label)]
            y += BAR
        y += GAP
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" '
            f'viewBox="0 0 {WIDTH} {y}" font-family="sans-serif" font-size="11">',
            f'<title>{title}</title><rect width="100%" height="100%" fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )
