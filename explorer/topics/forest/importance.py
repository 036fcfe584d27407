"""Importance: two measures of what a feature is worth, and columns made to fool them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.charts import style
from explorer.charts.legends import TICK_KEY
from explorer.charts.style import ACCENT, INK, LINE, QUIET, Box, Figure, Size
from explorer.charts.text import Label, labels, literal, shortened, width_of
from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import FittedEnsemble
from explorer.fitted.exports import of_model
from explorer.fitted.scripts import ensemble_script
from explorer.formats import count, listing, number, ordinal, percent
from explorer.markup import accent, bold, plain
from explorer.topics.forest.out_of_bag import with_unseen_rows
from explorer.topics.forest.recipes import KEY_SETTINGS, chosen_forest
from explorer.trees.arrays import Floats
from explorer.trees.tree import Tree
from explorer.views import cache
from explorer.views.blocks import Panel, Words
from explorer.views.ensemble_panels import affordable_data
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

COLUMNS = {"none": "Nothing", "noise": "Noise", "id": "A random id", "copy": "A copy of the best"}
MOST_IDS, ROWS_AN_ID = 200, 4
BAR_PITCH = 30


def view(visit: Visit) -> View:
    data, seed = affordable_data(visit), visit.choice.seed
    fit = cache.ensemble(data, chosen_forest(visit, tuple(data.X)))
    usual = "none" if data.private else "id"  # a visitor comes to ask about their own columns
    visit.toolbar.add(Words("markdown", "Add a column:"))
    kind = visit.toolbar.segments("Add a column", "add", COLUMNS, usual, unlabelled=True)
    before = after = cached_importances(fit, seed)
    if kind != "none":
        wider = with_column(data, kind, before.names[before.best], seed)
        fit = cache.ensemble(wider, replace(fit.spec, features=tuple(wider.X)))
        after = cached_importances(fit, seed)
    return View(
        say=describe(data, before, after, kind),
        grid='"impurity permutation" 1fr / 1fr 1fr',
        panels=panels(visit, before, after),
        script=importance_script(fit),
        models={"This forest": of_model(fit.data, fit.spec.features, fit.model)},
    )


class Importances(NamedTuple):
    names: tuple[str, ...]
    impurity: Floats  # each feature's share of all the gain, on the rows that the trees saw
    permutation: Floats  # the rise in a tree's out-of-bag error when the feature is shuffled

    @property
    def best(self) -> int:
        """The feature with the largest share of the gain."""
        return int(self.impurity.argmax())


def cached_importances(fit: FittedEnsemble, seed: int) -> Importances:
    key = fit.spec, "importances"
    return cache.about(fit.data, key, lambda: importances(fit, seed), "Shuffling")


def importances(fit: FittedEnsemble, seed: int) -> Importances:
    """Both measures. Shuffling is Breiman's (2001), by error rate or mean squared error."""
    rng, rises = np.random.default_rng(seed), np.zeros(len(fit.spec.features))
    y = fit.data.target
    if not fit.data.is_regression:
        y = pd.Index(fit.model.classes_).get_indexer(fit.data.y)
    for tree, rows in with_unseen_rows(fit):
        if len(rows):
            rises += error_rises(tree, fit.encoded.X[rows], y[rows], rng.permutation(len(rows)))
    return Importances(fit.spec.features, fit.model.feature_importances_, rises / fit.rounds)


def error_rises(tree: Tree, X: Floats, y: Floats, shuffle: np.ndarray) -> Floats:
    """How much the tree's error rises when each feature in turn is shuffled."""

    def error() -> float:
        miss = tree.prediction[tree.apply(X)] - y
        return float(miss @ miss if tree.is_regression else np.count_nonzero(miss)) / len(y)

    before, rises = error(), np.zeros(X.shape[1])
    for feature in np.unique(tree.nodes["feature"][tree.splits]):
        kept = X[:, feature].copy()
        X[:, feature] = kept[shuffle]
        rises[feature] = error() - before
        X[:, feature] = kept
    return rises


def with_column(data: Dataset, kind: str, best: str, seed: int) -> Dataset:
    """The data with one more feature: random numbers, a random id, or a copy of `best`."""
    rng, rows = np.random.default_rng([seed, 1]), len(data.y)
    if kind == "noise":
        name, values, code = "noise", rng.normal(size=rows), f"rng.normal(size={rows})"
    elif kind == "id":
        ids = min(max(rows // ROWS_AN_ID, 10), MOST_IDS)
        name, values = "random id", rng.integers(ids, size=rows).astype(str)
        code = f"rng.integers({ids}, size={rows}).astype(str)"
    else:
        name, values, code = f"copy of {best}", data.X[best].array, f"data.X[{best!r}]"
    while name in data.X:
        name += "′"
    X = pd.concat([data.X, pd.Series(values, data.X.index, name=name)], axis=1)
    code = f"{data.code}\nrng = np.random.default_rng([{seed}, 1])\ndata.X[{name!r}] = {code}"
    return replace(data, X=X, key=(data.key, name, seed), code=code)


def describe(data: Dataset, before: Importances, after: Importances, kind: str) -> tuple[str, str]:
    """`after` has the added column last, if `kind` adds one."""
    best, name = before.best, before.names[before.best]
    if not before.impurity.any():
        return "No split gains anything here, so no feature is important.", ""
    if kind == "none":
        top = int(before.permutation.argmax())
        agreed = "also puts it first" if top == best else f"puts {bold(before.names[top])} first"
        if before.permutation[top] <= 0:
            agreed = "finds none that helps"
        return (
            f"Splits on {bold(name)} earn {bold(percent(before.impurity[best]))} of all the gain.",
            f"Shuffling a feature, to see how much worse the trees get, {agreed}. "
            "Add a column to test the two measures.",
        )
    if kind == "copy":
        return (
            f"A {accent('copy')} adds no information. It takes "
            f"{bold(percent(after.impurity[-1]))} of the gain, and {plain(name)} goes from "
            f"{percent(before.impurity[best])} to {bold(percent(after.impurity[best]))}.",
            f"Shuffling {plain(name)} cost {rise_text(data, before.permutation[best])}, and now "
            f"costs {bold(rise_number(data, after.permutation[best]))}. "
            f"Shuffling the copy costs {rise_number(data, after.permutation[-1])}.",
        )
    by_gain, by_shuffling = (rank_of_last(values) for values in (after.impurity, after.permutation))
    features = len(after.names)
    place = f"{ordinal(by_gain)} of {features}"
    if by_gain < features:
        place += f", above {count(features - by_gain, 'feature')} of the data's own"
    return (
        f"The {accent(after.names[-1])} is pure chance, and takes "
        f"{bold(percent(after.impurity[-1]))} of the gain: {place}.",
        f"Shuffling it on rows that a tree never saw costs "
        f"{bold(rise_text(data, after.permutation[-1]))}, which puts it {ordinal(by_shuffling)}. "
        f"Shuffling {plain(name)} costs {rise_number(data, after.permutation[best])}.",
    )


def rise_text(data: Dataset, rise: float) -> str:
    """A change in mean squared error, or in the share misclassified."""
    return rise_number(data, rise) + (
        " in mean squared error" if data.is_regression else " percentage points"
    )


def rise_number(data: Dataset, rise: float) -> str:
    return number(rise if data.is_regression else 100 * rise, 2)


def rank_of_last(values: Floats) -> int:
    """The last value's rank, where the largest has 1. A tie counts against it."""
    return int(np.count_nonzero(values >= values[-1]))


def panels(visit: Visit, before: Importances, after: Importances) -> list[Panel]:
    added = "" if after is before else after.names[-1]
    must = [before.best, len(after.names) - 1] if added else []
    shown = features_to_show(after.impurity, must, visit.size("impurity"))

    def chart(measure: str, title: str, note: str, write: Callable[[float], str]) -> Panel:
        now = getattr(after, measure)
        was = np.append(getattr(before, measure), np.nan) if added else now * np.nan
        bars = {after.names[i]: (now[i], was[i]) for i in shown}
        figure = importance_bars(bars, added, write, visit.size(measure))
        return Panel(measure, title, figure, note, key=TICK_KEY if added else "")

    some = f"{len(shown)} of {len(after.names)} features; " * (len(shown) < len(after.names))
    rise = "squared error" if visit.data.is_regression else "error, in points"
    write_rise = partial(rise_number, visit.data)
    return [
        chart("impurity", "By impurity", f"{some}share of the gain", percent),
        chart("permutation", "By shuffling", f"rise in a tree's {rise}", write_rise),
    ]


def features_to_show(by: Floats, must: list[int], size: Size) -> list[int]:
    """The features that `must` be shown and as many others as fit, the largest first."""
    order = np.argsort(-by, kind="stable").tolist()
    others = [feature for feature in order if feature not in must]
    kept = {*must, *others[: max(size.height // BAR_PITCH - len(must), 1)]}
    return [feature for feature in order if feature in kept]


def importance_bars(
    bars: dict[str, tuple[float, float]], added: str, write: Callable[[float], str], size: Size
) -> Figure:
    """A bar for each feature's value, and a tick for its value before a column was `added`."""
    now, before = np.array([*bars.values()]).T
    names = [shortened(name, size.width * 0.36, bold=True) for name in bars]
    texts = [*map(write, now)]
    names_end = max(width_of(name, bold=True) for name in names) + 4
    values_end = names_end + max(width_of(text, bold=True) for text in texts) + 16
    low, high = min(np.fmin(now, before).min(), 0), max(np.fmax(now, before).max(), 0)
    scale = (size.width - values_end - 24) / (high - low or 1)
    zero, pitch = values_end + 12 - low * scale, min(size.height / len(bars), 2 * BAR_PITCH)
    y, half = (np.arange(len(bars)) + 0.5) * pitch, 0.32 * pitch
    ends, ticks = zero + now * scale, zero + before * scale
    colours = [ACCENT if name == added else QUIET for name in bars]
    text = []
    for i, whole in enumerate(bars):
        look = (ACCENT, True) if whole == added else (INK, False)
        text.append(Label(names_end, y[i], names[i], *look, "middle left"))
        text.append(Label(values_end, y[i], texts[i], *look, "middle left"))
    where = [
        Box(min(zero, x), max(zero, x), at - half, at + half) for x, at in zip(ends, y, strict=True)
    ]
    marks = {"symbol": "line-ns", "size": 2 * half, "line": {"color": INK, "width": 3}}
    traces = [
        style.boxes(where, colours, opacity=0.8, **style.hover([*map(literal, bars)])),
        style.line([zero, zero], [0, pitch * len(bars)], {"color": LINE, "width": 1}),
        style.dots(ticks, y, marks),
        labels(text),
    ]
    listed = listing([f"{name} {value}" for name, value in zip(bars, texts, strict=True)], most=20)
    return style.described(style.canvas(traces, size), f"Importances: {listed}.")


def importance_script(fit: FittedEnsemble) -> str:
    rows = "data.X_test[features], data.y_test" if len(fit.data.test) else "X, y"
    then = [
        "# scikit-learn shuffles for the whole forest, where the page does so tree by tree.",
        f"shuffled = permutation_importance(model, {rows}, random_state=0)",
        "for row in zip(features, model.feature_importances_, shuffled.importances_mean):",
        "    print(*row)",
    ]
    imports = ["import numpy as np", "from sklearn.inspection import permutation_importance"]
    return ensemble_script(fit, fit.rounds, then, imports)


LESSON = Lesson(
    "Importance", view, Choice("penguins"), key_settings=KEY_SETTINGS, modes=["add=copy"]
)
