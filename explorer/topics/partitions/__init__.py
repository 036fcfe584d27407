"""Partitions: what shapes can a tree draw?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="One tree",
    title="Partitions",
    question="What shapes can a tree draw?",
    summary="See the exact regions, follow one point to its leaf, and turn the axes.",
    lesson_names=["regions", "point", "rotate", "instability"],
)
