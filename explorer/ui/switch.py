"""A page's lessons: which one is open, the data that each brings, and the switch between them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from streamlit.delta_generator import DeltaGenerator

from explorer.data.dataset import Dataset
from explorer.ui import link, sources, stage
from explorer.ui.sources import OF_DATA, OF_FEATURES, Choice


class Lesson(NamedTuple):
    title: str
    data: Choice  # what it opens on, until the visitor picks some
    obstacle: Callable[[Dataset], str] = lambda _: ""  # why a data set cannot serve it, if so
    own_settings: Sequence[str] = ()  # dropped on moving to or from it


class Lessons:
    """Unless the link names a lesson, the first that can use the visitor's data is open."""

    def __init__(self, page: str, lessons: Mapping[str, Lesson]) -> None:
        self.page, self.by_name = page, lessons
        sources.follow_visitor()
        self.name = link.text("lesson")
        if self.name not in lessons:
            self.name = next(iter(self.served() or lessons))

    @property
    def open(self) -> Lesson:
        return self.by_name[self.name]

    def served(self) -> list[str]:
        """The lessons that the visitor's data can serve. None, if they have none at hand."""
        if sources.picked() not in sources.titles():
            return []
        data = sources.dataset(Choice(sources.picked()))
        return [name for name, lesson in self.by_name.items() if not lesson.obstacle(data)]

    def header(self, notice: str = "") -> DeltaGenerator:
        """The page's question with the switch beside it, in a row that takes more controls."""
        row = stage.header(self.page, notice)
        if len(self.by_name) > 1:
            titles = {name: lesson.title for name, lesson in self.by_name.items()}
            stage.lessons(row, titles, self.name, self.dropped_for)
        return row

    def dropped_for(self, name: str) -> list[str]:
        """The link's values that mean nothing after a move to this lesson."""
        here, there = self.open, self.by_name[name]
        other_data = here.data != there.data and not sources.picked()
        return [*here.own_settings, *there.own_settings, *(OF_DATA + OF_FEATURES) * other_data]
