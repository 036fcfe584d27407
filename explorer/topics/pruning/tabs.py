"""The tabs under every Pruning lesson: the methods side by side, reshuffling, and the script."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from explorer.charts import style
from explorer.charts.style import INK, PAPER, Figure, Size
from explorer.fitted import exports
from explorer.fitted.penalties import Penalty
from explorer.fitted.scoring import error_from_loss, error_text
from explorer.fitted.scripts import fitting_script
from explorer.fitted.tree import FittedTree
from explorer.fitted.validation import Fold, Scheme, Validation, grow_folds
from explorer.formats import call, listing
from explorer.markup import plain, quiet, table
from explorer.topics.pruning import size_charts
from explorer.topics.pruning.full_tree import SCHEMES, Setup, reduced_error_cuts
from explorer.topics.pruning.limits import Grid, grid_of
from explorer.trees.arrays import Floats
from explorer.trees.progress import in_turn
from explorer.trees.pruning import impurity_loss, pruned, weakest_links
from explorer.trees.tree import Tree
from explorer.views import cache
from explorer.views.blocks import Panel, Stage, Words
from explorer.views.view import View

SHUFFLES = 10


def with_tabs(view: View, setup: Setup, fit: FittedTree, tree: Tree) -> View:
    """The view with its tabs. `tree` is the one on screen, which was cut from that of `fit`."""
    return replace(
        view,
        script=lambda: [Words("python", pruning_script(fit, tree))],
        models={"This tree": exports.of_tree(fit, tree)},
        extras={
            "Methods": lambda: [methods(setup, result_of(fit, tree))],
            "Reshuffling": lambda: [reshuffling(setup)],
        },
    )


class Result(NamedTuple):
    leaves: int
    train: float
    validation: float | None  # None for a tree that no method chose
    test: float | None


def result_of(fit: FittedTree, tree: Tree, held_loss: float | None = None) -> Result:
    """The tree's size and errors. For regression, they are root mean squared."""
    held = None if held_loss is None else float(error_from_loss(fit.data, np.array(held_loss)))
    test = fit.error_of(tree, fit.data.test) if len(fit.data.test) else None
    return Result(len(tree.leaves), fit.error_of(tree, fit.data.train), held, test)


def methods(setup: Setup, on_screen: Result) -> Words:
    penalty, scheme, fit = setup.penalty, setup.scheme, setup.penalty.fit
    study, grid = setup.validation(scheme), grid_of(fit, scheme)
    (holdout,) = setup.validation(scheme._replace(name="holdout")).folds
    limited = cache.tree(fit.data, grid.spec_at(grid.best))
    key = (fit.spec, penalty.kind, scheme, study.log_loss, "methods")
    results = cache.about(fit.data, key, lambda: compare_methods(study, holdout, grid, limited))
    return Words("html", methods_table(fit, {"The tree on screen": on_screen} | results))


def compare_methods(
    chooser: Validation, holdout: Fold, grid: Grid, limited: FittedTree
) -> dict[str, Result]:
    """The result of each way of choosing a tree's size, by name.

    `limited` is the tree of the grid's best cell. Only `chooser` may score by log-loss.
    """
    study, fit = replace(chooser, log_loss=False), chooser.penalty.fit

    def by_rule(prune: Callable[[Tree, Floats], Tree]) -> Result:
        return result_of(fit, prune(fit.tree, study.penalty.loss), study.mean_of(prune))

    results = {"No pruning": by_rule(lambda tree, _: tree)}
    for name, alpha in study.penalty.criteria.items():
        results[name] = by_rule(partial(pruned, alpha=alpha))
        results[f"{name}, by greedy search"] = by_rule(partial(pruned, alpha=alpha, greedy=True))
    rules = {"minimum": chooser.minimum, "one standard error": chooser.one_standard_error}
    for name, place in rules.items():
        results[f"Validation, {name}"] = result_of(fit, study.tree(place), study.mean[place])
    reduced = reduced_error(holdout)
    held = holdout.fit.node_losses(holdout.held)[reduced.leaves].sum() / len(holdout.held)
    results["Reduced error, on one hold-out"] = result_of(holdout.fit, reduced, held)
    results["Best depth and leaf size"] = result_of(limited, limited.tree, grid.errors[grid.best])
    return results


def reduced_error(fold: Fold) -> Tree:
    """The fold's tree after reduced-error pruning."""
    cuts = reduced_error_cuts(fold)
    return cuts.after(len(cuts.nodes))


def methods_table(fit: FittedTree, results: dict[str, Result]) -> str:
    rows = []
    for name, (leaves, *errors) in results.items():
        texts = [quiet("–") if error is None else error_text(fit.data, error) for error in errors]
        rows.append([plain(name), f"{leaves:,}", *texts])
    caution = (
        "No method looks at the test rows. An error used to choose a tree is too hopeful. "
        "That goes for these validation errors, and for a test error once you have steered by it."
    )
    caution += " Errors are root mean squared." if fit.data.is_regression else ""
    head = ["Method", "Leaves", "Training error", "Validation error", "Test error"]
    return table(head, rows) + quiet(caution)


def reshuffling(setup: Setup) -> Stage:
    penalty, folds = setup.penalty, setup.scheme.folds
    key = (penalty.fit.spec, penalty.kind, folds, "shuffles")
    choices = cache.about(
        penalty.fit.data, key, lambda: sizes_chosen(penalty, folds), "Reshuffling"
    )
    strips = shuffle_strips(choices, setup.visit.size("strips"))
    note = f"one dot for each of {SHUFFLES} shuffles of the same rows"
    panel = Panel("strips", "The size that each method chooses by error", strips, note)
    return Stage('"strips" 1fr / 1fr', [panel], height=380, name="strips")


def sizes_chosen(penalty: Penalty, folds: int) -> dict[str, list[int]]:
    """The number of leaves that each method keeps, in each shuffle of the same rows."""
    fit, chosen = penalty.fit, dict[str, list[int]]()

    def choose(scheme: Scheme) -> None:
        study = Validation(penalty, grow_folds(fit.data, fit.spec, scheme))
        places = {"minimum": study.minimum, "1 SE": study.one_standard_error}
        picks = {rule: study.leaves[place] for rule, place in places.items()}
        if scheme.name == "holdout":
            picks["reduced error"] = len(reduced_error(study.folds[0]).leaves)
        for rule, leaves in picks.items():
            chosen.setdefault(f"{SCHEMES[scheme.name]}, {rule}", []).append(int(leaves))

    in_turn(choose, [Scheme(name, folds, deal) for deal in range(SHUFFLES) for name in SCHEMES])
    return chosen


def shuffle_strips(choices: dict[str, list[int]], size: Size) -> Figure:
    """A row for each method, with a dot at the size that it chose in each shuffle."""
    x, y = [], []
    for row, picks in enumerate(choices.values()):
        for i, leaves in enumerate(picks):
            x.append(leaves)
            y.append(row + 0.08 * (picks[:i].count(leaves) - (picks.count(leaves) - 1) / 2))
    names = {"tickvals": list(range(len(choices))), "ticktext": list(choices)}
    dots = style.dots(x, y, {"color": INK, "size": 10, "line": {"color": PAPER, "width": 1}})
    up = {"range": [len(choices) - 0.5, -0.5], **names}
    figure = size_charts.chart([dots], max(x), Size(size.width - 190, size.height), up)
    figure["layout"]["margin"]["l"] = 220
    spans = [f"{name} {min(picks):,} to {max(picks):,}" for name, picks in choices.items()]
    return style.described(figure, f"Leaves chosen: {listing(spans, most=len(spans))}.")


def pruning_script(fit: FittedTree, shown: Tree) -> str:
    """Python that rebuilds `shown`: by `ccp_alpha` if it can, or else by naming its splits."""
    path = weakest_links(fit.tree, impurity_loss(fit.tree))
    parameters, cutting = fit.spec.parameters(), []
    alphas = np.array([0.0, *path.alphas]) * (1 + 1e-7)
    step = int(np.abs(path.leaves - len(shown.leaves)).argmin())
    by_alpha = path.after(path.step_at(alphas[step]) if alphas[step] else 0)
    if np.array_equal(by_alpha.splits, shown.splits):
        parameters["ccp_alpha"] = float(f"{alphas[step]:.9g}")
    else:
        cutting = [
            "# No ccp_alpha gives this tree, so name the nodes that stay split.",
            f"model.tree_ = model.tree_.keeping({shown.splits.tolist()})",
        ]
    model = call(f"model = explorer.{type(fit.model).__name__}", **parameters)
    fitting = ["model.fit(X, y)"]
    if len(fit.data.train) + len(fit.data.test) < len(fit.data.y):
        held = np.setdiff1d(np.arange(len(fit.data.y)), [*fit.data.train, *fit.data.test])
        fitting = [
            f"held_out = data.X.index[{held.tolist()}]",
            "model.fit(X.drop(held_out), y.drop(held_out))",
        ]
    body = [model, *fitting, *cutting, "print(explorer.export_text(model))"]
    return fitting_script(fit.data, fit.spec.features, body)
