"""The gain of every cut in a node: a curve for each number, and bars for categories.

A click gives `[feature, cut]`.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from explorer.charts import style
from explorer.charts.nodes import Palette
from explorer.charts.style import (
    ACCENT,
    ACCENT_WASH,
    CLEAR,
    INK,
    LINE,
    QUIET,
    QUIET_WASH,
    Box,
    Figure,
    Size,
    Trace,
)
from explorer.charts.text import Label, labels, literal, shortened, width_of
from explorer.charts.ticks import clear_ticks, round_times
from explorer.fitted.growth import Step
from explorer.formats import count, number
from explorer.trees.arrays import Floats, Integers
from explorer.trees.questions import question_at
from explorer.trees.tree import ROOT

MOST_CURVES, MOST_POINTS, MOST_BARS = 4, 400, 8
LEFT, RIGHT, BETWEEN = 62, 20, 40


def gain_chart(step: Step, size: Size, first: int | None = None) -> tuple[Figure, str]:
    """The figure, and a note on what it leaves out. `first` is a feature that must be shown."""
    order = step.candidates.ranking.order
    if step.fit.schema.categorical[order].all():
        return _split_rows(step, size)
    room = min(max((size.width - LEFT) // 135, 1), MOST_CURVES)
    room = room if len(order) <= room else min(room, 3)
    shown = _usable(step, room, first)
    if len(order) <= room:
        shown.sort()  # each keeps its place from step to step
    note = f"on {len(shown)} leading features of {len(order)}" if len(shown) < len(order) else ""
    return _curves(step, shown, size), note


def error_chart(step: Step, size: Size) -> Figure:
    """The same curves upside down: the squared error that each cut of a number leaves."""
    figure = _curves(step, sorted(step.candidates.ranking.order), size)
    before, rows = step.tree.nodes[step.node].cost, step.tree.weight[step.node]
    for trace in figure["data"]:
        trace |= {"y": before - rows * np.array(trace["y"]), "fill": "none"}
        if "text" in trace:
            trace["text"] = [f"<b>{literal(number(max(trace['y'][0], 0)))}</b>"]
            trace["textposition"] = [trace["textposition"][0].replace("top", "bottom")]
        else:
            trace["hovertemplate"] = "cut at %{x}<br>leaves %{y:.4~g}<extra></extra>"
    for name, axis in figure["layout"].items():
        if name.startswith("yaxis"):
            axis |= {"range": [before - rows * axis["range"][1], before], "title": {"text": ""}}
    return figure


def _curves(step: Step, features: list[int], size: Size) -> Figure:
    algorithm, inner = step.fit.spec.algorithm, size.width - LEFT - RIGHT
    width = (inner - BETWEEN * (len(features) - 1)) / len(features)
    top = max(step.candidates.ranking.gain[features].max(), step.gain) * algorithm.scale or 1
    traces: list[Trace] = []
    layout: dict[str, Any] = {}
    for i, feature in enumerate(features):
        suffix, start = str(i + 1) if i else "", i * (width + BETWEEN) / inner
        categorical = step.fit.schema.features[feature].categorical
        parts, options = (_bars if categorical else _curve)(step, feature)
        if time := step.fit.schema.features[feature].time:
            options |= clear_ticks(round_times(time, *options["range"]), options["range"], width)
            parts[0]["hovertemplate"] = "gain %{y:.3~g}<extra></extra>"
        traces += [part | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"} for part in parts]
        title = literal(shortened(step.fit.wording.name(feature), width + BETWEEN - 10))
        options |= {"domain": [start, min(start + width / inner, 1)], "anchor": f"y{suffix}"}
        layout[f"xaxis{suffix}"] = style.axis(
            title,
            nticks=int(width // 70) + 1,
            fixedrange=True,
            linecolor=QUIET,
            ticklabelstandoff=5,
            **options,
        )
        layout[f"yaxis{suffix}"] = style.axis(
            "" if i else f"gain, {algorithm.unit}".removesuffix(", "),
            range=[0, top * (1 + 30 / max(size.height - 84, 30))],
            anchor=f"x{suffix}",
            showticklabels=not i,
            nticks=4,
            showgrid=True,
            showline=False,
            fixedrange=True,
        )
    margin = {"l": LEFT, "r": RIGHT, "t": 8, "b": 49}
    figure = style.figure(traces, margin=margin, hovermode="x", hoverdistance=-1, **layout)
    best = ((feature, step.candidates.cuts(feature).best) for feature in features)
    return style.described(
        figure, "The best cut of each feature shown:", _gains_in_words(step, best)
    )


def _gains_in_words(step: Step, cuts: Iterable[tuple[int, int]]) -> str:
    candidates, scale = step.candidates, step.fit.spec.algorithm.scale
    return " ".join(
        f"{step.fit.wording.question(candidates.question(feature, cut))} gains "
        f"{number(candidates.cuts(feature).gain[cut] * scale)}."
        for feature, cut in cuts
    )


def _curve(step: Step, feature: int) -> tuple[list[Trace], dict[str, Any]]:
    cuts, scale = step.candidates.cuts(feature), step.fit.spec.algorithm.scale
    shown = thinned(cuts.curve, cuts.gain)
    x, y = cuts.threshold[shown], cuts.gain[shown] * scale
    chosen = step.question if step.question and step.question.feature == feature else None
    colour = ACCENT if chosen else QUIET
    curve = style.line(x, y, {"color": colour, "width": 2.5}, fill="tozeroy")
    curve |= style.tooltip("cut at %{x}<br>gain %{y:.3~g}") | {
        "fillcolor": ACCENT_WASH if chosen else QUIET_WASH,
        "mode": "lines+markers" if len(x) < 20 else "lines",
        "customdata": [[feature, cut] for cut in shown.tolist()],
    }
    known = cuts.rows.X[~np.isnan(cuts.rows.X)]
    low, high = known.min(), known.max()
    low, high = (low, high) if low < high else (low - 1, high + 1)
    at = chosen.threshold if chosen else cuts.threshold[cuts.best]
    gain = (step.gain if chosen else cuts.gain[cuts.best]) * scale
    text = number(gain) if np.isfinite(at) else f"is missing: {number(gain)}"
    at = at if np.isfinite(at) else (low + high) / 2
    label = Label(at, gain, text, ACCENT if chosen else INK, bool(chosen), above(at, low, high))
    peak = labels([label]) | {"mode": "markers+text", "marker": {"color": colour, "size": 11}}
    return [curve, peak], {"range": [low, high]}


def above(x: float, low: float, high: float) -> str:
    """The position for a label over a point, which leans inwards near the ends of the axis."""
    along = (x - low) / (high - low)
    return "top right" if along < 0.15 else "top left" if along > 0.85 else "top center"


def thinned(curve: Integers, gain: Floats, most: int = MOST_POINTS) -> Integers:
    """At most this many of the cuts: the best of each stretch, so that no peak is lost."""
    if len(curve) <= most:
        return curve
    return np.array([part[gain[part].argmax()] for part in np.array_split(curve, most)])


def _best_first(step: Step, feature: int, most: int) -> list[int]:
    cuts = step.candidates.cuts(feature)
    order = np.argsort(-cuts.gain, kind="stable")[:most].tolist()
    return [cuts.best, *(cut for cut in order if cut != cuts.best)][:most]


def _bars(step: Step, feature: int) -> tuple[list[Trace], dict[str, Any]]:
    """A category's best few subsets, or ID3's one split."""
    candidates, wording = step.candidates, step.fit.wording
    shown = _best_first(step, feature, MOST_BARS)
    gains = candidates.cuts(feature).gain[shown] * step.fit.spec.algorithm.scale
    questions = [candidates.question(feature, cut) for cut in shown]
    made = [step.asks(question) for question in questions]
    bars = style.boxes(
        [Box(i - 0.35, i + 0.35, 0, gain) for i, gain in enumerate(gains)],
        [ACCENT if is_made else LINE for is_made in made],
        customdata=[[feature, cut] for cut in shown],
        **style.hover([literal(wording.question(question)) for question in questions]),
    )
    side = "top center" if len(shown) < 4 else "top right"
    peak = labels([Label(0, gains[0], number(gains[0]), ACCENT if made[0] else INK, made[0], side)])
    total = len(candidates.cuts(feature).gain)
    caption = "a branch each" if step.tree.multiway else count(total, "subset")
    ticks = {"tickvals": [(len(shown) - 1) / 2], "ticktext": [caption]}
    return [bars, peak], {"range": [-1, len(shown)], **ticks}


def _usable(step: Step, most: int, first: int | None = None) -> list[int]:
    """The leading features among those that have a cut."""
    usable = set(step.candidates.ranking.order)
    leading = step.leading_features(len(step.fit.schema.features), first)
    return [feature for feature in leading if feature in usable][:most]


def _split_rows(step: Step, size: Size) -> tuple[Figure, str]:
    """Where all features are categories: one row a split, showing the children that it makes."""
    candidates, wording, multiway = step.candidates, step.fit.wording, step.tree.multiway
    room = max(size.height // (38 if multiway else 23), 1)
    options = [(f, cut) for f in _usable(step, room) for cut in _best_first(step, f, room)]
    rest = sorted(options[1:], key=lambda o: -round(candidates.cuts(o[0]).gain[o[1]], 9))
    mine = [o for o in rest if step.is_by_hand and step.asks(candidates.question(*o))]
    options = list(dict.fromkeys([options[0], *mine, *rest]))[:room]
    stumps = [candidates.cuts(feature).stump(cut) for feature, cut in options]
    questions = [question_at(stump, ROOT) for stump in stumps]
    names = [shortened(wording.question(q), size.width * 0.36, bold=True) for q in questions]
    left, right = max(width_of(name, bold=True) for name in names) + 14, size.width - 62
    pitch, palette = min(size.height / len(options), 54), Palette.of(step.fit.data)

    text: list[Label] = []
    strips: list[tuple[Box, str]] = []
    owners: list[int] = []
    for i, (stump, question, name) in enumerate(zip(stumps, questions, names, strict=True)):
        middle, made = (i + 0.5) * pitch + 9 * multiway, step.asks(question)
        gain = stump.nodes[ROOT].gain / stump.weight[ROOT] * step.fit.spec.algorithm.scale
        colour = ACCENT if made else INK
        text.append(Label(0, middle, name, colour, made, "middle right"))
        text.append(Label(size.width - 2, middle, number(gain), colour, made, "middle left"))
        children, x = stump.children(ROOT), left
        gap = min(12, (right - left) / len(children) / 4)
        for branch, child in enumerate(children):
            width = (
                (right - left - gap * (len(children) - 1)) * stump.rows[child] / stump.rows[ROOT]
            )
            strips += palette.bar(stump, child, Box(x, x + width, middle - 7, middle + 7))
            owners += stump.class_weights[child].nonzero()[0].tolist() * (not stump.is_regression)
            if multiway and width > 28:
                label = shortened(wording.answer(question, branch), width + gap - 4)
                text.append(Label(x + width / 2, middle - 19, label, QUIET))
            x += width + gap
    targets = style.boxes(
        [Box(0, size.width, i * pitch, (i + 1) * pitch) for i in range(len(options))],
        CLEAR,
        customdata=[list(option) for option in options],
        **style.hover([literal(wording.question(question)) for question in questions]),
    )
    bars = [bar for bar, _ in strips]
    wide = (part for part in zip(owners, bars, strict=False) if part[1].right - part[1].left > 12)
    tags = style.class_tags([(label, *bar.middle) for label, bar in wide])
    traces = [style.boxes(bars, [colour for _, colour in strips]), tags, labels(text), targets]
    tried, unit = candidates.cuts_tried, step.fit.spec.algorithm.unit
    best = f"the best {len(options)} of {tried:,}" if len(options) < tried else ""
    figure = style.described(style.canvas(traces, size), _gains_in_words(step, options))
    return figure, ", ".join(filter(None, [unit and f"in {unit}", best]))
