"""Tour: the whole lecture, one real page after another."""

from itertools import groupby
from pathlib import Path

import streamlit as st

from explorer.lessons.markup import plain
from explorer.ui import presenting, stage, touring

try:
    stops = touring.stops()
except ValueError as mistake:
    stage.header("tour")
    st.html(f'<p class="trouble">tour.toml cannot be used. {plain(mistake)}.</p>')
    st.stop()

beat = touring.arrive(stops)
touring.guide(stops, beat)
if beat:
    touring.run(beat.stop, Path(__file__).parent)
else:
    stage.header("tour")
    parts = [(part, [*under]) for part, under in groupby(stops.values(), lambda stop: stop.part)]
    with st.container(key="overview", gap=None):
        for number, (part, under) in enumerate(parts):
            st.header(part, anchor=False)
            with st.container(key=f"part-{number}"):
                for stop in under:
                    st.page_link(
                        "pages/tour.py",
                        label=f"**{stop.number}. {stop.title}** {stop.question}",
                        query_params={"stop": stop.name} | presenting.carried(),
                        width="stretch",
                    )
