"""How many times as fast as scikit-learn one tree fits and predicts, with the test scores."""

import itertools
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

import explorer
from benchmarks.tables import few_valued, fresh, generated
from explorer.ensembles.ensemble import Ensemble, Term
from explorer.topics.compare.libraries import SCIKIT_LEARN, encoder_for, peers_of
from explorer.trees.grid import Grid
from explorer.trees.grid_sum import GridSum

SECONDS_A_CASE = 0.5


@dataclass(frozen=True)
class Case:
    name: str
    X: Any
    y: Any
    criterion: str
    max_depth: int | None = None


def grid() -> Iterator[Case]:
    tasks = [(2, "gini"), (10, "gini"), (10, "entropy"), (0, "squared_error")]
    shapes = [(500, 2), (500, 64), (5_000, 16), (20_000, 64), (100_000, 2), (100_000, 16)]
    for (rows, features), (classes, criterion) in itertools.product(shapes, tasks):
        X, y = generated(rows, features, classes)
        name = f"{rows:,} × {features}, {f'{classes} classes' if classes else 'regression'}"
        yield Case(f"{name}, continuous", X, y, criterion)
        yield Case(f"{name}, few-valued", few_valued(X), y, criterion)


def others() -> Iterator[Case]:
    for name in ("breast_cancer", "digits"):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True)
        yield Case(f"{name}, DataFrame", X, y, "gini")
    X, y = generated(20_000, 20, 2)
    rng = np.random.default_rng(0)
    yield Case("20,000 × 20, 10% gaps", np.where(rng.random(X.shape) < 0.1, np.nan, X), y, "gini")
    yield Case("20,000 × 20, sparse 0/1", (X > 1.3).astype(float), y, "gini")
    yield Case("20,000 × 20, 95% zeros", X * (rng.random(X.shape) < 0.05), y, "gini")
    levels = pd.DataFrame(np.round(3 * X[:, :4].clip(-2.5, 2.5))).astype(str)
    yield Case("20,000 × 68, one-hot", pd.get_dummies(levels).to_numpy(float), y, "gini")
    yield Case("20,000 × 20, 100 values", np.round(20 * X.clip(-2.5, 2.5)), y, "gini")
    yield Case("20,000 × 20, depth 3", X, y, "gini", max_depth=3)
    yield Case("20,000 × 20, 26 classes", *generated(20_000, 20, 26), "gini")


def fastest(*jobs: Callable[[], object], seconds: float = SECONDS_A_CASE) -> list[float]:
    """Each job's best time in seconds. They take turns, so that a busy spell hurts all alike."""
    best, deadline = [np.inf] * len(jobs), time.perf_counter() + seconds
    for turn in itertools.count():
        if turn >= 2 and time.perf_counter() > deadline:
            break
        for i, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def measure(case: Case, ours: Any, theirs: Any) -> tuple[float, float]:
    """The ratios for fitting, and for predicting the test rows."""
    X, X_test, y, y_test = train_test_split(case.X, case.y, test_size=0.2, random_state=0)
    fit, their_fit = fastest(*(partial(model.fit, X, y) for model in (ours, theirs)))
    predict, their_predict = fastest(
        *(partial(model.predict, X_test) for model in (ours, theirs)), seconds=0.1
    )
    print(
        f"{case.name:<42}{case.criterion:<15}{fit * 1000:>9.2f}{their_fit / fit:>7.1f}×"
        f"{their_predict / predict:>8.1f}×"
        f"{ours.score(X_test, y_test):>8.3f}{theirs.score(X_test, y_test):>8.3f}",
        flush=True,
    )
    return their_fit / fit, their_predict / predict


def compare(title: str, contests: Iterable[tuple[Case, Any, Any]]) -> None:
    """Each contest is a case, our model and its peer."""
    head = f"{'fit, ms':>9}{'fit':>8}{'predict':>9}{'score':>8}{'theirs':>8}"
    print(f"{title:<42}{'criterion':<15}{head}")
    fits, predicts = zip(*itertools.starmap(measure, contests), strict=True)
    print(f"{len(fits)} cases. Fit: {summary(fits)}. Predict: {summary(predicts)}\n")


def fresh_cases() -> Iterator[Case]:
    for name, X, y, classes in fresh():
        yield Case(name, X, y, "gini" if classes else "squared_error")


def cart_contests(cases: Iterable[Case]) -> Iterator[tuple[Case, Any, Any]]:
    for case in cases:
        regression = case.criterion == "squared_error"
        estimator = explorer.CartRegressor if regression else explorer.CartClassifier
        ours = estimator(criterion=case.criterion, max_depth=case.max_depth)
        yield case, ours, peer_for(ours, case.name)


def peer_for(ours: Any, table: str) -> Any:
    return able_to_read(table, peers_of(ours)[SCIKIT_LEARN])


def able_to_read(table: str, peer: Any) -> Any:
    """Behind an encoder, if the table of this name has text."""
    return make_pipeline(encoder_for(peer), peer) if "text" in table else peer


def measure_surface(model: Any, rows: int, classes: int) -> float:
    """The ratio for a surface, summed over rectangles as on the pages, to the peer's `predict`."""
    X, y = generated(rows, 2, classes)
    axis = np.linspace(-3, 3, 200)
    points = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    peer = peers_of(model)[SCIKIT_LEARN].fit(X, y)
    model.fit(X, y)

    def surface() -> None:
        if isinstance(model, Ensemble):
            terms = [term for round_ in range(model.n_rounds_) for term in model.terms(round_)]
            grid_sum = GridSum(Grid((0, 1), axis, axis, X[:1]), len(model.initial_scores()))
        else:
            terms = [Term(model.tree_, model.tree_.prediction[:, np.newaxis].astype(float))]
            grid_sum = GridSum(Grid((0, 1), axis, axis, X[:1]), 1)
        for term in terms:
            grid_sum.add(*term)
        grid_sum.total()

    theirs, ours = fastest(partial(peer.predict, points), surface)
    name = f"{type(model).__name__}, {rows:,} rows, {classes} classes"
    print(f"{name:<55}{ours * 1000:>9.2f}{theirs / ours:>8.1f}×")
    return theirs / ours


def summary(ratios: Sequence[float]) -> str:
    return f"geometric mean {statistics.geometric_mean(ratios):.2f}×, worst {min(ratios):.2f}×"


def main() -> None:
    explorer.CartClassifier().fit([[0], [1]], [0, 1])  # compile the kernels, or load them
    compare("CART", cart_contests(itertools.chain(grid(), others())))
    compare("CART, on fresh shapes", cart_contests(fresh_cases()))
    print(f"{'a 200 × 200 surface':<55}{'ours, ms':>9}{'ratio':>9}")
    models = [
        explorer.CartClassifier(),
        explorer.ForestClassifier(n_estimators=20, n_jobs=1),
        explorer.BoostingClassifier(n_estimators=20),
    ]
    cases = itertools.product(models, (500, 20_000), (2, 10))
    print(f"\nSurfaces: {summary([*itertools.starmap(measure_surface, cases)])}")


if __name__ == "__main__":
    main()
