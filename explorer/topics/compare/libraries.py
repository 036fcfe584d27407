"""Other libraries' versions of our models, with matching settings and the input that each needs."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn import ensemble, tree
from sklearn.base import BaseEstimator, TransformerMixin, is_classifier
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils import get_tags

from explorer.ensembles.adaboost import AdaBoostClassifier
from explorer.ensembles.boosting import Boosting
from explorer.ensembles.forest import Forest
from explorer.trees.model import Model
from explorer.trees.schema import learn_schema

SCIKIT_LEARN, LIGHTGBM, XGBOOST = "scikit-learn", "LightGBM", "XGBoost"
MOST_ONE_HOT = 100
"""Columns for one category. Its rarer levels share the last."""
MOST_NATIVE = 255
"""The levels that scikit-learn's histogram boosting takes. Rarer ones count as gaps."""
ROW_HESSIAN = 0.05
"""XGBoost limits a leaf's hessians, not its rows. This is p(1 − p) for a row that is 95% sure."""
_TREE_LIMITS = ("max_depth", "max_leaf_nodes", "min_samples_split", "min_samples_leaf")


def missing_libraries() -> list[str]:
    """The libraries of the `peers` extra that are not installed. Asking imports neither."""
    return [name for name in (LIGHTGBM, XGBOOST) if not find_spec(name.lower())]


def broken_libraries() -> list[str]:
    """The libraries of the `peers` extra that are installed but cannot load, as without OpenMP."""
    installed = (name for name in (LIGHTGBM, XGBOOST) if name not in missing_libraries())
    return [name for name in installed if not _loads(name)]


def peers_of(model: Model, threads: int = 1) -> dict[str, Any]:
    """Unfitted estimators by library. XGBoost needs the classes numbered from 0.

    scikit-learn's histogram boosting has no setting for threads: fit it under
    `threadpoolctl.threadpool_limits(threads, "openmp")`. Its exact boosting has no L2 penalty.
    """
    kind = "Classifier" if is_classifier(model) else "Regressor"

    def same(*names: str) -> dict[str, Any]:
        return {name: getattr(model, name) for name in names}

    if isinstance(model, Boosting) and model.max_bins:
        return _histogram_peers(model, kind, threads)
    if isinstance(model, Boosting):
        settings = same("n_estimators", "learning_rate", "subsample", "random_state")
        settings |= same("max_depth", "max_leaf_nodes", "min_samples_leaf")
        peer = getattr(ensemble, f"GradientBoosting{kind}")(**settings)
    elif isinstance(model, AdaBoostClassifier):
        weak = tree.DecisionTreeClassifier(max_depth=model.max_depth)
        peer = ensemble.AdaBoostClassifier(
            weak, **same("n_estimators", "learning_rate", "random_state")
        )
    elif isinstance(model, Forest):
        settings = same("n_estimators", "criterion", "max_features", "oob_score", "random_state")
        peer = getattr(ensemble, f"RandomForest{kind}")(
            n_jobs=threads, **settings, **same(*_TREE_LIMITS)
        )
    else:
        settings = same("criterion", "min_impurity_decrease", "ccp_alpha", *_TREE_LIMITS)
        peer = getattr(tree, f"DecisionTree{kind}")(random_state=0, **settings)
    return {SCIKIT_LEARN: peer}


def encoder_for(peer: Any) -> Pipeline:
    """An unfitted transformer from any table of ours to what this peer takes.

    Categories and gaps stay as they are for a peer that handles them. Otherwise a category becomes
    one-hot columns, and a gap becomes the median, with a column that marks where it was.
    """
    if "categorical_features" in peer.get_params():
        return make_pipeline(Typed(MOST_NATIVE))
    if not type(peer).__module__.startswith("sklearn"):
        return make_pipeline(Typed())
    one_hot = OneHotEncoder(
        handle_unknown="infrequent_if_exist", max_categories=MOST_ONE_HOT, sparse_output=False
    )
    filled = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    columns = ColumnTransformer(
        [("categories", one_hot, make_column_selector(dtype_include="category"))],
        remainder="passthrough" if get_tags(peer).input_tags.allow_nan else filled,
    )
    return make_pipeline(Typed(), columns)


class Typed(TransformerMixin, BaseEstimator):
    """Any table as plainly named columns of floats and numbered categories, with NaN for gaps.

    A level that is new, or not among the `most_levels` commonest, counts as a gap. A column of
    nothing but gaps, which scikit-learn cannot bin, becomes a constant.
    """

    def __init__(self, most_levels: int | None = None) -> None:
        self.most_levels = most_levels

    def fit(self, X: Any, y: Any = None) -> Self:
        self.schema_, matrix = learn_schema(X)
        self.levels_ = {
            place: pd.Series(matrix[:, place])
            .value_counts()
            .index[: self.most_levels]
            .sort_values()
            for place in np.flatnonzero(self.schema_.categorical).tolist()
        }
        self.empty_ = np.isnan(matrix).all(axis=0)
        return self

    def transform(self, X: Any) -> pd.DataFrame:
        frame = pd.DataFrame(np.where(self.empty_, 0, self.schema_.encode(X)))
        for place, levels in self.levels_.items():
            codes = levels.get_indexer(frame[place])
            frame[place] = pd.Categorical.from_codes(codes, np.arange(max(len(levels), 1)))
        return frame.add_prefix("x")


def _histogram_peers(model: Boosting, kind: str, threads: int) -> dict[str, Any]:
    shared = {"learning_rate": model.learning_rate, "random_state": model.random_state}
    peers = {
        SCIKIT_LEARN: getattr(ensemble, f"HistGradientBoosting{kind}")(
            max_iter=model.n_estimators,
            max_depth=model.max_depth,
            max_leaf_nodes=model.max_leaf_nodes,
            min_samples_leaf=model.min_samples_leaf,
            l2_regularization=model.l2_regularization,
            max_bins=model.max_bins,
            early_stopping=False,
            **shared,
        )
    }
    shared |= {"n_estimators": model.n_estimators, "subsample": model.subsample}
    shared |= {"reg_lambda": model.l2_regularization, "max_bin": model.max_bins, "n_jobs": threads}
    makers = {LIGHTGBM: _lightgbm, XGBOOST: _xgboost}
    return peers | {
        name: make(model, kind, shared) for name, make in makers.items() if _loads(name)
    }


def _loads(library: str) -> bool:
    try:
        import_module(library.lower())
    except Exception:  # LightGBM raises OSError or a bare Exception, and XGBoost its own kinds
        return False
    return True


def _lightgbm(model: Boosting, kind: str, shared: dict[str, Any]) -> Any:
    return getattr(import_module("lightgbm"), f"LGBM{kind}")(
        max_depth=model.max_depth or -1,
        num_leaves=model.max_leaf_nodes or 2 ** min(model.max_depth or 17, 17),  # its most
        min_child_samples=model.min_samples_leaf,
        min_split_gain=model.min_split_gain,
        subsample_freq=int(model.subsample < 1),
        verbose=-1,
        **shared,
    )


def _xgboost(model: Boosting, kind: str, shared: dict[str, Any]) -> Any:
    return getattr(import_module("xgboost"), f"XGB{kind}")(
        max_depth=model.max_depth or 0,
        max_leaves=model.max_leaf_nodes or 0,
        grow_policy="lossguide" if model.max_leaf_nodes else "depthwise",
        min_child_weight=model.min_samples_leaf * (ROW_HESSIAN if is_classifier(model) else 1),
        gamma=model.min_split_gain,
        enable_categorical=True,
        **shared,
    )
