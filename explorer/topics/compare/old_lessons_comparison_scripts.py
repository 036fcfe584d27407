"""Python scripts that rebuild the Compare page's figures."""

from collections.abc import Sequence
from textwrap import indent

from explorer.fitted.validation import rare_classes
from explorer.formats import call
from explorer.topics.compare.old_studies_entrants import Entry

_ENCODING = "from explorer.studies.peers import encoder_for, peers_of"


def errors_script(entries: Sequence[Entry], rounds: int | None = None) -> str:
    """With `rounds`, the ensembles stop there, though not before the first."""
    models = {entry.title: _construction(entry, rounds) for entry in entries}
    return _script(entries, models, [], [])


def folds_script(entries: Sequence[Entry], folds: int) -> str:
    data = entries[0].data
    kind = "StratifiedKFold" if data.classes and not rare_classes(data, folds) else "KFold"
    then = [
        "# The page chooses the pruned tree's ccp_alpha afresh in each fold.",
        f"folds = {kind}({min(folds, len(data.train))}, shuffle=True, random_state=0)",
        "errors = cross_val_score(model, X, y, cv=folds, scoring=error)",
        'print(name, "cross-validated", errors.mean(), "±", errors.std(ddof=1))',
    ]
    imports = [f"from sklearn.model_selection import {kind}, cross_val_score"]
    return _script(entries, {entry.title: _construction(entry) for entry in entries}, imports, then)


def tuning_script(defaults: Sequence[Entry], tuned: Sequence[Entry]) -> str:
    models = {entry.title: _construction(entry) for entry in defaults}
    models |= {f"{entry.title}, tuned": _construction(entry) for entry in tuned}
    return _script(defaults, models, [], [])


def peers_script(entries: Sequence[Entry]) -> str:
    then = [
        "for library, peer in peers_of(model).items():",
        "    peer = make_pipeline(encoder_for(peer), peer).fit(X, y)",
        "    print(name, library, error(peer, X_test, y_test))",
    ]
    imports = [_ENCODING, "from sklearn.pipeline import make_pipeline"]
    return _script(entries, {entry.title: _construction(entry) for entry in entries}, imports, then)


def _construction(entry: Entry, rounds: int | None = None) -> str:
    settings, name = dict(entry.entrant.settings), entry.entrant.estimator.__name__
    if rounds is not None and "n_estimators" in settings:
        settings["n_estimators"] = max(rounds, 1)
    given = (f"{key}={value!r}" for key, value in settings.items())
    return (
        call(f"explorer.{name}", *given) if entry.trees else f"standardised({call(name, *given)})"
    )


def _script(
    entries: Sequence[Entry], models: dict[str, str], imports: list[str], then: list[str]
) -> str:
    """Each model's test error, and `then` more lines for each."""
    data, features = entries[0].data, entries[0].encoded.schema.names
    imports = ["import explorer", *imports]
    if data.code.startswith("mislabelled"):
        imports.append("from explorer.studies.comparison import mislabelled")
    for name in (entry.entrant.estimator.__name__ for entry in entries if not entry.trees):
        imports.append("from explorer.studies.entrants import standardised")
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
