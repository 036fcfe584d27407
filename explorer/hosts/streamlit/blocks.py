"""Drawing a view's blocks with Streamlit's elements and our own scripts."""

from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from explorer.charts.style import Size
from explorer.hosts import player
from explorer.hosts.streamlit import acts, component, controls, shell
from explorer.views.actions import Action
from explorer.views.blocks import (
    Anchor,
    Block,
    Click,
    Control,
    Download,
    Stage,
    Transport,
    Widget,
    Words,
)
from explorer.views.controls import Group
from explorer.views.link import Link
from explorer.views.visit import USUAL_SIZE

_WORDS: dict[str, Callable[[str], object]] = {
    "html": st.html,
    "text": st.text,
    "code": partial(st.code, language=None),
    "python": st.code,
    "markdown": partial(st.markdown, width="auto"),
    "caption": st.caption,
    "heading": partial(st.header, anchor=False),
}


def sizes() -> dict[str, Size]:
    """The pixels of each panel's figure, as the browser last measured them."""
    return st.session_state.setdefault("blocks.sizes", {})


@dataclass(frozen=True)
class Pen:
    link: Link
    in_bar: Collection[str] = ()  # the controls that go to the presenter's bar, by name

    def draw(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            match block:
                case Group():
                    self._group(block)
                case Stage():
                    self._stage(block)
                case Control():
                    with shell.bar() if block.name in self.in_bar else nullcontext():
                        controls.draw(block)
                case Transport():
                    data = player.transport(block, on_tour=self.link.page == "tour")
                    _mount("transport", "transport", data, partial(_stepped, block))
                case Widget():
                    _mount(block.script, block.name, block.data, block.act, block.fills_width)
                case Words():
                    _WORDS[block.kind](block.text)
                case Anchor(label, link, new_tab=True):
                    st.link_button(label, str(link), help="In a new tab.")
                case Anchor(label, link):
                    page = f"pages/{link.page}.py"
                    st.page_link(page, label=label, query_params=dict(link.values))
                case Download(label, name, content):
                    st.download_button(label, content, name, on_click="ignore")

    def _group(self, group: Group) -> None:
        if group.layout == "form":
            with st.form(group.name, border=False):
                self._form(group, group.blocks)
        elif group.layout == "columns":
            for column, block in zip(st.columns(len(group.blocks)), group.blocks, strict=True):
                with column:
                    self.draw([block])
        elif any(group.all_blocks()):
            with _container(group):
                self.draw(group.blocks)

    def _form(self, form: Group, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if isinstance(block, Group):
                with _container(block):
                    self._form(form, block.blocks)
            elif isinstance(block, Control):
                controls.draw_in_form(block, form)
            else:
                self.draw([block])

    def _stage(self, stage: Stage) -> None:
        clicks = {panel.name: panel.on_click for panel in stage.panels if panel.on_click}

        def clicked(event: dict[str, Any]) -> None:
            if action := clicks.get(event["panel"]):
                acts.note(action, Click(event.get("x"), event.get("y"), event.get("item")))

        known = sizes()
        data = player.stage(stage, lambda name: known.get(name, USUAL_SIZE), self.link)
        component.mount("panels", stage.name, data, event=clicked, sizes=_resized)


def _container(group: Group) -> AbstractContextManager[object]:
    key = group.name or None
    if group.layout == "popover":
        return st.popover(group.name)
    if group.layout == "row":
        return st.container(horizontal=True, vertical_alignment=group.align, gap="small", key=key)
    return st.container(border=group.layout == "box", key=key)


def _mount(script: str, name: str, data: Any, act: Action, fills_width: bool = False) -> None:
    width: Any = "stretch" if fills_width else "content"
    component.mount(script, name, dict(data), width, event=partial(acts.note, act))


def _stepped(transport: Transport, event: dict[str, Any]) -> Any:
    return transport.act(min(max(int(event["step"]), 0), transport.last))


def _resized(panels: dict[str, list[float]]) -> None:
    for panel, pixels in panels.items():
        sizes()[panel] = Size(*(min(max(int(length), 80), 4000) for length in pixels))
