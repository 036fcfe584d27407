"""The Histogram lessons on one tree: bins, categories and leaf-wise growth."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from explorer.charts.legends import line_key
from explorer.charts.text import literal, shortened
from explorer.data.dataset import Dataset
from explorer.fitted.boosting import Round
from explorer.fitted.ensemble import FittedEnsemble
from explorer.fitted.exports import Export, of_model
from explorer.fitted.scoring import loss_name
from explorer.fitted.tree import FittedTree
from explorer.formats import count, listing, number, percent
from explorer.markup import capital
from explorer.topics.histogram import old_figures_binning as bin_figures
from explorer.topics.histogram import old_figures_levels as level_figures
from explorer.topics.histogram import old_figures_races as races
from explorer.topics.histogram import old_lessons_histogram as words
from explorer.topics.histogram import old_lessons_histogram_scripts as scripts
from explorer.topics.histogram.old_figures_skeleton import skeleton
from explorer.topics.histogram.old_studies_binning import (
    DOUBLINGS,
    Binned,
    Binning,
    Family,
    binning,
    by_gain,
)
from explorer.topics.histogram.old_studies_first_tree import after_splits, first_tree
from explorer.topics.histogram.old_studies_levels import Encodings, encodings
from explorer.topics.histogram.old_studies_orders import ORDERS, Growth, growth
from explorer.trees.compiled.bins import MAX_BINS
from explorer.trees.questions import question_at
from explorer.trees.tree import Tree
from explorer.ui import cached, link, stage, widgets
from explorer.ui.controls import Sidebar
from explorer.ui.saving import Shown
from explorer.ui.stage import Click, Panel
from explorer.ui.views import ensemble_panels, tree_panel

USUAL_DOUBLING, USUAL_SPLITS = 2, 9


def by_bins(data: Dataset, names: list[str], sidebar: Sidebar, header: DeltaGenerator) -> Shown:
    score, spec = _score(data, sidebar), first_tree(data, tuple(data.X), max_leaf_nodes=2)
    first = Round(cached.ensemble(data, spec), 1, score)
    names = cached.about(data, ("by gain", score), lambda: by_gain(first, names))
    name = _feature(data, names, sidebar)
    study = cached.about(data, ("bins", name, score), lambda: binning(first, name))
    binned = study.with_bins(_bins(sidebar, header))
    # On the feature that was cut, each bin would go whole to one child.
    other = next((other for other in names if other != name), name)
    family = study.family(binned, spec.features.index(other))

    stage.say(*words.describe_bins(study, binned, family))
    stage.show(
        '"gains gains lost" 2fr "parent smaller sibling" 1fr / 1fr 1fr 1fr',
        _gain_panel(study, binned, name),
        _lost_panel(study, binned),
        *_family_panels(family, other),
    )
    stump = cached.ensemble(data, first_tree(data, (name,), max_leaf_nodes=2, max_bins=binned.bins))
    return Shown(scripts.bins_script(study, binned.bins), {"The binned cut": _export(stump, 1)})


def _bins(sidebar: Sidebar, header: DeltaGenerator) -> int:
    """The transport doubles them, and the slider reaches the numbers between."""
    last = len(DOUBLINGS) - 1
    usual = DOUBLINGS[link.whole("step", 0, last, USUAL_DOUBLING)]
    with sidebar.main:
        tip = "The most ranges that a number is cut into, of about equally many rows (`max_bins`)."
        bins = widgets.slider("Bins", "bins", 2, MAX_BINS, usual, help=tip, resets=["step"])
    with header:
        nearest = round(math.log2(bins)) - 1
        stage.transport("Doubling", nearest, last, lambda step: link.write(step=step, bins=None))
    return bins


def _gain_panel(study: Binning, binned: Binned, name: str) -> Panel:
    peaks = [number(study.gain[cut]) for cut in (study.cuts.best, binned.best)]
    return Panel(
        "gains",
        "Gain of each cut at the first tree's root",
        bin_figures.gain_curves(study, binned, stage.size("gains")),
        words.whose(study.first),
        key=line_key({"exact": bin_figures.EXACT, "binned": bin_figures.BINNED}),
        description=f"Gain along {name}. The exact and binned peaks are {listing(peaks)}.",
    )


def _lost_panel(study: Binning, binned: Binned) -> Panel:
    def clicked(click: Click) -> None:
        link.write(bins=min(max(round(click.x or 2), 2), MAX_BINS), step=None)

    losses = (f"{percent(study.lost[bins - 2])} with {bins}" for bins in DOUBLINGS)
    return Panel(
        "lost",
        "Gain lost",
        bin_figures.lost_curve(study, binned, stage.size("lost")),
        on_click=clicked,
        description=f"The gain lost against the number of bins: {', '.join(losses)}.",
    )


def _family_panels(family: Family, name: str) -> list[Panel]:
    members = {
        "parent": ("Parent", family.parent),
        "smaller": ("− smaller child", family.smaller),
        "sibling": ("= its sibling", family.sibling),
    }
    panels = []
    for (place, (title, sums)), colour in zip(
        members.items(), bin_figures.FAMILY_COLOURS, strict=True
    ):
        size, gaps = stage.size(place), ", then gaps" * family.has_gaps
        axis = literal(f"bins of {shortened(name, size.width - 150)}{gaps}")
        bars = bin_figures.histogram_bars(family, sums, colour, axis, size)
        heights = listing([f"{rows:.0f}" for rows in sums[0]], most=17)
        about = f"The rows in each bin of {name}: {heights}."
        panels.append(Panel(place, title, bars, count(sums[0].sum(), "row"), description=about))
    return panels


def by_levels(data: Dataset, names: list[str], sidebar: Sidebar, header: DeltaGenerator) -> Shown:
    score, name = _score(data, sidebar), _feature(data, names, sidebar)
    study = cached.about(
        data, ("levels", name, score), lambda: encodings(data, name, score), "Growing the trees"
    )
    last = len(study.one_hot_gains) - 1
    splits = ensemble_panels.chosen_round(header, "Split", last, max(study.splits_to_match, 1))
    stage.say(*words.describe_levels(study, splits))
    order, cut = [level.name for level in study.levels], study.before_cut
    sides = " from ".join(listing(side, most=12) for side in (order[:cut], order[cut:]))
    stage.show(
        '"levels tree" 3fr "gains tree" 2fr / 3fr 2fr',
        Panel(
            "levels",
            "Levels sorted by G / H",
            level_figures.sorted_levels(study, stage.size("levels")),
            words.whose(study.native) or "G sums the gradients, and H the hessians",
            description=f"A bar for each level's G / H, rising. One cut parts {sides}.",
        ),
        _one_hot_panel(study, splits, _as_cards(sidebar)),
        Panel(
            "gains",
            "Total gain",
            level_figures.gains_by_split(study, splits),
            on_click=ensemble_panels.clicked_round,
            key=line_key({"one cut": level_figures.ONE_CUT, "one-hot": level_figures.ONE_HOT}),
            description=f"The one-hot tree's gain rises to {number(study.one_hot_gains[-1])}, and "
            f"reaches the one cut's after {count(study.splits_to_match, 'split')}.",
        ),
    )
    models = {
        "One cut": _export(study.native.fit, 1),
        "One-hot": _export(study.one_hot.fit, splits),
    }
    return Shown(scripts.levels_script(study, splits), models)


def _one_hot_panel(study: Encodings, splits: int, cards: bool) -> Panel:
    member = study.one_hot.member
    tree = member.tree.keeping(member.tree.splits[:splits])
    rest, names = tree.nearest_kept(), dict[int, list[str]]()
    for level in study.levels:
        names.setdefault(int(rest[level.one_hot_leaf]), []).append(level.name)
    alone = {leaf: held[0] for leaf, held in names.items() if len(held) == 1}
    depth = max(tree.depth, study.splits_to_match)
    return _tree("tree", "The one-hot tree", member, tree, cards, depth, alone)


def by_order(data: Dataset, sidebar: Sidebar, header: DeltaGenerator) -> Shown:
    score, cards, leaf = _score(data, sidebar), _as_cards(sidebar), sidebar.smallest_leaf()
    growths = [
        cached.about(data, (order, leaf), partial(growth, data, order, leaf), "Growing the trees")
        for order in ORDERS
    ]
    rounds = [Round(each.fit, 1, score) for each in growths]
    last = max(len(each.member.tree.splits) for each in rounds)
    splits = ensemble_panels.chosen_round(header, "Split", last, USUAL_SPLITS)
    trees = [each.member.tree.keeping(each.member.tree.splits[:splits]) for each in rounds]
    stage.say(*words.describe_orders(growths, trees, splits))

    panels, depth = [], max(4, *(tree.depth for tree in trees))
    for (order, title), first, tree in zip(ORDERS.items(), rounds, trees, strict=True):
        title = f"{title} {words.whose(first)}".strip()
        panels.append(_tree(order, title, first.member, tree, cards, depth, None))
    panels.append(_loss_panel(growths, False, splits, last))
    if len(data.test):
        panels.append(_loss_panel(growths, True, splits, last))
    second = panels[-1].name
    grid = f'"best_first level training" 1fr "best_first level {second}" 1fr / 6fr 6fr 5fr'
    stage.show(grid, *panels)
    models = {each.title: _export(each.fit, splits) for each in growths}
    return Shown(scripts.orders_script(growths[0], splits), models)


def _loss_panel(growths: list[Growth], on_test: bool, splits: int, last: int) -> Panel:
    rows = "test" if on_test else "training"
    loss = loss_name(growths[0].fit.data, rows)
    curves = [(each.title, each.loss[on_test]) for each in growths]
    ends = [f"{title} ends at {number(y[last])}" for title, y in curves if y is not None]
    return Panel(
        rows,
        capital(loss),
        races.loss_curves(growths, on_test, splits, last),
        on_click=lambda click: ensemble_panels.go(max(round(click.x or 1) - 1, 0)),
        key="" if on_test else line_key(races.ORDER_LOOKS),
        description=f"The {loss} against the number of leaves. {'. '.join(ends)}.",
    )


def _tree(
    name: str,
    title: str,
    member: FittedTree,
    tree: Tree,
    cards: bool,
    depth: int,
    names: Mapping[int, str] | None,
) -> Panel:
    shape = f"{count(len(tree.leaves), 'leaf', 'leaves')}, depth {tree.depth}"
    asked = [member.wording.question(question_at(tree, node)) for node in tree.splits]
    about = f"{title}: {shape}. Its splits, in order: {listing(asked, most=12) or 'none'}."
    if not cards:
        figure = skeleton(member, tree, stage.size(name), depth, names)
        return Panel(name, title, figure, shape, description=about)
    focus = tree_panel.in_focus(tree)
    if focus is None and len(tree.splits):
        focus = int(tree.splits[-1])
    return replace(tree_panel.panel(member, tree, focus, name=name), title=title, description=about)


def _export(fit: FittedEnsemble, splits: int) -> Export:
    return of_model(fit.data, fit.spec.features, after_splits(fit, splits).model)


def _as_cards(sidebar: Sidebar) -> bool:
    with sidebar.main:
        tip = "Each node's question, rows and gain, in place of the whole tree's shape."
        return widgets.toggle("Show the questions", "cards", help=tip)


def _feature(data: Dataset, names: list[str], sidebar: Sidebar) -> str:
    """The first of these, unless the link gives another's column."""
    titles = {str(data.X.columns.get_loc(name)): name for name in names}
    with sidebar.main:
        return titles[widgets.select("Feature", "x", titles, next(iter(titles)))]


def _score(data: Dataset, sidebar: Sidebar) -> int:
    """Which of the round's trees. With many classes, each among the training rows has one."""
    present = [] if data.is_regression else np.unique(data.target[data.train]).astype(int).tolist()
    if len(present) <= 2:
        return 0
    titles = {str(label): str(data.classes[label]) for label in present}
    with sidebar.main:
        tip = "Each round grows one tree for each class."
        label = widgets.select("Class", "class", titles, next(iter(titles)), help=tip)
    return present.index(int(label))
