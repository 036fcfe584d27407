"""The Pruning page's charts. Tree size runs along each, and a click gives a number of leaves."""

from functools import partial
from typing import Any

import numpy as np

from explorer.charts import alt_text, overlay, style
from explorer.charts.style import ACCENT, CLEAR, INK, LINE, PAPER, QUIET, Box, Figure, Size, Trace
from explorer.charts.text import Label, haloed, labels, literal, width_of
from explorer.charts.ticks import clear_ticks
from explorer.fitted.penalties import Penalty
from explorer.fitted.validation import Validation
from explorer.formats import count, listing, number, percent
from explorer.topics.pruning.old_lessons_pruning import score_name, score_text
from explorer.topics.pruning.old_studies import PruningStep
from explorer.topics.pruning.old_studies_stopping import DEPTHS, LEAF_SIZES, Cell, Grid
from explorer.trees.questions import question_at
from explorer.trees.tree import Tree

SUM, PENALTY = {"color": INK, "width": 3}, {"color": QUIET, "width": 1.5, "dash": "9px,5px"}
MEAN, FOLD = {"color": INK, "width": 3}, {"color": LINE, "width": 1}
HERE: dict[str, Any] = {"color": ACCENT, "size": 13, "line": {"color": PAPER, "width": 1.5}}
MOST_BARS = 400
_AT_SIZE = "at size {}"


def _by_size(traces: list[Trace], most: int, size: Size, up: dict[str, Any]) -> Figure:
    """On a log scale, since the first few leaves matter most."""
    span = (-0.04 * np.log10(most + 1), 1.04 * np.log10(most + 1))
    rounds = [k * 10**power for power in range(6) for k in (1, 2, 5) if k * 10**power <= most + 1]
    ticks = clear_ticks([(float(np.log10(n)), f"{n:,}") for n in rounds], span, size.width - 70)
    ticks["tickvals"] = [10**at for at in ticks["tickvals"]]
    return style.figure(
        traces,
        xaxis=style.axis("leaves", type="log", range=span, fixedrange=True, **ticks),
        yaxis=style.axis(showgrid=True, fixedrange=True, nticks=size.height // 45, **up),
        margin={"l": 52, "r": 14, "t": 10, "b": 46},
        clickanywhere=True,
    )


def _here(x: float, y: float) -> style.Shape:
    """The `HERE` marker as a shape."""
    return overlay.dot(x, y, HERE["size"], HERE["color"], HERE["line"]["width"])


def _flags(named: dict[str, tuple[int, float]], top: float, most: int, size: Size) -> list[Trace]:
    """A name over each of these (leaves, height). Names that would touch move down a line."""
    marks, stems, edge, line = [], [], -np.inf, 0
    for name, (leaves, height) in sorted(named.items(), key=lambda item: item[1][0]):
        at = np.log10(leaves) / np.log10(most + 1) * (size.width - 70)
        side = (
            "right"
            if at < width_of(name) / 2
            else "left"
            if at > size.width - 70 - width_of(name) / 2
            else "center"
        )
        start = at - width_of(name) * {"right": 0, "center": 0.5, "left": 1}[side]
        line, edge = line + 1 if start < edge + 6 else 0, max(edge, start + width_of(name))
        y = top * (1 - (10 + 19 * line) / (size.height - 52))
        marks.append(Label(leaves, y, name, position=f"middle {side}"))
        stems.append(
            style.line(
                [leaves, leaves], [height, y], {"color": QUIET, "width": 1, "dash": "2px,3px"}
            )
        )
    return [*stems, haloed(labels(marks))]


def penalised_curve(step: PruningStep, size: Size) -> Figure:
    """L, α|T| and their sum for the weakest-link trees, with the tree on screen as a dot."""
    penalty, path = step.penalty, step.penalty.path
    leaves, loss = path.leaves, path.totals(penalty.loss)
    price, here = step.alpha * (leaves - 1), penalty.of(step.tree, step.alpha)
    top = 1.3 * min(max(loss[-1], (loss + price).max()), max(2 * loss[-1], here)) or 1
    chosen = {name: path.step_at(alpha) for name, alpha in penalty.criteria.items()}
    traces = [
        style.line(leaves, price, PENALTY),
        style.line(leaves, loss, style.TRAIN),
        style.line(leaves, loss + price, SUM),
        *_flags({name: (leaves[at], 0) for name, at in chosen.items()}, top, leaves[0], size),
        _here(len(step.tree.leaves), here),
    ]
    return style.described(
        _by_size(traces, leaves[0], size, {"range": [0, top]}),
        "Against the number of leaves,",
        alt_text.curve("L", leaves, loss, _AT_SIZE),
        alt_text.curve("L′", leaves, loss + price, _AT_SIZE),
    )


def hand_curve(penalty: Penalty, tree: Tree, size: Size) -> Figure:
    leaves, loss = penalty.path.leaves, penalty.path.totals(penalty.loss)
    curve = style.line(leaves, loss, style.TRAIN, mode="lines+markers", marker={"size": 6})
    mine = style.dots([len(tree.leaves)], [penalty.of(tree)], HERE, cliponaxis=False)
    return style.described(
        _by_size([curve, mine], leaves[0], size, {"rangemode": "tozero"}),
        alt_text.curve("Against the number of leaves, the least loss", leaves, loss, _AT_SIZE),
        f"Your tree has {number(penalty.of(tree))} at size {len(tree.leaves):,}.",
    )


def option_bars(step: PruningStep, size: Size) -> Figure:
    """Each branch's change in L′, lowest first. The tallest run off the top."""
    rise, saved = step.options
    change, tree, wording = rise - step.alpha * saved, step.tree, step.penalty.fit.wording
    order = np.argsort(change, kind="stable").tolist()
    shown = [i for place, i in enumerate(order) if place < MOST_BARS or i == step.next_cut]
    names = [literal(wording.question(question_at(tree, tree.splits[i]))) for i in shown]
    bars = style.boxes(
        [Box(x - 0.4, x + 0.4, 0, change[i]) for x, i in enumerate(shown)],
        [ACCENT if i == step.next_cut else QUIET if change[i] < 0 else LINE for i in shown],
        **style.hover(
            [f"{name}<br>ΔL′ = {number(change[i])}" for name, i in zip(names, shown, strict=True)]
        ),
    )
    marked = [x for x, i in enumerate(shown) if i == step.next_cut]
    pointer = style.dots(marked, [change[shown[x]] for x in marked], HERE | {"size": 10})
    low = change.min(initial=0)
    high = min(
        change.max(initial=0), max(-2 * low, 3 * np.abs(np.median(change)) if len(change) else 0)
    )
    pad = 0.08 * (high - low) or 1
    ticks = [(value, number(value, 1)) for value in (low, high)]
    ends = clear_ticks(
        sorted([(0, "0"), *(t for t in ticks if t[0])]),
        (low - pad, high + pad),
        size.height - 18,
        upright=True,
    )
    figure = style.figure(
        [bars, pointer],
        xaxis=style.axis(
            "",
            showticklabels=False,
            showline=False,
            fixedrange=True,
            range=[-1, max(len(shown), 6)],
        ),
        yaxis=style.axis(
            range=[low - pad, high + pad], zeroline=True, zerolinecolor=INK, fixedrange=True, **ends
        ),
        margin={"l": 52, "r": 14, "t": 10, "b": 12},
        hovermode="x",
    )
    lower = f"{(change < 0).sum():,} of {count(len(change), 'cut')} would lower L′."
    return style.described(figure, lower, f"The lowest change is {number(change.min())}.")


def validation_curve(study: Validation, place: int | None, size: Size) -> Figure:
    leaves, mean, error = study.leaves, study.mean, study.standard_error
    gap = np.full((len(study.scores), 1), np.nan)
    folds = style.line(
        np.tile([*leaves, np.nan], len(gap)), np.hstack([study.scores, gap]).ravel(), FOLD
    )
    band = style.line(
        [*leaves, *leaves[::-1]], [*mean + error, *(mean - error)[::-1]], {"width": 0}
    )
    bar, top = mean[study.minimum] + error[study.minimum], 1.15 * (mean + error).max() or 1
    named = {"minimum": study.minimum, "1 SE": study.one_standard_error}
    most, marked = study.penalty.path.leaves[0], [] if place is None else [place]
    traces = [
        band | {"fill": "toself", "fillcolor": style.QUIET_BAND},
        folds,
        style.line([1, most], [bar, bar], {"color": QUIET, "width": 1.5, "dash": "7px,5px"}),
        style.line(leaves, mean, MEAN),
        *_flags({name: (leaves[at], mean[at]) for name, at in named.items()}, top, most, size),
        *(_here(leaves[at], mean[at]) for at in marked),
    ]
    form = ".3~%" if score_name(study) == "error" else ""
    name = f"Against the number of leaves, the mean held-out {score_name(study)}"
    return style.described(
        _by_size(traces, most, size, {"range": [0, top], "tickformat": form}),
        alt_text.curve(name, leaves, mean, _AT_SIZE, partial(score_text, study)),
        f"The one-standard-error rule picks size {leaves[study.one_standard_error]:,}.",
    )


def shuffle_strips(choices: dict[str, list[int]], size: Size) -> Figure:
    """One dot for each shuffle. Dots that coincide pile up."""
    x, y = [], []
    for row, picks in enumerate(choices.values()):
        for i, leaves in enumerate(picks):
            x.append(leaves)
            y.append(row + 0.08 * (picks[:i].count(leaves) - (picks.count(leaves) - 1) / 2))
    names = {"tickvals": list(range(len(choices))), "ticktext": list(choices)}
    dots = style.dots(x, y, {"color": INK, "size": 10, "line": {"color": PAPER, "width": 1}})
    figure = _by_size(
        [dots],
        max(x),
        Size(size.width - 190, size.height),
        {"range": [len(choices) - 0.5, -0.5], **names},
    )
    figure["layout"]["margin"]["l"] = 220
    spans = [f"{name} {min(picks):,} to {max(picks):,}" for name, picks in choices.items()]
    return style.described(figure, f"Leaves chosen: {listing(spans, most=len(spans))}.")


def limit_maps(grid: Grid, chosen: Cell, is_regression: bool, size: Size) -> Figure:
    """A heat map for each criterion, darker where the error is lower. A click gives a cell."""
    errors = np.sqrt(grid.errors) if is_regression else grid.errors
    left, top, between = 62, 26, 18
    width = (size.width - left - between * (len(errors) - 1)) / len(errors) / len(DEPTHS)
    height = (size.height - top - 44) / len(LEAF_SIZES)
    text = [Label(0, top / 2, "leaf size", QUIET, position="middle right")]
    text += [
        Label(left - 8, top + (i + 0.5) * height, str(n), position="middle left")
        for i, n in enumerate(LEAF_SIZES)
    ]
    cells, boxes = [Cell(*place) for place in np.ndindex(errors.shape)], []
    for cell in cells:
        x = left + cell.criterion * (width * len(DEPTHS) + between) + cell.depth * width
        boxes.append(
            Box(x, x + width, top + cell.leaf_size * height, top + (cell.leaf_size + 1) * height)
        )
        if cell.leaf_size == 0 and (width > 16 or cell.depth % 2):
            text.append(Label(x + width / 2, size.height - 32, str(DEPTHS[cell.depth])))
        if (cell.leaf_size, cell.depth) == (0, len(DEPTHS) // 2):
            name = grid.algorithms[cell.criterion].title.split(" by ")[-1]
            text += [
                Label(x + width / 2, top / 2, name, bold=True),
                Label(x + width / 2, size.height - 11, "depth", QUIET),
            ]
    # Shaded by rank, since a few very poor cells would otherwise flatten all the rest.
    rank = np.searchsorted(np.unique(errors), errors) / max(len(np.unique(errors)) - 1, 1)
    told = [number(errors[cell]) if is_regression else percent(errors[cell]) for cell in cells]
    said = [f"{_cell_name(grid, cell)}: {error}" for cell, error in zip(cells, told, strict=True)]
    best = boxes[cells.index(grid.best)]
    star = {"symbol": "star", "size": 13, "color": PAPER, "line": {"color": INK, "width": 1}}
    traces = [
        style.boxes(
            boxes,
            [style.shade(rank[cell]) for cell in cells],
            PAPER,
            1,
            customdata=[list(cell) for cell in cells],
            **style.hover(said),
        ),
        style.boxes([boxes[cells.index(chosen)]], CLEAR, ACCENT, 4),
        style.dots([(best.left + best.right) / 2], [(best.low + best.high) / 2], star),
        labels(text),
    ]
    buttons = [
        {"item": list(cell), "box": box, "label": label}
        for cell, box, label in zip(cells, boxes, said, strict=True)
    ]
    return style.described(
        style.canvas(traces, size, meta={"buttons": buttons}),
        "For each criterion, a grid of depth against leaf size.",
        f"The error is lowest for {said[cells.index(grid.best)]}.",
    )


def _cell_name(grid: Grid, cell: Cell) -> str:
    title = grid.algorithms[cell.criterion].title
    return f"{title}, depth {DEPTHS[cell.depth]}, leaf size {LEAF_SIZES[cell.leaf_size]}"
