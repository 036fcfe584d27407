"""The Pruning lessons that cut back one full tree: by a penalty, by validation and by hand."""

import re

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from explorer.charts.legends import line_key
from explorer.charts.style import TRAIN
from explorer.fitted.penalties import Penalty
from explorer.fitted.tree import FittedTree
from explorer.fitted.validation import Scheme, Validation, grow_folds
from explorer.markup import quiet
from explorer.topics.grow import old_views_growing as growing
from explorer.topics.pruning import old_figures_pruning as figures
from explorer.topics.pruning import old_lessons_pruning as words
from explorer.topics.pruning.old_studies import (
    SCHEMES,
    PruningStep,
    noise_variance,
    reduced_error_cuts,
)
from explorer.trees.pruning import redundant_splits
from explorer.trees.tree import ROOT, Tree
from explorer.ui import cached, link, stage, widgets
from explorer.ui.stage import Click, Panel
from explorer.ui.views import tree_panel

ONE_CHART = '"tree space curve" 1fr / 7fr 5fr 5fr'
MOST_SHUFFLES = 99_999
_CUT = r"r(-[0-9]{1,6})*"


def penalty_of(fit: FittedTree, kind: str) -> Penalty:
    def make() -> Penalty:
        scaled = kind == "likelihood" and fit.data.is_regression
        return Penalty(fit, kind, noise_variance(fit) if scaled else 1.0)

    return cached.about(fit.data, (fit.spec, kind), make, "Finding the weakest links")


def validation_of(penalty: Penalty, scheme: Scheme, log_loss: bool = False) -> Validation:
    fit = penalty.fit

    def make() -> Validation:
        return Validation(penalty, grow_folds(fit.data, fit.spec, scheme), log_loss)

    return cached.about(
        fit.data, (fit.spec, penalty.kind, scheme, log_loss), make, "Growing the folds"
    )


def by_log_loss(fit: FittedTree) -> bool:
    return link.text("score") == "log" and not fit.data.is_regression


def by_penalty(penalty: Penalty, plotted: tuple[str, ...], header: DeltaGenerator) -> Tree:
    alphas = penalty.alphas
    usual = penalty.criteria.get("BIC", alphas[len(alphas) // 2])
    alpha, greedy = link.number("alpha", 0, alphas[-1], usual), link.text("search") == "greedy"
    cuts, last = penalty.search(alpha, greedy)
    # The page opens on the full tree. Once α is chosen, it shows where that α ends.
    is_chosen = link.number("alpha", 0, np.inf, -1) >= 0
    number = link.whole("step", 0, last, last if is_chosen else 0)
    step = PruningStep(penalty, alpha, greedy, cuts, last, number)

    def set_alpha(value: float) -> None:
        link.write(alpha=float(value), step=None)

    def curve_clicked(click: Click) -> None:
        sizes = penalty.path.leaves[[penalty.path.step_at(alpha) for alpha in alphas]]
        set_alpha(alphas[_nearest(sizes, click)])

    with header:
        stage.transport("Cut", step.number, last, growing.go)
    stage.say(*words.describe_step(step))
    with stage.toolbar():
        place = int(np.abs(np.array(alphas) - alpha).argmin())
        marks = {name: alphas.index(value) for name, value in penalty.criteria.items()}
        stage.scrubber(
            words.alpha_text(penalty, alpha),
            place,
            len(alphas) - 1,
            lambda i: set_alpha(alphas[i]),
            marks,
        )
        searches = {"exact": "Weakest link", "greedy": "Greedy"}
        widgets.segments(
            "Search", "search", searches, "exact", resets=["step"], **widgets.UNLABELLED
        )

    focus = (
        None if step.next_cut is None or number == last else int(step.tree.splits[step.next_cut])
    )
    focus = tree_panel.in_focus(step.tree) if link.text("node") else focus
    most = figures.MOST_BARS
    note = f"the lowest {most}" if len(step.tree.splits) > most else ""
    bars = (
        figures.option_bars(step, stage.size("options"))
        if len(step.tree.splits)
        else quiet("No branch is left.")
    )
    key = line_key({"L": TRAIN, "α|T|": figures.PENALTY, "L′": figures.SUM})
    stage.show(
        '"tree space curve" 5fr "tree space options" 3fr / 7fr 5fr 5fr',
        tree_panel.panel(penalty.fit, step.tree, focus, ghosts=True),
        tree_panel.regions(penalty.fit, step.tree, plotted, focus),
        Panel(
            "curve",
            "Loss",
            figures.penalised_curve(step, stage.size("curve")),
            "",
            curve_clicked,
            key,
        ),
        Panel("options", "Change in L′ for each cut", bars, note),
    )
    return step.tree


def by_validation(
    penalty: Penalty, scheme: Scheme, plotted: tuple[str, ...], header: DeltaGenerator
) -> tuple[FittedTree, Tree]:
    fit = penalty.fit
    study = validation_of(penalty, scheme, by_log_loss(fit))
    has_holdout = scheme.name == "holdout"
    reduced = has_holdout and link.flag("reduced")
    if reduced:
        cuts = reduced_error_cuts(study.folds[0])
        last = len(cuts.nodes)
        place = link.whole("step", 0, last, last)
        shown, tree = study.folds[0].fit, cuts.after(place)
        lines = words.describe_reduced_error(study, tree, place == last)
    else:
        last = len(study.steps) - 1
        place = link.whole("step", 0, last, study.one_standard_error)
        shown, tree = fit, study.tree(place)
        lines = words.describe_validation(study, place)

    with header:
        stage.transport("Cut", place, last, growing.go)
    stage.say(*lines)
    with stage.toolbar():
        options = {"resets": ["step"], **widgets.UNLABELLED}
        widgets.segments("Held-out rows", "held", SCHEMES, "folds", **options)
        widgets.button("Reshuffle", _reshuffle)
        if not fit.data.is_regression:
            widgets.segments(
                "Score", "score", {"error": "Error", "log": "Log-loss"}, "error", **options
            )
        if has_holdout:
            widgets.toggle("Reduced-error pruning instead", "reduced", resets=["step"])

    curve = figures.validation_curve(study, None if reduced else place, stage.size("curve"))
    key = line_key({"folds": figures.FOLD, "mean ± SE": figures.MEAN})
    stage.show(
        ONE_CHART,
        tree_panel.panel(shown, tree, tree_panel.in_focus(tree), ghosts=True),
        tree_panel.regions(shown, tree, plotted),
        Panel(
            "curve",
            f"Held-out {words.score_name(study)}",
            curve,
            "",
            lambda click: link.write(step=_nearest(study.leaves, click), reduced=None),
            key,
        ),
    )
    return shown, tree


def shuffle() -> int:
    return link.whole("shuffle", 0, MOST_SHUFFLES, 0)


def _reshuffle() -> None:
    link.write(shuffle=(shuffle() + 1) % MOST_SHUFFLES, step=None)


def _nearest(sizes: np.ndarray, click: Click) -> int:
    return int(np.abs(np.log(sizes) - np.log(max(click.x or 1, 1))).argmin())


def hand_pruned(full: Tree) -> Tree:
    """The link lists the cut nodes by path, each after an r for the root, joined by ~."""
    written = (part for part in link.text("cuts").split("~") if re.fullmatch(_CUT, part))
    paths = {tuple(map(int, part.split("-")[1:])) for part in written}
    cut = [node for path in paths if full.path(node := full.follow(path)) == path]
    return full.keeping(np.setdiff1d(full.splits, cut))


def _cut_nodes(tree: Tree, full: Tree) -> set[int]:
    return set(np.intersect1d(tree.leaves, full.splits).tolist())


def by_hand(penalty: Penalty, plotted: tuple[str, ...]) -> Tree:
    fit, full = penalty.fit, penalty.fit.tree
    tree = hand_pruned(full)
    cut = _cut_nodes(tree, full)
    focus = tree_panel.in_focus(tree)

    def write(nodes: set[int], at: int) -> None:
        paths = ("-".join(map(str, ("r", *full.path(node)))) for node in sorted(nodes))
        link.write(cuts="~".join(paths) or None, node=full.path(at) or None)

    def toggle(node: int, is_card: bool) -> None:
        """A folded shape opens first, so that nothing unseen is cut."""
        now = _cut_nodes(hand_pruned(full), full)  # with any click that is not yet drawn
        write(now ^ {node} if is_card and full.children(node) else now, node)

    stage.say(*words.describe_by_hand(penalty, tree))
    with stage.toolbar():
        idle = set(redundant_splits(tree).tolist())
        spared = len(tree.splits) - len(tree.keeping(np.setdiff1d(tree.splits, list(idle))).splits)
        label = f"Cut the splits that change no prediction ({spared:,})"
        widgets.button(label, lambda: write(cut | idle, ROOT), disabled=not idle)
        widgets.button("Restore all", lambda: write(set(), ROOT), disabled=not cut)
    key = line_key({"weakest link": TRAIN})
    stage.show(
        ONE_CHART,
        tree_panel.panel(fit, tree, focus, on_node=toggle, ghosts=True),
        tree_panel.regions(fit, tree, plotted, focus),
        Panel(
            "curve",
            "Your tree's loss",
            figures.hand_curve(penalty, tree, stage.size("curve")),
            "",
            key=key,
        ),
    )
    return tree
