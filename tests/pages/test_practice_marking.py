import math
from itertools import count

import pytest

from explorer.course.practice.exercise import Amount
from explorer.course.practice.marking import Outcome, mark, read_amount
from explorer.course.practice.score import Result, Score
from explorer.course.practice.topics import Number, exercise


def first(topic, suits):
    return next(filter(suits, (exercise(Number(topic, seed)) for seed in count(1))))


@pytest.mark.parametrize("text", ["0.33", "0,33", "1/3", "33%", " 33,3 % ", ".333", "+2 / 6"])
def test_every_way_to_write_a_third(text):
    assert mark(Amount("", 1 / 3), text).outcome == Outcome.RIGHT


@pytest.mark.parametrize("text", ["-1.5", "−1,5", "– 3/2", "-150%"])
def test_negative_numbers(text):
    assert read_amount(text) == -1.5


@pytest.mark.parametrize(
    "text", ["", "a third", "1/0", "nan", "inf", "1e9", "1-2/3", "1,2,3", "1/3%", "9" * 400, "1 3"]
)
def test_what_is_not_one_number_is_not_marked(text):
    assert mark(Amount("", 1 / 3), text).outcome == Outcome.UNREAD


def test_the_tolerance_allows_rounding_either_way_and_no_more():
    outcomes = [mark(Amount("", 0.375), text).outcome for text in ("0.37", "0.38", "0.382")]
    assert outcomes == [Outcome.RIGHT, Outcome.RIGHT, Outcome.WRONG]
    assert "% sign" in mark(Amount("", 0.375), "37.5").remark


def test_the_slips_in_a_gain_are_named():
    asked = first("gain", lambda asked: "nats" in asked.task)
    left, right = asked.pictures[0].children

    def entropy(counts):
        return -sum(n / sum(counts) * math.log(n / sum(counts)) for n in counts if n)

    parent = entropy([a + b for a, b in zip(left, right, strict=True)])
    after = (sum(left) * entropy(left) + sum(right) * entropy(right)) / sum(left + right)
    slips = {
        "Children not weighted": parent - (entropy(left) + entropy(right)) / 2,
        "Bits for nats": (parent - after) / math.log(2),
        "Impurity given for gain": after,
    }
    for name, value in slips.items():
        assert mark(asked.parts[0], f"{value:.3f}").remark.startswith(name)


def test_leaves_counted_for_splits_is_named():
    cost = first("prune", lambda asked: "α = 2<" in asked.task).parts[0]
    assert mark(cost, str(cost.value + 2)).remark.startswith("Leaves counted for splits")


@pytest.mark.parametrize("topic", ["cut", "root", "prune"])
def test_a_tie_is_said_to_be_one(topic):
    part = first(topic, lambda asked: len(asked.parts[-1].best) > 1).parts[-1]
    assert all("tie" in mark(part, str(option + 1)).remark for option in part.best)


def test_a_question_counts_once_and_not_after_its_solution():
    score, (a, b, c) = Score(), (Number("gain", seed) for seed in (1, 2, 3))
    for outcome in (Outcome.UNREAD, Outcome.RIGHT, Outcome.WRONG):
        score = score.after_answer(a, outcome)
    score = score.after_solution(a)
    score = score.after_answer(b, Outcome.WRONG)
    score = score.after_answer(b, Outcome.RIGHT)
    score = score.after_solution(c)
    score = score.after_answer(c, Outcome.RIGHT)
    assert score.results == {a: Result.FIRST_TRY, b: Result.LATER, c: Result.SHOWN}
    assert score.summary == "1 of 3 right first time"
