"""Tour: how do trees work, from start to finish?"""

from explorer.views.topic import Topic

TOPIC = Topic(
    __name__,
    group="Study",
    title="Tour",
    question="How do trees work, from start to finish?",
    summary="The whole lecture as a row of live pages, for a clicker or for reading alone.",
    has_data=False,
)
