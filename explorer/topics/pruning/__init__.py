"""Pruning: how much of the tree is worth keeping?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="One tree",
    title="Pruning",
    question="How much of the tree is worth keeping?",
    summary="Cut an overgrown tree back by a penalty, by validation or by hand, or stop it early.",
    lesson_names=["penalty", "validate", "hand", "early"],
)
