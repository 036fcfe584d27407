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


def cost(model: Any, rows: int) -> tuple[float, float, int]:
    """Seconds to fit and to predict, and the fit's peak of bytes, on a table with text and gaps."""
    X, y = generated(rows * 4 // 5, FEATURES, 3 * type(model).__name__.endswith("Classifier"))
    X = mixed(X)
    fit, predict = fastest(partial(model.fit, X, y), partial(model.predict, X))
    tracemalloc.start()
    model.fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return fit, predict, peak


def main() -> None:
    few, many = ROWS
    bound = many * math.log(many) / (few * math.log(few))
    print(f"From {few:,} to {many:,} rows, n grows {many / few:.1f}× and n log n {bound:.1f}×")
    print(f"{'':<22}{'fit, ms':>9}{'grows':>8}{'predict':>9}{'grows':>8}{'MB':>8}{'grows':>8}")
    for name, settings in MODELS.items():
        small, large = (cost(getattr(explorer, name)(**settings), rows) for rows in ROWS)
        cells = zip(small, large, (1e3, 1e3, 1e-6), strict=True)
        print(f"{name:<22}" + "".join(f"{b * unit:>9.0f}{b / a:>7.1f}×" for a, b, unit in cells))


if __name__ == "__main__":
    main()
