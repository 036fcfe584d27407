"""The Regression page's four lessons."""

from dataclasses import replace

from streamlit.delta_generator import DeltaGenerator

from explorer.charts.gains import error_chart
from explorer.charts.legends import line_key
from explorer.charts.plane import step_map
from explorer.data.dataset import Dataset
from explorer.fitted import exports, scripts
from explorer.fitted.growth import Step, first_splits
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, TreeSpec
from explorer.formats import number
from explorer.markup import quiet
from explorer.topics.grow import old_views_grow_panels as grow_panels
from explorer.topics.grow import old_views_growing as growing
from explorer.topics.regression import old_figures_regression as figures
from explorer.topics.regression import old_lessons_regression as words
from explorer.topics.regression import old_studies_regression as regression
from explorer.ui import cached, link, sources, stage, widgets
from explorer.ui.saving import Shown
from explorer.ui.stage import Click, Panel
from explorer.ui.views import tree_panel

VIEWS = {"curve": "One feature", "map": "Two, as a map", "surface": "Two, in 3-D"}
USUAL_SPLITS, USUAL_DEPTH = 3, 3


def means(data: Dataset, features: tuple[str, ...], min_leaf: int, header: DeltaGenerator) -> Shown:
    spec = TreeSpec(REGRESSOR, features, min_samples_leaf=min_leaf)
    step, _ = growing.current_step(data, spec, my_turn=False, usual=USUAL_SPLITS)
    with header:
        stage.transport("Split", step.number, len(step.fit.tree.splits), growing.go)
    stage.say(*words.describe_split(step))
    views = VIEWS if len(data.numbers) > 1 or not sources.picked() else {"curve": VIEWS["curve"]}
    view = widgets.segments(
        "View", "view", views, "curve", resets=["step", "node"], **widgets.UNLABELLED
    )

    plan, shown = step_map(step), Shown.tree(step.fit, step.tree)
    tree = tree_panel.panel(step.fit, step.tree, step.node)
    if view == "surface":
        surface = Panel(
            "surface", "The fit", figures.terraces(plan, stage.size("surface")), "drag to turn it"
        )
        stage.show('"tree surface" 1fr / 1fr 1fr', tree, surface)
        return shown
    space = grow_panels.space(step, None)
    if view == "curve":
        assert isinstance(space.content, dict)
        figure = figures.with_residuals(space.content, step, plan)
        key = line_key({"leaf means": figures.FIT, "residuals": figures.SAMPLE})
        space = replace(space, title="The fit", content=figure, key=key)
    cuts = error_chart(step, stage.size("cuts")) if step.cut else quiet("No cut can lower it here.")
    stage.show(
        '"tree space" 5fr "tree cuts" 3fr / 1fr 1fr',
        tree,
        space,
        Panel("cuts", "Squared error left by every cut in this node", cuts),
    )
    return shown


def lines(data: Dataset, feature: str, header: DeltaGenerator) -> Shown:
    cart, linear = (cached.tree(data, spec) for spec in regression.line_specs(feature))
    last = min(len(cart.tree.splits), len(linear.tree.splits))
    splits = link.whole("step", 0, last, min(1, last))
    fits = regression.three_fits(cart, linear, splits, link.flag("smooth"))
    with header:
        stage.transport("Split", splits, last, growing.go)
    stage.say(*words.describe_lines(fits, link.flag("extend")))
    with stage.toolbar():
        widgets.toggle("Smooth the lines, as M5 does", "smooth")
        extended = widgets.toggle("Extend the axis beyond the data", "extend")
    panels = (
        Panel(
            f"fit{i}",
            title,
            figures.piecewise(fit, extended, stage.size(f"fit{i}")),
            f"training error {number(fit.error(data.train))}",
        )
        for i, (title, fit) in enumerate(fits.items())
    )
    stage.show('"fit0 fit1 fit2" 1fr / 1fr 1fr 1fr', *panels)
    *_, chosen = fits.values()
    script = scripts.explorer_script(linear, chosen.tree, smoothing=chosen.smoothing)
    return Shown(script, {title: exports.of_pieces(fit) for title, fit in fits.items()})


def same_loss(
    data: Dataset, features: tuple[str, ...], min_leaf: int, header: DeltaGenerator
) -> Shown:
    spec = TreeSpec(CLASSIFIERS["gini"], features, min_samples_leaf=min_leaf)
    gini, _ = growing.current_step(data, spec, my_turn=False, usual=2)
    twin = cached.about(
        data, (spec, "as numbers"), lambda: regression.as_numbers(gini.fit), "Growing the tree"
    )
    tree = first_splits(twin, gini.number)
    squared = Step(
        len(tree.splits), tree, cached.candidates(twin, tree.follow(gini.tree.path(gini.node)))
    )
    with header:
        stage.transport("Split", gini.number, len(gini.fit.tree.splits), growing.go)
    stage.say(
        *words.describe_twins(gini, squared, regression.same_splits(gini.fit, twin, gini.number))
    )

    curves = (
        figures.twin_curves(gini, squared, stage.size("curves"))
        if gini.question and not gini.question.asks_if_missing
        else quiet("This node has no cut at a threshold, so there is no curve to draw.")
    )
    key = line_key(
        {"Gini": figures.GINI, "variance": figures.HALF, "2 × variance": figures.DOUBLED}
    )
    stage.show(
        '"tree twin" 8fr "curves curves" 4fr / 1fr 1fr',
        replace(tree_panel.panel(gini.fit, gini.tree, gini.node), title="Classes, by Gini"),
        replace(
            tree_panel.panel(twin, tree, squared.node, name="twin"),
            title="The same as 0 and 1, by squared error",
        ),
        Panel("curves", "Gain of every cut on this node's feature", curves, key=key),
    )
    models = {
        "By Gini": exports.of_tree(gini.fit, gini.tree),
        "By squared error": exports.of_tree(twin, tree),
    }
    return Shown(scripts.twin_script(gini.fit, gini.tree), models)


def bias_and_variance(
    data: Dataset, noise: float, seed: int, min_leaf: int, header: DeltaGenerator
) -> Shown:
    study = cached.about(
        data,
        ("bias", min_leaf),
        lambda: regression.bias_and_variance(data, noise, seed, min_leaf),
        "Growing the trees",
    )
    depth = link.whole("step", 0, regression.DEEPEST, USUAL_DEPTH)

    def clicked(click: Click) -> None:
        growing.go(max(round(click.x or 0), 0))

    with header:
        stage.transport("Depth", depth, regression.DEEPEST, growing.go)
    stage.say(*words.describe_trade(study, depth))
    fits = {
        f"{figures.SAMPLES_DRAWN} of the trees": figures.SAMPLE,
        "mean of all": figures.MEAN_FIT,
        "truth": figures.TRUTH,
    }
    parts = {
        "bias²": figures.BIAS,
        "variance": figures.VARIANCE,
        f"noise, {number(noise**2)}": figures.NOISE,
        "total": figures.FIT,
    }
    stage.show(
        '"fits parts" 1fr / 1fr 1fr',
        Panel("fits", "The fits", figures.many_fits(study, depth), key=line_key(fits)),
        Panel(
            "parts",
            "Error at each depth",
            figures.trade_off(study, depth),
            "",
            clicked,
            line_key(parts),
        ),
    )
    one = cached.tree(data, TreeSpec(REGRESSOR, tuple(data.X), min_samples_leaf=min_leaf))
    script = scripts.bias_script(len(data.train), noise, seed, min_leaf, depth)
    return Shown(script, {"One tree of this depth": exports.of_tree(one, one.tree.to_depth(depth))})
