"""To be folded into its lessons."""

from textwrap import indent

from explorer.fitted.exports import Export, _table, of_tree
from explorer.fitted.scripts import fitting_script, size_limit
from explorer.fitted.tree import FittedTree
from explorer.formats import call
from explorer.topics.regression.old_studies_regression import RESAMPLES, Piecewise
from explorer.trees.export import export_text
from explorer.trees.linear_tree import LinearTreeRegressor
from explorer.trees.tree import Tree


def twin_script(fit: FittedTree, shown: Tree) -> str:
    limits = fit.spec.parameters() | size_limit(fit, shown) | {"criterion": None}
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


def of_pieces(pieces: Piecewise) -> Export:
    fit, tree, lines = pieces.fit, pieces.tree, pieces.lines
    if lines is None:
        return of_tree(fit, tree)
    model = LinearTreeRegressor(smoothing=pieces.smoothing)
    model.tree_, model.schema_, model.lines_ = tree, fit.schema, lines
    return Export(
        lambda: export_text(model),
        lambda: _table(fit.data, fit.spec.features, pieces.at(fit.X[:, 0]), {}),
        fit.data,
    )
