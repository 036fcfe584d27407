"""Grow: which split should the tree make next?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="One tree",
    title="Grow",
    question="Which split should the tree make next?",
    summary="Step through CART and ID3 on real data, see why each split won, then try to beat it.",
    lesson_names=["splits"],
)
