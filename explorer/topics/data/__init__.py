"""Data: what are we learning from?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="",
    title="Data",
    question="What are we learning from?",
    summary="Pick a built-in data set, upload a table, or draw points and watch a tree fit them.",
    lesson_names=["overview"],
)
