"""To be folded into its lessons."""

from textwrap import indent

from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble
from explorer.fitted.scripts import construction, ensemble_script, fitting_script


def sweep_script(data: Dataset, spec: EnsembleSpec, sizes: list[int]) -> str:
    model = construction(spec.but(oob_score=True), max_features="drawn")
    score = "R²" if data.is_regression else "accuracy"
    body = [
        f"for drawn in {sizes}:",
        indent(f'{model}\nprint(drawn, "out-of-bag {score}", model.fit(X, y).oob_score_)', "    "),
    ]
    return fitting_script(data, spec.features, [], body, scoring="    ")


def importance_script(fit: FittedEnsemble) -> str:
    rows = "data.X_test[features], data.y_test" if len(fit.data.test) else "X, y"
    then = [
        "# scikit-learn shuffles for the whole forest, where the page does so tree by tree.",
        f"shuffled = permutation_importance(model, {rows}, random_state=0)",
        "for row in zip(features, model.feature_importances_, shuffled.importances_mean):",
        "    print(*row)",
    ]
    imports = ["import numpy as np", "from sklearn.inspection import permutation_importance"]
    return ensemble_script(fit, fit.rounds, then, imports)
