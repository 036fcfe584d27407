"""Gradient: each round fits a tree to the residuals, and adds a share of it to the sum."""

import numpy as np

from explorer.charts.errors import curves_chart, curves_of, error_key
from explorer.charts.legends import class_key, line_key
from explorer.charts.partitions import member_map
from explorer.charts.style import QUIET, Figure, Size, Trace
from explorer.charts.surface import Surface
from explorer.fitted.arithmetic import operands
from explorer.fitted.boosting import Round, trees_a_round
from explorer.fitted.ensemble import FittedEnsemble
from explorer.fitted.scoring import loss_name
from explorer.fitted.tree import Errors
from explorer.formats import count, exact, number
from explorer.markup import accent, bold, capital, plain
from explorer.topics.boosting.boosters import (
    chosen_booster,
    describe_divergence,
    divergence_note,
    loss_curves,
    score_name,
)
from explorer.views import cache, ensemble_panels, settings, tree_panels
from explorer.views.blocks import Panel
from explorer.views.ensemble_panels import affordable_data, chosen_score, view_after
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, clicked_step, on_place

CURVES = '"before residuals tree" 1fr "after losses tree" 1fr / 5fr 5fr 6fr'
MAPS = """
    "before residuals tree" 10fr "after residuals tree" 3fr "after residuals losses" 7fr
    / 5fr 5fr 6fr"""
EARLIER = {"color": QUIET, "width": 2, "dash": "dot"}


def view(visit: Visit) -> View:
    data = affordable_data(visit, trees_a_round(visit.data))
    features, plotted = settings.features(visit)
    fit = cache.ensemble(data, chosen_booster(visit, features))
    score = chosen_score(visit)
    row = ensemble_panels.chosen_row(visit, fit.encoded, plotted)
    plane = ensemble_panels.surface(fit.encoded, plotted, row)
    rounds, note = visit.steps("Round", fit.rounds, usual=3), ensemble_panels.slice_note(plane, row)
    if not rounds:
        figure = sum_chart(fit, 0, plane, visit.size("after"))
        start = Panel("after", "The start", figure, note, key=class_key(data.classes))
        return view_after(fit, 0, describe_start(fit, score), '"after" 1fr / 1fr', [start])

    step, losses = Round(fit, rounds, score), loss_curves(fit)
    if (node := tree_panels.in_focus(visit, step.member.tree)) is None:
        node = step.best_leaf
    before = sum_chart(fit, rounds - 1, plane, visit.size("before"))
    curves = curves_chart(curves_of(losses), rounds, "rounds" * plane.is_line, loss_name(data))
    warning = divergence_note(losses.train)
    panels = [
        Panel("before", "1. The sum so far", before, note),
        residuals(visit, step, plotted, row, node),
        tree_panels.diagram(visit, step.member, step.member.tree, node, title="3. Their tree"),
        new_sum(visit, step, plane),
        Panel("losses", "Loss by round", curves, warning, clicked_step, error_key(losses)),
    ]
    grid = CURVES if plane.is_line else MAPS
    return view_after(fit, rounds, describe_round(step, losses, node), grid, panels)


def describe_start(fit: FittedEnsemble, score: int) -> tuple[str, str]:
    data, start = fit.data, bold(number(fit.model.initial_scores()[score]))
    if data.is_regression:
        return (
            f"Boosting starts by predicting the mean, F = {start}, for every {data.noun}.",
            f"What is left over, y − F, is the {bold('residual')}. Press Next to fit a tree to it.",
        )
    return (
        f"The {plain(score_name(fit, score))} starts at {start}, from its share of the rows.",
        f"A {bold('residual')} is y − p, where y is 1 for that class and p its probability so far.",
    )


def describe_round(step: Round, losses: Errors, node: int) -> tuple[str, str]:
    fit, data, tree = step.fit, step.fit.data, step.member.tree
    rate, penalty = fit.model.learning_rate, fit.model.l2_regularization
    changes = [
        f"{kind} {number(curve[step.number - 1])} → {bold(number(curve[step.number]))}"
        for kind, curve in zip(("training", "test"), losses, strict=True)
        if curve is not None
    ]
    target = "the fit" if data.is_regression else f"the {plain(score_name(fit, step.score))}"
    gradient, hessian, value = step.leaf(node)
    top, bottom = operands([-gradient, hessian], value, lambda g, h: g / (h + penalty) if h else 0)
    bottom = f"{hessian:,.0f}" if data.is_regression else bottom
    kind = "node" if tree.children(node) else "leaf"
    return (
        f"Round {step.number} fits a tree to the residuals, and adds {exact(rate)} × it to "
        f"{target}. {capital(loss_name(data))}: {', '.join(changes)}.",
        describe_divergence(data, losses.train, step.number)
        or f"{accent(f'This {kind}')} holds {count(tree.rows[node], data.noun)}. Its value is "
        f"−G / (H + λ) = {top} / ({bottom} + {exact(penalty)}) = {bold(number(value))}, where −G "
        f"sums their residuals and H {'counts them' if data.is_regression else 'their hessians'}.",
    )


def sum_chart(fit: FittedEnsemble, rounds: int, plane: Surface, size: Size, *more: Trace) -> Figure:
    traces = [*plane.scatter.traces(scale=0.75), *more]
    return plane.figure(fit.outcomes_on(plane.grid, rounds), traces, size)


def new_sum(visit: Visit, step: Round, plane: Surface) -> Panel:
    """The sum after this round. A curve is drawn over the last round's, so a small step shows."""
    earlier, key = [], class_key(step.fit.data.classes)
    if plane.is_line:
        earlier = [plane.curve(step.fit.outcomes_on(plane.grid, step.number - 1), EARLIER)]
        key = line_key({"before": EARLIER})
    figure = sum_chart(step.fit, step.number, plane, visit.size("after"), *earlier)
    return Panel("after", "4. The new sum", figure, key=key)


def residuals(visit: Visit, step: Round, plotted: tuple[str, ...], row: int, node: int) -> Panel:
    plane = ensemble_panels.surface(step.member.encoded, plotted, row)
    regions = ensemble_panels.member_regions(step.member, plane)
    figure = member_map(regions, visit.size("residuals"), np.where(step.seen, 0.6, 0), node)
    note = "hollow rows sat out" if step.fit.model.subsample < 1 else "what it misses"
    clicked = on_place(lambda x, y: tree_panels.focus(regions.tree, regions.leaf_at(x, y)))
    note = ensemble_panels.member_note(plane, note)
    return Panel("residuals", "2. Residuals", figure, note, clicked)


LESSON = Lesson("Gradient", view, Choice("curve"), key_settings=("data", "depth"))
