"""Home's picture: a two-question tree beside the regions that it cuts.

It is a drawing, in plain SVG, because Home must appear before the engine has loaded.
"""

import random

from explorer.charts.style import (
    ACCENT,
    FAINT,
    INK,
    LINE,
    PAPER,
    QUIET,
    Box,
    class_colour,
    class_marks,
)

_SPECIES = ("Adelie", "Chinstrap", "Gentoo")
_LEAVES = ((72, 262), (212, 262), (312, 152))
_REGIONS = (Box(440, 615, 165, 290), Box(440, 615, 14, 165), Box(615, 756, 14, 290))


def sketch() -> str:
    parts = [
        _edge((226, 64), (142, 130), 16, "yes"),
        _edge((226, 64), (312, 130), 9, "no"),
        _edge((142, 174), (72, 240), 11, "yes"),
        _edge((142, 174), (212, 240), 6, "no"),
        _card(226, 42, 160, "Short flippers?", PAPER, LINE),
        _card(142, 152, 130, "Short bill?", PAPER, ACCENT),
    ]
    for label, (name, leaf, region) in enumerate(zip(_SPECIES, _LEAVES, _REGIONS, strict=True)):
        tint = class_colour(label, 0.2)
        parts += [
            _card(*leaf, 120, name, tint, LINE),
            _box(region, tint, QUIET),
            _points(label, region),
        ]
    parts += [
        f'<path d="M440,165H615" stroke="{ACCENT}" stroke-width="4"/>',
        _text(598, 312, "flipper length", QUIET),
        f'<g transform="rotate(-90 422 152)">{_text(422, 152, "bill length", QUIET)}</g>',
    ]
    about = (
        "A sketch of a tree with two questions, and the three regions into which it cuts penguins"
    )
    tag = f'svg class="sketch" viewBox="0 0 760 330" role="img" aria-label="{about}"'
    return f"<{tag}>{''.join(parts)}</svg>"


def _points(label: int, region: Box) -> str:
    chance = random.Random(label)

    def spot(low: float, high: float) -> float:
        return low + (high - low) * chance.betavariate(3, 3)

    places = [(spot(region.left, region.right), spot(region.low, region.high)) for _ in range(32)]
    return class_marks(label, places)


def _edge(start: tuple[int, int], end: tuple[int, int], width: int, answer: str) -> str:
    (x0, y0), (x1, y1), middle = start, end, (start[1] + end[1]) / 2
    curve = f"M{x0},{y0}C{x0},{middle} {x1},{middle} {x1},{y1}"
    label = _text(x1 + (30 if x1 > x0 else -30), y1 - 20, answer, QUIET)
    return f'<path d="{curve}" fill="none" stroke="{FAINT}" stroke-width="{width}"/>{label}'


def _card(x: int, y: int, width: int, title: str, fill: str, edge: str) -> str:
    box = Box(x - width / 2, x + width / 2, y - 22, y + 22)
    return _box(box, fill, edge) + _text(x, y, title, INK, weight=600)


def _box(box: Box, fill: str, edge: str) -> str:
    outline = f"M{box.left},{box.low}H{box.right}V{box.high}H{box.left}z"
    width = 3 if edge == ACCENT else 1
    return f'<path d="{outline}" fill="{fill}" stroke="{edge}" stroke-width="{width}"/>'


def _text(x: float, y: float, text: str, colour: str, weight: int = 400) -> str:
    look = (
        f'fill="{colour}" font-weight="{weight}" text-anchor="middle" dominant-baseline="central"'
    )
    return f'<text x="{x}" y="{y}" {look}>{text}</text>'
