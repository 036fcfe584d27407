"""What surrounds every page: the navigation, the style sheet and the wait for the engine."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from explorer.ui import assets, link, presenting, tab, waiting, warmup
from explorer.ui.topics import TOPICS

_SHEETS = {
    file.name: file.read_text(encoding="utf-8")
    for file in sorted(assets.STATIC.iterdir(), key=str)
    if file.name.endswith(".css")
}
_PRESENTING = _SHEETS.pop("present.css")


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
        page_icon=(assets.STATIC / "icon.svg").read_text(encoding="utf-8"),
        layout="wide",
        initial_sidebar_state="collapsed",
    )
    st.html(f"<style>{''.join(_SHEETS.values())}{_PRESENTING * presenting.is_on()}</style>")
    link.arrive(page.url_path)
    presenting.bar()
    waiting.reserve()
    # After a reload, a page would ask for the file until it learnt that this tab has one.
    tab.introduce(wait=link.text("data") == "upload" and tab.is_empty())
    if page.url_path:
        warmup.wait()
    page.run()
    warmup.begin()


class Sorry(Exception):
    """What a visitor sees of a fault. The terminal gets the traceback."""


def apologise(_: Exception) -> bool:
    st.exception(Sorry("this view could not be drawn. Change a setting, or start again from Home."))
    return True
