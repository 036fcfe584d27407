"""The three models that Timing compares, and their times and errors on a number of rows."""

from collections.abc import Collection
from typing import NamedTuple

from explorer.data.dataset import TEST_SHARE, Dataset
from explorer.ensembles.forest import ForestClassifier, ForestRegressor
from explorer.fitted.encoding import encode
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble, error_on, fit_ensemble
from explorer.fitted.timing import fit_time
from explorer.topics.histogram.first_tree import LEAVES, booster
from explorer.trees.compiled.bins import MAX_BINS
from explorer.trees.progress import in_turn

EXACT, HISTOGRAM, FOREST = MODELS = ("Exact boosting", "Histogram boosting", "Forest")
ROUNDS, MOST_SECONDS, MOST_SIZES = 50, 4, 5
ENOUGH_SECONDS = 0.5  # after which a fit is not repeated
TRAINING_ROWS = (100, 300, 1000, 3000, 10_000, 30_000, 100_000)
SIZES = tuple(round(rows / (1 - TEST_SHARE)) for rows in TRAINING_ROWS)


class Timing(NamedTuple):
    seconds: float
    error: float | None  # on the test rows


class Timings(NamedTuple):
    """All the models on one number of training rows. One that ran out of time is left out."""

    rows: int
    by_model: dict[str, Timing]


def model_specs(data: Dataset) -> dict[str, EnsembleSpec]:
    """The three models by title. The boosters differ only in their bins."""
    features = tuple(data.X)
    exact = booster(data, features, n_estimators=ROUNDS, max_depth=None, max_leaf_nodes=LEAVES)
    forest = ForestRegressor if data.is_regression else ForestClassifier
    return {
        EXACT: exact,
        HISTOGRAM: exact.but(max_bins=MAX_BINS),
        FOREST: EnsembleSpec.of(forest, features, n_estimators=ROUNDS, random_state=0),
    }


def sizes(available: int) -> list[int]:
    """The numbers of rows to time, test rows included, up to those available or worth timing."""
    most = min(available, SIZES[-1])
    return [*(size for size in SIZES if 1.5 * size < most), most][-MOST_SIZES:]


def cuts_to_try(data: Dataset) -> dict[str, int]:
    """The most cuts that each booster scores at a root: between neighbouring values, or bins."""
    gaps = (data.X_train.nunique() - 1).clip(lower=0)
    return {EXACT: int(gaps.sum()), HISTOGRAM: int(gaps.clip(upper=MAX_BINS - 1).sum())}


def time_models(data: Dataset, models: Collection[str]) -> Timings:
    specs = model_specs(data)
    timings = in_turn(lambda model: _timing(data, specs[model]), list(models))
    return Timings(len(data.train), {m: t for m, t in zip(models, timings, strict=True) if t})


def _timing(data: Dataset, spec: EnsembleSpec) -> Timing | None:
    """One model's time and test error, or None if it runs out of time."""
    fit_ensemble(data.at_most(SIZES[0]), spec.but(n_estimators=1))  # compiling is not timed
    model = spec.build()
    try:
        seconds = fit_time(model, data.X_train, data.y_train, ENOUGH_SECONDS, MOST_SECONDS)
    except TimeoutError:
        return None
    if not len(data.test):
        return Timing(seconds, None)
    fit = FittedEnsemble(encode(data, spec.features), spec, model)
    outcomes = fit.outcomes(fit.encoded.X[data.test], fit.rounds)
    return Timing(seconds, error_on(data, data.test, outcomes))
