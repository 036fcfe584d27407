"""How many times as fast as its fastest peer each ensemble fits and predicts, with test scores.

Name some of the models, or `one` or `all` for the threads, to run only those. `fresh` swaps the
usual tables for others.
"""

import itertools
import sys
from functools import partial
from typing import Any

from sklearn.model_selection import train_test_split
from threadpoolctl import threadpool_limits

import explorer
from benchmarks.tables import Table, assorted, fresh, generated
from benchmarks.trees import able_to_read, fastest, summary
from explorer.ensembles.pool import CORES
from explorer.topics.compare.libraries import peers_of

LIGHTGBMS_WAY = {"max_bins": 255, "max_depth": None, "max_leaf_nodes": 31, "min_samples_leaf": 20}
MODELS: dict[str, tuple[str, dict[str, Any], float]] = {
    # Each with its settings, and the rows × features × trees that one case may cost.
    "forest": ("Forest", {"max_features": "sqrt"}, 4e6),
    "bagging": ("Forest", {"max_features": None}, 1e6),
    "adaboost": ("AdaBoost", {}, 8e6),
    "exact": ("Boosting", {}, 4e6),
    "histogram": ("Boosting", LIGHTGBMS_WAY | {"l2_regularization": 1}, 1e8),
}
THREADS = {"one": 1, "all": CORES}


def model_for(name: str, table: Table, threads: int) -> Any:
    family, settings, budget = MODELS[name]
    each = table.classes if family == "Boosting" and table.classes > 2 else 1
    rounds = min(max(round(budget / table.X.size / each), 4), 100)
    model = getattr(explorer, family + ("Classifier" if table.classes else "Regressor"))
    jobs = {"n_jobs": threads} if "n_jobs" in model().get_params() else {}
    return model(n_estimators=rounds, random_state=0, **settings, **jobs)


def measure(name: str, table: Table, threads: int) -> tuple[float, float]:
    X, X_test, y, y_test = train_test_split(table.X, table.y, test_size=0.2, random_state=0)
    ours = model_for(name, table, threads)
    peers = {key: able_to_read(table.name, peer) for key, peer in peers_of(ours, threads).items()}
    models = [ours, *peers.values()]
    with threadpool_limits(threads, "openmp"):
        fit, *fits = fastest(*(partial(model.fit, X, y) for model in models))
        predict, *predicts = fastest(*(partial(m.predict, X_test) for m in models), seconds=0.1)
        rival = [*peers][fits.index(min(fits))]
        scores = [model.score(X_test, y_test) for model in (ours, peers[rival])]
    print(
        f"{table.name:<42}{ours.n_estimators:>6}{fit * 1000:>9.1f}{min(fits) / fit:>7.1f}×"
        f"{min(predicts) / predict:>8.1f}×{scores[0]:>8.3f}{scores[1]:>8.3f}  {rival}",
        flush=True,
    )
    return min(fits) / fit, min(predicts) / predict


def main(wanted: list[str]) -> None:
    names = [name for name in MODELS if name in wanted] or [*MODELS]
    threads = [count for name, count in THREADS.items() if name in wanted] or [*THREADS.values()]
    shapes = fresh if "fresh" in wanted else assorted
    head = f"{'rounds':>6}{'fit, ms':>9}{'fit':>8}{'predict':>9}{'score':>8}{'theirs':>8}"
    for name, count in itertools.product(names, threads):
        if count > 1 and name in ("adaboost", "exact"):  # scikit-learn's use one thread
            continue
        warm = Table("", *generated(40, 2, 2), 2)
        model_for(name, warm, count).fit(warm.X, warm.y).predict(warm.X)
        print(f"\n{f'{name}, on {count} of {CORES} cores':<42}{head}")
        tables = (table for table in shapes() if table.classes or name != "adaboost")
        fits, predicts = zip(*(measure(name, table, count) for table in tables), strict=True)
        print(f"{len(fits)} cases. Fit: {summary(fits)}. Predict: {summary(predicts)}")


if __name__ == "__main__":
    main(sys.argv[1:])
