"""Validate: choose a tree's size by its score on rows that it was not grown on."""

from functools import partial

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.legends import line_key
from explorer.charts.style import INK, LINE, QUIET
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.validation import Validation, rare_classes
from explorer.formats import listing, number, percent
from explorer.markup import accent, bold
from explorer.topics.pruning import full_tree, size_charts
from explorer.topics.pruning.full_tree import MOST_SHUFFLES, SCHEMES, leaves_text
from explorer.topics.pruning.tabs import with_tabs
from explorer.trees.questions import question_at
from explorer.trees.tree import Tree
from explorer.views import tree_panels
from explorer.views.actions import State
from explorer.views.blocks import Click, Panel
from explorer.views.link import Changes
from explorer.views.view import View
from explorer.views.visit import Visit

SCORES = {"error": "Error", "log": "Log-loss"}
MEAN, FOLD = {"color": INK, "width": 3}, {"color": LINE, "width": 1}


def view(visit: Visit) -> View:
    setup = full_tree.set_up(visit)
    if rare := rare_classes(visit.data, setup.scheme.folds):
        few = f"Too few rows of {listing(rare)} for one in each fold"
        visit.notices.append(f"{few}, so the folds ignore class.")
    by_reduced_error = toolbar(visit)
    study = setup.validation(setup.scheme)
    if by_reduced_error:
        cuts = full_tree.reduced_error_cuts(study.folds[0])
        last, place = len(cuts.nodes), None
        step = visit.steps("Cut", last, last)
        fit, tree = study.folds[0].fit, cuts.after(step)
        node = int(cuts.nodes[step]) if step < last else None
        sentence = describe_reduced_error(study, tree, node)
    else:
        place = visit.steps("Cut", len(study.steps) - 1, study.one_standard_error)
        fit, tree = setup.penalty.fit, study.tree(place)
        node, sentence = None, describe_tree(study, place)
    if (clicked := tree_panels.in_focus(visit, tree)) is not None:
        node = clicked
    panels = [
        tree_panels.diagram(visit, fit, tree, node, ghosts=True),
        setup.regions(fit, tree, node),
        curve_panel(visit, study, place),
    ]
    say = [describe_best_sizes(study), sentence]
    return with_tabs(View(say, full_tree.THREE_PANELS, panels), setup, fit, tree)


def toolbar(visit: Visit) -> bool:
    """Add the lesson's controls, and tell whether reduced-error pruning is chosen."""
    bar = visit.toolbar
    held = bar.segments("Held-out rows", "held", SCHEMES, "folds", ["step"], unlabelled=True)
    bar.button("Reshuffle", reshuffle)
    if not visit.data.is_regression:
        bar.segments("Score", "score", SCORES, "error", ["step"], unlabelled=True)
    label = "Reduced-error pruning instead"
    return held == "holdout" and bar.toggle(label, "reduced", resets=["step"])


def reshuffle(now: State) -> Changes:
    return {"shuffle": (full_tree.shuffle_of(now.link) + 1) % MOST_SHUFFLES, "step": None}


def score_name(study: Validation) -> str:
    if study.penalty.fit.data.is_regression:
        return "mean squared error"
    return "log-loss" if study.log_loss else "error"


def score_text(study: Validation, score: float) -> str:
    return percent(score) if score_name(study) == "error" else number(score)


def describe_best_sizes(study: Validation) -> str:
    best, simple = study.minimum, study.one_standard_error
    score = score_text(study, study.mean[best])
    error = score_text(study, study.standard_error[best])
    return (
        f"Held-out {score_name(study)} is least at {bold(leaves_text(study.tree(best)))}: "
        f"{score} ± {error}. The smallest tree within one standard error (SE) "
        f"has {bold(f'{study.leaves[simple]:,}')}."
    )


def describe_tree(study: Validation, place: int) -> str:
    score, leaves = score_text(study, study.mean[place]), accent(leaves_text(study.tree(place)))
    return f"The tree on screen has {leaves}. At its α, the held-out score is {score}."


def describe_reduced_error(study: Validation, tree: Tree, next_cut: int | None) -> str:
    fit, held = study.folds[0]
    error = bold(error_text(fit.data, fit.error_of(tree, held)))
    state = f"{bold(leaves_text(tree))}, with held-out {error_name(fit.data)} {error}"
    if next_cut is None:
        return f"Reduced-error pruning of the hold-out's own tree keeps {state}."
    branch = accent(fit.wording.question(question_at(tree, next_cut)))
    return f"The hold-out's own tree is at {state}. Next, prune at {branch}."


def curve_panel(visit: Visit, study: Validation, place: int | None) -> Panel:
    """Each fold's held-out score by tree size, with their mean ± SE and a dot at `place`."""

    def clicked(click: Click) -> Changes:
        return {"step": size_charts.nearest(study.leaves, click), "reduced": None}

    size = visit.size("curve")
    leaves, mean, error = study.leaves, study.mean, study.standard_error
    gap = np.full((len(study.scores), 1), np.nan)
    fold_x, fold_y = np.tile([*leaves, np.nan], len(gap)), np.hstack([study.scores, gap]).ravel()
    band_x, band_y = [*leaves, *leaves[::-1]], [*mean + error, *(mean - error)[::-1]]
    bar, top = mean[study.minimum] + error[study.minimum], 1.15 * (mean + error).max() or 1
    rules = {"minimum": study.minimum, "1 SE": study.one_standard_error}
    named = {name: (leaves[at], mean[at]) for name, at in rules.items()}
    most, marked = study.penalty.path.leaves[0], [] if place is None else [place]
    traces = [
        style.line(band_x, band_y, {"width": 0}, fill="toself", fillcolor=style.QUIET_BAND),
        style.line(fold_x, fold_y, FOLD),
        style.line([1, most], [bar, bar], {"color": QUIET, "width": 1.5, "dash": "7px,5px"}),
        style.line(leaves, mean, MEAN),
        *size_charts.flags(named, top, most, size),
        *(size_charts.marker(leaves[at], mean[at]) for at in marked),
    ]
    form = ".3~%" if score_name(study) == "error" else ""
    name = f"Against the number of leaves, the mean held-out {score_name(study)}"
    figure = style.described(
        size_charts.chart(traces, most, size, {"range": [0, top], "tickformat": form}),
        alt_text.curve(name, leaves, mean, size_charts.AT_SIZE, partial(score_text, study)),
        f"The one-standard-error rule picks size {leaves[study.one_standard_error]:,}.",
    )
    key = line_key({"folds": FOLD, "mean ± SE": MEAN})
    return Panel("curve", f"Held-out {score_name(study)}", figure, "", clicked, key)


LESSON = full_tree.lesson("Validate", view)
