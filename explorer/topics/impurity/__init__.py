"""Impurity: how mixed is this node, and how good is this split?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="One tree",
    title="Impurity",
    question="How mixed is this node, and how good is this split?",
    summary="Work out Gini, entropy and misclassification, and set two splits against each other.",
    lesson_names=["node", "splits", "why"],
    has_data=False,
)
