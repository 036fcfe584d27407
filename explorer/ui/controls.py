"""The sidebar controls that pages share: the data picker and a tree's settings."""

from collections.abc import Collection
from textwrap import shorten

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.data.catalogue import CATALOGUE
from explorer.data.dataset import Dataset
from explorer.studies.fitting import CLASSIFIERS, REGRESSOR, Algorithm, TreeSpec, telling_features
from explorer.ui import cached, link, offers, presenting, sources, widgets
from explorer.ui.sources import OF_FEATURES, OF_TREE, Choice
from explorer.ui.switch import Lessons

MANY_FEATURES = 6


class Sidebar:
    """The data picker, then the page's settings, then a fold for the rest."""

    def __init__(
        self,
        lessons: Lessons,
        key_settings: Collection[str] = ("data",),
        without: Collection[str] = (),
    ) -> None:
        """`key_settings` are the link's names for the one or two that a presenter still sees.

        A lesson that decides `rows` or `test` itself goes `without` their controls.
        """
        presenting.keep_in_reach(key_settings)
        self.lessons, self.without = lessons, without
        self.chosen = sources.picked() or lessons.open.data.name
        self.choice = Choice(self.chosen)
        self.notice = ""  # what the visitor should know about the data
        self.main = st.sidebar.container()
        titles = sources.titles()
        self.has_data = self.chosen in titles
        if link.text("data") and not sources.picked():
            mistyped = shorten(link.text("data"), 40, placeholder="…")
            self.notice = f"No data set is called “{mistyped}”, so this is {titles[self.chosen]}."
        with self.main:
            listing = {"options": list(titles), "format_func": titles.__getitem__}
            shown = self.chosen if self.has_data else None
            widgets.controlled(st.selectbox, "Data", "data", shown, sources.pick, **listing)
            if about := sources.about(self.chosen):
                st.caption(about)

    def header(self) -> DeltaGenerator:
        return self.lessons.header(self.notice)

    def dataset(self) -> Dataset:
        """The visitor's data, or else the lesson's. If theirs is no use, the page ends here."""
        if not self.has_data:
            offers.for_missing_data(self.lessons)
        lesson = self.lessons.open
        if sources.picked() and (obstacle := lesson.obstacle(sources.dataset(self.choice))):
            offers.for_unsuitable_data(self.lessons, obstacle)
        self.more = st.sidebar.expander("More")
        data = self._split(self._generator_settings(lesson.data))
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
