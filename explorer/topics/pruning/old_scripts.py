"""To be folded into its lessons."""

import numpy as np

from explorer.fitted.scripts import fitting_script
from explorer.fitted.tree import FittedTree
from explorer.formats import call
from explorer.trees.pruning import impurity_loss, weakest_links
from explorer.trees.tree import Tree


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
