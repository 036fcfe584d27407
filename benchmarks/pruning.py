"""The cross-validated pruning curve against `GridSearchCV` over the same alphas and folds."""

import statistics
import time

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.trees import fastest
from explorer.data.catalogue import load_dataset
from explorer.data.dataset import Dataset
from explorer.fitted.penalties import Penalty
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, TreeSpec, fit_tree
from explorer.fitted.validation import Scheme, Validation, grow_folds


def curve(data: Dataset) -> Validation:
    spec = TreeSpec(REGRESSOR if data.is_regression else CLASSIFIERS["gini"], tuple(data.X))
    study = Validation(Penalty(fit_tree(data, spec), "impurity"), grow_folds(data, spec, Scheme()))
    _ = study.scores
    return study


def measure(name: str, data: Dataset) -> float:
    study = curve(data)
    (ours,) = fastest(lambda: curve(data))
    kind = DecisionTreeRegressor if data.is_regression else DecisionTreeClassifier
    search = GridSearchCV(
        kind(random_state=0),
        {"ccp_alpha": study.alphas.clip(max=1e300)},
        scoring="neg_mean_squared_error" if data.is_regression else "accuracy",
        cv=[(fold.fit.data.train, fold.held) for fold in study.folds],
        refit=False,
    )
    start = time.perf_counter()
    search.fit(data.X.to_numpy(), data.target)
    ratio = (time.perf_counter() - start) / ours
    theirs = -search.best_score_ if data.is_regression else 1 - search.best_score_
    print(
        f"{name:<24}{len(study.alphas):>7}{ours * 1000:>10.1f}{ratio:>8.0f}×"
        f"{np.min(study.mean):>12.3f}{theirs:>10.3f}",
        flush=True,
    )
    return ratio


def main() -> None:
    cases = {
        "moons, 500": load_dataset("moons", rows=625, noise=0.7),
        "moons, 4,000": load_dataset("moons", rows=5000, noise=0.7),
        "spheres, 2,000": load_dataset("spheres"),
        "friedman1, 400": load_dataset("friedman1"),
        **{name: load_dataset(name) for name in ("breast_cancer", "digits", "diabetes")},
    }
    print(f"{'case':<24}{'alphas':>7}{'ours, ms':>10}{'ratio':>9}{'least error':>12}{'theirs':>10}")
    ratios = [measure(name, data) for name, data in cases.items()]
    print(f"\ngeometric mean {statistics.geometric_mean(ratios):.0f}×, worst {min(ratios):.0f}×")


if __name__ == "__main__":
    main()
