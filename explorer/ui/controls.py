"""The sidebar controls that pages share: the data picker and a tree's settings."""

from collections.abc import Callable, Collection, Mapping

import streamlit as st

from explorer.data.catalogue import CATALOGUE
from explorer.data.dataset import Dataset
from explorer.data.downloads import DOWNLOADS
from explorer.studies.fitting import CLASSIFIERS, REGRESSOR, Algorithm, TreeSpec, telling_features
from explorer.ui import cached, downloading, link, presenting, sources, touring, widgets
from explorer.ui.sources import Choice

DATA_SETTINGS = ("data", "points", "rows", "noise", "seed", "test")
OF_TREE = ("node", "cuts", "cell")
"""What a visitor picked out in one tree, which means nothing in another."""
OF_FEATURES = ("mine", "cut", "at", "edit", *OF_TREE)
"""What names a feature by its place among those in use."""
_OF_DATA = ("rows", "noise", "features", "x", "y", "row", "class", "drawn", "gain", "alpha")
"""What suits one data set, and would spoil another."""
MANY_FEATURES = 6


def pick(name: str) -> None:
    """Change data, and drop the settings that belonged to the last."""
    link.write(**dict.fromkeys([*_OF_DATA, *OF_FEATURES, "test", "algorithm", "step"]), data=name)


def left_behind(own_data: Mapping[str, object], lesson: str) -> dict[str, tuple[str, ...]]:
    """For each lesson that would open on other data than this one, the settings that it drops."""
    others = [name for name, own in own_data.items() if own != own_data[lesson]]
    return {} if link.text("data") else dict.fromkeys(others, (*_OF_DATA, *OF_FEATURES))


class Sidebar:
    """The data picker, then the page's settings, then a fold for the rest."""

    def __init__(
        self, key_settings: Collection[str] = ("data",), without: Collection[str] = ()
    ) -> None:
        """`key_settings` are the link's names for the one or two that a presenter still sees.

        A lesson that decides `rows` or `test` itself goes `without` their controls.
        """
        presenting.keep_in_reach(key_settings)
        self.without = without
        self.main = st.sidebar.container()
        self.more = st.sidebar.expander("More")
        self.wanted = self.chosen = ""  # the data that the link names, and the data in use
        self.notice = ""  # why they differ
        self.choice = Choice("")

    def dataset(self, default: Choice, obstacle: Callable[[Dataset], str] | None = None) -> Dataset:
        """The visitor's choice, which follows them from page to page, or else the page's own.

        `obstacle` says why a data set cannot serve this page, if it cannot.
        """
        if not touring.current():
            link.carry(DATA_SETTINGS)
            if not link.text("data"):  # the next page has other data of its own
                link.leave_behind("rows", "noise")
        self.wanted = self.chosen = link.choice("data", sources.NAMES, default.name)
        if self.wanted in DOWNLOADS:
            downloading.find_on_disk(self.wanted)
        titles = sources.titles()
        if self.wanted not in titles:
            self.notice = sources.why_missing(self.wanted)
        elif obstacle:
            self.notice = obstacle(sources.dataset(Choice(self.wanted)))
        if self.notice:
            self.chosen = default.name
            self.notice += f" Meanwhile, this is {titles[default.name]}."
        with self.main:
            listing = {"options": list(titles), "format_func": titles.__getitem__}
            widgets.controlled(st.selectbox, "Data", "data", self.chosen, pick, **listing)
            if about := sources.about(self.chosen):
                st.caption(about)
        data = self._split(self._generator_settings(default))
        for note in data.notes:
            self.main.text(note)
        return data

    def _generator_settings(self, default: Choice) -> Choice:
        entry = CATALOGUE.get(self.chosen)
        if not entry or entry.rows is None or entry.noise is None:
            return Choice(self.chosen)
        # A data set that the visitor picked is the same on every page.
        own = default if link.text("data") != self.chosen else Choice(self.chosen)
        with self.main:
            noise = widgets.share("Noise", "noise", own.noise or entry.noise, resets=OF_TREE)
        rows = own.rows or entry.rows
        if "rows" not in self.without:
            with self.more:
                rows = widgets.slider("Rows", "rows", 50, 5000, rows, step=50, resets=OF_TREE)
        return Choice(self.chosen, rows=rows, noise=noise)

    def _split(self, choice: Choice) -> Dataset:
        with self.more:
            tip = "Drives the generated data and the choice of test rows (`random_state`)."
            seed = widgets.stepper("Seed", "seed", 0, 999_999, 0, help=tip, resets=OF_TREE)
            usual = sources.dataset(choice := choice._replace(seed=seed))
            self.choice = choice
            if "test" in self.without:
                return usual
            tests = bool(len(usual.test))
            hold_out = widgets.toggle("Keep 20% of rows for testing", "test", tests, resets=OF_TREE)
        return usual if hold_out == tests else sources.dataset(choice._replace(hold_out=hold_out))

    def sample(self, data: Dataset, rows: int) -> Dataset:
        if len(data.y) > rows:
            self.notice += f" This lesson fits many trees, so it uses a sample of {rows:,} rows."
        return cached.about(data, ("sample", rows), lambda: data.at_most(rows))

    def tree_spec(self, data: Dataset) -> TreeSpec:
        """Every setting of a tree that grows split by split."""
        algorithm = self.algorithm(data)
        features = self.features_in_use(data)
        with self.more:
            orders = {"best_first": "Best first", "level": "Level by level"}
            tip = "Which leaf is split next. scikit-learn goes best first under `max_leaf_nodes`."
            growth = widgets.segments(
                "Order", "order", orders, "best_first", help=tip, resets=OF_TREE
            )
        with self.main:
            tip = "The most questions on the way to any leaf (`max_depth`)."
            depth = widgets.limit("Depth", "depth", 12, help=tip)
        return TreeSpec(algorithm, features, depth, self.smallest_leaf(), growth)

    def algorithm(self, data: Dataset) -> Algorithm:
        if data.is_regression:
            return REGRESSOR
        titles = {name: algorithm.title for name, algorithm in CLASSIFIERS.items()}
        usual = "id3" if self.chosen == "weather" else "gini"
        tip = "What a split is scored by (`criterion`), and how categories branch."
        with self.main:
            name = widgets.select("Algorithm", "algorithm", titles, usual, help=tip, resets=OF_TREE)
        return CLASSIFIERS[name]

    def smallest_leaf(self) -> int:
        tip = "No cut may leave fewer training rows than this in a child (`min_samples_leaf`)."
        with self.more:
            return widgets.slider("Smallest leaf", "leaf", 1, 50, 1, help=tip)

    def features(
        self, data: Dataset, among: list[str] | None = None
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Those that the tree may use, and those that are plotted."""
        uses_all, plotted = self.uses_all_features(data), self.plane(data, among)
        return tuple(data.X) if uses_all else plotted, plotted

    def features_in_use(self, data: Dataset) -> tuple[str, ...]:
        """The same where nothing is plotted on them, so that axes matter only if two are used."""
        return tuple(data.X) if self.uses_all_features(data) else self.plane(data)

    def uses_all_features(self, data: Dataset) -> bool:
        """Rather than only the two that are plotted."""
        width = data.X.shape[1]
        if width <= 2:
            return True
        few = width <= MANY_FEATURES and len(data.numbers) >= 2 and not data.private
        titles = {"two": "Two plotted", "all": f"All {width:,}"}
        tip = "The features that the tree may ask about."
        with self.main:
            usual = "two" if few else "all"
            return (
                widgets.segments(
                    "Features", "features", titles, usual, help=tip, resets=OF_FEATURES
                )
                == "all"
            )

    def plane(
        self, data: Dataset, among: list[str] | None = None, most: int = 2
    ) -> tuple[str, ...]:
        """The features on the axes. The link gives their column numbers."""
        allowed = set(among or data.X)
        titles = {str(i): name for i, name in enumerate(data.X) if name in allowed}
        if len(titles) <= most:
            return tuple(titles.values())
        number_of = {name: i for i, name in titles.items()}
        best = data.plane or cached.about(data, "telling", lambda: telling_features(data))
        usual = list(dict.fromkeys([*(number_of[n] for n in best if n in allowed), *titles]))
        with self.main:
            x = widgets.select("Across", "x", titles, usual[0], resets=OF_FEATURES)
            if most == 1:
                return (titles[x],)
            others = {i: name for i, name in titles.items() if i != x}
            y = widgets.select("Up", "y", others, usual[usual[1] != x], resets=OF_FEATURES)
        return titles[x], titles[y]
