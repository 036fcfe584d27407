"""One learner's record. Each question counts once, however often it is tried."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from explorer.course.practice.marking import Outcome
from explorer.course.practice.topics import TOPICS, Number
from explorer.markup import meter, plain, quiet, table


class Result(Enum):
    FIRST_TRY = "Right first time"
    LATER = "Right on a later try"
    MISSED = "Not yet right"
    SHOWN = "Solution shown"


@dataclass(frozen=True)
class Score:
    results: Mapping[Number, Result] = field(default_factory=dict)

    def after_answer(self, question: Number, outcome: Outcome) -> "Score":
        before, right = self.results.get(question), outcome == Outcome.RIGHT
        if before is None and outcome != Outcome.UNREAD:
            return self._with(question, Result.FIRST_TRY if right else Result.MISSED)
        return self._with(question, Result.LATER) if before == Result.MISSED and right else self

    def after_solution(self, question: Number) -> "Score":
        is_open = self.results.get(question, Result.MISSED) == Result.MISSED
        return self._with(question, Result.SHOWN) if is_open else self

    def _with(self, question: Number, result: Result) -> "Score":
        return Score({**self.results, question: result})

    @property
    def summary(self) -> str:
        right = list(self.results.values()).count(Result.FIRST_TRY)
        return f"{right} of {len(self.results)} right first time" if self.results else ""

    @property
    def by_topic(self) -> str:
        rows = []
        for name, topic in TOPICS.items():
            own = [result for question, result in self.results.items() if question.topic == name]
            counts = [str(own.count(result)) if own else quiet("–") for result in Result]
            share = own.count(Result.FIRST_TRY) / max(len(own), 1)
            rows.append([plain(topic.title), *counts, meter(share)])
        return table(["Topic", *(result.value for result in Result), ""], rows, "score")


def score_in(kept: Mapping[str, Any]) -> Score:
    """The score among the things that a browser tab keeps, or else an empty one."""
    return kept.get("score", Score())
