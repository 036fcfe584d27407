"""Why a forest works: what its trees say of rows they never saw, alone and together.

All of it is measured *out of bag*: each training row is judged by the trees that did not draw it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.data.dataset import Dataset
from explorer.ensembles.forest import ForestClassifier, ForestRegressor
from explorer.fitted.encoding import Encoded
from explorer.fitted.ensemble import (
    EnsembleSpec,
    FittedEnsemble,
    error_on,
    fit_ensemble,
    in_data_order,
)
from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.compiled.tree_list import node_values
from explorer.trees.progress import in_turn, reported
from explorer.trees.tree import Tree

TREES, TREES_IN_A_SWEEP, MOST_SIZES = 100, 50, 7


class Recipe(NamedTuple):
    title: str
    features_per: str
    voting: str


RECIPES = {
    "bagging": Recipe("Bagging", "split", "equal"),
    "split": Recipe("Features drawn per split", "split", "equal"),
    "tree": Recipe("Per tree, with weighted votes", "tree", "oob"),
}


def forest_spec(
    data: Dataset, features: tuple[str, ...], recipe: str, drawn: int | None, leaf: int, seed: int
) -> EnsembleSpec:
    _, features_per, voting = RECIPES[recipe]
    return EnsembleSpec.of(
        ForestRegressor if data.is_regression else ForestClassifier,
        features,
        n_estimators=TREES,
        max_features=drawn,
        features_per=features_per,
        voting=voting,
        min_samples_leaf=leaf,
        random_state=seed,
    )


def draws(fit: FittedEnsemble, tree: int) -> Integers:
    """How often a tree drew each of the data's rows."""
    counts = np.zeros(len(fit.data.y), int)
    counts[fit.data.train] = fit.model.bootstraps_.counts(tree)
    return counts


def unseen_by(fit: FittedEnsemble, row: int) -> Flags:
    """Marks the trees that never drew a row."""
    return np.array([draws(fit, tree)[row] == 0 for tree in range(fit.rounds)])


def with_unseen_rows(fit: FittedEnsemble) -> Iterator[tuple[Tree, Integers]]:
    """Each tree, and the training rows that it never drew."""
    for number, tree in enumerate(reported(fit.model.trees_, fit.rounds)):
        yield tree, fit.data.train[fit.model.bootstraps_.counts(number) == 0]


def out_of_bag_errors(fit: FittedEnsemble) -> Floats:
    """After 0, 1, 2, … trees, over the rows that some tree has missed so far. NaN if none."""
    train, errors = fit.data.train, [np.nan]
    for said in reported(fit.model.staged_out_of_bag(fit.encoded.X[train]), fit.rounds):
        judged = ~np.isnan(said[:, 0])
        errors.append(
            error_on(fit.data, train[judged], in_data_order(fit.data, fit.model, said[judged]))
        )
    return np.array(errors)


def votes_on(fit: FittedEnsemble, row: int, trees: int) -> Floats:
    """What each of the first trees says of one row, as outcomes."""
    X = fit.encoded.X[row, np.newaxis]
    said = [node_values(tree)[tree.apply(X)[0]] for tree in fit.model.trees_[:trees]]
    return in_data_order(fit.data, fit.model, np.array(said))


class Balance(NamedTuple):
    """One forest's trees: how good each is, how alike they are, and what comes of that."""

    alone: float  # a tree's error
    correlation: float  # between two trees' misses
    together: float  # the forest's error


def balance_of(fit: FittedEnsemble) -> Balance:
    """A *miss* is a tree's outcome less the truth: ρ = mean(miss · other miss) / mean(miss²)."""
    data, X = fit.data, fit.encoded.X
    truth = data.target[:, np.newaxis]
    if not data.is_regression:
        truth = truth == np.arange(len(data.classes))
    total, squares, trees, wrong = np.zeros(truth.shape), 0.0, np.zeros(len(X)), 0
    for tree, rows in with_unseen_rows(fit):
        said = in_data_order(fit.data, fit.model, node_values(tree)[tree.apply(X[rows])])
        total[rows] += (miss := said - truth[rows])
        squares += float((miss**2).sum())
        trees[rows] += 1
        wrong += (said.argmax(axis=1) != data.target[rows]).sum()
    judged, pairs = max(float(trees.sum()), 1), max(float(trees @ (trees - 1)), 1)
    correlation = ((total**2).sum() - squares) / pairs / (squares / judged) if squares else 0.0
    alone = np.sqrt(squares / judged) if data.is_regression else wrong / judged
    return Balance(alone, correlation, out_of_bag_errors(fit)[-1])


@dataclass(frozen=True)
class Sweep:
    """Forests that draw ever more features. With all of them and equal votes, that is bagging."""

    sizes: list[int]
    balances: dict[str, list[Balance]]  # by recipe


def sweep_features(encoded: Encoded, leaf: int, seed: int) -> Sweep:
    data, features = encoded.data, tuple(encoded.schema.names)
    sizes = np.unique(np.geomspace(1, len(features), MOST_SIZES).round().astype(int)).tolist()

    def measured(recipe: str, drawn: int) -> Balance:
        spec = forest_spec(data, features, recipe, drawn, leaf, seed)
        return balance_of(fit_ensemble(data, spec.but(n_estimators=TREES_IN_A_SWEEP), encoded))

    recipes = ["split", "tree"]
    found = in_turn(lambda recipe: in_turn(lambda drawn: measured(recipe, drawn), sizes), recipes)
    return Sweep(sizes, dict(zip(recipes, found, strict=True)))
