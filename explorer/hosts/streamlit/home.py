"""Home: what this is, and the question that each page answers."""

import streamlit as st

from explorer.charts.sketch import sketch
from explorer.hosts.streamlit import address, classroom
from explorer.markup import plain
from explorer.site import TOPICS
from explorer.views.link import Link


def show() -> None:
    welcome = st.container(key="welcome")
    words, picture = welcome.columns(2, vertical_alignment="center", gap="large")
    words.title("See how decision trees work", anchor=False)
    words.markdown(
        "A decision tree predicts by asking questions about a row of data. Each answer cuts the "
        "data in two, and the tree learns which questions to ask.\n\n"
        "Here you can watch it choose, check its arithmetic, and try to do better. "
        "The address bar holds the whole view, so any link shows others what you see."
    )
    if url := classroom.url():
        invitation = f'{classroom.qr_code(url)}<p class="address">{plain(url)}</p>'
        picture.markdown(f"<div>{invitation}</div>", unsafe_allow_html=True)
    else:
        picture.markdown(sketch(), unsafe_allow_html=True)

    mode = {"present": "true"} if Link("", address.values()).flag("present") else {}
    with st.container(key="topics"):
        for path, topic in TOPICS.items():
            with st.container(border=True, height="stretch", gap="xxsmall", key=f"topic-{path}"):
                st.page_link(f"pages/{path}.py", label=topic.question, query_params=mode)
                st.markdown(topic.summary)
