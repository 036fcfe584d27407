"""Python scripts that rebuild the Compare page's figures."""

from collections.abc import Sequence
from textwrap import indent

from explorer.formats import call
from explorer.topics.compare.models import Fit


def errors_script(
    fits: Sequence[Fit],
    rounds: int | None = None,
    imports: Sequence[str] = (),
    then: Sequence[str] = (),
) -> str:
    """A script that prints each model's test error, and `then` runs more lines on each."""
    return script_of(fits, {fit.title: construction(fit, rounds) for fit in fits}, imports, then)


def construction(fit: Fit, rounds: int | None = None) -> str:
    """The code that makes the model. An ensemble stops at `rounds`, but has at least one."""
    settings, name = fit.spec.parameters(), fit.spec.estimator.__name__
    if rounds is not None and "n_estimators" in settings:
        settings["n_estimators"] = max(rounds, 1)
    given = (f"{key}={value!r}" for key, value in settings.items())
    return call(f"explorer.{name}", *given) if fit.trees else f"standardised({call(name, *given)})"


def script_of(
    fits: Sequence[Fit],
    models: dict[str, str],
    imports: Sequence[str] = (),
    then: Sequence[str] = (),
) -> str:
    """A script that prints the test error of each of `models`, which holds their code by title."""
    data, features = fits[0].data, fits[0].encoded.schema.names
    imports = ["import explorer", *imports]
    if data.code.startswith("mislabelled"):
        imports.append("from explorer.topics.compare.comparison import mislabelled")
    for name in (fit.spec.estimator.__name__ for fit in fits if not fit.trees):
        imports.append("from explorer.topics.compare.models import standardised")
        imports.append(f"from sklearn.linear_model import {name}")
    miss = "((model.predict(X) - y) ** 2).mean() ** 0.5"
    target = "data.target" if data.is_regression else "data.target.astype(int)  # classes from 0"
    lines = [
        *sorted(imports, key=lambda line: (line.startswith("from"), line)),
        f"\ndata = {data.code}",
        f"features = {'list(data.X)' if features == list(data.X) else features}",
        f"target = {target}",
        "X, y = data.X_train[features], target[data.train]",
        "X_test, y_test = data.X_test[features], target[data.test]",
        "\n\ndef error(model, X, y):",
        f"    return {miss if data.is_regression else '(model.predict(X) != y).mean()'}",
        "\n\nmodels = {",
        *(indent(f'"{name}": {code},', "    ") for name, code in models.items()),
        "}",
        "for name, model in models.items():",
        '    print(name, "test", error(model.fit(X, y), X_test, y_test))',
        *(f"    {line}" for line in then),
    ]
    return "\n".join(lines)
