"""Tuning: default against tuned settings. Cross-validation on the training rows chooses them."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import ParameterGrid

from explorer.charts import style
from explorer.charts.legends import dot_key
from explorer.charts.style import Figure, Size
from explorer.ensembles.forest import features_drawn
from explorer.fitted.encoding import Encoded
from explorer.fitted.scoring import error_name, error_text
from explorer.markup import accent, bold, plain, quiet, table
from explorer.topics.compare.board import SMALL_DOT, Board, error_scale, line_of
from explorer.topics.compare.comparison import Comparison, clicked_model, exports, lesson
from explorer.topics.compare.models import TREES, Fit, cross_validate, fit_model, folds_of
from explorer.topics.compare.scripts import construction, script_of
from explorer.topics.compare.wording import from_to, single_split
from explorer.trees.progress import in_turn, part
from explorer.views.blocks import Panel
from explorer.views.view import View
from explorer.views.visit import Visit

FOLDS = 3
ROUNDS = (10, 30, TREES, 300)
GRIDS: dict[str, dict[str, list[Any]]] = {
    "forest": {"max_features": [1, None], "min_samples_leaf": [1, 5, 20]},
    "adaboost": {"max_depth": [1, 3], "learning_rate": [0.1, 1.0]},
    "boosting": {"max_depth": [1, 3], "learning_rate": [0.1, 0.5]},
    "histogram": {"max_leaf_nodes": [2, 8, 31], "learning_rate": [0.1, 0.5]},
}
_SETTINGS = {
    "max_depth": "depth {}",
    "max_leaf_nodes": "{} leaves",
    "learning_rate": "rate {}",
    "n_estimators": "{} rounds",
}


def view(visit: Visit) -> View:
    comparison = Comparison(visit)
    defaults = [fit for fit in comparison.fits if fit.key in GRIDS]
    runs = comparison.may_run("tuning", "Tune: about 70 more fits")
    tunings = [*comparison.study("tuning", defaults, tune).values()] if runs else []
    folds = f"{FOLDS} folds of the training rows"
    say: Sequence[str] = [f"Tuning tries a grid of settings on {folds}."]
    if not defaults:
        return View(say, pending=comparison.pending)
    if tunings and not comparison.pending:
        say = describe(tunings, comparison.highlighted([each.default for each in tunings]))

    chosen = comparison.highlighted(defaults).key
    tried = Panel("tried", "Every setting tried", quiet("None yet."))
    if tunings:
        figure = trials_board(tunings, chosen, visit.size("tried"))
        tried = Panel("tried", tried.title, figure, f"on {folds}", clicked_model)
    figure = tuned_board(defaults, tunings, chosen, visit.size("tested"))
    key = dot_key({"default": False, "tuned": True})
    panels = [
        tried,
        Panel("tested", "On the test rows", figure, "a single split", clicked_model, key),
        Panel("settings", "", tuning_table(defaults, tunings, chosen)),
    ]
    grid = '"tried tested" 1fr "settings settings" auto / 1fr 1fr'
    tuned = [each.tuned for each in tunings]
    return comparison.view(say, grid, panels, script(defaults, tuned), exports(tuned or defaults))


class Trial(NamedTuple):
    settings: dict[str, Any]
    error: float  # the mean over the folds


class Tuning(NamedTuple):
    default: Fit
    trials: list[Trial]  # the default first, so that it wins a tie
    best: Trial
    tuned: Fit


def tune(default: Fit) -> Tuning:
    """Every setting in the model's grid with its error, and the model refitted with the best."""
    key, spec, folds = default.key, default.spec, folds_of(default.encoded, FOLDS)
    with part(0, 0.9):
        found = in_turn(lambda settings: _trials(folds, default, settings), _grid(default))
    usual = default.model.get_params().items()
    trials = sorted(chain(*found), key=lambda trial: not trial.settings.items() <= usual)
    best = min(trials, key=lambda trial: float(f"{trial.error:.10g}"))
    with part(0.9, 1):
        tuned = fit_model(key, spec.but(**best.settings), default.encoded)
    return Tuning(default, trials, best, tuned)


def _grid(default: Fit) -> list[dict[str, Any]]:
    grid = dict(GRIDS[default.key])
    if choices := grid.get("max_features"):  # with few features, some choices are the same
        width, choices = default.encoded.X.shape[1], [*choices, default.model.max_features]
        grid["max_features"] = [*{features_drawn(c, width): c for c in choices}.values()]
    return list(ParameterGrid(grid))


def _trials(folds: Sequence[Encoded], default: Fit, settings: dict[str, Any]) -> list[Trial]:
    """A forest's one trial, or a booster's for each of `ROUNDS`, from a single fit a fold."""
    key, spec = default.key, default.spec.but(**settings)
    if key == "forest":
        return [Trial(settings, fmean(cross_validate(folds, key, spec)))]
    fits = in_turn(partial(fit_model, key, spec.but(n_estimators=max(ROUNDS))), folds)
    return [
        Trial(settings | {"n_estimators": rounds}, fmean(fit.error_at(rounds) for fit in fits))
        for rounds in ROUNDS
    ]


def describe(tunings: Sequence[Tuning], chosen: Fit) -> tuple[str, str]:
    """What tuning did for the chosen model, and which model's settings matter most and least."""
    data, tuning = chosen.data, next(t for t in tunings if t.default is chosen)
    usual, best = (error_text(data, trial.error) for trial in (tuning.trials[0], tuning.best))
    before, after = (error_text(data, fit.error) for fit in (chosen, tuning.tuned))
    name, tried = accent(chosen.title), f"of {len(tuning.trials)} settings on {FOLDS} folds"
    if tuning.best is tuning.trials[0]:
        first = f"For {name}, the default is the best {tried}, with an {error_name(data)} of "
        first += f"{usual}. On {single_split(data)} it has {bold(before)}."
    else:
        first = f"For {name}, the best {tried} takes the {error_name(data)} from {usual} to {best}"
        first += f". On {single_split(data)}: from {bold(before)} to {bold(after)}."
    errors = {t.default.title: [trial.error for trial in t.trials] for t in tunings}
    most, least = (pick(errors, key=lambda title: np.ptp(errors[title])) for pick in (max, min))
    spread = (
        f"Settings matter most to {most} ({from_to(data, errors[most])}) and least to {least} "
        f"({from_to(data, errors[least])}). "
    )
    return first, spread * (most != least) + f"{bold('Scores')} gives the verdict on the defaults."


def settings_text(settings: Mapping[str, Any]) -> str:
    """The settings that tuning varies, in words."""
    if "max_features" not in settings:
        return ", ".join(
            form.format(settings[key]) for key, form in _SETTINGS.items() if key in settings
        )
    drawn = {None: "all features", 1: "1 feature", "sqrt": "√features"}
    features = drawn.get(settings["max_features"], "⅓ of the features")
    return f"{features} a split, smallest leaf {settings['min_samples_leaf']}"


def tuning_table(defaults: Sequence[Fit], tunings: Sequence[Tuning], chosen: str) -> str:
    """Default and tuned settings. All lines are there from the start, so the charts stay put."""
    cells = {}
    for default, trials, best, _ in tunings:
        worse = f"{sum(trial.error > trials[0].error for trial in trials)} of {len(trials)}"
        cells[default.key] = [*(settings_text(t.settings) for t in (trials[0], best)), worse]
    rows = (
        [(accent if fit.key == chosen else plain)(fit.title), *cells.get(fit.key, [""] * 3)]
        for fit in defaults
    )
    return table(["", "Default", "Tuned", "Settings worse than its default"], rows)


def trials_board(tunings: Sequence[Tuning], chosen: str, size: Size) -> Figure:
    """The cross-validated error of every setting tried, which tells its settings on hover."""
    data = tunings[0].default.data
    lines = [
        line_of(default, [error_text(data, trials[0].error), error_text(data, best.error)], chosen)
        for default, trials, best, _ in tunings
    ]
    errors = [trial.error for tuning in tunings for trial in tuning.trials]
    scale = error_scale(f"cross-validated {error_name(data)}", errors, data.is_regression)
    board, marks = Board(size, lines, ("default", "tuned"), scale), []
    for i, (_, trials, best, _) in enumerate(tunings):
        tips = style.hover([settings_text(trial.settings) for trial in trials])
        marks += [board.dots(i, [t.error for t in trials], SMALL_DOT | {"size": 8}, **tips)]
        marks += board.dumbbell(i, trials[0].error, best.error)[1:]
    return board.figure(marks)


def tuned_board(
    defaults: Sequence[Fit], tunings: Sequence[Tuning], chosen: str, size: Size
) -> Figure:
    data, tuned = defaults[0].data, {t.default.key: [t.tuned.error] for t in tunings}
    pairs = [[fit.error, *tuned.get(fit.key, [])] for fit in defaults]
    lines = [
        line_of(fit, [*(error_text(data, error) for error in pair), ""][:2], chosen)
        for fit, pair in zip(defaults, pairs, strict=True)
    ]
    errors = [error for pair in pairs for error in pair]
    scale = error_scale(error_name(data, "test"), errors, data.is_regression)
    return Board(size, lines, ("default", "tuned"), scale).dumbbells(pairs)


def script(defaults: Sequence[Fit], tuned: Sequence[Fit]) -> str:
    models = {fit.title: construction(fit) for fit in defaults}
    models |= {f"{fit.title}, tuned": construction(fit) for fit in tuned}
    return script_of(defaults, models)


LESSON = lesson("Tuning", view)
