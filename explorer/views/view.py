"""What a lesson returns."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from explorer.charts.style import Size
from explorer.markup import text_of
from explorer.views.blocks import Block, Panel, Stage, Transport
from explorer.views.controls import Group
from explorer.views.link import Link
from explorer.views.visit import Visit

if TYPE_CHECKING:
    from explorer.fitted.exports import Export

Tab: TypeAlias = Callable[[], Sequence[Block]]
"""Its content is worked out only when it is opened."""


class Frame(NamedTuple):
    """What stands around a lesson's own part. The lesson leaves it to `running.view_of`."""

    link: Link
    question: str
    visit: Visit  # with the controls and notices
    tabs: Mapping[str, Tab]
    key_settings: Sequence[str]  # the one or two that a presenter still sees
    redraw: Callable[[Link, Mapping[str, Size]], "View"]  # for another link or other sizes
    banner: Sequence[Block] = ()  # under the question


@dataclass(frozen=True, repr=False)
class View:
    """One screen of the app, as a value. `explorer.render` gives that of any link."""

    say: Sequence[str]  # what just happened, in HTML from `explorer.markup`
    grid: str = ""  # a CSS `grid-template` of the panels' names
    panels: Sequence[Panel] = ()
    script: str | Tab = ""  # Python that rebuilds what is on screen
    models: Mapping[str, "Export"] = field(default_factory=dict)  # to download, by title
    extras: Mapping[str, Tab] = field(default_factory=dict)  # the lesson's own tabs
    left: Group | None = None  # beside the stage
    right: Group | None = None
    pending: Callable[[], object] | None = None  # more work, after which the view has more to show
    frame: Frame = None  # type: ignore[assignment]

    @property
    def text(self) -> str:
        """The question, any notices and the sentences, as plain lines."""
        said = (text_of(line.replace("<sup>", "^")) for line in self.say)
        return "\n".join(filter(None, [self.frame.question, *self.frame.visit.notices, *said]))

    @property
    def figures(self) -> dict[str, Any]:
        """A plotly figure for each chart, by its panel's name."""
        from explorer.charts.standalone import standalone

        return {
            panel.name: standalone(panel.content, self.frame.visit.size(panel.name))
            for panel in self.panels
            if not isinstance(panel.content, str)
        }

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that steps through this view, offline."""
        from explorer.hosts import file

        Path(path).write_text(file.html(self), encoding="utf-8")

    def _repr_html_(self) -> str:
        from explorer.hosts import file

        return file.embedded(self)

    def __repr__(self) -> str:
        return f"<View of {self.frame.link}>" if self.frame else "<View>"

    @property
    def stage(self) -> Stage:
        return Stage(self.grid, self.panels)

    @property
    def beside(self) -> Group | None:
        """The group beside the stage, on whichever side."""
        return self.left or self.right

    @property
    def transport(self) -> Transport | None:
        return next((block for block in self.blocks() if isinstance(block, Transport)), None)

    def blocks(self) -> Iterator[Block]:
        """Everything around the stage, less the tabs."""
        visit = self.frame.visit
        yield from self.frame.banner
        for group in (visit.header, visit.above, visit.sidebar, visit.more, self.left, self.right):
            yield from group.all_blocks() if group else ()
