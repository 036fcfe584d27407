from explorer.fitted.candidates import Candidates
from explorer.fitted.growth import Step, first_splits
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, TreeSpec, fit_tree


def fitted(data, algorithm="gini", features=None, **settings):
    chosen = REGRESSOR if data.is_regression else CLASSIFIERS[algorithm]
    return fit_tree(data, TreeSpec(chosen, tuple(features or data.X), **settings))


def step_of(fit, number, node=None):
    """The tree after some splits, with the last of them in focus unless another node is named."""
    tree = first_splits(fit, number)
    if node is None:
        node = int(tree.splits[-1]) if len(tree.splits) else 0
    return Step(len(tree.splits), tree, Candidates(fit, node))
