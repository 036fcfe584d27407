"""Same loss: for two classes as 0 and 1, Gini is twice the variance, so the trees agree."""

from dataclasses import replace

from explorer.charts import style
from explorer.charts.gains import thinned
from explorer.charts.legends import line_key
from explorer.charts.style import Figure, Size
from explorer.charts.text import literal, shortened
from explorer.data.dataset import Dataset
from explorer.fitted import exports
from explorer.fitted.growth import Step, first_splits
from explorer.fitted.scripts import fitting_script, size_limit
from explorer.fitted.sentences import why_it_is_a_leaf
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, FittedTree, TreeSpec, fit_tree
from explorer.formats import call, count, number
from explorer.markup import accent, bold, quiet
from explorer.topics.regression.requirements import KEY_SETTINGS, needs_numeric_feature
from explorer.topics.regression.traces import DASHED, SOLID
from explorer.trees.tree import Tree
from explorer.views import cache, settings, tree_panels
from explorer.views.blocks import Panel
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

DOUBLED = {"color": "rgba(214,51,118,0.4)", "width": 9}
TWIN_TITLE = "The same as 0 and 1, by squared error"


def view(visit: Visit) -> View:
    data, features = visit.data, settings.axes(visit, visit.data.numbers)
    spec = TreeSpec(CLASSIFIERS["gini"], features, min_samples_leaf=settings.smallest_leaf(visit))
    fit = cache.tree(data, spec)
    twin = cache.about(data, (spec, "as numbers"), lambda: as_numbers(fit), "Growing the tree")
    gini = tree_panels.growth_step(visit, fit, usual=2)
    tree = first_splits(twin, gini.number)
    node = tree.follow(gini.tree.path(gini.node))
    squared = Step(len(tree.splits), tree, cache.candidates(twin, node))

    curves: Figure | str
    if gini.question and not gini.question.asks_if_missing:
        curves = gain_curves(gini, squared, visit.size("curves"))
    else:
        curves = quiet("This node has no cut at a threshold, so there is no curve to draw.")
    key = line_key({"Gini": SOLID, "variance": DASHED, "2 × variance": DOUBLED})
    return View(
        say=describe(gini, squared),
        grid='"tree twin" 8fr "curves curves" 4fr / 1fr 1fr',
        panels=[
            tree_panels.diagram(visit, fit, gini.tree, gini.node, title="Classes, by Gini"),
            tree_panels.diagram(visit, twin, tree, node, name="twin", title=TWIN_TITLE),
            Panel("curves", "Gain of every cut on this node's feature", curves, key=key),
        ],
        script=script(fit, gini.tree),
        models={
            "By Gini": exports.of_tree(fit, gini.tree),
            "By squared error": exports.of_tree(twin, tree),
        },
    )


def needs_two_classes(data: Dataset) -> str:
    if data.is_regression or data.y.nunique() != 2:
        return "It needs a target with two classes."
    return needs_numeric_feature(data)


def as_numbers(fit: FittedTree) -> FittedTree:
    """The regression tree for a two-class target written as 0 and 1."""
    data = fit.data
    y = (data.y == max(data.y.unique())).astype(float).rename(f"is {max(data.y.unique())}")
    twin = replace(data, y=y, is_regression=True, key=(data.key, "as numbers"))
    return fit_tree(twin, replace(fit.spec, algorithm=REGRESSOR))


def same_leaves(first: Step, second: Step) -> bool:
    """Whether the two trees, as they stand, put every training row in the same leaf."""
    train = first.fit.data.train
    one, other = (step.fit.leaves_in(step.tree)[train] for step in (first, second))
    return bool((one == other).all())


def describe(gini: Step, squared: Step) -> tuple[str, str]:
    if gini.question:
        gains = f"{number(gini.gain, 4)} in Gini and {number(squared.gain, 4)} in variance"
        ratio = f": {bold(f'{gini.gain / squared.gain:.3g} times')} as much" if squared.gain else ""
        first = f"{accent(gini.fit.wording.question(gini.question))} gains {gains}{ratio}."
    else:
        first = why_it_is_a_leaf(gini)
    if same_leaves(gini, squared):
        return first, f"After {count(gini.number, 'split')} the two trees are {bold('identical')}."
    return first, "The trees differ: two cuts tied, and each tree took a different one."


def gain_curves(gini: Step, squared: Step, size: Size) -> Figure:
    """Gini's gain and the variance's along the node's best feature, and the second doubled."""
    feature = gini.leading_features(1)[0]
    first, second = (step.candidates.cuts(feature) for step in (gini, squared))
    traces = []
    for cuts, factor, look in ((second, 2, DOUBLED), (first, 1, SOLID), (second, 1, DASHED)):
        shown = thinned(cuts.curve, cuts.gain, 400)
        mode = "lines+markers" if len(shown) < 3 else "lines"
        traces.append(style.line(cuts.threshold[shown], factor * cuts.gain[shown], look, mode=mode))
    name = gini.fit.wording.name(feature)
    across = style.axis(literal(shortened(name, size.width - 90)))
    up = style.axis("gain", rangemode="tozero", showgrid=True, nticks=4)
    figure = style.fixed(traces, across, up)
    peaks = [number(cuts.gain.max(initial=0)) for cuts in (first, second)]
    in_words = f"Along {name}, Gini's gain peaks at {peaks[0]}"
    return style.described(figure, f"{in_words} and the variance's at {peaks[1]}.")


def script(fit: FittedTree, shown: Tree) -> str:
    limits = fit.spec.parameters() | size_limit(fit, shown) | {"criterion": None}
    body = [
        call("model = explorer.CartClassifier", **limits) + ".fit(X, y)",
        call("twin = explorer.CartRegressor", **limits) + ".fit(X, y == model.classes_[1])",
        'print("same leaves:", (model.apply(X) == twin.apply(X)).all())',
    ]
    return fitting_script(fit.data, fit.spec.features, body)


LESSON = Lesson("Same loss", view, Choice("moons"), needs_two_classes, KEY_SETTINGS)
