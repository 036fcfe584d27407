"""Judging each training row by the trees whose bootstrap did not draw it."""

from collections.abc import Iterator

import numpy as np

from explorer.fitted.ensemble import FittedEnsemble, error_on, in_data_order
from explorer.trees.arrays import Floats, Integers
from explorer.trees.progress import reported
from explorer.trees.tree import Tree


def with_unseen_rows(fit: FittedEnsemble) -> Iterator[tuple[Tree, Integers]]:
    """Each tree, and the training rows that it never drew."""
    for number, tree in enumerate(reported(fit.model.trees_, fit.rounds)):
        yield tree, fit.data.train[fit.model.bootstraps_.counts(number) == 0]


def out_of_bag_errors(fit: FittedEnsemble) -> Floats:
    """The error after 0, 1, 2, … trees, on the rows that some tree has missed. NaN if none."""
    train, errors = fit.data.train, [np.nan]
    for votes in reported(fit.model.staged_out_of_bag(fit.encoded.X[train]), fit.rounds):
        scored = ~np.isnan(votes[:, 0])
        outcomes = in_data_order(fit.data, fit.model, votes[scored])
        errors.append(error_on(fit.data, train[scored], outcomes))
    return np.array(errors)
