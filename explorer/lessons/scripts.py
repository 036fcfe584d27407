"""Python scripts that rebuild what is on screen."""

from dataclasses import fields
from typing import Any

from explorer.studies.fitting import FittedTree
from explorer.studies.mixing import Counts
from explorer.trees.by_hand import HandSplit
from explorer.trees.tree import Tree


def impurity_script(counts: Counts, splits: list[tuple[Counts, Counts]], unit: str) -> str:
    lines = [
        "import explorer",
        "",
        f"counts = {list(counts)}",
        'print("Gini", explorer.gini(counts))',
        f'print("entropy, {unit}", explorer.entropy(counts{", base=2" * (unit == "bits")}))',
        'print("misclassification", explorer.misclassification(counts))',
    ]
    if splits:
        lines += [
            "",
            f"for children in {[[list(child) for child in split] for split in splits]}:",
            '    for criterion in ["gini", "entropy", "misclassification"]:  # entropy in nats',
            "        print(children, criterion, explorer.gain(children, criterion))",
        ]
    return "\n".join(lines)


def explorer_script(fit: FittedTree, shown: Tree) -> str:
    """`shown` is the fitted tree after its first few splits."""
    by_hand = [split for split in fit.spec.by_hand if split.after < len(shown.splits)]
    parameters = fit.spec.parameters() | _size(fit, shown)
    lines = [f"model = explorer.{_call(type(fit.model).__name__, parameters)}"]
    if by_hand:
        lines += ["by_hand = [", *(f"    explorer.{_hand(split)}," for split in by_hand), "]"]
    lines += [f"model.fit(X, y{', by_hand=by_hand' * bool(by_hand)})"]
    return _script(fit, [], [*lines, "print(explorer.export_text(model))"])


def scikit_learn_obstacle(fit: FittedTree, shown: Tree) -> str | None:
    """Why scikit-learn cannot grow this tree, if it cannot."""
    if any(split.after < len(shown.splits) for split in fit.spec.by_hand):
        return "scikit-learn cannot carry on from a split made by hand."
    if fit.schema.categorical.any():
        return "scikit-learn's trees cannot split a column of categories."
    if fit.spec.algorithm.criterion == "gain_ratio":
        return "scikit-learn has no gain ratio."
    if fit.spec.growth == "level" and 1 < len(shown.splits) < len(fit.tree.splits):
        return "scikit-learn cannot stop part-way through growing level by level."
    return None


def scikit_learn_script(fit: FittedTree, shown: Tree) -> str:
    kind = "DecisionTreeRegressor" if fit.data.is_regression else "DecisionTreeClassifier"
    parameters = fit.spec.parameters() | _size(fit, shown) | {"growth": None, "random_state": 0}
    lines = [
        "# Where cuts tie, scikit-learn picks one at random, so its tree may differ there.",
        f"model = {_call(kind, parameters)}",
        "model.fit(X, y)",
        "print(export_text(model, feature_names=features, max_depth=model.get_depth()))",
    ]
    return _script(fit, [f"from sklearn.tree import {kind}, export_text"], lines)


def _size(fit: FittedTree, shown: Tree) -> dict[str, int]:
    if len(shown.splits) == len(fit.tree.splits):
        return {}
    if len(shown.splits):
        return {"max_leaf_nodes": len(shown.leaves)}
    return {"min_samples_split": len(fit.data.train) + 1}


def _script(fit: FittedTree, imports: list[str], body: list[str]) -> str:
    everything = list(fit.spec.features) == list(fit.data.X)
    lines = ["import explorer", *imports, "", f"data = {fit.data.code}"]
    lines += [f"features = {'list(data.X)' if everything else list(fit.spec.features)}"]
    lines += ["X, y = data.X_train[features], data.y_train", "", *body]
    if len(fit.data.test):
        score = "test R²" if fit.data.is_regression else "test accuracy"
        lines += [f'print("{score}", model.score(data.X_test[features], data.y_test))']
    return "\n".join(lines)


def _hand(split: HandSplit) -> str:
    given = ((f.name, getattr(split, f.name), f.default) for f in fields(split))
    arguments = (f"{key}={value!r}" for key, value, usual in given if value != usual)
    return f"HandSplit({', '.join(arguments)})"


def _call(name: str, arguments: dict[str, Any]) -> str:
    given = [f"{key}={value!r}" for key, value in arguments.items() if value is not None]
    if len(name) + len(", ".join(given)) < 60:
        return f"{name}({', '.join(given)})"
    return "".join([f"{name}(\n", *(f"    {argument},\n" for argument in given), ")"])
