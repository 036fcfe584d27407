"""A page is a topic: a question, and lessons that each turn a visit into a view."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from explorer.views.link import Link
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

if TYPE_CHECKING:
    from explorer.data.dataset import Dataset


class Lesson(NamedTuple):
    title: str
    view: Callable[[Visit], View]
    data: Choice | Callable[[Link], Choice] | None = None  # until the visitor picks some
    obstacle: Callable[["Dataset"], str] = lambda _: ""  # why a data set cannot serve it, if so
    key_settings: Sequence[str] = ("data",)  # the one or two that a presenter still sees
    decides: Sequence[str] = ()  # "rows" or "test", if the lesson sets that in place of a control
    own_settings: Sequence[str] = ()  # dropped on moving to or from it
    modes: Sequence[str] = ()  # settings such as "axes=pca" that give other views, for the tests

    def own_data(self, link: Link) -> Choice | None:
        return self.data(link) if callable(self.data) else self.data


class Topic(NamedTuple):
    """Its lessons are only named here, so that Home need not wait for their imports."""

    package: str  # with a maths.md, and a module for each lesson that defines its `LESSON`
    group: str  # in the navigation
    title: str
    question: str
    summary: str
    lesson_names: Sequence[str] = ()  # as in the link, in order
    has_data: bool = True  # whether the visitor's choice of data follows them here, and on

    @property
    def name(self) -> str:
        """The page's name in a link."""
        return self.package.rpartition(".")[2]

    @property
    def lessons(self) -> dict[str, Lesson]:
        return {name: import_module(f"{self.package}.{name}").LESSON for name in self.lesson_names}
