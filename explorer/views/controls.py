"""A place for controls. Asking it for one adds the control, and returns the link's value for it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, Unpack

from explorer.formats import exact
from explorer.views.actions import Outcome
from explorer.views.blocks import Block, Control, Kind, Look, Words
from explorer.views.link import Changes, Link

Layout: TypeAlias = Literal["column", "row", "columns", "box", "popover", "form"]
Resets: TypeAlias = Sequence[str] | Callable[[Any], Sequence[str]]
"""The link's other values that a change makes meaningless, or a function that names them."""


@dataclass
class Group:
    """Blocks in a column, a row, equal columns, a bordered box, a popover or a form.

    A form's fields act only through its buttons.
    """

    link: Link
    layout: Layout = "column"
    name: str = ""  # for the style sheet, or a popover's label
    share: float = 1  # of the page's width, beside the stage
    align: Literal["center", "bottom"] = "center"  # within a row
    blocks: list[Block] = field(default_factory=list)

    def add(self, *blocks: Block) -> "Group":
        self.blocks += blocks
        return self

    def group(self, layout: Layout, name: str = "", **options: Any) -> "Group":
        """A new group at the end of this one."""
        self.add(inner := Group(self.link, layout, name, **options))
        return inner

    def all_blocks(self) -> Iterator[Block]:
        for block in self.blocks:
            yield from block.all_blocks() if isinstance(block, Group) else [block]

    def html(self, text: str) -> None:
        self.add(Words("html", text))

    def select(
        self, label: str, name: str, titles: Mapping[str, str], default: str,
        resets: Resets = (), **look: Unpack[Look],
    ) -> str:  # fmt: skip
        value = self.link.choice(name, titles, default)
        return self._setting("select", label, name, value, resets, look, choices=titles)

    def segments(
        self, label: str, name: str, titles: Mapping[str, str], default: str,
        resets: Resets = (), **look: Unpack[Look],
    ) -> str:  # fmt: skip
        value = self.link.choice(name, titles, default)
        return self._setting("segments", label, name, value, resets, look, choices=titles)

    def toggle(
        self,
        label: str,
        name: str,
        default: bool = False,
        resets: Resets = (),
        **look: Unpack[Look],
    ) -> bool:
        return self._setting("toggle", label, name, self.link.flag(name, default), resets, look)

    def slider(
        self, label: str, name: str, values: range, default: int,
        resets: Resets = (), **look: Unpack[Look],
    ) -> int:  # fmt: skip
        return self._whole("slider", label, name, values, default, resets, look)

    def number(
        self, label: str, name: str, values: range, default: int,
        resets: Resets = (), **look: Unpack[Look],
    ) -> int:  # fmt: skip
        """A box for a whole number."""
        return self._whole("number", label, name, values, default, resets, look)

    def fraction(self, label: str, name: str, default: float, resets: Resets = ()) -> float:
        """A slider from 0 to 1."""
        value = float(round(self.link.number(name, 0, 1, default), 2))
        return self._setting("slider", label, name, value, resets, {}, bounds=(0.0, 1.0, 0.05))

    def stops(
        self, label: str, name: str, values: Sequence[float | None], default: float | None,
        **look: Unpack[Look],
    ) -> Any:  # fmt: skip
        """A slider over these few values, of which None stands for no limit."""
        by_text = {"none" if value is None else exact(value): value for value in values}
        titles = {text: "no limit" if text == "none" else text for text in by_text}
        chosen = self.link.choice(name, titles, "none" if default is None else exact(default))
        return by_text[self._setting("stops", label, name, chosen, (), look, choices=titles)]

    def button(self, label: str, outcome: Outcome, **look: Unpack[Look]) -> None:
        self.add(Control("button", label, label, act=lambda _: outcome, look=look))

    def _whole(
        self, kind: Kind, label: str, name: str, values: range, default: int,
        resets: Resets, look: Look,
    ) -> int:  # fmt: skip
        value = self.link.whole(name, values[0], values[-1], default)
        bounds = (values[0], values[-1], values.step)
        return self._setting(kind, label, name, value, resets, look, bounds=bounds)

    def _setting(
        self, kind: Kind, label: str, name: str, value: Any, resets: Resets, look: Look, **more: Any
    ) -> Any:
        def changed(new: object) -> Changes:
            return dict.fromkeys(resets(new) if callable(resets) else resets) | {name: new}

        self.add(Control(kind, name, label, value, changed, look=look, **more))
        return value
