"""Draws the plot in docs/performance.md."""

import math

COLOURS = ("#1f6fb4", "#c2570c", "#2a8a4a")
TIMES = {1e-4: "0.1 ms", 1e-3: "1 ms", 1e-2: "10 ms", 0.1: "100 ms", 1: "1 s"}
RATIOS = (1.3, 1.4, 1.5, 1.6, 1.7)


def x_of(seconds):
    return round(60 + 125 * (math.log10(seconds) + 4), 1)


def y_of(ratio):
    return round(290 - 600 * (ratio - RATIOS[0]), 1)


def text(x, y, words, anchor="middle", colour="#333"):
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def length_against_time(curves):
    """`curves` has a list of seconds and ratios, one for each effort, under each name."""
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360" '
        'font-family="sans-serif" font-size="13">',
        '<rect width="640" height="360" fill="#fff"/>',
        text(20, 22, "Moves over the Manhattan distance, at efforts 0 to 5", "start"),
        text(310, 350, "CPU time a board"),
    ]
    for seconds, label in TIMES.items():
        parts += [
            f'<path d="M{x_of(seconds)} 40V310" stroke="#ddd"/>',
            text(x_of(seconds), 328, label),
        ]
    for ratio in RATIOS:
        parts += [
            f'<path d="M60 {y_of(ratio)}H560" stroke="#ddd"/>',
            text(40, y_of(ratio) + 4, ratio),
        ]
    for (name, curve), colour in zip(curves.items(), COLOURS):
        points = [(x_of(seconds), y_of(ratio)) for seconds, ratio in curve]
        line = " ".join(f"{x},{y}" for x, y in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>' for x, y in points]
        parts.append(text(points[0][0], points[0][1] - 10, name, colour=colour))
    return "\n".join([*parts, "</svg>\n"])
