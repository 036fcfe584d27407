"""The kinds of question, in the order of the lessons, and the question that a seed gives."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from explorer.course.practice.exercise import Exercise
from explorer.course.practice.kinds import boosting, forests, pruning, reading, splitting

MIXED = "mixed"
LAST_SEED = 999_999


class Topic(NamedTuple):
    title: str
    draw: Callable[[Random], Exercise | None]  # None if what it drew makes a poor question


TOPICS = {
    "impurity": Topic("Compute an impurity", splitting.impurity),
    "gain": Topic("Compute a gain", splitting.gain),
    "cut": Topic("Find the best cut", splitting.best_cut),
    "root": Topic("Choose ID3's root", splitting.id3_root),
    "trace": Topic("Trace a row to its leaf", reading.trace),
    "match": Topic("Match a tree to its partition", reading.match),
    "leaf": Topic("A regression leaf", reading.regression_leaf),
    "prune": Topic("Prune or keep", pruning.prune_or_keep),
    "validation": Topic("Read a validation curve", pruning.one_standard_error),
    "oob": Topic("The out-of-bag share", forests.out_of_bag),
    "importance": Topic("Read importances critically", forests.importances),
    "adaboost": Topic("AdaBoost's vote and weights", boosting.adaboost_round),
    "residuals": Topic("The next residuals", boosting.next_residuals),
}


class Number(NamedTuple):
    """The topic and the seed that identify a question."""

    topic: str
    seed: int

    @classmethod
    def of(cls, topic: str, seed: int) -> "Number":
        """The question at this seed. Mixed practice takes the topics in turn, from seed 1."""
        return cls(list(TOPICS)[(seed - 1) % len(TOPICS)] if topic == MIXED else topic, seed)

    @property
    def query(self) -> str:
        return f"topic={self.topic}&seed={self.seed}"


@lru_cache(maxsize=512)
def exercise(number: Number) -> Exercise:
    """The question itself: the first that its seed draws with a clear answer."""
    rng = Random(f"{number.topic} {number.seed}")
    while True:
        drawn = TOPICS[number.topic].draw(rng)
        if drawn and all(part.is_clear for part in drawn.parts):
            return drawn
