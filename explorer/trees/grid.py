"""A grid of points, on which a model's surface is drawn."""

from typing import NamedTuple

from explorer.trees.arrays import Floats

NO_FEATURE = -1


class Grid(NamedTuple):
    """Every pair of these values of two features.

    For one feature alone, the second is `NO_FEATURE` and there is one value `up`.
    """

    features: tuple[int, int]
    across: Floats
    up: Floats
    through: Floats  # [row, feature]: the other features' values. Several rows give their mean.
