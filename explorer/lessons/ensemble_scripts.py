"""Python scripts that rebuild an ensemble on screen."""

from collections.abc import Sequence

from explorer.formats import call
from explorer.lessons.scripts import fitting_script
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
