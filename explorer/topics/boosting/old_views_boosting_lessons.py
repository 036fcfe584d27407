"""The Boosting lessons on gradient boosting: its rounds, its learning rate and its effects."""

from dataclasses import replace

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from explorer.charts.errors import curves_chart, curves_of, error_key
from explorer.charts.legends import class_key, line_key
from explorer.charts.members import member_map
from explorer.charts.points import scatter_of
from explorer.charts.style import TRAIN
from explorer.charts.surface import Surface
from explorer.data.dataset import Dataset
from explorer.fitted import boosting
from explorer.fitted.boosting import Round
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble
from explorer.fitted.scoring import loss_name
from explorer.fitted.tree import Errors
from explorer.formats import exact
from explorer.topics.boosting import old_figures_boosting as figures
from explorer.topics.boosting import old_lessons_boosting as words
from explorer.topics.boosting.old_scripts import rates_script
from explorer.topics.boosting.old_views_boosting_settings import chosen_score
from explorer.ui import cached, link, stage
from explorer.ui.controls import Sidebar
from explorer.ui.saving import Shown
from explorer.ui.stage import Click, Panel
from explorer.ui.views import ensemble_panels as panels
from explorer.ui.views import tree_panel

USUAL_ROUND, ROWS_AVERAGED, MAP_PIXELS = 3, 100, 80
CURVES = '"before residuals tree" 1fr "after losses tree" 1fr / 5fr 5fr 6fr'
MAPS = """
    "before residuals tree" 10fr "after residuals tree" 3fr "after residuals losses" 7fr
    / 5fr 5fr 6fr"""


def gradient(
    data: Dataset,
    spec: EnsembleSpec,
    plotted: tuple[str, ...],
    header: DeltaGenerator,
    sidebar: Sidebar,
) -> Shown:
    fit = cached.ensemble(data, spec)
    score, row = chosen_score(sidebar, fit), panels.slice_row(fit.encoded, plotted, sidebar.more)
    number = panels.chosen_round(header, "Round", fit.rounds, USUAL_ROUND)
    plane = panels.surface(fit.encoded, plotted, row)
    if not number:
        stage.say(*words.describe_start(fit, score))
        start = _sum(fit, 0, plane, "after", "The start", panels.slice_note(plane, row))
        stage.show('"after" 1fr / 1fr', replace(start, key=class_key(data.classes)))
        return panels.saved(fit, number)

    step = Round(fit, number, score)
    losses = _losses(fit)
    node = tree_panel.in_focus(step.member.tree)
    node = step.boldest_leaf if node is None else node
    stage.say(*words.describe_round(step, losses, node))
    curves = curves_chart(curves_of(losses), number, "rounds" * plane.is_line, loss_name(data))
    tree = tree_panel.panel(step.member, step.member.tree, node)
    note = words.divergence_note(losses.train)
    stage.show(
        CURVES if plane.is_line else MAPS,
        _sum(fit, number - 1, plane, "before", "1. The sum so far", panels.slice_note(plane, row)),
        _residuals(step, plotted, row, node),
        replace(tree, title="3. Their tree"),
        _new_sum(step, plane),
        Panel("losses", "Loss by round", curves, note, panels.clicked_round, error_key(losses)),
    )
    return panels.saved(fit, number)


def _losses(fit: FittedEnsemble) -> Errors:
    return cached.about(fit.data, (fit.spec, "losses"), lambda: boosting.loss_curves(fit))


def _sum(
    fit: FittedEnsemble, rounds: int, plane: Surface, name: str, title: str, note: str
) -> Panel:
    outcomes, points = fit.outcomes_on(plane.grid, rounds), plane.scatter.traces(scale=0.75)
    return Panel(name, title, plane.figure(outcomes, points, stage.size(name)), note)


def _new_sum(step: Round, plane: Surface) -> Panel:
    """A curve is drawn over the last round's, so that a small step still shows."""
    fit, traces = step.fit, plane.scatter.traces(scale=0.75)
    key = class_key(fit.data.classes)
    if plane.is_line:
        traces.append(plane.curve(fit.outcomes_on(plane.grid, step.number - 1), figures.EARLIER))
        key = line_key({"before": figures.EARLIER})
    figure = plane.figure(fit.outcomes_on(plane.grid, step.number), traces, stage.size("after"))
    return Panel("after", "4. The new sum", figure, key=key)


def _residuals(step: Round, plotted: tuple[str, ...], row: int, node: int) -> Panel:
    def clicked(click: Click) -> None:
        if click.x is not None and click.y is not None:
            tree_panel.focus(plan.tree, plan.leaf_at(click.x, click.y))

    plan = panels.member_plan(step.member, panels.surface(step.member.encoded, plotted, row))
    figure = member_map(plan, stage.size("residuals"), np.where(step.seen, 0.6, 0), node)
    note = "hollow rows sat out" if step.fit.model.subsample < 1 else "what it misses"
    return Panel("residuals", "2. Residuals", figure, note, clicked)


def rates(data: Dataset, spec: EnsembleSpec) -> Shown:
    def clicked(click: Click) -> None:
        if click.item is not None:
            link.write(rate=float(click.item))

    rate, seed = (spec.parameters()[name] for name in ("learning_rate", "random_state"))
    runs = cached.about(
        data,
        (spec.but(learning_rate=None), "rates"),
        lambda: boosting.runs_by_rate(data, spec, seed),
        "Boosting at each rate",
    )
    run, loss = runs[boosting.RATES.index(rate)], loss_name(data)
    stage.say(*words.describe_rates(data, runs, run))
    stage.show(
        '"all one" 1fr "all table" auto / 3fr 2fr',
        Panel(
            "all",
            "Validation loss at each rate",
            figures.rate_curves(runs, run, loss),
            on_click=clicked,
            key=line_key(figures.rate_looks(runs, run)),
        ),
        Panel(
            "one",
            f"Rate {exact(rate)}",
            figures.run_curves(run, loss),
            words.divergence_note(run.training),
            key=line_key({"training": TRAIN, "validation": figures.CHOSEN}),
        ),
        Panel("table", "Each rate at its best round", words.rate_table(runs, run), loss),
    )
    return Shown(rates_script(data, spec), {})


def effects(
    data: Dataset,
    spec: EnsembleSpec,
    plotted: tuple[str, ...],
    header: DeltaGenerator,
    sidebar: Sidebar,
) -> Shown:
    fit = cached.ensemble(data, spec)
    score, encoded = chosen_score(sidebar, fit), fit.encoded
    rounds = panels.chosen_round(header, "Round", fit.rounds, fit.rounds)
    rows = np.random.default_rng(0).permutation(data.train)[:ROWS_AVERAGED]
    axes, name = [*map(encoded.schema.index, plotted)], words.score_name(fit, score)

    def dependence(features: list[int]) -> tuple[Surface, np.ndarray]:
        plane = Surface(scatter_of(encoded, features, data.train), encoded.X[rows], MAP_PIXELS)
        return plane, boosting.dependence(fit, plane.grid, rounds, score)

    lines = {title: dependence([axis]) for title, axis in zip(plotted, axes, strict=True)}
    heights = np.concatenate([values[0] for _, values in lines.values()])
    span, charts, joint = (heights.min(), heights.max()), [], None
    for place, (title, (line, values)) in zip(("first", "second"), lines.items(), strict=False):
        figure = figures.dependence_curve(line, values, span, name, stage.size(place))
        charts.append(Panel(place, f"Partial dependence on {title}", figure))
    if len(axes) == 2:
        plane, values = dependence(axes)
        figure = figures.dependence_map(plane, values, name, stage.size("both"))
        charts.append(Panel("both", "On both", figure, "dots are training rows"))
        joint = boosting.interaction(values)
    spans = {title: float(np.ptp(values)) for title, (_, values) in lines.items()}
    first, second = words.describe_dependence(name, spans, joint, len(rows))
    stage.say(first, words.describe_divergence(data, _losses(fit).train, rounds) or second)
    grid = '"first both" 1fr "second both" 1fr / 1fr 1fr' if len(axes) == 2 else '"first" 1fr / 1fr'
    stage.show(grid, *charts)
    return panels.saved(fit, rounds)
