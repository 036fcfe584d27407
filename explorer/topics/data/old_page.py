"""Data: what are we learning from?"""

from functools import partial

import streamlit as st

from explorer.data.downloads import DOWNLOADS
from explorer.markup import plain
from explorer.topics.data import old_views_data_panels as data_panels
from explorer.topics.data import old_views_drawing_pad as drawing_pad
from explorer.topics.data import old_views_upload_form as upload_form
from explorer.topics.data.old_lessons_overview import describe, preview
from explorer.topics.data.old_scripts import data_script
from explorer.ui import below, cached, controls, sources, stage, widgets
from explorer.ui.switch import Lesson, Lessons
from explorer.views import uploads as uploading

SOURCES = {"gallery": "Built in", "upload": "Upload", "draw": "Draw", "download": "Download"}
SOURCE_OF = {sources.UPLOAD: "upload", sources.DRAWING: "draw"} | dict.fromkeys(
    DOWNLOADS, "download"
)

if uploading.settle():
    sources.pick(sources.UPLOAD)
lessons = Lessons("data", {"data": Lesson("Data", sources.Choice("penguins"))})
sidebar = controls.Sidebar(lessons, key_settings=("x", "y"))
data = sidebar.dataset() if sidebar.has_data else None
plotted = sidebar.plane(data) if data else ()

with sidebar.header():
    usual = SOURCE_OF.get(sidebar.chosen, "gallery")
    source = widgets.segments("Source", "source", SOURCES, usual, **widgets.UNLABELLED)

if source == "draw":
    drawing_pad.show()
else:
    if data:
        stage.say(*cached.about(data, "description", partial(describe, data)))
    else:
        stage.say(plain(sources.why_missing(sidebar.chosen)))
    choices, portrait = st.columns([5, 6], gap="medium")
    with choices:
        if source == "gallery":
            data_panels.gallery(sidebar.chosen)
        elif source == "upload":
            upload_form.form(in_use=sidebar.chosen == sources.UPLOAD)
        else:
            data_panels.download_buttons(sidebar.chosen if data else "")
    if data:
        with portrait:
            data_panels.portrait(data, plotted)

if data:
    table = partial(cached.about, data, "preview", partial(preview, data))
    below.tabs("data", data_script(data), extras={"Table": lambda: st.html(table())})
