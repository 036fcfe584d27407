"""Pictures of numbers: rows on axes, a validation curve and bars."""

import numpy as np

from explorer.charts import style
from explorer.charts.style import ACCENT, INK, LINE, QUIET, Box, Figure, Trace
from explorer.charts.text import Label, haloed, labels, width_of
from explorer.course.practice.drawing.diagrams import class_dots
from explorer.course.practice.drawing.display import Display
from explorer.course.practice.pictures import Bars, Curve, Level, Plot, Point
from explorer.formats import count

DASHED = {"color": QUIET, "width": 2, "dash": "7px,6px"}
CHOSEN = {"color": ACCENT, "width": 5}


def plot(picture: Plot, display: Display) -> Figure:
    points, zoom = picture.points, display.zoom
    x, y = [p.x for p in points], [p.y for p in points]
    across = (min(x) - 0.5, max(x) + 0.5)
    up = (min(y) - 0.5, max(y) + 0.5) if picture.is_choice else (0, 1.2 * max(y))
    traces = []
    for i, cut in enumerate(picture.cuts):
        fixed, look = (cut.at, cut.at), CHOSEN if i in display.highlighted else DASHED
        traces.append(style.line(across, fixed, look) if cut.axis else style.line(fixed, up, look))
    traces += [_level(level, style.TRAIN) for level in picture.levels]
    traces += [_level(level, CHOSEN | {"width": 3}) for level in picture.solved if display.solved]
    marks = [(p.x, p.y, p.label) for p in points if p.label is not None]
    traces += class_dots(marks, 20) if marks else [style.dots(x, y, {"color": INK, "size": 13})]
    levels = picture.levels + picture.solved * display.solved
    lift = (up[1] - up[0]) * (26 if marks else 20) / (display.size.height - 54)
    traces.append(haloed(labels((_beside(p, lift, levels) for p in points if p.text), zoom)))
    ticks = {"dtick": 1} if picture.is_choice else {"nticks": 7}
    return style.figure(
        traces,
        xaxis=style.axis("x", range=across, dtick=1, fixedrange=True, mirror=True),
        yaxis=style.axis(picture.up, range=up, fixedrange=True, mirror=True, **ticks),
        margin={"l": 60, "r": 16, "t": 12, "b": 46},
        clickanywhere=picture.is_choice,
    )


def _beside(point: Point, lift: float, levels: tuple[Level, ...]) -> Label:
    """The point's label: above it, or below if a line runs there."""
    is_crossed = any(0 < level.height - point.y < 2 * lift < point.y for level in levels)
    return Label(point.x, point.y + (-lift if is_crossed else lift), point.text)


def _level(level: Level, look: dict[str, object]) -> Trace:
    return style.line([level.start, level.stop], [level.height] * 2, look)


def curve(picture: Curve, display: Display) -> Figure:
    """The validation curve, over a table of its numbers that stands in for both axes."""
    (width, height), zoom = display.size, display.zoom
    margin, line = 54 * zoom, 24 * zoom
    leaves, error, spread = np.array(picture.sizes).T
    pitch, floor = (width - margin - 2) / len(leaves), height - 3 * line - 10
    x = margin + (np.arange(len(leaves)) + 0.5) * pitch
    span = [(error - spread).min(), (error + spread).max()]
    low, mean, high, bar = (
        np.interp(values, span, [floor - 14, 14])
        for values in (error - spread, error, error + spread, [picture.bar] * 2)
    )
    traces = [style.line([0, width], [floor] * 2, {"color": LINE, "width": 1})]
    for at, bottom, top in zip(x, low, high, strict=True):
        whisker = [at - 6, at + 6, at, at, at - 6, at + 6], [bottom] * 3 + [top] * 3
        traces.append(style.line(*whisker, {"color": QUIET, "width": 2}))
    traces += [style.line([margin, width], bar, DASHED | {"color": ACCENT})] * display.solved
    traces.append(style.line(x, mean, style.TEST, mode="lines+markers", marker={"size": 11}))
    text = []
    rows = {"leaves": (leaves, ".0f"), "error": (error, ".1f"), "SE": (spread, ".1f")}
    for i, (name, (values, form)) in enumerate(rows.items()):
        y = floor + 4 + (i + 0.5) * line
        text.append(Label(0, y, name, QUIET, position="middle right"))
        text += [Label(at, y, f"{v:{form}}", bold=i == 0) for at, v in zip(x, values, strict=True)]
    targets, meta = display.targets(
        {
            count(size, "leaf", "leaves"): Box(at - pitch / 2, at + pitch / 2, 2, height - 2)
            for size, at in zip(leaves, x, strict=True)
        }
    )
    return style.canvas([*traces, targets, labels(text, zoom)], display.size, meta=meta)


def bars(picture: Bars, display: Display) -> Figure:
    (width, height), zoom = display.size, display.zoom
    margin = max(map(width_of, [*picture.values, *picture.notes.values()])) * zoom + 14
    span = [min(0, *picture.values.values()), max(picture.values.values())]
    pitch = min(height / len(picture.values), 90)
    zero, *ends = np.interp([0, *picture.values.values()], span, [margin, width - 56 * zoom])
    boxes, text = [], []
    for i, ((name, value), end) in enumerate(zip(picture.values.items(), ends, strict=True)):
        y, note = (i + 0.5) * pitch, picture.notes.get(name, "")
        boxes.append(Box(min(zero, end), max(zero, end), y - pitch / 4, y + pitch / 4))
        shift = 10 * zoom * bool(note)
        text.append(Label(0, y - shift, name, bold=True, position="middle right"))
        text += [Label(0, y + shift, note, QUIET, position="middle right")] * bool(note)
        amount = f"{value:.2f}".replace("-", "−")
        text.append(Label(max(zero, end) + 6, y, amount, position="middle right"))
    base = style.line([zero, zero], [0, pitch * len(boxes)], {"color": LINE, "width": 1})
    return style.canvas([base, style.boxes(boxes, QUIET), labels(text, zoom)], display.size)
