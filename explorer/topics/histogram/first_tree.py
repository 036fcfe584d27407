"""A booster's first tree, on which each of histogram boosting's short cuts can be seen alone.

It takes a full Newton step without a penalty, so a leaf's value is −G/H.
"""

from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.data.dataset import Dataset
from explorer.fitted.boosting import Round
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble, booster
from explorer.fitted.exports import Export, of_model
from explorer.trees.arrays import Floats, Integers
from explorer.trees.candidates import NodeRows
from explorer.trees.compiled.tree_list import TreeList
from explorer.trees.targets import Target
from explorer.trees.tree import ROOT
from explorer.views.ensemble_panels import affordable_data
from explorer.views.view import View
from explorer.views.visit import Visit

LEAVES = 31
"""LightGBM's default."""


def sampled(visit: Visit) -> Dataset:
    """The visit's data, cut down to as many rows as keep each step quick."""
    why = "To keep each step quick, this lesson"
    return affordable_data(visit, len(visit.data.classes) // 10 + 1, why)


def chosen_feature(visit: Visit, names: list[str]) -> str:
    """The first of these, unless the link gives another's column."""
    titles = {str(visit.data.X.columns.get_loc(name)): name for name in names}
    return titles[visit.sidebar.select("Feature", "x", titles, next(iter(titles)))]


def none_varies(obstacle: str) -> View:
    """The view for data whose suitable features vary only in rows held out or not sampled."""
    return View([f"{obstacle} None varies in these training rows, so try another seed."])


def first_tree(data: Dataset, features: tuple[str, ...], **settings: Any) -> EnsembleSpec:
    full_step = {"n_estimators": 1, "learning_rate": 1.0, "l2_regularization": 0.0}
    return booster(data, features, **full_step, max_depth=None, **settings)


def after_splits(fit: FittedEnsemble, splits: int) -> FittedEnsemble:
    """The model with every tree cut back to its first few splits."""
    model = copy(fit.model)
    model.trees_ = TreeList(tree.keeping(tree.splits[:splits]) for tree in model.trees_)
    return replace(fit, model=model)


def root_rows(first: Round) -> NodeRows:
    """The training rows as the root sees them. All start alike, so all have the same hessian."""
    fit, tree, train = first.fit, first.member.tree, first.fit.data.train
    hessian = np.full(len(train), tree.weight[ROOT] / len(train))
    target = Target(first.residuals[train] / hessian, hessian, 0)
    X, categorical = fit.encoded.X[train], fit.encoded.schema.categorical
    return NodeRows(X, categorical, target, fit.model.settings_)


def histogram(groups: Integers, target: Target, size: int) -> Floats:
    """Each group's rows, G and H, as [which of the three, group]."""
    amounts = (np.ones(len(groups)), -target.y * target.weight, target.weight)
    return np.array([np.bincount(groups, amount, size) for amount in amounts])


def class_note(first: Round) -> str:
    """The words “for class …” if each class has a first tree of its own, or else none."""
    classes = first.fit.data.classes
    return f"for class {classes[first.label]}" if len(classes) > 2 else ""


def export_after(fit: FittedEnsemble, splits: int) -> Export:
    return of_model(fit.data, fit.spec.features, after_splits(fit, splits).model)
