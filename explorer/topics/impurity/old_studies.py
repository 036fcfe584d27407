"""To be folded into its lessons."""

from dataclasses import dataclass

import numpy as np

from explorer.fitted.impurity import Counts, Measure
from explorer.trees.arrays import Floats
from explorer.trees.impurity import TIE


def with_first_share(counts: Counts, shares: Floats) -> Floats:
    """Class shares as the first class takes each of `shares`, and the rest keep their ratios."""
    rest = np.array(counts[1:] if any(counts[1:]) else [1] * (len(counts) - 1))
    return np.column_stack([shares, np.outer(1 - shares, rest / rest.sum())])


def as_counts(shares: Floats, total: int) -> Counts:
    """Whole numbers that add up to `total`, as near to these shares as can be."""
    edges = np.round(np.cumsum(shares) / shares.sum() * total)
    return tuple(np.diff(edges, prepend=0).astype(int).tolist())


def level_curves(measure: Measure, levels: Floats) -> list[Floats]:
    """For three classes, rings of class shares inside which the impurity is above each level.

    Impurity falls along every ray from the even mix, so each ray crosses a level at most once.
    """
    angles = np.linspace(0, 2 * np.pi, 241)[:, np.newaxis]
    rays = np.cos(angles - np.array([0, 2, 4]) * np.pi / 3)
    rays /= -3 * rays.min(axis=1, keepdims=True)  # so that each ends on the triangle's edge
    reach = np.sin(np.linspace(np.pi / 2, 0, 60))
    shares = (1 / 3 + rays[:, np.newaxis] * reach[:, np.newaxis]).clip(0)
    values = measure.of_each(shares.reshape(-1, 3)).reshape(len(rays), -1)
    radii = np.array([np.interp(levels, along, reach) for along in values])
    return [1 / 3 + rays * radius[:, np.newaxis] for radius in radii.T]


def contributions(shares: Floats) -> tuple[Floats, Floats]:
    """What each class adds to Gini, p(1 − p), and to entropy in nats, −p ln p."""
    return shares * (1 - shares), shares * np.log(1 / np.where(shares > 0, shares, 1))


@dataclass(frozen=True)
class Rivals:
    """Two splits of one node, each given by the rows that it sends left."""

    parent: Counts
    first: Counts
    second: Counts

    @property
    def splits(self) -> list[tuple[Counts, Counts]]:
        return [
            (left, tuple(np.subtract(self.parent, left).tolist()))
            for left in (self.first, self.second)
        ]

    def winner(self, measure: Measure) -> int | None:
        """0 or 1, or None in a tie."""
        first, second = map(measure.gain, self.splits)
        return None if abs(first - second) <= TIE * measure.of(self.parent) else int(second > first)


PRESETS = {
    "Useless against useful": Rivals((100, 100, 100), (50, 50, 50), (100, 0, 0)),
    "Equal error rates": Rivals((400, 400), (300, 100), (200, 400)),
    "Gini against entropy": Rivals((40, 40), (30, 10), (40, 25)),
}
