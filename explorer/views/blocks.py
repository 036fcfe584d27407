"""The things that a view is made of. They are data, and each host draws them in its own way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypedDict

from explorer.views.actions import Action, Outcome
from explorer.views.link import Link

if TYPE_CHECKING:
    from explorer.charts.style import Figure
    from explorer.views.controls import Group

Block: TypeAlias = "Stage | Control | Transport | Widget | Words | Anchor | Download | Group"


class Click(NamedTuple):
    x: float | None = None
    y: float | None = None
    item: Any = None  # the `customdata` of what was clicked, if anything


@dataclass(frozen=True)
class Panel:
    name: str  # its place in the stage's grid
    title: str
    content: "Figure | str"  # or HTML from `explorer.markup`. With none, it is the others' caption
    note: str = ""
    on_click: Callable[[Click], Outcome] | None = None
    key: str = ""  # a legend, as HTML
    description: str = ""  # a chart in plain words, unless its figure is `style.described`


@dataclass(frozen=True)
class Stage:
    """Panels laid out by a CSS `grid-template`."""

    grid: str
    panels: Sequence[Panel]
    height: int | None = None  # None fills the first screen, and 0 fits the content
    name: str = "stage"


class Look(TypedDict, total=False):
    """How a control appears."""

    help: str
    width: int
    unlabelled: bool  # screen readers still get the label
    placeholder: str
    format: str
    disabled: bool
    primary: bool


Kind: TypeAlias = Literal[
    "select", "segments", "stops", "radio", "multiselect", "toggle", "slider", "number", "text",
    "button", "file",
]  # fmt: skip


@dataclass(frozen=True)
class Control:
    """`act` gets the new value. A file's is its name and bytes, and in a form a button's is the
    fields' values by name."""

    kind: Kind
    name: str
    label: str
    value: Any = None
    act: Action = lambda _: None
    choices: Mapping[Any, str] = field(default_factory=dict)  # each value's title
    bounds: tuple[float, float, float] | None = None  # the least, the most and the step
    look: Look = field(default_factory=Look)


@dataclass(frozen=True)
class Transport:
    """Back, Next, Play and a scrubber over 0 to `last`, also driven by the keys."""

    unit: str
    step: int
    last: int
    act: Callable[[int], Outcome]
    stride: int = 1
    sign: str = ""  # with one such as °, the steps are amounts, and the label gives no total
    group: int = 1  # going back into a group, such as a question and its answer, lands on its first


@dataclass(frozen=True)
class Widget:
    """A control that one of our own scripts draws from `data`. `act` gets the script's event."""

    script: str
    name: str
    data: Mapping[str, Any]
    act: Action
    fills_width: bool = False


class Words(NamedTuple):
    """Only "html" from `explorer.markup`, "text", "code" and "python" may hold a user's text."""

    kind: Literal["html", "text", "code", "python", "markdown", "caption", "heading"]
    text: str


class Anchor(NamedTuple):
    label: str  # in Markdown
    link: Link
    new_tab: bool = False


class Download(NamedTuple):
    label: str
    file: str
    content: Callable[[], str | bytes]  # not made until it is asked for
