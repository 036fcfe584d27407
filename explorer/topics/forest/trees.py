"""Add trees: grow a forest one bootstrap at a time, and watch its vote."""

import math
from dataclasses import replace

import numpy as np

from explorer.charts import style
from explorer.charts.errors import Curve, curves_chart, key_of
from explorer.charts.legends import WEIGHT_KEYS, class_key, line_key
from explorer.charts.partitions import member_map
from explorer.charts.points import colour_axis
from explorer.charts.style import ACCENT, INK, LINE, PAPER, QUIET, TEST, TRAIN, Figure, Size
from explorer.charts.surface import FIT, Surface
from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import FittedEnsemble, in_data_order
from explorer.fitted.scoring import error_name, error_text, verdict_between
from explorer.fitted.tree import FittedTree, Role
from explorer.formats import count, listing, number, percent
from explorer.markup import accent, bold
from explorer.topics.forest.out_of_bag import out_of_bag_errors
from explorer.topics.forest.recipes import KEY_SETTINGS, chosen_forest
from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.compiled.tree_list import node_values
from explorer.trees.impurity import TIE
from explorer.views import cache, ensemble_panels, settings, tree_panels
from explorer.views.blocks import Panel, Stage
from explorer.views.ensemble_panels import ROWS_ALONE, affordable_data, rows_alone, view_after
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, clicked_step, go_to, on_item

GRID = '"one all errors" 3fr "one all vote" 2fr / 5fr 5fr 4fr'
ONE_TREE = {"color": LINE, "width": 5}
OUT_OF_BAG = {"color": QUIET, "width": 2.5, "dash": "dash"}
TRUTH = {"color": INK, "width": 2.5, "dash": "dash"}


def view(visit: Visit) -> View:
    data = affordable_data(visit)
    features, plotted = settings.features(visit)
    fit = cache.ensemble(data, chosen_forest(visit, features))
    trees = visit.steps("Tree", fit.rounds, usual=20)
    row = ensemble_panels.chosen_row(visit, fit.encoded, plotted, box=True)
    plane = ensemble_panels.surface(fit.encoded, plotted, row)
    if not trees:
        return view_after(fit, 0, describe_no_trees(data), ROWS_ALONE, [rows_alone(visit, plane)])

    newest, drawn = fit.member(trees - 1, Role.BAGGED), draws(fit, trees - 1)
    lone = cache.tree(data, replace(newest.spec, min_samples_leaf=fit.model.min_samples_leaf))
    out_of_bag = cache.about(data, (fit.spec, "out of bag"), lambda: out_of_bag_errors(fit))
    say = describe_bootstrap(fit, trees, drawn), describe_errors(fit, trees, out_of_bag, lone)
    panels = [
        tree_map(visit, newest, trees, plane, drawn),
        forest_map(visit, fit, trees, plane, row),
        errors_panel(fit, trees, out_of_bag, lone),
        vote_panel(visit, fit, trees, row),
    ]
    extras = {"Tree": lambda: [diagram(visit, newest)]}
    return replace(view_after(fit, trees, say, GRID, panels), extras=extras)


def draws(fit: FittedEnsemble, tree: int) -> Integers:
    """How often a tree drew each of the data's rows."""
    counts = np.zeros(len(fit.data.y), int)
    counts[fit.data.train] = fit.model.bootstraps_.counts(tree)
    return counts


def unseen_by(fit: FittedEnsemble, row: int) -> Flags:
    """For each tree, whether it never drew this row."""
    return np.array([draws(fit, tree)[row] == 0 for tree in range(fit.rounds)])


def votes_on(fit: FittedEnsemble, row: int, trees: int) -> Floats:
    """Each of the first trees' class probabilities, or its number, for one row."""
    X = fit.encoded.X[row, np.newaxis]
    votes = [node_values(tree)[tree.apply(X)[0]] for tree in fit.model.trees_[:trees]]
    return in_data_order(fit.data, fit.model, np.array(votes))


def describe_no_trees(data: Dataset) -> tuple[str, str]:
    return (
        f"No trees yet. Each will see a {bold('bootstrap')}: {count(len(data.train), data.noun)} "
        "drawn at random from these, some more than once.",
        "Press Next to grow the first.",
    )


def describe_bootstrap(fit: FittedEnsemble, trees: int, drawn: Integers) -> str:
    """`drawn` says how often the newest tree drew each row."""
    rows = len(fit.data.train)
    missed = rows - int(np.count_nonzero(drawn))
    return (
        f"{accent(f'Tree {trees}')} drew from the {count(rows, fit.data.noun)} with replacement, "
        f"and missed {missed:,} ({percent(missed / rows)}): those are {bold('out of bag')}."
        + (describe_weight(fit, trees, missed) if fit.model.voting == "oob" else "")
    )


def describe_weight(fit: FittedEnsemble, trees: int, missed: int) -> str:
    vote = fit.model.estimator_weights_[trees - 1]
    if not missed:
        return f" With none to judge it by, its vote is that of a guess, {number(vote)}."
    if fit.data.is_regression:
        return f" Its error on them earns it {number(vote)} of a full vote."
    if vote <= 1 / len(fit.model.classes_):
        return f" It does not beat chance on them, so it has the least vote, {number(vote)}."
    return f" Its accuracy on them, {number(vote)}, is its vote."


def describe_errors(fit: FittedEnsemble, trees: int, out_of_bag: Floats, lone: FittedTree) -> str:
    """`lone` is one tree grown on all the training rows."""
    data, unseen = fit.data, out_of_bag[trees]
    (kind, errors), (_, single) = fit.errors.test_or_train, lone.errors.test_or_train
    bag = "" if np.isnan(unseen) else f" ({error_text(data, unseen)} out of bag)"
    verdict = verdict_between(data, "the forest", errors[trees], single[-1])
    if not len(data.test):  # a full tree has memorised its rows
        verdict = "only test rows could compare the two"
    return (
        f"With {count(trees, 'tree')} the {error_name(data, kind)} is "
        f"{bold(error_text(data, errors[trees]))}{bag}, against "
        f"{bold(error_text(data, single[-1]))} for one tree on all the rows: {verdict}."
    )


def describe_vote(fit: FittedEnsemble, row: int, votes: Floats, outcome: Floats) -> str:
    """The result in plain text, from each tree's `votes` and the forest's `outcome`."""
    data = fit.data
    if data.is_regression:
        mean = "mean" if fit.model.voting == "equal" else "weighted mean"
        return f"{mean} {number(outcome[0])}, truth {number(data.target[row])}"
    winner, truth = int(outcome.argmax()), int(data.target[row])
    name, tally = data.classes[winner], np.bincount(votes.argmax(axis=1), minlength=len(outcome))
    right = "rightly" if winner == truth else f"but it is {data.classes[truth]}"
    if np.count_nonzero(outcome >= outcome[winner] - TIE) > 1:
        return f"a tie, which goes to {name}, {right}"
    if np.count_nonzero(tally >= tally[winner]) > 1:  # votes are weighted, or leaves are mixed
        return f"{name} wins the average with {tally[winner]} of {len(votes)}, {right}"
    return f"{tally[winner]} of {len(votes)} say {name}, {right}"


def tree_map(visit: Visit, tree: FittedTree, place: int, plane: Surface, drawn: Integers) -> Panel:
    regions = ensemble_panels.member_regions(tree, plane)
    focus, colours = tree_panels.in_focus(visit, tree.tree), colour_axis(tree.data, shown=False)
    figure = member_map(regions, visit.size("one"), drawn.astype(float), focus, coloraxis=colours)
    note = ensemble_panels.member_note(plane, regions.note)
    return Panel("one", f"Tree {place}", figure, note, key=WEIGHT_KEYS)


def forest_map(visit: Visit, fit: FittedEnsemble, trees: int, plane: Surface, row: int) -> Panel:
    scatter, chosen = plane.scatter, np.array([row])
    marked = style.rings(scatter.x.place(chosen), scatter.y.place(chosen), 22, 3.5)
    outcomes, traces = fit.outcomes_on(plane.grid, trees), [*scatter.traces(named=True), marked]
    figure = plane.figure(outcomes, traces, visit.size("all"), hoverdistance=25)
    note = ensemble_panels.slice_note(plane, row) or "click a point"
    clicked = on_item(lambda row: {"row": row})
    return Panel("all", count(trees, "tree"), figure, note, clicked, class_key(fit.data.classes))


def errors_panel(fit: FittedEnsemble, trees: int, out_of_bag: Floats, lone: FittedTree) -> Panel:
    (kind, errors), (_, single) = fit.errors.test_or_train, lone.errors.test_or_train
    curves = [
        Curve("one tree", np.full(len(errors), single[-1]), ONE_TREE, marked=False),
        Curve("out of bag", out_of_bag, OUT_OF_BAG),
        Curve(kind, np.append(np.nan, errors[1:]), TEST if kind == "test" else TRAIN),
    ]
    figure = curves_chart(curves, trees, "trees", "RMS error" * fit.data.is_regression)
    return Panel("errors", "Error", figure, "", clicked_step, key_of(curves))


def vote_panel(visit: Visit, fit: FittedEnsemble, trees: int, row: int) -> Panel:
    data, votes = fit.data, votes_on(fit, row, trees)
    (outcome,) = fit.outcomes(fit.encoded.X[[row]], trees)
    if data.is_regression:
        figure = number_votes(votes[:, 0], outcome[0], data.target[row])
    else:
        unseen = cache.about(data, (fit.spec, "unseen", row), lambda: unseen_by(fit, row))
        figure = class_votes(data, votes, unseen, fit.rounds, visit.size("vote"))
    key = line_key({"mean": FIT, "truth": TRUTH}) if data.is_regression else ""
    note = describe_vote(fit, row, votes, outcome)
    return Panel("vote", f"Row {row + 1:,}", figure, note, on_item(go_to), key)


def class_votes(data: Dataset, votes: Floats, unseen: Flags, most: int, size: Size) -> Figure:
    """A marker for each tree's class, hollow if it never drew the row, with room for `most`."""
    labels = votes.argmax(axis=1)
    columns = math.ceil(math.sqrt(most * size.width / size.height) / 5) * 5
    pitch = min(size.width / columns, size.height / math.ceil(most / columns))
    lines, places = np.divmod(np.arange(len(labels)), columns)
    x, y = (places + 0.5) * pitch, (lines + 0.5) * pitch
    traces = []
    for label in np.unique(labels).tolist():
        mine = np.flatnonzero(labels == label)
        marker = style.class_marker(label, 0.55 * pitch)
        colour = marker["color"]
        marker["color"] = [PAPER if hollow else colour for hollow in unseen[mine]]
        marker["line"] = {"color": colour, "width": 2}
        traces.append(style.dots(x[mine], y[mine], marker, **tree_hover(mine)))
    traces.append(style.rings(x[-1:], y[-1:], pitch - 1, 2) | {"cliponaxis": False})
    tally = zip(*np.unique(labels, return_counts=True), strict=True)
    each = listing([f"{count(trees, 'tree')} for {data.classes[label]}" for label, trees in tally])
    return style.described(style.canvas(traces, size), f"The votes: {each}.")


def number_votes(numbers: Floats, mean: float, truth: float) -> Figure:
    """A dot for each tree's prediction, stacked where they agree."""
    low, high = min(numbers.min(), truth), max(numbers.max(), truth)
    pad = (high - low) * 0.08 or 1
    pile = ((numbers - low) / (high - low or 1) * 30).round()
    height = np.array([np.count_nonzero(pile[:i] == at) for i, at in enumerate(pile)]) + 1
    top = max(height.max(), 5) * 1.12 + 0.5
    colours = [QUIET] * (len(numbers) - 1) + [ACCENT]
    edge = {"color": PAPER, "width": int(top < 20)}  # in a tall pile, edges would hide the dots
    marker = {"color": colours, "size": 10, "opacity": 1, "line": edge}
    traces = [
        style.dots(numbers, height, marker, **tree_hover(np.arange(len(numbers)))),
        style.line([truth, truth], [0, top], TRUTH),
        style.line([mean, mean], [0, top], FIT),
    ]
    across = style.axis(range=[low - pad, high + pad], nticks=5)
    up = {"visible": False, "range": [0, top]}
    figure = style.fixed(traces, across, up, margin={"l": 16, "r": 16, "t": 4, "b": 26})
    spread = f"from {number(numbers.min())} to {number(numbers.max())}"
    return style.described(figure, f"The trees predict {spread}, and the forest {number(mean)}.")


def tree_hover(trees: np.ndarray) -> dict[str, object]:
    """Trace settings that give each tree's number, from 1, on hover and to a click."""
    return style.tooltip("tree %{customdata}") | {"customdata": (trees + 1).tolist()}


def diagram(visit: Visit, member: FittedTree) -> Stage:
    focus = tree_panels.in_focus(visit, member.tree)
    panel = tree_panels.diagram(visit, member, member.tree, focus, title="The newest tree")
    return Stage('"tree" 1fr / 1fr', [panel], height=440, name="tree")


LESSON = Lesson(
    "Add trees",
    view,
    Choice("moons"),
    key_settings=KEY_SETTINGS,
    modes=["tab=tree", "recipe=tree&features=all"],
)
