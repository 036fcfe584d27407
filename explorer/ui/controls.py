"""The sidebar controls that pages share: the data picker and a tree's settings."""

import streamlit as st

from explorer.data.catalogue import CATALOGUE
from explorer.data.dataset import TINY, Dataset
from explorer.studies.fitting import CLASSIFIERS, REGRESSOR, TreeSpec
from explorer.ui import cached, link, widgets

DATA_SETTINGS = ("data", "rows", "noise", "seed", "test")
BY_HAND = ("node", "mine", "cut")
"""What a visitor picked out in one tree, which means nothing in another."""
_OF_DATA = ("rows", "noise", "test", "features", "x", "y", "algorithm", "step", *BY_HAND)
MANY_FEATURES = 6


class Sidebar:
    """The data picker, then the page's settings, then a fold for the rest."""

    def __init__(self) -> None:
        self.main = st.sidebar.container()
        self.more = st.sidebar.expander("More")

    def dataset(self, default: str) -> Dataset:
        """The visitor's choice, which follows them from page to page, or else the page's."""
        link.carry(DATA_SETTINGS)
        titles = {name: entry.title for name, entry in CATALOGUE.items()}
        with self.main:
            name = widgets.select("Data", "data", titles, default, resets=_OF_DATA)
            entry = CATALOGUE[name]
            st.caption(f"{entry.good_for} {entry.credit}")
        rows = noise = None
        if entry.rows is not None and entry.noise is not None:
            with self.main:
                noise = widgets.share("Noise", "noise", entry.noise, resets=BY_HAND)
            with self.more:
                rows = widgets.slider("Rows", "rows", 50, 5000, entry.rows, step=50, resets=BY_HAND)
        with self.more:
            tip = "Drives the generated data and the choice of test rows (`random_state`)."
            seed = widgets.stepper("Seed", "seed", 0, 999_999, 0, help=tip, resets=BY_HAND)
            usual = cached.dataset(name, seed, None, rows, noise)
            label, enough = "Keep 20% of rows for testing", len(usual.y) >= TINY
            hold_out = widgets.toggle(label, "test", enough, resets=BY_HAND)
        data = usual if hold_out == enough else cached.dataset(name, seed, hold_out, rows, noise)
        for note in data.notes:
            self.main.text(note)
        return data

    def tree_spec(self, data: Dataset) -> TreeSpec:
        with self.main:
            algorithm = REGRESSOR
            if not data.is_regression:
                titles = {name: algorithm.title for name, algorithm in CLASSIFIERS.items()}
                usual = "gini" if _numbers(data) else "id3"
                tip = "What a split is scored by (`criterion`), and how categories branch."
                name = widgets.select(
                    "Algorithm", "algorithm", titles, usual, help=tip, resets=BY_HAND
                )
                algorithm = CLASSIFIERS[name]
            features = self._features(data)
            orders = {"best_first": "Best first", "level": "Level by level"}
            tip = "Which leaf is split next. scikit-learn goes best first under `max_leaf_nodes`."
            growth = widgets.segments(
                "Order", "order", orders, "best_first", help=tip, resets=BY_HAND
            )
            tip = "The most questions on the way to any leaf (`max_depth`)."
            depth = widgets.limit("Depth", "depth", 12, help=tip)
            tip = "No cut may leave fewer training rows than this in a child (`min_samples_leaf`)."
            leaf = widgets.slider("Smallest leaf", "leaf", 1, 50, 1, help=tip)
        return TreeSpec(algorithm, features, depth, leaf, growth)

    def _features(self, data: Dataset) -> tuple[str, ...]:
        """Two features to plot, or all of them."""
        columns = list(data.X)
        if len(columns) <= 2:
            return tuple(columns)
        usual = "two" if len(columns) <= MANY_FEATURES and _numbers(data) >= 2 else "all"
        titles = {"two": "Two plotted", "all": f"All {len(columns):,}"}
        tip = "The features that the tree may ask about."
        if (
            widgets.segments("Features", "features", titles, usual, help=tip, resets=BY_HAND)
            == "all"
        ):
            return tuple(columns)
        return self.plane(data)

    def plane(self, data: Dataset) -> tuple[str, ...]:
        """The two features on the axes. The link gives their column numbers."""
        columns = list(data.X)
        titles = {str(i): column for i, column in enumerate(columns)}
        usual = [str(columns.index(column)) for column in data.plane or columns[:2]]
        x = widgets.select("Across", "x", titles, usual[0], resets=BY_HAND)
        others = {i: column for i, column in titles.items() if i != x}
        y = widgets.select("Up", "y", others, usual[usual[1] != x], resets=BY_HAND)
        return titles[x], titles[y]


def _numbers(data: Dataset) -> int:
    return sum(dtype.kind in "iuf" for dtype in data.X.dtypes)
