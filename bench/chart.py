"""Draws compile time against shader size as SVG, both on logarithmic axes."""

from collections.abc import Iterator
from math import log10

Point = tuple[float, float]  # instructions, microseconds

LEFT, RIGHT, TOP, BOTTOM = 70, 700, 40, 380
SIZES = {1: "1", 10: "10", 100: "100", 1000: "1,000", 10_000: "10,000"}
TIMES = {1: "1 µs", 10: "10 µs", 100: "100 µs", 1000: "1 ms", 10**4: "10 ms", 10**5: "100 ms", 10**6: "1 s"}
COLOURS = ("#777777", "#0072b2", "#d55e00")


def x_of(size: float) -> float:
    return round(LEFT + (RIGHT - LEFT) * log10(size) / log10(max(SIZES)), 1)


def y_of(time: float) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * log10(time) / log10(max(TIMES)), 1)


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#222222") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def axes() -> Iterator[str]:
    for size, label in SIZES.items():
        yield f'<path d="M{x_of(size)} {TOP}V{BOTTOM}" stroke="#dddddd"/>' + text(x_of(size), BOTTOM + 18, label)
    for time, label in TIMES.items():
        yield f'<path d="M{LEFT} {y_of(time)}H{RIGHT}" stroke="#dddddd"/>' + text(
            LEFT - 8, y_of(time) + 4, label, "end"
        )
    yield text((LEFT + RIGHT) / 2, BOTTOM + 40, "instructions in DXC's output")
    yield text(LEFT, TOP - 16, "CPU time to compile, validate and sign one shader", "start")


def scatter(series: dict[str, list[Point]]) -> str:
    size = f'width="{RIGHT + 30}" height="{BOTTOM + 55}"'
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">']
    parts += [f'<rect {size} fill="white"/>', *axes()]
    for position, ((name, points), colour) in enumerate(zip(series.items(), COLOURS, strict=True)):
        dots = "".join(f'<circle cx="{x_of(x)}" cy="{y_of(y)}" r="3"/>' for x, y in points)
        parts.append(f'<g fill="{colour}" fill-opacity="0.7">{dots}</g>')
        parts.append(text(LEFT + 12, TOP + 18 + 17 * position, f"● {name}", "start", colour))
    return "\n".join([*parts, "</svg>\n"])
