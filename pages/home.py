"""Home: what this is, and the question that each page answers."""

import streamlit as st

from explorer.figures.sketch import sketch
from explorer.ui import presenting
from explorer.ui.topics import TOPICS

words, picture = st.columns([2, 3], vertical_alignment="center", gap="large")
with words:
    st.title("See how decision trees work", anchor=False)
    st.markdown(
        "A decision tree predicts by asking questions about a row of data. Each answer cuts the "
        "data in two, and the tree learns which questions to ask.\n\n"
        "Here you can watch it choose, check its arithmetic, and try to do better. "
        "The address bar holds the whole view, so any link shows others what you see."
    )
picture.markdown(sketch(), unsafe_allow_html=True)

with st.container(key="topics"):
    columns = [column for _ in range(0, len(TOPICS), 3) for column in st.columns(3)]
    for column, (path, topic) in zip(columns, TOPICS.items(), strict=False):
        with column.container(border=True, height="stretch", gap="xxsmall"):
            st.page_link(
                f"pages/{path}.py", label=topic.question, query_params=presenting.carried()
            )
            st.markdown(topic.summary)
