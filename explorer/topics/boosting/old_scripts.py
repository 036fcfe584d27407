"""To be folded into its lessons."""

from textwrap import indent

from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import EnsembleSpec
from explorer.fitted.scripts import construction, fitting_script
from explorer.topics.boosting.old_studies import RATES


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
        "from explorer.fitted.boosting import for_validation",
        f"from sklearn.metrics import {loss}",
    ]
    return fitting_script(data, spec.features, imports, body, scoring="    ")
