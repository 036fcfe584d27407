"""What surrounds every page: the navigation, the style sheet, and the presenter's bar."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.hosts import player
from explorer.hosts.streamlit import address, assets, callbacks, component, tab, warmup
from explorer.site import TOPICS
from explorer.views.link import Link

_SHEETS = {
    file.name: file.read_text(encoding="utf-8")
    for file in sorted(assets.STATIC.iterdir(), key=str)
    if file.name.endswith(".css")
}
_ICON = (assets.STATIC / "icon.svg").read_text(encoding="utf-8")
_PRESENTING = _SHEETS.pop("present.css")
_STYLE = player.style_sheet(".stApp") + "".join(_SHEETS.values())


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """The work that goes on beside the pages, for as long as the server runs."""
    warmup.prepare()
    tidying = asyncio.create_task(tab.keep_tidy())
    yield
    tidying.cancel()


def pages() -> dict[str, list[st.Page]]:
    """Made once a session, since each looks up its file. A run marks them, so none is shared."""
    if "shell.pages" in st.session_state:
        return st.session_state["shell.pages"]
    groups = {"": [st.Page("pages/home.py", title="Home", default=True)]}
    for path, topic in TOPICS.items():
        groups.setdefault(topic.group, []).append(st.Page(f"pages/{path}.py", title=topic.title))
    return st.session_state.setdefault("shell.pages", groups)


def run(page: st.Page) -> None:
    st.set_page_config(
        page_title=f"{page.title} · Tree Explorer" if page.url_path else "Tree Explorer",
        page_icon=_ICON,
        layout="wide",
        initial_sidebar_state="collapsed",
    )
    address.begin_run()
    if st.session_state.get("shell.page") != page.url_path:
        st.session_state.update({"shell.page": page.url_path, "shell.arrived": True})
        callbacks.leave_page()
    link = Link(page.url_path, address.values())
    presenting = link.flag("present")
    st.html(f"<style>{_STYLE}{_PRESENTING * presenting}</style>")
    row = st.container(horizontal=True, vertical_alignment="center", gap="medium", key="bar")
    st.session_state["shell.bar"] = row
    with row:
        component.mount("shell", "shell", {"presenting": presenting}, "content", event=_present)
    # After a reload, a page would ask for the file until it learnt that this tab has one.
    tab.introduce(wait=link.text("data") == "upload" and not tab.things())
    if page.url_path:
        warmup.wait()
    page.run()
    warmup.begin()


def bar() -> DeltaGenerator:
    """The presenter's switch and the list of keys. While presenting, the key settings join them."""
    return st.session_state["shell.bar"]


def has_arrived() -> bool:
    """Whether the visitor has come to this page since this was last asked."""
    return st.session_state.pop("shell.arrived", False)


def _present(event: dict[str, object]) -> None:
    link = Link("", address.values()).changed({"present": bool(event["present"]) or None})
    address.write(dict(link.values))


class Sorry(Exception):
    """What a visitor sees of a fault. The terminal gets the traceback."""


def apologise(_: Exception) -> bool:
    st.exception(Sorry("this view could not be drawn. Change a setting, or start again from Home."))
    return True
