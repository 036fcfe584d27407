"""Default against tuned settings. Cross-validation on the training rows does all the choosing."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from sklearn.model_selection import ParameterGrid

from explorer.ensembles.forest import features_drawn
from explorer.fitted.encoding import Encoded
from explorer.topics.compare.old_studies_comparison import folds_of
from explorer.topics.compare.old_studies_entrants import TREES, Entrant, Entry, fit_entry
from explorer.trees.progress import in_turn, part

FOLDS = 3
ROUNDS = (10, 30, TREES, 300)
GRIDS: dict[str, dict[str, list[Any]]] = {
    "forest": {"max_features": [1, None], "min_samples_leaf": [1, 5, 20]},
    "adaboost": {"max_depth": [1, 3], "learning_rate": [0.1, 1.0]},
    "boosting": {"max_depth": [1, 3], "learning_rate": [0.1, 0.5]},
    "histogram": {"max_leaf_nodes": [2, 8, 31], "learning_rate": [0.1, 0.5]},
}
"""A forest also tries its usual `max_features`, and a booster each of `ROUNDS`."""


class Trial(NamedTuple):
    settings: dict[str, Any]
    error: float  # the mean over the folds


@dataclass(frozen=True, eq=False)
class Tuning:
    default: Entry
    trials: list[Trial]  # the default first, so that it wins a tie
    tuned: Entry

    @property
    def best(self) -> Trial:
        return _best(self.trials)


def tune(default: Entry) -> Tuning:
    entrant, folds = default.entrant, folds_of(default.encoded, FOLDS)
    with part(0, 0.9):
        found = in_turn(lambda settings: _trials(folds, entrant, settings), _grid(default))
    usual = default.model.get_params().items()
    trials = sorted(
        (trial for some in found for trial in some), key=lambda t: not t.settings.items() <= usual
    )
    with part(0.9, 1):
        tuned = fit_entry(default.encoded, entrant.but(**_best(trials).settings))
    return Tuning(default, trials, tuned)


def _grid(default: Entry) -> list[dict[str, Any]]:
    grid = dict(GRIDS[default.key])
    if choices := grid.get("max_features"):  # with few features, some choices are the same
        width, choices = default.encoded.X.shape[1], [*choices, default.model.max_features]
        grid["max_features"] = [*{features_drawn(c, width): c for c in choices}.values()]
    return list(ParameterGrid(grid))


def _trials(folds: Sequence[Encoded], entrant: Entrant, settings: dict[str, Any]) -> list[Trial]:
    """A booster is fitted once a fold, and scored at every number of rounds."""
    if entrant.key == "forest":
        errors = in_turn(lambda fold: fit_entry(fold, entrant.but(**settings)).error, folds)
        return [Trial(settings, fmean(errors))]
    longest = entrant.but(**settings, n_estimators=max(ROUNDS))
    fits = in_turn(lambda fold: fit_entry(fold, longest), folds)
    return [
        Trial(settings | {"n_estimators": rounds}, fmean(fit.error_at(rounds) for fit in fits))
        for rounds in ROUNDS
    ]


def _best(trials: list[Trial]) -> Trial:
    return min(trials, key=lambda trial: float(f"{trial.error:.10g}"))
