"""Boosting: how do weak trees add up to a strong one?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="Many trees",
    title="Boosting",
    question="How do weak trees add up to a strong one?",
    summary="Follow AdaBoost's weights and gradient boosting's residuals, round by round.",
    lesson_names=["adaboost", "gradient", "rates", "dependence"],
)
