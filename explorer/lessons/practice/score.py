"""One learner's record. Each question counts once, however often it is tried."""

from dataclasses import dataclass, field
from enum import Enum

from explorer.lessons.markup import meter, plain, quiet, table
from explorer.lessons.practice.marking import Outcome
from explorer.lessons.practice.topics import TOPICS, Number


class Result(Enum):
    FIRST_TRY = "Right first time"
    LATER = "Right on a later try"
    MISSED = "Not yet right"
    SHOWN = "Solution shown"


@dataclass
class Score:
    results: dict[Number, Result] = field(default_factory=dict)

    def answered(self, question: Number, outcome: Outcome) -> None:
        before, right = self.results.get(question), outcome == Outcome.RIGHT
        if before is None and outcome != Outcome.UNREAD:
            self.results[question] = Result.FIRST_TRY if right else Result.MISSED
        elif before == Result.MISSED and right:
            self.results[question] = Result.LATER

    def saw_solution(self, question: Number) -> None:
        if self.results.get(question, Result.MISSED) == Result.MISSED:
            self.results[question] = Result.SHOWN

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
