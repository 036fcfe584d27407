"""The settings of the tree that every lesson of this page grows, level by level."""

from explorer.fitted.tree import TreeSpec
from explorer.views import settings
from explorer.views.visit import Visit

KEY_SETTINGS = ("data", "leaf")
MOST_ROWS = 20_000  # for the lessons that fit many trees


def tree_spec(visit: Visit, among: list[str] | None = None) -> tuple[TreeSpec, tuple[str, ...]]:
    """The tree that the sidebar describes, and the features to plot, chosen `among` these."""
    algorithm = settings.algorithm(visit)
    features, plotted = settings.features(visit, among)
    leaf = settings.smallest_leaf(visit)
    return TreeSpec(algorithm, features, min_samples_leaf=leaf, growth="level"), plotted
