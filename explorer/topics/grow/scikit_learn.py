"""The same tree as a scikit-learn script, where scikit-learn can grow it."""

from explorer.fitted.scripts import fitting_script, size_limit
from explorer.fitted.tree import FittedTree
from explorer.formats import call
from explorer.trees.tree import Tree


def scikit_learn_obstacle(fit: FittedTree, shown: Tree) -> str | None:
    """Why scikit-learn cannot grow this tree, if it cannot."""
    if any(split.after < len(shown.splits) for split in fit.spec.by_hand):
        return "scikit-learn cannot carry on from a split made by hand."
    if not set(fit.spec.features) <= set(fit.data.numbers):
        return "scikit-learn's trees cannot split a column of categories or dates."
    if fit.spec.algorithm.criterion == "gain_ratio":
        return "scikit-learn has no gain ratio."
    if fit.spec.growth == "level" and 1 < len(shown.splits) < len(fit.tree.splits):
        return "scikit-learn cannot stop part-way through growing level by level."
    return None


def scikit_learn_script(fit: FittedTree, shown: Tree) -> str:
    kind = "DecisionTreeRegressor" if fit.data.is_regression else "DecisionTreeClassifier"
    parameters = (
        fit.spec.parameters() | size_limit(fit, shown) | {"growth": None, "random_state": 0}
    )
    lines = [
        "# Where cuts tie, scikit-learn picks one at random, so its tree may differ there.",
        call(f"model = {kind}", **parameters),
        "model.fit(X, y)",
        "print(export_text(model, feature_names=features, max_depth=model.get_depth()))",
    ]
    return fitting_script(
        fit.data, fit.spec.features, [f"from sklearn.tree import {kind}, export_text"], lines
    )
