"""Forest: why do many noisy trees beat one?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="Many trees",
    title="Forest",
    question="Why do many noisy trees beat one?",
    summary="Add trees one at a time, trade their strength for variety, and fool an importance.",
    lesson_names=["trees", "features", "importance"],
)
