"""How long exact boosting, histogram boosting and a forest take to fit, as the rows grow."""

import time
from collections.abc import Collection
from typing import NamedTuple

from explorer.data.dataset import TEST_SHARE, Dataset
from explorer.ensembles.forest import ForestClassifier, ForestRegressor
from explorer.fitted.encoding import encode
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble, error_on, fit_ensemble
from explorer.topics.histogram.old_studies_first_tree import booster
from explorer.topics.histogram.old_studies_orders import LEAVES
from explorer.trees.compiled.bins import MAX_BINS
from explorer.trees.progress import in_turn, time_limit

EXACT, HISTOGRAM, FOREST = MODELS = ("Exact boosting", "Histogram boosting", "Forest")
ROUNDS, MOST_SECONDS, MOST_SIZES = 50, 4, 5
REPEATS, QUICK = 3, 0.5  # seconds
TRAINING_ROWS = (100, 300, 1000, 3000, 10_000, 30_000, 100_000)
SIZES = tuple(round(rows / (1 - TEST_SHARE)) for rows in TRAINING_ROWS)


class Timing(NamedTuple):
    seconds: float
    error: float | None  # on the test rows


class Heat(NamedTuple):
    """All the models on one number of training rows. One that ran out of time is left out."""

    rows: int
    timings: dict[str, Timing]


def contenders(data: Dataset) -> dict[str, EnsembleSpec]:
    """The boosters differ only in their bins."""
    features = tuple(data.X)
    exact = booster(data, features, n_estimators=ROUNDS, max_depth=None, max_leaf_nodes=LEAVES)
    forest = ForestRegressor if data.is_regression else ForestClassifier
    return {
        EXACT: exact,
        HISTOGRAM: exact.but(max_bins=MAX_BINS),
        FOREST: EnsembleSpec.of(forest, features, n_estimators=ROUNDS, random_state=0),
    }


def sizes(available: int) -> list[int]:
    """Rows in all, test rows included, ending with as many as there are or as are worth timing."""
    most = min(available, SIZES[-1])
    return [*(size for size in SIZES if 1.5 * size < most), most][-MOST_SIZES:]


def cuts_to_try(data: Dataset) -> dict[str, int]:
    """The most that each booster scores at a root: one between neighbouring values, or bins."""
    gaps = (data.X_train.nunique() - 1).clip(lower=0)
    return {EXACT: int(gaps.sum()), HISTOGRAM: int(gaps.clip(upper=MAX_BINS - 1).sum())}


def heat(data: Dataset, models: Collection[str]) -> Heat:
    specs = contenders(data)
    timings = in_turn(lambda model: _timing(data, specs[model]), list(models))
    return Heat(len(data.train), {m: t for m, t in zip(models, timings, strict=True) if t})


def _timing(data: Dataset, spec: EnsembleSpec) -> Timing | None:
    """A quick fit is repeated and its best time kept, since other work can only slow it down."""
    fit_ensemble(data.at_most(SIZES[0]), spec.but(n_estimators=1))  # compiling is not timed
    X, y, times = data.X_train, data.y_train, list[float]()
    model = spec.estimator(**spec.parameters())
    while len(times) < REPEATS and sum(times) < QUICK:
        start = time.perf_counter()
        try:
            with time_limit(MOST_SECONDS):
                model.fit(X, y)
        except TimeoutError:
            return None
        times.append(time.perf_counter() - start)
    if not len(data.test):
        return Timing(min(times), None)
    fit = FittedEnsemble(encode(data, spec.features), spec, model)
    outcomes = fit.outcomes(fit.encoded.X[data.test], fit.rounds)
    return Timing(min(times), error_on(data, data.test, outcomes))
