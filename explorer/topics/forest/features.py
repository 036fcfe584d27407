"""Variety: with fewer features to choose from, trees are weaker but less alike."""

from typing import NamedTuple

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.legends import line_key
from explorer.charts.style import INK, QUIET, Figure
from explorer.data.dataset import Dataset
from explorer.fitted.encoding import Encoded
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble, fit_ensemble, in_data_order
from explorer.fitted.exports import of_model
from explorer.fitted.scoring import error_from_loss, error_name, error_text
from explorer.fitted.scripts import construction, fitting_script
from explorer.formats import number, percent
from explorer.markup import accent, bold
from explorer.topics.forest.out_of_bag import out_of_bag_errors, with_unseen_rows
from explorer.topics.forest.recipes import KEY_SETTINGS, RECIPES, chosen_recipe, forest_spec
from explorer.trees.compiled.tree_list import node_values
from explorer.trees.progress import in_turn
from explorer.views import cache, settings
from explorer.views.blocks import Panel
from explorer.views.ensemble_panels import affordable_data
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, clicked_step

TREES, MOST_SIZES = 50, 7
# Bagging has no curve of its own, since it is where the first one ends.
RECIPE_LOOKS = {
    "split": {"color": INK, "width": 3},
    "tree": {"color": QUIET, "width": 2.5, "dash": "dash"},
}


def view(visit: Visit) -> View:
    data = affordable_data(visit, trees_a_round=8)
    recipe = chosen_recipe(visit, RECIPE_LOOKS)
    leaf, seed = settings.smallest_leaf(visit), visit.choice.seed
    encoded, doing = cache.encoded(data, tuple(data.X)), "Growing the forests"
    sweep = cache.about(data, ("sweep", leaf, seed), lambda: sweep_of(encoded, leaf, seed), doing)
    last = len(sweep.sizes) - 1
    step = visit.steps("Step", last, usual=last // 2)
    spec = small_forest(data, recipe, sweep.sizes[step], leaf, seed)
    return View(
        say=describe(data, sweep, recipe, step),
        grid='"alone correlation together" 1fr "caption caption caption" auto / 1fr 1fr 1fr',
        panels=panels(data, sweep, recipe, step),
        script=sweep_script(data, spec, sweep.sizes),
        models={"This forest": of_model(data, spec.features, cache.ensemble(data, spec).model)},
    )


def small_forest(data: Dataset, recipe: str, drawn: int, leaf: int, seed: int) -> EnsembleSpec:
    return forest_spec(data, tuple(data.X), recipe, drawn, leaf, seed).but(n_estimators=TREES)


class Tradeoff(NamedTuple):
    """The strength of a forest's trees against their correlation, measured out of bag."""

    alone: float  # a tree's error
    correlation: float  # between two trees' misses
    together: float  # the forest's error


def tradeoff_of(fit: FittedEnsemble) -> Tradeoff:
    """ρ = mean(miss · other miss) / mean(miss²), where a miss is an outcome less the truth."""
    data, X = fit.data, fit.encoded.X
    truth = data.target[:, np.newaxis]
    if not data.is_regression:
        truth = truth == np.arange(len(data.classes))
    total, squares, trees, wrong = np.zeros(truth.shape), 0.0, np.zeros(len(X)), 0
    for tree, rows in with_unseen_rows(fit):
        votes = in_data_order(fit.data, fit.model, node_values(tree)[tree.apply(X[rows])])
        total[rows] += (miss := votes - truth[rows])
        squares += float((miss**2).sum())
        trees[rows] += 1
        wrong += (votes.argmax(axis=1) != data.target[rows]).sum()
    scored, pairs = max(float(trees.sum()), 1), max(float(trees @ (trees - 1)), 1)
    correlation = ((total**2).sum() - squares) / pairs / (squares / scored) if squares else 0.0
    alone = error_from_loss(data, (squares if data.is_regression else wrong) / scored)
    return Tradeoff(alone, correlation, out_of_bag_errors(fit)[-1])


class Sweep(NamedTuple):
    """Forests that draw ever more features. With all of them and equal votes, that is bagging."""

    sizes: list[int]  # how many features are drawn
    tradeoffs: dict[str, list[Tradeoff]]  # by recipe, one for each size


def sweep_of(encoded: Encoded, leaf: int, seed: int) -> Sweep:
    data, recipes = encoded.data, list(RECIPE_LOOKS)
    sizes = np.unique(np.geomspace(1, data.X.shape[1], MOST_SIZES).round().astype(int)).tolist()

    def measured(recipe: str, drawn: int) -> Tradeoff:
        spec = small_forest(data, recipe, drawn, leaf, seed)
        return tradeoff_of(fit_ensemble(data, spec, encoded))

    found = in_turn(lambda recipe: in_turn(lambda drawn: measured(recipe, drawn), sizes), recipes)
    return Sweep(sizes, dict(zip(recipes, found, strict=True)))


def describe(data: Dataset, sweep: Sweep, recipe: str, step: int) -> tuple[str, str]:
    tradeoffs, drawn, most = sweep.tradeoffs[recipe], sweep.sizes[step], sweep.sizes[-1]
    alone, correlation, together = tradeoffs[step]
    bagging = drawn == most and RECIPES[recipe].voting == "equal"
    given = f"{drawn} of {most} features a {recipe}" + (" (bagging)" if bagging else "")
    errors = [tradeoff.together for tradeoff in tradeoffs]
    best = sweep.sizes[int(np.argmin(errors))]
    shown = {error_text(data, error) for error in errors}
    if len(shown) == 1:
        moral = "Here the number makes no difference to the forest"
    elif error_text(data, errors[-1]) == error_text(data, min(errors)):
        moral = "None of these smaller numbers beats using every feature"
    else:
        moral = (
            f"Of these numbers, {best} does best: {bold(error_text(data, min(errors)))}, "
            f"against {error_text(data, errors[-1])} with all"
        )
    return (
        f"With {accent(given)}, one tree's {error_name(data)} is {bold(error_text(data, alone))}, "
        f"two trees' misses have correlation {bold(number(correlation, 2))}, "
        f"and the forest's error is {bold(error_text(data, together))}.",
        f"A forest wants trees that are each right, yet wrong in different places. {moral}.",
    )


def panels(data: Dataset, sweep: Sweep, recipe: str, step: int) -> list[Panel]:
    def chart(measure: str, title: str, note: str) -> Panel:
        as_share = measure != "correlation" and not data.is_regression
        figure = sweep_chart(sweep, measure, recipe, step, as_share)
        return Panel(measure, title, figure, note, clicked_step)

    key = line_key({f"drawn per {name}": look for name, look in RECIPE_LOOKS.items()})
    caption = "All measured out of bag, on rows that a tree never saw."
    return [
        chart("alone", f"One tree's {error_name(data)}", "strength"),
        chart("correlation", "Correlation", "of two trees' misses"),
        chart("together", f"The forest's {error_name(data)}", f"{TREES} trees"),
        Panel("caption", "", "", caption, key=key),
    ]


def sweep_chart(sweep: Sweep, measure: str, recipe: str, step: int, as_share: bool) -> Figure:
    """One field of `Tradeoff` against the features drawn. A click gives a step."""
    steps = list(range(len(sweep.sizes)))
    curves = {
        name: [getattr(tradeoff, measure) for tradeoff in tradeoffs]
        for name, tradeoffs in sweep.tradeoffs.items()
    }
    tip = style.tooltip("%{y:.1%}" if as_share else "%{y:.3~g}") | {"mode": "lines+markers"}
    traces = [style.line(steps, y, RECIPE_LOOKS[name], **tip) for name, y in curves.items()]
    traces.append(style.step_dot(step, curves[recipe][step], 16))
    across = style.axis("features drawn", tickvals=steps, ticktext=[*map(str, sweep.sizes)])
    reach = "tozero" if as_share or measure == "correlation" else "normal"
    up = style.axis(rangemode=reach, nticks=7, tickformat=".3~%" if as_share else "")
    write = percent if as_share else number
    alt_texts = (
        alt_text.curve(f"Drawn per {name}, it", sweep.sizes, y, "with {}", write)
        for name, y in curves.items()
    )
    return style.described(style.clickable_curves(traces, across, up), *alt_texts)


def sweep_script(data: Dataset, spec: EnsembleSpec, sizes: list[int]) -> str:
    model = construction(spec.but(oob_score=True), max_features="drawn")
    score = "R²" if data.is_regression else "accuracy"
    loop = [model, f'print(drawn, "out-of-bag {score}", model.fit(X, y).oob_score_)']
    return fitting_script(data, spec.features, [f"for drawn in {sizes}:"], loop=loop)


def needs_two(data: Dataset) -> str:
    return "It needs at least two features." if data.X.shape[1] < 2 else ""


LESSON = Lesson("Variety", view, Choice("wine"), needs_two, KEY_SETTINGS)
