"""Python scripts that rebuild an ensemble on screen."""

from collections.abc import Sequence
from textwrap import indent

from explorer.data.dataset import Dataset
from explorer.formats import call
from explorer.lessons.scripts import fitting_script
from explorer.studies.boosting import RATES
from explorer.studies.ensembles import EnsembleSpec, FittedEnsemble


def construction(spec: EnsembleSpec, name: str = "model", **code: str) -> str:
    """`code` gives some parameters as expressions."""
    parameters = {key: value for key, value in spec.parameters().items() if key not in code}
    nothing = {key: "None" for key, value in parameters.items() if value is None}
    written = (f"{key}={value}" for key, value in (code | nothing).items())
    return call(f"{name} = explorer.{spec.estimator.__name__}", *written, **parameters)


def ensemble_script(
    fit: FittedEnsemble, rounds: int, then: Sequence[str] = (), imports: Sequence[str] = ()
) -> str:
    """The model as it stands after some rounds, at least one, and `then` any more lines."""
    model = construction(fit.spec.but(n_estimators=max(rounds, 1)))
    return fitting_script(
        fit.data, fit.spec.features, [*imports], [model, "model.fit(X, y)", *then]
    )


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


def rates_script(data: Dataset, spec: EnsembleSpec) -> str:
    if data.is_regression:
        loss, stages, options = "root_mean_squared_error", "staged_predict", ""
    else:
        loss, stages, options = "log_loss", "staged_predict_proba", ", labels=model.classes_"
    loop = [
        construction(spec, learning_rate="rate"),
        "model.fit(X[~aside], y[~aside])",
        f"stages = model.{stages}(X[aside])",
        f"losses = [{loss}(y[aside], stage{options}) for stage in stages]",
        'print("rate", rate, "is best at round", np.argmin(losses) + 1, "with", min(losses))',
    ]
    seed = spec.parameters()["random_state"]
    body = [
        f"aside = np.isin(data.train, for_validation(data, seed={seed}))",
        f"for rate in {list(RATES)}:",
        indent("\n".join(loop), "    "),
    ]
    imports = [
        "import numpy as np",
        "from explorer.studies.boosting import for_validation",
        f"from sklearn.metrics import {loss}",
    ]
    return fitting_script(data, spec.features, imports, body, scoring="    ")
