"""Home: what this is, and the question that each page answers."""

import streamlit as st

from explorer.figures.sketch import sketch
from explorer.lessons.markup import plain
from explorer.ui import classroom, presenting
from explorer.ui.topics import TOPICS

words, picture = st.container(key="welcome").columns(2, vertical_alignment="center", gap="large")
with words:
    st.title("See how decision trees work", anchor=False)
    st.markdown(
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

with st.container(key="topics"):
    for path, topic in TOPICS.items():
        with st.container(border=True, height="stretch", gap="xxsmall", key=f"topic-{path}"):
            st.page_link(
                f"pages/{path}.py", label=topic.question, query_params=presenting.carried()
            )
            st.markdown(topic.summary)
