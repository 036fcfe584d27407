"""One step as file.js takes it: a view laid out for a screen, less whatever needs Python."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from explorer.charts.style import Size
from explorer.hosts import player
from explorer.hosts.file.screens import Screen, figure_sizes, stage_size
from explorer.markup import bold, plain
from explorer.views.blocks import Block, Control, Panel, Stage, Widget, Words
from explorer.views.link import Link
from explorer.views.view import View

Scene: TypeAlias = dict[str, Any]
# The second word tells an instruction from a user's column such as "Click rate".
_CLICK = r"lick (?:a|an|another|anywhere|in|on|one|or|the|to)\b"
_CLICK_IN_NOTE = re.compile(rf"(?:^|[;,] )c{_CLICK}[^;]*")
_CLICK_IN_SENTENCES = re.compile(rf"(?:^|(?<=[.?]) |(?<=>))C{_CLICK}[^.<]*\.")


class Layouts:
    """Draws a view's steps for some screens."""

    def __init__(self, view: View, screens: Sequence[Screen]) -> None:
        self._redraw = view.frame.redraw
        # The grid is known only once a step is drawn, and is mostly that of the step before.
        self._sizes = {screen: _sizes(view, screen) for screen in screens}

    def scenes(self, link: Link) -> list[Scene]:
        """The link's view on each screen."""
        return [self._scene(link, screen) for screen in self._sizes]

    def _scene(self, link: Link, screen: Screen) -> Scene:
        sizes = self._sizes[screen]
        view = self._redraw(link, sizes)
        if not (wanted := _sizes(view, screen)).items() <= sizes.items():
            sizes = self._sizes[screen] = sizes | wanted
            view = self._redraw(link, sizes)
        stage = player.stage(_stage(view), view.frame.visit.size, link)
        for panel in stage["panels"]:
            if "figure" in panel:
                panel["figure"] = json.loads(panel["figure"])
                panel["figure"]["layout"].pop("meta", None)  # its buttons, and its drawing pad
        beside = view.beside
        return {
            "notice": " ".join(view.frame.visit.notices),
            "say": _sentences(view),
            "aside": _aside(view),
            "settings": _settings(view),
            "share": beside.share if beside else 0,
            "height": _room(view, screen).height,
            "stage": stage,
        }


def _sizes(view: View, screen: Screen) -> dict[str, Size]:
    return figure_sizes(_stage(view), screen, _room(view, screen))


def _room(view: View, screen: Screen) -> Size:
    beside = view.beside
    above = [plain(" ".join(view.frame.visit.notices)), *_sentences(view)]
    return stage_size(screen, above, 1 - beside.share if beside and _aside(view) else 1)


def _stage(view: View) -> Stage:
    return Stage(view.grid, [*map(_unclickable, view.panels)])


def _unclickable(panel: Panel) -> Panel:
    content = panel.content
    if isinstance(content, str):
        content = _CLICK_IN_SENTENCES.sub("", content).replace("<button", "<button disabled")
    note = _CLICK_IN_NOTE.sub("", panel.note).removeprefix("; ")
    title = "" if _CLICK_IN_SENTENCES.fullmatch(f"{panel.title}.") else panel.title
    return replace(panel, title=title, content=content, note=note, on_click=None)


def _settings(view: View) -> list[str]:
    """The settings that a presenter still sees, as plain text."""
    shown = []
    for block in view.blocks():
        if isinstance(block, Control) and block.name in view.frame.key_settings:
            shown.append(f"{block.label}: {_value(block)}")
        elif isinstance(block, Widget) and block.script == "transport":
            shown.append(block.data["transport"]["label"])
    return shown


def _value(control: Control) -> str:
    if control.kind == "toggle":
        return "on" if control.value else "off"
    values = control.value if control.kind == "multiselect" else [control.value]
    return ", ".join(str(control.choices.get(value, value)) for value in values)


def _sentences(view: View) -> list[str]:
    """The view's lines, the words among its controls, and a tour stop's takeaway once revealed."""
    lines = [*view.say, *_words(view.frame.visit.above.all_blocks())]
    for block in view.frame.banner:
        if isinstance(block, Widget) and (guide := block.data["transport"])["lead"]:
            lines.append(f"{bold(guide['lead'])} {plain(guide['text'])}")
    return [said for line in lines if (said := _CLICK_IN_SENTENCES.sub("", line))]


def _aside(view: View) -> str:
    """The words beside the stage, as HTML."""
    beside = view.beside
    return _CLICK_IN_SENTENCES.sub("", "".join(_words(beside.all_blocks() if beside else ())))


def _words(blocks: Iterable[Block]) -> Iterator[str]:
    """The blocks that can be read, as HTML. A question's options are among them."""
    for block in blocks:
        if isinstance(block, Words) and block.kind == "html":
            yield block.text
        elif isinstance(block, Control) and block.kind == "radio":
            options = "".join(f"<li>{plain(title)}</li>" for title in block.choices.values())
            yield f"{plain(block.label)}<ul>{options}</ul>"
