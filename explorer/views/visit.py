"""What a lesson is given: the link, the data, the room for each panel, and places for controls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.charts.style import Size
from explorer.views.actions import Outcome
from explorer.views.blocks import Click, Transport
from explorer.views.controls import Group
from explorer.views.link import Changes, Link

if TYPE_CHECKING:
    from explorer.data.dataset import Dataset


class Choice(NamedTuple):
    """A data set by name, with what decides its rows."""

    name: str
    seed: int = 0
    hold_out: bool | None = None
    rows: int | None = None
    noise: float | None = None


USUAL_SIZE = Size(600, 400)


@dataclass(frozen=True)
class Context:
    """What the host knows, beside the link."""

    sizes: Mapping[str, Size] = field(default_factory=dict)  # of each panel's figure, in pixels
    kept: Mapping[str, Any] = field(default_factory=dict)  # what earlier acts asked to keep
    data: "Dataset | None" = None  # given in Python, and used whatever the link names
    deadline: float | None = None  # by `time.monotonic`, after which a long study shows what it has
    address: str = ""  # the page's own, for links to share
    on_tour: bool = False


class Visit:
    """A lesson adds its controls to these places, and gets their values in return."""

    data: "Dataset"  # the visitor's choice, or else the lesson's own
    choice: Choice  # what names that data

    def __init__(self, link: Link, context: Context) -> None:
        self.link, self.context = link, context
        self.header = Group(link, "row")  # beside the question
        self.above = Group(link)  # between the sentences and the stage
        self.toolbar = self.above.group("row")
        self.sidebar = Group(link)  # the data picker, and at most six settings
        self.more = Group(link)  # the sidebar's fold
        self.notices: list[str] = []  # what the visitor should know about the data, as plain text

    @property
    def presenting(self) -> bool:
        return self.link.flag("present")

    def size(self, panel: str) -> Size:
        """The pixels that a panel's figure has. This is a guess until the host has measured it."""
        return self.context.sizes.get(panel, USUAL_SIZE)

    def steps(self, unit: str, last: int, usual: int, resets: Sequence[str] = ("node",)) -> int:
        """The link's step from 0 to `last`, with the transport that drives it."""
        step = self.link.whole("step", 0, last, min(usual, last))
        self.header.add(Transport(unit, step, last, lambda new: go_to(new, resets)))
        return step


def go_to(step: int, resets: Sequence[str] = ("node",)) -> Changes:
    return {"step": step, **dict.fromkeys(resets)}


def clicked_step(click: Click) -> Changes:
    """Go to the step under a click, on a chart with the steps along its first axis."""
    return go_to(max(round(click.x or 0), 0))


def on_item(act: Callable[[Any], Outcome]) -> Callable[[Click], Outcome]:
    """An `on_click` that gives `act` the item under a click, and ignores a click on none."""
    return lambda click: None if click.item is None else act(click.item)


def on_place(act: Callable[[float, float], Outcome]) -> Callable[[Click], Outcome]:
    """An `on_click` that gives `act` a click's x and y, and ignores one that has no place."""
    return lambda click: None if click.x is None or click.y is None else act(click.x, click.y)
