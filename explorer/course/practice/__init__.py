"""Practice: can you work it out?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="Study",
    title="Practice",
    question="Can you work it out?",
    summary="Endless pencil-and-paper questions, with hints, worked solutions "
    "and a sheet to print.",
    lesson_names=["question"],
    has_data=False,
)
