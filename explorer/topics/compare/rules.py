"""Rules: how much there is to read of each model, against its test error."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from explorer.charts import style
from explorer.charts.legends import line_key
from explorer.charts.style import ACCENT, INK, PAPER, QUIET, Box, Figure, Size, Trace
from explorer.charts.text import LINE_HEIGHT, Label, haloed, labels, width_of
from explorer.charts.ticks import clear_ticks
from explorer.ensembles.boosting import Boosting
from explorer.fitted.encoding import Encoded
from explorer.fitted.scoring import error_from_loss, error_name, error_text
from explorer.fitted.sentences import condition
from explorer.formats import count, number
from explorer.markup import accent, bold, plain, quiet, table
from explorer.topics.compare.board import GROWTH, LEADER, MARGIN, error_scale
from explorer.topics.compare.comparison import Comparison, clicked_model, exports, lesson
from explorer.topics.compare.models import EnsembleFit, Fit, full_tree
from explorer.topics.compare.scripts import errors_script
from explorer.topics.compare.wording import a_test_error
from explorer.trees.arrays import Floats, Integers
from explorer.trees.regions import region_of
from explorer.views import cache
from explorer.views.blocks import Panel
from explorer.views.view import View
from explorer.views.visit import Visit

MOST_RULES, NARROW = 30, 520
PRUNING = {"color": QUIET, "width": 2, "dash": "dot"}


def view(visit: Visit) -> View:
    comparison = Comparison(visit)
    data, fits, chosen = comparison.data, comparison.fits, comparison.highlighted(comparison.fits)
    pruning = cache.about(data, "pruning curve", lambda: pruning_curve(comparison.encoded))
    figure = error_by_rules(fits, pruning, chosen.key, visit.size("price"))
    looks = {"one tree, pruned back": PRUNING}
    looks |= {"as trees are added": GROWTH} if isinstance(chosen, EnsembleFit) else {}
    points = (f"{fit.title}, {fit.rules:,} and {error_text(data, fit.error)}" for fit in fits)
    key, about = line_key(looks), f"Rules to read and test error: {'; '.join(points)}."
    panels = [
        Panel("price", "In what sense interpretable?", figure, "", clicked_model, key, about),
        Panel("reading", chosen.title, rules_table(chosen), "what there is to read"),
    ]
    grid = '"price reading" 1fr / 4fr 3fr'
    return comparison.view(describe(fits, chosen), grid, panels, errors_script(fits), exports(fits))


def pruning_curve(encoded: Encoded) -> tuple[Integers, Floats]:
    """The leaves and test error of one tree at each step of pruning. Nothing is chosen by it."""
    penalty, test = full_tree(encoded), encoded.data.test
    mean = penalty.path.totals(penalty.fit.node_losses(test)).clip(0) / len(test)
    return penalty.path.leaves, error_from_loss(encoded.data, mean)


def describe(fits: Sequence[Fit], chosen: Fit) -> tuple[str, str]:
    """The chosen model's rules and test error beside the pruned tree's, or else the forest's."""
    data, rival = chosen.data, "forest" if chosen.key == "pruned" else "pruned"
    others = [fit for fit in fits if fit.key == rival]

    def cost(fit: Fit) -> str:
        reading = count(fit.rules, "rule" if fit.trees else "weight")
        return f"{bold(reading)} for {a_test_error(data)} of {error_text(data, fit.error)}"

    return (
        f"{accent(chosen.title)} takes {cost(chosen)}, on a single split."
        + "".join(f" {other.title} takes {cost(other)}." for other in others),
        f"A rule is the path to one leaf. Nobody wrote these rules: they were learned from "
        f"{count(len(data.train), 'row')}, and in that sense this is “AI”.",
    )


def rules_table(fit: Fit) -> str:
    """The first few rules, each tree's from its largest leaf down."""
    if not fit.trees:
        return quiet(
            f"A linear model has no rules. It adds up its inputs, each times a weight, "
            f"so there are {count(fit.rules, 'number')} to read."
        )
    rows = [*islice(_rules(fit), MOST_RULES)]
    if (left := fit.rules - len(rows)) > 0:
        rows.append(["", quiet(f"and {count(left, 'more rule')}"), ""])
    return table(["Tree", "If", "Then"], rows)


def _rules(fit: Fit) -> Iterator[list[str]]:
    for place, tree in enumerate(fit.trees):
        for leaf in tree.leaves[np.argsort(-tree.weight[tree.leaves], kind="stable")].tolist():
            region = region_of(tree, fit.encoded.schema, leaf)
            test = " and ".join(_unbroken(condition(fit.encoded, *part)) for part in region.items())
            yield [
                quiet(place + 1),
                plain(test or "always"),
                bold(_unbroken(_prediction(fit, place, leaf))),
            ]


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}") if len(text) < 24 else text


def _prediction(fit: Fit, place: int, leaf: int) -> str:
    model, predicted = fit.model, fit.trees[place].prediction[leaf]
    if not isinstance(model, Boosting):
        return number(predicted) if fit.data.is_regression else str(model.classes_[predicted])
    change = f"{'+' * bool(predicted >= 0)}{number(model.rate_ * predicted)}"
    if fit.data.is_regression:
        return change
    scored = model.classes_[-len(model.start_) :]  # of two classes, only the second has a score
    return f"{change} for {scored[place % len(scored)]}"


def error_by_rules(
    fits: Sequence[Fit], pruning: tuple[Integers, Floats], chosen: str, size: Size
) -> Figure:
    """A point for each model, and curves for a tree being pruned and the chosen ensemble."""
    data, traces = fits[0].data, [style.line(*pruning, PRUNING)]
    for fit in fits:
        if fit.key == chosen and isinstance(fit, EnsembleFit):
            traces.append(style.line(fit.rules_by_round, fit.curve[1:], GROWTH))
    errors = [*pruning[1], *(fit.error for fit in fits)]
    scale = error_scale(error_name(data, "test"), errors, data.is_regression)
    span = (-0.1, math.log10(max(fit.rules for fit in fits) + 1) + 0.4)
    plot = Size(size.width - MARGIN["l"] - MARGIN["r"], size.height - MARGIN["t"] - MARGIN["b"])
    traces += _named_points(fits, chosen, Box(*span, scale.low, scale.high), plot)
    ticks = clear_ticks([(float(power), f"{10**power:,}") for power in range(9)], span, plot.width)
    ticks["tickvals"] = [10**power for power in ticks["tickvals"]]
    across = style.axis("rules to read", type="log", range=span, **ticks)
    return style.fixed(traces, across, scale.upright_axis(plot.height), margin=MARGIN)


def _named_points(fits: Sequence[Fit], chosen: str, view: Box, plot: Size) -> list[Trace]:
    """Each model's point and name, with a line between them if the name had to move away."""
    origin = np.array([view.left, view.low])
    per_unit = np.divide(plot, [view.right - view.left, view.high - view.low])
    points = (np.array([(math.log10(fit.rules), fit.error) for fit in fits]) - origin) * per_unit
    names = [fit.short_title if plot.width < NARROW else fit.title for fit in fits]
    names = [name + ", in weights" * (not fit.trees) for name, fit in zip(names, fits, strict=True)]
    boxes = _name_places(points.tolist(), names, Box(0, plot.width, 0, plot.height))
    ties, dots, words = [], [], []
    for fit, name, point, box in zip(fits, names, points, boxes, strict=True):
        colour = ACCENT if fit.key == chosen else INK
        nearest = point.clip((box.left, box.low), (box.right, box.high))
        (x, y), (tie_x, tie_y) = np.array([box.middle, nearest]) / per_unit + origin
        words.append(Label(10**x, y, name, colour, fit.key == chosen))
        ties.append(style.line([fit.rules, 10**tie_x], [fit.error, tie_y], LEADER))
        marker = {"color": colour if fit.trees else PAPER, "line": {"color": colour, "width": 2}}
        tips = style.hover([f"{name}: {fit.rules:,}"]) | {"customdata": [fit.key]}
        dots.append(style.dots([fit.rules], [fit.error], marker | {"size": 13}, **tips))
    return [*ties, *dots, haloed(labels(words))]


def _name_places(points: list[list[float]], names: list[str], frame: Box) -> list[Box]:
    """For each point, the nearest place for its name that is inside the frame and free."""
    taken, half = [Box(x - 7, x + 7, y - 7, y + 7) for x, y in points], LINE_HEIGHT / 2
    for (x, y), name in zip(points, names, strict=True):
        reach = width_of(name, bold=True) / 2
        shifts = [(reach + 8, 0.0), (-reach - 8, 0.0)] + [
            (side * reach, sign * lines * LINE_HEIGHT)
            for lines in range(1, len(names) + 1)
            for side in (0, 0.8, -0.8)
            for sign in (-1, 1)
        ]
        options = [Box(x + a - reach, x + a + reach, y + b - half, y + b + half) for a, b in shifts]
        inside = [box for box in options if _within(box, frame)] or options
        taken.append(min(inside, key=lambda box: sum(_overlap(box, other) for other in taken)))
    return taken[len(points) :]


def _within(box: Box, frame: Box) -> bool:
    return _overlap(box, frame) >= _overlap(box, box)


def _overlap(one: Box, other: Box) -> float:
    across = min(one.right, other.right) - max(one.left, other.left)
    return round(max(across, 0) * max(min(one.high, other.high) - max(one.low, other.low), 0), 3)


LESSON = lesson("Rules", view)
