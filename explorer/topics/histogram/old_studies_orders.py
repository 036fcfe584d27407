"""The first tree grown leaf-wise and depth-wise, and the loss that each leaves, split by split."""

from dataclasses import dataclass

import numpy as np

from explorer.data.dataset import Dataset
from explorer.fitted.boosting import losses
from explorer.fitted.ensemble import FittedEnsemble, fit_ensemble
from explorer.fitted.tree import Errors
from explorer.topics.histogram.old_studies_first_tree import after_splits, first_tree
from explorer.trees.compiled.bins import MAX_BINS
from explorer.trees.progress import in_turn, reported

ORDERS = {"best_first": "Leaf-wise", "level": "Depth-wise"}
LEAVES = 31
"""LightGBM's default."""


@dataclass(frozen=True, eq=False)
class Growth:
    title: str
    fit: FittedEnsemble
    loss: Errors  # after 0, 1, 2, … splits: the mean log loss, or the RMS error


def growth(data: Dataset, order: str, smallest_leaf: int) -> Growth:
    limits = {"max_leaf_nodes": LEAVES, "min_samples_leaf": smallest_leaf, "max_bins": MAX_BINS}
    fit = fit_ensemble(data, first_tree(data, tuple(data.X), **limits, growth=order))
    stages = [after_splits(fit, splits) for splits in range(LEAVES)]
    parts = [rows for rows in (data.train, data.test) if len(rows)]
    train, *test = in_turn(
        lambda rows: np.array([losses(stage, rows)[-1] for stage in reported(stages, LEAVES)]),
        parts,
    )
    return Growth(ORDERS[order], fit, Errors(train, test[0] if test else None))
