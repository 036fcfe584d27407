"""In place of a lesson whose data is missing or cannot serve: what it needs, and ways to get it."""

from typing import NoReturn

import streamlit as st

from explorer.data.downloads import DOWNLOADS
from explorer.lessons.markup import bold, plain
from explorer.ui import downloading, presenting, sources, stage, touring, widgets
from explorer.ui.switch import Lessons
from explorer.ui.views import upload_box


def for_missing_data(lessons: Lessons) -> NoReturn:
    name = sources.picked()
    lessons.header()
    stage.say(plain(sources.why_missing(name)))
    if name == sources.UPLOAD:
        with st.container(width=640):
            upload_box.show()
            st.caption("The column to predict is guessed. The Data page can change it.")
    with stage.toolbar():
        if name == sources.DRAWING:
            settings = {"source": "draw"} | presenting.carried()
            st.page_link("pages/data.py", label="Draw some points", query_params=settings)
        wants_download = name in DOWNLOADS and st.button("Download it", type="primary")
        _own_data(lessons)
    if wants_download and downloading.download(name):
        st.rerun()
    st.stop()


def for_unsuitable_data(lessons: Lessons, obstacle: str) -> NoReturn:
    lessons.header()
    title = sources.titles()[sources.picked()]
    stage.say(f"{bold(title)} does not suit this lesson.", plain(obstacle))
    with stage.toolbar():
        for name in [] if touring.current() else lessons.served():
            changes = dict.fromkeys(["step", "node", *lessons.dropped_for(name)]) | {"lesson": name}
            widgets.setting_button(f"Open {lessons.by_name[name].title}", changes)
        _own_data(lessons)
    st.stop()


def _own_data(lessons: Lessons) -> None:
    def chosen() -> None:
        sources.pick(None, lesson=lessons.name if len(lessons.by_name) > 1 else None)

    widgets.button(
        f"Use this lesson's data: {sources.titles()[lessons.open.data.name]}", chosen, key="offer"
    )
