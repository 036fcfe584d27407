"""The algorithms in plain NumPy, to be read: first rows, impurity, questions, tree, cart."""

from explorer.textbook import adaboost, cart, forest, gradient_boosting, id3, impurity, pruning
from explorer.textbook.rows import Rows

__all__ = ["Rows", "adaboost", "cart", "forest", "gradient_boosting", "id3", "impurity", "pruning"]
