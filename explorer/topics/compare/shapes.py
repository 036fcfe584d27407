"""Shapes: what each model predicts over two features, as trees are added."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.optimize import isotonic_regression

from explorer.charts import overlay, style
from explorer.charts.legends import class_key, line_key
from explorer.charts.projecting import MARKERS
from explorer.charts.style import ACCENT, INK, LINE, QUIET, Figure, Picture, Size
from explorer.charts.surface import Surface
from explorer.charts.text import LINE_HEIGHT, Label, labels, width_of
from explorer.data.dataset import Dataset
from explorer.fitted.boosting import trees_a_round
from explorer.fitted.scoring import error_name, error_text
from explorer.formats import count
from explorer.markup import accent, bold, capital, quiet
from explorer.topics.compare.board import GROWTH, LEADER, MARGIN, error_scale
from explorer.topics.compare.comparison import Comparison, exports, lesson
from explorer.topics.compare.models import TITLES, TREES, EnsembleFit, Fit
from explorer.topics.compare.scripts import errors_script
from explorer.topics.compare.wording import a_test_error, from_to, single_split
from explorer.trees.arrays import Floats
from explorer.trees.grid import Grid
from explorer.views import cache, ensemble_panels
from explorer.views.blocks import Panel
from explorer.views.view import View
from explorer.views.visit import Visit, clicked_step

GRID = """
    "legend legend legend legend legend" auto
    "tree bagging adaboost histogram curves" 1fr
    "pruned forest boosting linear curves" 1fr / 4fr 4fr 4fr 4fr 7fr"""
THUMBNAIL_POINTS, THUMBNAIL_PIXELS, THUMBNAIL_TINT = 250, 110, 0.7
LEVEL = {"color": QUIET, "width": 1.6, "dash": "2px,3px"}
_DASHES = {"forest": "solid", "bagging": "8px,4px", "adaboost": "solid", "histogram": "8px,4px"}


def view(visit: Visit) -> View:
    comparison = Comparison(visit, has_axes=True)
    data, plotted = comparison.data, comparison.plotted
    fits, rounds = comparison.fits, visit.steps("Tree", TREES, TREES)
    chosen = comparison.highlighted(fits)
    row = ensemble_panels.chosen_row(visit, comparison.encoded, plotted)
    whole = ensemble_panels.surface(comparison.encoded, plotted, row)
    scatter = replace(whole.scatter, most=THUMBNAIL_POINTS)
    plane = Surface(scatter, whole.through, THUMBNAIL_PIXELS, THUMBNAIL_TINT)
    note, key = legend_note(data, plane, row), class_key(data.classes)
    panels = [
        Panel("legend", "Training rows", "", note, key=key),
        *thumbnails(comparison, plane, rounds, chosen),
        curves_panel(visit, fits, rounds, chosen),
    ]
    say, script = describe(fits, rounds, chosen), errors_script(fits, rounds)
    return comparison.view(say, GRID, panels, script, exports(fits, rounds))


def outcomes_on(fit: Fit, grid: Grid, rounds: int) -> Floats:
    """The model's outcomes on a grid. Those of a model without rounds serve every step."""
    if isinstance(fit, EnsembleFit):
        return fit.outcomes_on(grid, rounds)
    points = (grid.features, grid.across.tobytes(), grid.up.tobytes(), grid.through.tobytes())
    what = (fit.spec, points)
    return cache.about(fit.data, what, lambda: fit.outcomes_on(grid, rounds))


def describe(fits: Sequence[Fit], rounds: int, chosen: Fit) -> tuple[str, str]:
    """The chosen model's test error after this many rounds, and how little one split can say."""
    data, used, width = chosen.data, len(chosen.spec.features), chosen.data.X.shape[1]
    errors = from_to(data, [fit.error_at(rounds) for fit in fits])
    first = (
        f"At {count(rounds, 'tree')}, {accent(chosen.title)} has {a_test_error(data)} of "
        f"{bold(error_text(data, chosen.error_at(rounds)))}. Over all the models it is {errors}."
    )
    if used < width:
        first += f" Here they use only {used} of the {width} features."
    if not rounds:
        return (
            first,
            "With no trees, an ensemble says the same of every row. Press Next to add one.",
        )
    return first, (
        f"This is {single_split(data)}, so part of any gap is luck. "
        f"{bold('Scores')} cross-validates{' on all features' * (used < width)} for the verdict."
    )


def legend_note(data: Dataset, plane: Surface, row: int) -> str:
    """What the thumbnails' axes, colours and numbers mean."""
    axes = f"{plane.scatter.x.title} across, {plane.scatter.y.title} up"
    if data.is_regression and not plane.is_line:
        axes += f", {data.y.name} low in purple and high in yellow"
    note = ", ".join(filter(None, [axes, ensemble_panels.slice_note(plane, row)]))
    return f"{note}; the number is the model’s {error_name(data, 'test')}"


def thumbnails(comparison: Comparison, plane: Surface, rounds: int, chosen: Fit) -> list[Panel]:
    """A panel for every model: its surface, or why it has none."""
    visit, data = comparison.visit, comparison.data
    scale = 0.55 * (MARKERS if visit.presenting else 1)
    points, panels = plane.stamp(visit.size("tree"), scale), {}
    for fit in comparison.fits:
        key, error = fit.key, error_text(data, fit.error_at(rounds))
        outcomes = outcomes_on(fit, plane.grid, rounds)
        panels[key] = Panel(
            key,
            fit.title.replace("Histogram boosting", "Histogram"),
            thumbnail(plane, outcomes, points, visit.size(key), fit is chosen),
            error,
            lambda _, key=key: {"model": key},  # type: ignore[misc]
            description=f"What {fit.title} predicts over the two axes. Test error: {error}.",
        )
    absent = "Its first stump is no better than chance, so it has nothing to boost."
    absent = "It predicts only classes." if data.is_regression else absent
    reason = quiet("Waiting…" if comparison.pending else absent)
    return [panels.get(key) or Panel(key, title, reason) for key, title in TITLES.items()]


def thumbnail(
    plane: Surface, outcomes: Floats, points: Picture, size: Size, selected: bool
) -> Figure:
    """A surface with a frame for its axes, which all the thumbnails share."""
    frame = overlay.frame({"color": ACCENT if selected else LINE, "width": 3 if selected else 1})
    figure = plane.figure(outcomes, [frame], size, margin=dict.fromkeys("lrtb", 3))
    figure["layout"].setdefault("images", []).append(points)
    for axis in ("xaxis", "yaxis"):
        span = figure["layout"][axis]["range"]
        figure["layout"][axis] = {"range": span, "visible": False, "fixedrange": True}
    if plane.is_line:
        figure["data"][-1]["line"]["width"] = 1.7
    figure["layout"].get("coloraxis", {})["showscale"] = False
    return figure


def curves_panel(visit: Visit, fits: Sequence[Fit], rounds: int, chosen: Fit) -> Panel:
    data = visit.data
    errors = "; ".join(f"{fit.title} {error_text(data, fit.error_at(rounds))}" for fit in fits)
    return Panel(
        "curves",
        capital(error_name(data, "test")),
        error_by_trees(fits, rounds, chosen.key, visit.size("curves")),
        "boosters add a tree a class" if trees_a_round(data) > 1 else "",
        clicked_step,
        line_key({"does not add trees": LEVEL}),
        description=f"Test error against trees. At {count(rounds, 'tree')}: {errors}.",
    )


def error_by_trees(fits: Sequence[Fit], rounds: int, chosen: str, size: Size) -> Figure:
    """Each model's test error against its trees. The first rounds may run off the top."""
    data, names = fits[0].data, [fit.short_title for fit in fits]
    seen = [error for fit in fits for error in fit.curve[min(len(fit.curve) - 1, 5) :]]
    seen += [fit.error_at(max(rounds, 1)) for fit in fits]
    scale = error_scale("", seen, data.is_regression)
    height, room = size.height - MARGIN["t"] - MARGIN["b"], max(map(width_of, names)) + 24
    per_unit = height / (scale.high - scale.low)
    ends = _spread([(fit.error - scale.low) * per_unit for fit in fits], height) / per_unit
    beyond = TREES * (1 + 14 / max(size.width - MARGIN["l"] - room, 1))
    now = overlay.path(f"M{rounds},{scale.low}V{scale.high}", {"color": LINE, "width": 2})
    traces, words = [now], []
    for fit, name, end in zip(fits, names, ends + scale.low, strict=True):
        selected, curve = fit.key == chosen, [*map(fit.error_at, range(TREES + 1))]
        look = _curve_look(fit, selected)
        traces += [
            style.line(np.arange(TREES + 1), curve, look),
            overlay.path(f"M{TREES},{fit.error}L{beyond},{end}", LEADER | {"color": look["color"]}),
            overlay.dot(rounds, curve[rounds], 8 + 4 * selected, look["color"]),
        ]
        words.append(Label(beyond, end, f" {name}", look["color"], selected, "middle right"))
    across = style.axis("trees", range=[0, beyond], tickvals=[0, TREES // 2, TREES])
    up, margin = scale.upright_axis(height), MARGIN | {"r": room - 14}
    return style.fixed([*traces, labels(words)], across, up, margin=margin, clickanywhere=True)


def _curve_look(fit: Fit, selected: bool) -> dict[str, Any]:
    """A curve's style: dark for a booster, grey for an average, dotted for a single model."""
    if selected:
        return GROWTH | {"width": 3.5}
    if not isinstance(fit, EnsembleFit):
        return LEVEL
    colour = QUIET if fit.key in ("bagging", "forest") else INK
    return {"color": colour, "width": 1.6, "dash": _DASHES.get(fit.key, "10px,3px,2px,3px")}


def _spread(wanted: Sequence[float], height: float) -> Floats:
    """Heights near these, in the same order, that keep a line of text apart."""
    order, steps = np.argsort(wanted, kind="stable"), LINE_HEIGHT * np.arange(len(wanted))
    packed = isotonic_regression(np.sort(wanted) - steps).x
    places = np.empty(len(wanted))
    places[order] = packed.clip(6, max(height - 6 - steps[-1], 6)) + steps
    return places


LESSON = lesson("Shapes", view)
