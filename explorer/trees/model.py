"""What every estimator does with its input, be it one tree or many."""

from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, is_classifier
from sklearn.utils.validation import check_is_fitted, validate_data

from explorer.trees import targets
from explorer.trees.arrays import Floats
from explorer.trees.containers import as_table
from explorer.trees.schema import Schema, learn_schema
from explorer.trees.targets import Target


class Training(NamedTuple):
    """The arguments of `fit`, checked and encoded."""

    schema: Schema
    X: Floats
    target: Target
    classes: NDArray[Any]  # none for regression


class Model(BaseEstimator):
    multiway: ClassVar[bool] = False  # whether each level of a category gets a branch

    def _encode_training(self, X: Any, y: Any, sample_weight: Any) -> Training:
        if y is None:
            raise ValueError("A tree requires y to be passed, but the target y is None.")
        schema, matrix = learn_schema(X, self.multiway)
        weights = targets.encode_weights(sample_weight, len(matrix))
        if is_classifier(self):
            classes, codes = targets.encode_classes(y, len(matrix))
            target = Target(codes, weights, len(classes))
            if self.class_weight is not None:
                factors = self._class_weights(target, classes)[codes.astype(np.intp)]
                weights = targets.encode_weights(weights * factors, len(matrix))
                target = target._replace(weight=weights)
            return Training(schema, matrix, target, classes)
        target = Target(targets.encode_numbers(y, len(matrix)), weights, 0)
        return Training(schema, matrix, target, np.empty(0))

    def _class_weights(self, target: Target, classes: NDArray[Any]) -> Floats:
        """The factor on each class's rows. "balanced" goes by their number."""
        counts = np.bincount(target.y.astype(np.intp))
        return targets.weigh_classes(self.class_weight, classes, counts)

    def _set_fitted(self, X: Any, training: Training, **fitted: Any) -> Self:
        """Set all fitted attributes at once, so that a failed fit leaves the last one whole."""
        if isinstance(X, np.ndarray):  # looking for names would take a sixth of a small fit
            self.n_features_in_ = training.X.shape[1]
            self.__dict__.pop("feature_names_in_", None)
        else:
            self._check_columns(X, reset=True)
        if len(training.classes):
            self.classes_ = training.classes
        self.__dict__.update(fitted, schema_=training.schema)
        return self

    def _encode(self, X: Any) -> Floats:
        if not hasattr(self, "schema_"):
            check_is_fitted(self, "schema_")
        X = as_table(X, self.schema_.all_numbers)
        if not self._has_same_columns(X):
            self._check_columns(X, reset=False)
        return self.schema_.encode(X)

    def _has_same_columns(self, X: Any) -> bool:
        """Whether X has the training columns. scikit-learn's own check is far slower."""
        names = getattr(self, "feature_names_in_", None)
        if isinstance(X, pd.DataFrame):
            return names is not None and X.columns.tolist() == names.tolist()
        return names is None and X.shape[1] == len(self.schema_.features)

    def _check_columns(self, X: Any, reset: bool) -> None:
        try:
            validate_data(self, X, reset=reset, skip_check_array=True)
        except TypeError as error:  # for names that are partly text
            raise ValueError(str(error)) from error

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags
