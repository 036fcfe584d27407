"""Showing a page: its link after the visitor's acts, that link's view, and the view's parts."""

import time
from collections.abc import Sequence

import streamlit as st

from explorer import site
from explorer.hosts import file
from explorer.hosts.streamlit import (
    acts,
    address,
    blocks,
    callbacks,
    component,
    controls,
    shell,
    tab,
    waiting,
)
from explorer.markup import plain
from explorer.views import sources, tabs
from explorer.views.blocks import Block, Download, Words
from explorer.views.link import Link
from explorer.views.running import LessonError
from explorer.views.view import View
from explorer.views.visit import Context

PATIENCE = 0.4  # seconds, after which a long study shows what it has


def show(page: str) -> None:
    waiting.reserve()
    link = acts.carry_out(_with_carried_data(Link(page, address.values())))
    context = Context(
        sizes=dict(blocks.sizes()),
        kept=tab.things(),
        deadline=time.monotonic() + PATIENCE,
        address=st.context.url or "",
    )
    try:
        view = site.view_of(link, context)
    except LessonError as fault:
        _draw(fault.view)
        raise
    address.write(dict(view.frame.link.values))
    if site.TOPICS[page].has_data:
        st.session_state["page.carried"] = sources.carried(link)
    _draw(view)
    if view.pending:
        view.pending()
        st.rerun()
    if view.frame.tabs and not view.frame.visit.presenting:
        _draw_tabs(view)


def _with_carried_data(link: Link) -> Link:
    """On arrival, the data of the last page that had any, unless the link names its own."""
    names_data = any(name in link.values for name in sources.DATA_SETTINGS)
    if shell.has_arrived() and site.TOPICS[link.page].has_data and not names_data:
        link = link.changed(st.session_state.get("page.carried", {}))
        address.write(dict(link.values))
    return link


def _draw(view: View) -> None:
    """Each part has its place even if it is empty, so that the stage stays and is not redrawn."""
    frame, visit = view.frame, view.frame.visit
    pen = blocks.Pen(frame.link, frame.key_settings if visit.presenting else ())
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.title(frame.question, anchor=False, width="content")
        pen.draw(visit.header.blocks)
    with st.container(gap="xxsmall", key="above"):
        pen.draw([*frame.banner, *_notice(visit.notices), *_sentences(view.say), visit.above])
    beside = view.beside
    if beside:
        shares = [beside.share, 1 - beside.share]
        order = 1 if view.left else -1
        aside, main = st.columns(shares[::order], gap="medium")[::order]
        with aside:
            pen.draw([beside])
    if view.panels:
        with main if beside else st.container():
            pen.draw([view.stage])
    if visit.sidebar.blocks:
        with st.sidebar:
            pen.draw(visit.sidebar.blocks)
    if visit.more.blocks:
        with st.sidebar.container(key="more").expander("More"):
            pen.draw(visit.more.blocks)


def _notice(notices: Sequence[str]) -> list[Block]:
    return [Words("html", f'<p class="notice">{plain(" ".join(notices))}</p>')] * bool(notices)


def _sentences(lines: Sequence[str]) -> list[Block]:
    said = "".join(f"<p>{line}</p>" for line in lines)
    return [Words("html", f'<div class="say" role="status">{said}</div>')] * bool(lines)


def _draw_tabs(view: View) -> None:
    """Only the open one is made, and not until the visitor has picked it or scrolled down to it."""
    link, titles = view.frame.link, [*view.frame.tabs]
    wanted = next((title for title in titles if tabs.slug(title) == link.text("tab")), titles[0])
    key = controls.key_for("tab", wanted, tuple(titles))

    def picked() -> None:
        acts.note(lambda title: {"tab": tabs.slug(title)}, st.session_state[key])

    on_change = callbacks.to("tabs", picked)
    with st.tabs(titles, default=wanted, key=key, on_change=on_change)[titles.index(wanted)]:
        if not link.text("tab") and st.session_state.get("page.scrolled") != link.page:
            scrolled = {"page.scrolled": link.page}
            component.mount("lazy", "lazy", {}, seen=lambda _: st.session_state.update(scrolled))
            return
        content = view.frame.tabs[wanted]()
        if wanted == "Download":
            label = "This view and its steps, as one offline HTML file"
            content = [Download(label, f"{link.page}.html", lambda: file.html(view)), *content]
        blocks.Pen(link).draw(content)
