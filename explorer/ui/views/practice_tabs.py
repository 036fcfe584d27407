"""Below the question: the score, and the link and sheets for a class."""

from importlib.resources import files
from urllib.parse import urljoin

import streamlit as st

from explorer.figures.practice import worksheet
from explorer.lessons.practice.topics import LAST_SEED, TOPICS, Number
from explorer.ui import stage, widgets
from explorer.ui.views import practising

MOST_QUESTIONS = 40


def scores() -> None:
    score = practising.score()
    st.html(score.by_topic)
    with stage.toolbar():
        st.button("Clear the score", on_click=score.results.clear, disabled=not score.results)
        st.caption("Each question counts once. The score lasts until this tab is reloaded.")


def sharing(topic: str, seed: int) -> None:
    st.markdown("This link gives everyone the same question, without your answer.")
    st.code(urljoin(st.context.url or "", f"practice?topic={topic}&seed={seed}"), language=None)
    st.markdown("A sheet starts at this question. Open it in a browser to print it.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        size = widgets.stepper("Questions", "count", 1, MOST_QUESTIONS, len(TOPICS), width=140)
        numbers = [Number.of(topic, (seed + i - 1) % LAST_SEED + 1) for i in range(size)]
        sheets = {
            "questions": lambda: worksheet.questions(numbers, _typeface()),
            "solutions": lambda: worksheet.solutions(numbers),
        }
        for name, write in sheets.items():
            file = f"{name}-{topic}-{seed}.html"
            st.download_button(f"Download the {name}", write, file, "text/html", on_click="ignore")


def _typeface() -> bytes:
    """The one that Streamlit serves, under a name that changes with each release."""
    fonts = (files("streamlit") / "static" / "static" / "media").iterdir()
    return next(font for font in fonts if font.name.startswith("SourceSansVF-Upright")).read_bytes()
