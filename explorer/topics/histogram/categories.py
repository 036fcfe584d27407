"""Categories: one cut in the order of the gradients, against a tree on one-hot columns."""

from dataclasses import dataclass, replace
from textwrap import indent
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.charts import style
from explorer.charts.legends import line_key
from explorer.charts.style import ACCENT, INK, QUIET, Box
from explorer.charts.text import Label, labels, literal, shortened
from explorer.charts.ticks import clear_ticks
from explorer.data.dataset import Dataset
from explorer.fitted.boosting import Round
from explorer.fitted.ensemble import fit_ensemble
from explorer.fitted.growth import first_splits
from explorer.fitted.scripts import construction, fitting_script
from explorer.formats import count, listing, number
from explorer.lazy import lazy
from explorer.markup import accent, bold
from explorer.topics.histogram.first_tree import (
    chosen_feature,
    class_note,
    export_after,
    first_tree,
    histogram,
    none_varies,
    root_rows,
    sampled,
)
from explorer.topics.histogram.skeleton import shows_cards, tree_panel, value_colours
from explorer.trees.arrays import Floats
from explorer.trees.compiled.bins import MAX_BINS
from explorer.trees.impurity import TIE
from explorer.trees.tree import ROOT
from explorer.views import cache
from explorer.views.blocks import Panel
from explorer.views.ensemble_panels import chosen_score
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, clicked_step

ONE_CUT, ONE_HOT = {"color": ACCENT, "width": 2.5, "dash": "dash"}, {"color": INK, "width": 3}


def view(visit: Visit) -> View:
    data = sampled(visit)
    if trouble := obstacle(data):
        return none_varies(trouble)
    score, name = chosen_score(visit), chosen_feature(visit, categories(data))
    study = cache.about(
        data, ("levels", name, score), lambda: encodings(data, name, score), "Growing the trees"
    )
    splits = visit.steps("Split", len(study.one_hot_gains) - 1, max(study.splits_to_match, 1))
    return View(
        say=describe(study, splits),
        grid='"levels tree" 3fr "gains tree" 2fr / 3fr 2fr',
        panels=[
            levels_panel(visit, study),
            one_hot_panel(visit, study, splits),
            gains_panel(study, splits),
        ],
        script=script(study, splits),
        models={
            "One cut": export_after(study.native.fit, 1),
            "One-hot": export_after(study.one_hot.fit, splits),
        },
    )


def categories(data: Dataset) -> list[str]:
    """The features with 2 to 255 levels, starting with the one that has most."""

    def by_levels() -> list[str]:
        text = data.X.select_dtypes(exclude=["number", "datetime", "datetimetz"])
        levels = text.take(data.train).nunique(dropna=False)[text.nunique() <= MAX_BINS]
        return list(levels[levels > 1].sort_values(ascending=False, kind="stable").index)

    return cache.about(data, "categories", by_levels)


def obstacle(data: Dataset) -> str:
    return "" if categories(data) else "It needs a category with 2 to 255 levels."


class Level(NamedTuple):
    name: str
    rows: int
    gradient: float
    hessian: float
    leaf: int  # of the one cut
    one_hot_leaf: int  # in the whole one-hot tree

    @property
    def ratio(self) -> float:
        return self.gradient / self.hessian


@dataclass(frozen=True, eq=False)
class Encodings:
    native: Round  # a stump on the category
    one_hot: Round  # a tree on its 0/1 columns, grown to the end

    @property
    def name(self) -> str:
        return self.native.fit.spec.features[0]

    @lazy
    def levels(self) -> list[Level]:
        """The levels by rising G/H. A gap is one more level."""
        rows, train = root_rows(self.native), self.native.fit.data.train
        codes, first, groups = np.unique(rows.X[:, 0], return_index=True, return_inverse=True)
        stump, wording = self.native.member, self.native.member.wording
        sums = histogram(groups, rows.target, len(codes)).T
        leaves = (tree.leaf[train[first]].tolist() for tree in (stump, self.one_hot.member))
        levels = (
            Level(wording.value(0, code), int(size), gradient, hessian, *ends)
            for code, (size, gradient, hessian), *ends in zip(codes, sums, *leaves, strict=True)
        )
        return sorted(levels, key=lambda level: (-stump.tree.prediction[level.leaf], level.ratio))

    @property
    def before_cut(self) -> int:
        """The number of levels on the cut's first side."""
        return sum(level.leaf == self.levels[0].leaf for level in self.levels)

    @property
    def gain(self) -> float:
        return float(self.native.member.tree.nodes[ROOT].gain)

    @lazy
    def one_hot_gains(self) -> Floats:
        """The one-hot tree's total gain after 0, 1, 2, … splits."""
        tree = self.one_hot.member.tree
        return np.cumsum([0, *tree.nodes["gain"][tree.splits]])

    @property
    def splits_to_match(self) -> int:
        """The fewest one-hot splits that gain as much as the one cut. The whole tree does."""
        margin = TIE * len(self.levels) * self.native.member.tree.nodes[ROOT].cost
        return int((self.one_hot_gains >= self.gain - margin).argmax())


def encodings(data: Dataset, name: str, score: int) -> Encodings:
    stump = fit_ensemble(data, first_tree(data, (name,), max_leaf_nodes=2))
    gaps = bool(data.X[name].isna().any())
    columns = pd.get_dummies(data.X[name], prefix=name, dummy_na=gaps, dtype=int)
    # A level may be spelled like another, or like the gap.
    columns.columns = columns.columns.where(~columns.columns.duplicated(), columns.columns + "′")
    wide = replace(data, X=columns, key=(data.key, "one-hot", name))
    chain = fit_ensemble(wide, first_tree(wide, tuple(columns), growth="best_first"))
    return Encodings(Round(stump, 1, score), Round(chain, 1, score))


def describe(study: Encodings, splits: int) -> tuple[str, str]:
    levels, needed = len(study.levels), study.splits_to_match
    name = bold(study.name)
    if not study.gain:
        return f"Every level of {name} has the same G / H, so no split gains anything.", ""
    parted = f"parts {study.before_cut} from {levels - study.before_cut}"
    match = "One split does as well here."
    if needed > 1:
        match = f"It takes {bold(count(needed, 'split'))} to match the one cut."
    return (
        f"Sorted by G / H, the {levels} levels of {name} offer {count(levels - 1, 'cut')}. "
        f"The best {accent(parted)} and gains {bold(number(study.gain))}.",
        f"One-hot columns peel off one level at a time: after {count(splits, 'split')}, "
        f"the gain is {number(study.one_hot_gains[splits])}. {match}",
    )


def levels_panel(visit: Visit, study: Encodings) -> Panel:
    """A bar for each level's G / H, rising, with a line at the one cut."""
    levels, cut = study.levels, study.before_cut - 0.5
    ratios, span = np.array([level.ratio for level in levels]), (-0.5, len(levels) - 0.5)
    bars = style.boxes(
        [Box(i - 0.4, i + 0.4, 0, ratio) for i, ratio in enumerate(ratios)],
        value_colours(study.one_hot.member.tree, -ratios),
        **style.hover([_tip(level) for level in levels]),
    )
    reach, pixels = np.ptp(ratios) or 1, visit.size("levels").width - 72
    low, high = ratios.min() - 0.05 * reach, ratios.max() + 0.05 * reach
    side = "bottom left" if cut > 0.25 * len(levels) else "bottom right"
    traces = [bars]
    if study.before_cut < len(levels):
        traces += [
            style.line([cut, cut], [low, high], ONE_CUT),
            labels([Label(cut, high, "  one cut  ", ACCENT, True, side)]),
        ]
    room = max(pixels / len(levels) - 8, 44)
    names = [(float(i), shortened(level.name, room)) for i, level in enumerate(levels)]
    title = literal(shortened(study.name, pixels))
    across = style.axis(title, range=span, **clear_ticks(names, span, pixels))
    up = style.axis("G / H", range=[low, high], nticks=5, zeroline=True, zerolinecolor=QUIET)
    order, first = [level.name for level in levels], study.before_cut
    sides = " from ".join(listing(side, most=12) for side in (order[:first], order[first:]))
    about = f"A bar for each level's G / H, rising. One cut parts {sides}."
    figure = style.fixed(traces, across, up)
    note = class_note(study.native) or "G sums the gradients, and H the hessians"
    return Panel("levels", "Levels sorted by G / H", figure, note, description=about)


def _tip(level: Level) -> str:
    sums = f"G = {number(level.gradient)}, H = {number(level.hessian)}"
    return f"{literal(level.name)}: {count(level.rows, 'row')}<br>{sums}"


def one_hot_panel(visit: Visit, study: Encodings, splits: int) -> Panel:
    member, cards = study.one_hot.member, shows_cards(visit)
    tree = first_splits(member, splits)
    rest, names = tree.nearest_kept(), dict[int, list[str]]()
    for level in study.levels:
        names.setdefault(int(rest[level.one_hot_leaf]), []).append(level.name)
    alone = {leaf: held[0] for leaf, held in names.items() if len(held) == 1}
    depth = max(tree.depth, study.splits_to_match)
    return tree_panel(visit, "tree", "The one-hot tree", member, tree, cards, depth, alone)


def gains_panel(study: Encodings, splits: int) -> Panel:
    """The one-hot tree's total gain at each split, with a level line for the one cut's."""
    gains, last = study.one_hot_gains, len(study.one_hot_gains) - 1
    traces = [
        style.line([0, last], [study.gain] * 2, ONE_CUT),
        style.line(np.arange(len(gains)), gains, ONE_HOT, **style.tooltip("gain %{y:,.4~r}")),
        style.step_dot(splits, gains[splits], 13),
    ]
    across = style.axis("one-hot splits", range=[0, max(last, 1)], dtick=last // 10 + 1)
    up = style.axis(range=[0, 1.1 * (gains[-1] or 1)], nticks=4)
    figure = style.clickable_curves(traces, across, up)
    about = (
        f"The one-hot tree's gain rises to {number(gains[-1])}, and "
        f"reaches the one cut's after {count(study.splits_to_match, 'split')}."
    )
    key = line_key({"one cut": ONE_CUT, "one-hot": ONE_HOT})
    return Panel("gains", "Total gain", figure, on_click=clicked_step, key=key, description=about)


def script(study: Encodings, splits: int) -> str:
    fit, name = study.native.fit, study.name
    gaps = bool(fit.data.X[name].isna().any())
    loop = [
        construction(fit.spec, max_leaf_nodes="leaves"),
        f"tree = model.fit(columns, y).estimators_[{study.native.score}]",
        'print("gain", tree.tree_.nodes["gain"][tree.tree_.splits].sum())',
        "print(explorer.export_text(tree))",
    ]
    body = [
        f"one_hot = pd.get_dummies(X, columns=features, dummy_na={gaps}, dtype=int)",
        f"for columns, leaves in [(one_hot, {max(splits, 1) + 1}), (X, 2)]:",
        indent("\n".join(loop), "    "),
    ]
    return fitting_script(fit.data, (name,), body, ["import pandas as pd"])


LESSON = Lesson("Categories", view, Choice("deliveries"), obstacle, key_settings=("data", "cards"))
