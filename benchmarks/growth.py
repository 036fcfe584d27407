"""How a fit's time and memory grow at ten times the rows, against n log n and n."""

import math
import tracemalloc
from functools import partial
from typing import Any

import explorer
from benchmarks.ensembles import LIGHTGBMS_WAY
from benchmarks.tables import generated, mixed
from benchmarks.trees import fastest

ROWS, FEATURES = (10_000, 100_000), 12
MODELS: dict[str, dict[str, Any]] = {
    "CartClassifier": {},
    "CartRegressor": {},
    "ID3Classifier": {},
    "LinearTreeRegressor": {},
    "ForestClassifier": {"n_estimators": 10, "n_jobs": 1},
    "ForestRegressor": {"n_estimators": 4, "n_jobs": 1},
    "AdaBoostClassifier": {},
    "BoostingRegressor": {"n_estimators": 20},
    "BoostingClassifier": LIGHTGBMS_WAY,
}


def cost(model: Any, rows: int) -> tuple[float, float, int, float]:
    """On a table with text and gaps: seconds to fit and to predict, the fit's peak of bytes, and
    the rows in all the nodes that were split, which is the least work that those trees need.
    """
    X, y = generated(rows * 4 // 5, FEATURES, 3 * type(model).__name__.endswith("Classifier"))
    X = mixed(X)
    fit, predict = fastest(partial(model.fit, X, y), partial(model.predict, X))
    tracemalloc.start()
    model.fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    trees = getattr(model, "trees_", None) or [model.tree_]
    return fit, predict, peak, sum(tree.rows[tree.splits].sum() for tree in trees)


def main() -> None:
    few, many = ROWS
    bound = many * math.log(many) / (few * math.log(few))
    print(f"From {few:,} to {many:,} rows, n grows {many / few:.1f}× and n log n {bound:.1f}×")
    heads = ("fit, ms", "predict", "MB", "k rows")
    print(f"{'':<22}" + "".join(f"{head:>9}{'grows':>8}" for head in heads))
    for name, settings in MODELS.items():
        small, large = (cost(getattr(explorer, name)(**settings), rows) for rows in ROWS)
        cells = zip(small, large, (1e3, 1e3, 1e-6, 1e-3), strict=True)
        print(f"{name:<22}" + "".join(f"{b * unit:>9.0f}{b / a:>7.1f}×" for a, b, unit in cells))


if __name__ == "__main__":
    main()
