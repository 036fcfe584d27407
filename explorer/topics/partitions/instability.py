"""Instability: how much a tree changes when its rows, or its criterion, change a little."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.charts.legends import class_key
from explorer.charts.partitions import map_through
from explorer.charts.regions import Map
from explorer.charts.style import Figure, Size
from explorer.data.dataset import Dataset
from explorer.fitted import exports
from explorer.fitted.decision_path import Probe, usual_row
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.scripts import depth_limit, fitting_script
from explorer.fitted.tree import CLASSIFIERS, FittedTree, TreeSpec
from explorer.formats import call, count, number, percent
from explorer.lazy import lazy
from explorer.markup import accent, bold
from explorer.topics.partitions.one_tree import KEY_SETTINGS, MOST_ROWS, tree_spec
from explorer.trees.arrays import Floats, Integers
from explorer.trees.questions import question_at
from explorer.trees.tree import ROOT, Tree
from explorer.views import cache, settings
from explorer.views.blocks import Panel
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

RESAMPLES, MOST_POINTS = 6, 300
VARIED = {"resamples": "Six resamples", "criteria": "Gini beside entropy"}
SIX_MAPS = '"map0 map1 map2" 1fr "map3 map4 map5" 1fr "caption caption caption" auto / 1fr 1fr 1fr'
TWO_MAPS = '"map0 map1" 1fr "caption caption" auto / 1fr 1fr'


def view(visit: Visit) -> View:
    data, seed = settings.sample(visit, MOST_ROWS), visit.choice.seed
    spec, plotted = tree_spec(visit)
    vary = "resamples"
    if not data.is_regression:
        vary = visit.toolbar.segments("Vary", "vary", VARIED, vary, unlabelled=True)
    resamples = vary == "resamples"
    fits = on_resamples(data, spec, seed) if resamples else by_criteria(data, spec)
    deepest = max(fit.tree.depth for fit in fits.values())
    depth = visit.steps("Depth", deepest, deepest, resets=())
    compared = Comparison([*fits.values()], depth, data.test_or_train[1])

    row, maps = usual_row(compared.fits[0], plotted), []
    for i, (name, fit) in enumerate(fits.items()):
        tree = compared.trees[i]
        # All the training rows set the axes, so that the maps line up.
        regions = map_through(Probe(fit, tree, row, {}), plotted, data.train)
        regions = replace(regions, scatter=replace(regions.scatter, rows=np.unique(fit.data.train)))
        title = ("" if resamples else f"{name}: ") + first_question(fit, tree)
        leaves = count(len(tree.leaves), "leaf", "leaves")
        note = f"{leaves}, error {error_text(data, compared.errors[i])}"
        maps.append(Panel(f"map{i}", title, small_map(regions, visit.size(f"map{i}")), note))
    who = "Trees grown on six resamples of the training rows" if resamples else "The two trees"
    return View(
        say=describe(compared, who),
        grid=SIX_MAPS if resamples else TWO_MAPS,
        panels=[*maps, caption(regions, row)],
        script=script(data, compared.fits[0].spec, depth, seed, resamples),
        models=dict(zip(fits, map(exports.of_tree, compared.fits, compared.trees), strict=True)),
    )


def on_resamples(data: Dataset, spec: TreeSpec, seed: int) -> dict[str, FittedTree]:
    samples = (resampled(data, seed, i) for i in range(RESAMPLES))
    return {f"Resample {i}": cache.tree(sample, spec) for i, sample in enumerate(samples, 1)}


def by_criteria(data: Dataset, spec: TreeSpec) -> dict[str, FittedTree]:
    algorithms = CLASSIFIERS["gini"], CLASSIFIERS["entropy"]
    return {each.title: cache.tree(data, replace(spec, algorithm=each)) for each in algorithms}


def resampled(data: Dataset, seed: int, draw: int) -> Dataset:
    """The data with a bootstrap sample of its training rows, and the same test rows."""
    train = np.sort(np.random.default_rng([seed, draw]).choice(data.train, len(data.train)))
    return replace(data, train=train, key=(data.key, "resample", seed * RESAMPLES + draw))


@dataclass(frozen=True, eq=False)
class Comparison:
    """Several trees for the same rows, cut to one depth."""

    fits: Sequence[FittedTree]
    depth: int
    rows: Integers  # on which they are compared

    @lazy
    def trees(self) -> list[Tree]:
        return [fit.tree.to_depth(self.depth) for fit in self.fits]

    @lazy
    def predictions(self) -> Floats:
        """Each tree's prediction for each of those rows, as [tree, row]."""
        pairs = zip(self.fits, self.trees, strict=True)
        return np.array([tree.prediction[tree.apply(fit.X[self.rows])] for fit, tree in pairs])

    @lazy
    def errors(self) -> Floats:
        pairs = zip(self.fits, self.trees, strict=True)
        return np.array([fit.error_of(tree, self.rows) for fit, tree in pairs])

    @property
    def shared_splits(self) -> int:
        """How many nodes ask the same question in every tree, with the same questions above."""
        shared, stack = 0, [[ROOT] * len(self.trees)]
        while stack:
            family = list(zip(self.fits, self.trees, stack.pop(), strict=True))
            if all(tree.children(node) for _, tree, node in family):
                asked = {
                    fit.wording.question(question_at(tree, node)) for fit, tree, node in family
                }
                if len(asked) == 1:
                    shared += 1
                    children = (tree.children(node) for _, tree, node in family)
                    stack += map(list, zip(*children, strict=False))
        return shared

    @property
    def disagreement(self) -> float:
        """The share of rows on whose class the trees differ, or their predictions' mean range."""
        ranges = np.ptp(self.predictions, axis=0)
        return float(ranges.mean() if self.fits[0].data.is_regression else (ranges > 0).mean())


def describe(compared: Comparison, who: str) -> tuple[str, str]:
    data, errors, apart = compared.fits[0].data, compared.errors, compared.disagreement
    kind, _ = data.test_or_train
    differ = f"disagree on {accent(percent(apart))} of the {kind} rows"
    if data.is_regression:
        differ = f"differ by up to {accent(number(apart))} on the average {kind} row"
    low, high = error_text(data, errors.min()), error_text(data, errors.max())
    spread = f"are the same, {bold(low)}"
    if low != high:
        spread = f"run from {bold(low)} to {bold(high)}"
    sizes = sorted({len(tree.splits) for tree in compared.trees})
    splits = f"{sizes[0]:,} to {sizes[-1]:,} splits" if len(sizes) > 1 else count(sizes[0], "split")
    size = f"They have {splits} each, with {bold(compared.shared_splits)} in common from the root."
    if not any(sizes):
        size = "Each predicts the same for every row."
    return (
        f"{who} {describe_roots(compared)}, and {differ}.",
        f"{size} Their {error_name(data, kind)}s {spread}.",
    )


def describe_roots(compared: Comparison) -> str:
    """How the trees' first questions compare, as a phrase that follows "The trees"."""
    fits, trees = compared.fits, compared.trees
    features = {int(tree.nodes[ROOT].feature) for tree in trees if len(tree.splits)}
    if not features:
        return "ask nothing yet" if any(len(fit.tree.splits) for fit in fits) else "ask nothing"
    if not all(len(tree.splits) for tree in trees):
        return "do not all make a split"
    if len(features) > 1:
        return f"open on {bold(len(features))} different features"
    questions = set(map(first_question, fits, trees))
    return "all cut one feature first, in different places" if len(questions) > 1 else "open alike"


def first_question(fit: FittedTree, tree: Tree) -> str:
    return fit.wording.question(question_at(tree, ROOT)) if len(tree.splits) else "no question"


def small_map(regions: Map, size: Size) -> Figure:
    """A tree's regions and a few of its rows, without axes, to stand beside others."""
    scatter = replace(regions.scatter, most=MOST_POINTS)
    traces = [*regions.leaves(), *scatter.traces(regions.in_view, scale=0.75), *regions.names(size)]
    figure = scatter.figure(traces, size, regions.in_words)
    bare = {"showticklabels": False, "title": {"text": ""}, "automargin": False, "fixedrange": True}
    for name in ("xaxis", "yaxis"):
        figure["layout"][name] |= bare
    figure["layout"]["margin"] = dict.fromkeys("lrtb", 2)
    figure["layout"].get("coloraxis", {})["showscale"] = False
    return figure


def caption(regions: Map, row: int) -> Panel:
    """The line under the maps that names their axes and rows, which any one of them gives."""
    data, x, y = regions.fit.data, regions.scatter.x, regions.scatter.y
    cut = "" if regions.through is None else f", in a slice through row {row + 1:,}"
    sample = "a sample of " if len(data.train) > MOST_POINTS else ""
    text = f"{x.title} across and {y.title} up{cut}, with {sample}each tree's own rows."
    return Panel("caption", "", "", text, key=class_key(data.classes))


def script(data: Dataset, spec: TreeSpec, depth: int, seed: int, resamples: bool) -> str:
    """Python that grows the trees on resamples, or else by the two criteria."""
    size = depth_limit(depth, len(data.train))
    parameters = spec.parameters() | size | {"growth": None}
    if resamples:
        head, code, rows = f"for i in range({RESAMPLES}):", [], "X.iloc[rows], y.iloc[rows]"
        loop = [f"rows = np.random.default_rng([{seed}, i]).choice(len(y), len(y))"]
    else:
        del parameters["criterion"]
        head, code, rows = 'for criterion in ["gini", "entropy"]:', ["criterion=criterion"], "X, y"
        loop = []
    model = call(f"model = explorer.{spec.algorithm.estimator.__name__}", *code, **parameters)
    loop += [model, f"print(explorer.export_text(model.fit({rows})))"]
    return fitting_script(data, spec.features, [head], ["import numpy as np"], loop)


LESSON = Lesson(
    "Instability", view, Choice("moons"), key_settings=KEY_SETTINGS, modes=["vary=criteria"]
)
