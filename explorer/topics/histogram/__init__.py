"""Histogram: why is LightGBM so fast?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="Many trees",
    title="Histogram",
    question="Why is LightGBM so fast?",
    summary="Bin the numbers, cut categories once, grow leaf by leaf, and time what that saves.",
    lesson_names=["bins", "categories", "leaves", "time"],
)
