"""Python scripts that rebuild what is on screen."""

from dataclasses import fields
from textwrap import indent

import numpy as np

from explorer.data.dataset import Dataset
from explorer.formats import call
from explorer.studies.fitting import FittedTree, TreeSpec
from explorer.studies.mixing import Counts
from explorer.studies.regression import RESAMPLES
from explorer.studies.rotation import MOST_DIRECTIONS
from explorer.trees.by_hand import HandSplit
from explorer.trees.pruning import impurity_loss, weakest_links
from explorer.trees.tree import Tree


def impurity_script(counts: Counts, splits: list[tuple[Counts, Counts]], unit: str) -> str:
    base = ", base=2" if unit == "bits" else ""
    lines = [
        "import explorer",
        "",
        f"counts = {list(counts)}",
        'print("Gini", explorer.gini(counts))',
        f'print("entropy, {unit}", explorer.entropy(counts{base}))',
        'print("misclassification", explorer.misclassification(counts))',
    ]
    if splits:
        in_bits = " / math.log(2)" * (unit == "bits")
        lines[:0] = ["import math", ""] if in_bits else []
        lines += [
            "",
            f"for children in {[[list(child) for child in split] for split in splits]}:",
            "    print(children)",
            '    print("  Gini", explorer.gain(children, "gini"))',
            f'    print("  entropy, {unit}", explorer.gain(children, "entropy"){in_bits})',
            '    print("  misclassification", explorer.gain(children, "misclassification"))',
        ]
    return "\n".join(lines)


def data_script(data: Dataset) -> str:
    return f"import explorer\n\ndata = {data.code}\nprint(data.X_train)\nprint(data.y_train)"


def lineup_script(data: Dataset, fits: list[FittedTree], depth: int, seed: int) -> str:
    """Trees on resamples, or by two criteria."""
    spec, rows = fits[0].spec, "X, y"
    size = {"max_depth": depth} if depth else {"min_samples_split": len(data.train) + 1}
    parameters = spec.parameters() | size | {"growth": None}
    if fits[0].data.key == data.key:
        del parameters["criterion"]
        loop, code = ['for criterion in ["gini", "entropy"]:'], ["criterion=criterion"]
    else:
        draw = f"    rows = np.random.default_rng([{seed}, i]).choice(len(y), len(y))"
        loop, code, rows = [f"for i in range({len(fits)}):", draw], [], "X.iloc[rows], y.iloc[rows]"
    model = call(f"model = explorer.{spec.algorithm.estimator.__name__}", *code, **parameters)
    body = [*loop, indent(f"{model}\nprint(explorer.export_text(model.fit({rows})))", "    ")]
    return fitting_script(data, spec.features, ["import numpy as np"], body, scoring="    ")


def basis_script(data: Dataset, spec: TreeSpec, key: str | int) -> str:
    """A tree on features turned by `key` degrees, or on "pca" or "lda" features."""
    imports = [
        "from sklearn.impute import SimpleImputer",
        "from sklearn.pipeline import make_pipeline",
    ]
    if key == "pca":
        imports.insert(0, "from sklearn.decomposition import PCA")
        axes = (
            f'PCA({min(len(data.train), len(spec.features), MOST_DIRECTIONS)}, svd_solver="full")'
        )
    elif key == "lda":
        imports.insert(0, "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis")
        axes = "LinearDiscriminantAnalysis()"
    else:
        imports = [
            "import numpy as np",
            *imports,
            "from sklearn.preprocessing import FunctionTransformer",
        ]
        axes = "FunctionTransformer(lambda X: X @ [[cos, sin], [-sin, cos]])"
    imports.append("from sklearn.preprocessing import StandardScaler")
    tree = call(f"tree = explorer.{spec.algorithm.estimator.__name__}", **spec.parameters())
    turn = (
        [f"cos, sin = np.cos(np.radians({key})), np.sin(np.radians({key}))"]
        if isinstance(key, int)
        else []
    )
    body = [
        *turn,
        f"axes = {axes}",
        tree,
        "model = make_pipeline(StandardScaler(), SimpleImputer(), axes, tree).fit(X, y)",
        'print(tree.get_n_leaves(), "leaves, depth", tree.get_depth())',
    ]
    return fitting_script(data, spec.features, imports, body)


def explorer_script(fit: FittedTree, shown: Tree, **extra: float) -> str:
    """`shown` is the fitted tree after its first few splits."""
    by_hand = [split for split in fit.spec.by_hand if split.after < len(shown.splits)]
    parameters = fit.spec.parameters() | _size(fit, shown) | extra
    lines = [call(f"model = explorer.{type(fit.model).__name__}", **parameters)]
    if by_hand:
        lines += ["by_hand = [", *map(_hand, by_hand), "]"]
    lines += ["model.fit(X, y, by_hand=by_hand)" if by_hand else "model.fit(X, y)"]
    return fitting_script(
        fit.data, fit.spec.features, [], [*lines, "print(explorer.export_text(model))"]
    )


def pruning_script(fit: FittedTree, shown: Tree) -> str:
    """By `ccp_alpha` if that can give the tree, and otherwise by naming the splits that stay."""
    path = weakest_links(fit.tree, impurity_loss(fit.tree))
    parameters, cutting = fit.spec.parameters(), []
    alphas = np.array([0.0, *path.alphas]) * (1 + 1e-7)
    step = int(np.abs(path.leaves - len(shown.leaves)).argmin())
    by_alpha = path.after(path.step_at(alphas[step]) if alphas[step] else 0)
    if np.array_equal(by_alpha.splits, shown.splits):
        parameters["ccp_alpha"] = float(f"{alphas[step]:.9g}")
    else:
        cutting = [
            "# No ccp_alpha gives this tree, so name the nodes that stay split.",
            f"model.tree_ = model.tree_.keeping({shown.splits.tolist()})",
        ]
    model = call(f"model = explorer.{type(fit.model).__name__}", **parameters)
    fitting = ["model.fit(X, y)"]
    if len(fit.data.train) + len(fit.data.test) < len(fit.data.y):
        held = np.setdiff1d(np.arange(len(fit.data.y)), [*fit.data.train, *fit.data.test])
        fitting = [
            f"held_out = data.X.index[{held.tolist()}]",
            "model.fit(X.drop(held_out), y.drop(held_out))",
        ]
    body = [model, *fitting, *cutting, "print(explorer.export_text(model))"]
    return fitting_script(fit.data, fit.spec.features, [], body)


def twin_script(fit: FittedTree, shown: Tree) -> str:
    limits = fit.spec.parameters() | _size(fit, shown) | {"criterion": None}
    body = [
        call("model = explorer.CartClassifier", **limits) + ".fit(X, y)",
        call("twin = explorer.CartRegressor", **limits) + ".fit(X, y == model.classes_[1])",
        'print("same leaves:", (model.apply(X) == twin.apply(X)).all())',
    ]
    return fitting_script(fit.data, fit.spec.features, [], body)


def bias_script(rows: int, noise: float, seed: int, min_leaf: int, depth: int) -> str:
    size = {"max_depth": depth} if depth else {"min_samples_split": rows + 1}
    lines = [
        "import explorer",
        "import numpy as np",
        "",
        "x, fits = np.linspace(0, 10, 400), []",
        f"for seed in range({seed * RESAMPLES}, {(seed + 1) * RESAMPLES}):",
        f'    data = explorer.load_dataset("curve", rows={rows}, noise={noise}, seed=seed)',
        indent(call("model = explorer.CartRegressor", min_samples_leaf=min_leaf, **size), "    "),
        "    fits.append(model.fit(data.X.to_numpy(), data.y).predict(x[:, None]))",
        'print("bias²", np.mean((np.mean(fits, axis=0) - (np.sin(x) + x / 5)) ** 2))',
        'print("variance", np.var(fits, axis=0).mean())',
    ]
    return "\n".join(lines)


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
    parameters = fit.spec.parameters() | _size(fit, shown) | {"growth": None, "random_state": 0}
    lines = [
        "# Where cuts tie, scikit-learn picks one at random, so its tree may differ there.",
        call(f"model = {kind}", **parameters),
        "model.fit(X, y)",
        "print(export_text(model, feature_names=features, max_depth=model.get_depth()))",
    ]
    return fitting_script(
        fit.data, fit.spec.features, [f"from sklearn.tree import {kind}, export_text"], lines
    )


def _size(fit: FittedTree, shown: Tree) -> dict[str, int]:
    if len(shown.splits) == len(fit.tree.splits):
        return {}
    if len(shown.splits):
        return {"max_leaf_nodes": len(shown.leaves)}
    return {"min_samples_split": len(fit.data.train) + 1}


def fitting_script(
    data: Dataset, features: tuple[str, ...], imports: list[str], body: list[str], scoring: str = ""
) -> str:
    """`scoring` is the indent of the last line, which prints the test score."""
    lines = ["import explorer", *imports, "", f"data = {data.code}"]
    lines += [f"features = {'list(data.X)' if features == tuple(data.X) else list(features)}"]
    lines += ["X, y = data.X_train[features], data.y_train", "", *body]
    if len(data.test):
        score = "test R²" if data.is_regression else "test accuracy"
        lines += [f'{scoring}print("{score}", model.score(data.X_test[features], data.y_test))']
    return "\n".join(lines)


def _hand(split: HandSplit) -> str:
    given = {
        f.name: getattr(split, f.name) for f in fields(split) if getattr(split, f.name) != f.default
    }
    return indent(call("explorer.HandSplit", **given) + ",", "    ")
