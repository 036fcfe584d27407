"""Below the question: the score, and the link and sheets for a class."""

from urllib.parse import urljoin

import streamlit as st

from explorer.course.practice import old_views_practising as practising
from explorer.course.practice.score import Score
from explorer.course.practice.topics import TOPICS
from explorer.hosts.streamlit import component, sheets
from explorer.ui import link, stage, widgets


def scores() -> None:
    score = practising.score()
    st.html(score.by_topic)
    with stage.toolbar():
        widgets.button(
            "Clear the score", lambda: practising.keep(Score()), disabled=not score.results
        )
        st.caption("Each question counts once. The score belongs to this browser tab.")


def sharing(topic: str, seed: int) -> None:
    st.markdown("This link gives everyone the same question, without your answer.")
    st.code(urljoin(st.context.url or "", f"practice?topic={topic}&seed={seed}"), language=None)
    st.markdown("A sheet starts at this question. Open it in a browser to print it.")
    most = sheets.MOST_QUESTIONS
    count = link.whole("count", 1, most, len(TOPICS))
    data = {"path": sheets.path(), "topic": topic, "seed": seed, "count": count, "most": most}
    component.mount("sheets", "sheets", data, event=lambda event: link.write(count=event["count"]))
