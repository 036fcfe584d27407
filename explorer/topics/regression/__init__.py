"""Regression: how does a tree predict a number?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="One tree",
    title="Regression",
    question="How does a tree predict a number?",
    summary="Fit a curve with means and with lines, and measure bias against variance.",
    lesson_names=["means", "lines", "twins", "bias"],
)
