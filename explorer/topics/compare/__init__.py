"""Compare: forest or boosting: which wins here?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="Many trees",
    title="Compare",
    question="Forest or boosting: which wins here?",
    summary="Race eight models on the same rows, tune them, and count the rules that each needs.",
    lesson_names=["shapes", "scores", "tuning", "rules", "peers"],
)
