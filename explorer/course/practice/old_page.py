"""Practice: can you work it out?"""

import streamlit as st

from explorer.course.practice import old_views_practice_tabs as practice_tabs
from explorer.course.practice import old_views_practising as practising
from explorer.course.practice.topics import TOPICS, Number
from explorer.markup import bold, quiet
from explorer.ui import stage

topic, seed = practising.choose(stage.header("practice"))
attempt = practising.Attempt(Number.of(topic, seed))
stage.say(attempt.exercise.given, attempt.exercise.task)

left, right = st.columns([3, 2], gap="medium")
with left:
    practising.pictures(attempt)
with right.container(key="practice-answer"):
    name = TOPICS[attempt.number.topic].title
    st.html(f'<p class="standing">{bold(name)}{quiet(practising.score().summary)}</p>')
    practising.answer_box(attempt)

title, tab = stage.tabs("Score", "Share and print", "Maths")
with tab:
    if title == "Score":
        practice_tabs.scores()
    elif title == "Maths":
        stage.maths("practice")
    else:
        practice_tabs.sharing(topic, seed)
