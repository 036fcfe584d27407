"""A regression tree with a linear model in each leaf."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from explorer.trees import settings as check
from explorer.trees.arrays import Floats
from explorer.trees.by_hand import HandSplit
from explorer.trees.compiled.columns import sort_columns
from explorer.trees.compiled.grower import Grower
from explorer.trees.estimators import CartRegressor
from explorer.trees.linear_growth import grow_linear
from explorer.trees.lines import Lines
from explorer.trees.model import Training
from explorer.trees.schema import Schema
from explorer.trees.settings import Settings
from explorer.trees.tree import Tree

ROWS_A_COEFFICIENT = 3


@dataclass(kw_only=True, eq=False, repr=False)
class LinearTreeRegressor(CartRegressor):
    """Each split minimises the squared error of a linear fit in each child.

    A line passes through as many rows as it has coefficients, so by default a leaf must hold three
    times that many. `smoothing` is M5's k, for which Quinlan used 15: it pulls each leaf's line
    towards those of the nodes above it, which usually narrows the jumps between leaves.

    A leaf's slopes shrink unless they help on rows left out, and its predictions stay within its
    own rows' targets. With `extrapolate`, lines are plain least squares, and go on beyond the data.
    """

    max_depth: int | None = 3
    min_samples_leaf: int | float | None = None  # type: ignore[assignment]
    smoothing: float = 0.0
    extrapolate: bool = False

    def predict(self, X: Any) -> Floats:
        matrix = self._encode(X)
        return self.lines_.predict(self.tree_, matrix, check.amount("smoothing", self.smoothing))

    def _min_samples_leaf(self, schema: Schema) -> Any:
        default = ROWS_A_COEFFICIENT * (1 + int(schema.numeric.sum()))
        return default if self.min_samples_leaf is None else self.min_samples_leaf

    def _grow(
        self, training: Training, settings: Settings, by_hand: Sequence[HandSplit]
    ) -> tuple[Tree, dict[str, Any]]:
        if by_hand:
            raise ValueError("A linear tree takes no splits by_hand.")
        check.amount("smoothing", self.smoothing)
        if self.extrapolate not in (True, False):
            raise ValueError(f"extrapolate must be True or False, not {self.extrapolate!r}.")
        schema, X, target, _ = training
        columns = sort_columns(X, schema.categorical)
        grower = Grower(columns, target, settings._replace(min_gain=0.0))
        lines = Lines.for_data(X, schema.numeric, target.weight, self.extrapolate)
        tree, lines = grow_linear(grower, X, lines, settings.min_gain)
        return tree, {"lines_": lines}
