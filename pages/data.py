"""Data: what are we learning from?"""

import streamlit as st

from explorer.data.downloads import DOWNLOADS
from explorer.lessons.overview import describe, preview
from explorer.lessons.scripts import data_script
from explorer.ui import below, cached, controls, sources, stage, uploading, widgets
from explorer.ui.views import data_panels, drawing_pad, upload_form

SOURCES = {"gallery": "Built in", "upload": "Upload", "draw": "Draw", "download": "Download"}
SOURCE_OF = {sources.UPLOAD: "upload", sources.DRAWING: "draw"} | dict.fromkeys(
    DOWNLOADS, "download"
)

if uploading.settle():
    controls.pick(sources.UPLOAD)
sidebar = controls.Sidebar(key_settings=("x", "y"))
data = sidebar.dataset(sources.Choice("penguins"))
plotted = sidebar.plane(data)

with stage.header("data", sidebar.notice):
    usual = SOURCE_OF.get(sidebar.wanted, "gallery")
    source = widgets.segments("Source", "source", SOURCES, usual, **widgets.UNLABELLED)

if source == "draw":
    drawing_pad.show()
else:
    stage.say(*cached.about(data, "description", lambda: describe(data)))
    choices, portrait = st.columns([5, 6], gap="medium")
    with choices:
        if source == "gallery":
            data_panels.gallery(sidebar.chosen)
        elif source == "upload":
            upload_form.form()
        else:
            data_panels.download_buttons(sidebar.chosen)
    with portrait:
        data_panels.portrait(data, plotted)

extras = {"Table": lambda: st.html(cached.about(data, "preview", lambda: preview(data)))}
below.tabs("data", data_script(data), extras=extras)
