"""The Data page's panels."""

from dataclasses import replace

import numpy as np
import streamlit as st

from explorer.charts.legends import TEST_KEY, class_key
from explorer.charts.points import scatter_of
from explorer.data.catalogue import CATALOGUE, load_dataset
from explorer.data.dataset import Dataset
from explorer.data.downloads import DOWNLOADS
from explorer.fitted.encoding import encode
from explorer.formats import count
from explorer.topics.data import old_figures_overview as overview
from explorer.topics.data.old_lessons_overview import column_table
from explorer.ui import cached, sources, stage
from explorer.ui.stage import Panel
from explorer.views import downloads as downloading


def gallery(chosen: str) -> None:
    cards = cached.result("gallery", _cards, private=False)
    html = overview.gallery(cards, chosen)
    panel = Panel("gallery", "", html, on_click=lambda click: sources.pick(click.item))
    stage.show('"gallery" auto / 1fr', panel, height=0, key="gallery")
    st.caption(sources.about(chosen))


def _cards() -> dict[str, tuple[str, str]]:
    cards = {}
    for name, entry in CATALOGUE.items():
        data = load_dataset(name)
        plane = data.plane or tuple(data.X)[:2]
        scatter = scatter_of(encode(data, plane), range(len(plane)), data.train)
        cards[name] = (
            entry.title,
            overview.thumbnail(replace(scatter, most=overview.THUMBNAIL_POINTS)),
        )
    return cards


def download_buttons(chosen: str) -> None:
    for name, entry in DOWNLOADS.items():
        with st.container(border=True):
            st.markdown(f"**{entry.title}**")
            st.caption(sources.about(name))
            ready = downloading.table(name) is not None
            label = "In use" if name == chosen else "Use it" if ready else "Download"
            if st.button(label, key=name, disabled=name == chosen) and downloading.download(name):
                sources.pick(name)
                st.rerun()
    st.caption(
        "scikit-learn fetches these from the internet once, and keeps them on this computer."
    )


def portrait(data: Dataset, plotted: tuple[str, ...]) -> None:
    """The chosen data: a scatter, its target and its columns."""
    scatter = scatter_of(cached.encoded(data, plotted), range(len(plotted)), np.arange(len(data.y)))
    points = scatter.figure(scatter.traces(), stage.size("rows"))
    key = class_key(data.classes) + (TEST_KEY if len(data.test) else "")
    target, note = overview.target_chart(data, stage.size("target"))
    columns, width = cached.about(data, "columns", lambda: column_table(data)), data.X.shape[1]
    stage.show(
        '"rows rows" 3fr "target columns" 2fr / 2fr 5fr',
        Panel("rows", "The rows", points, scatter.note, key=key),
        Panel("target", "The target", target, note),
        Panel(
            "columns", count(width, "feature"), columns, ("scroll for more" if width > 6 else "")
        ),
    )
