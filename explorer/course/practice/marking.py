"""Reading what a learner typed or chose, and saying how it went."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from explorer.course.practice.exercise import TOLERANCE, Amount, Exercise, Part, Pick

FORMS = (
    "Write a decimal (0.33 or 0,33), a fraction (1/3) or a percentage (33%). "
    f"Anything within {TOLERANCE} is right."
)
LONGEST = 24
_DECIMAL = r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)"
_NUMBER = re.compile(rf"([+-]?)\s*({_DECIMAL})\s*(?:/\s*({_DECIMAL})|(%))?")


class Outcome(Enum):
    RIGHT = "Right."
    WRONG = "Not yet."
    UNREAD = "Not marked."  # and so not held against anyone


class Mark(NamedTuple):
    outcome: Outcome
    remark: str = ""


def read_amount(text: str) -> float | None:
    """The value of a decimal (with a point or a comma), fraction or percentage, or else None."""
    found = len(text) <= LONGEST and _NUMBER.fullmatch(re.sub("[−–]", "-", text).strip())
    if not found:
        return None
    sign, top, bottom, per_cent = found.groups()
    divisor = 100 if per_cent else float((bottom or "1").replace(",", "."))
    return float(sign + top.replace(",", ".")) / divisor if divisor else None


def read_pick(part: Pick, text: str) -> int | None:
    """The index of the option that the text names, counting from 1. None for anything else."""
    return {str(i + 1): i for i in range(len(part.options))}.get(text)


def mark(part: Part, text: str) -> Mark:
    if not text:
        return Mark(Outcome.UNREAD, "It is blank.")
    return _mark_amount(part, text) if isinstance(part, Amount) else _mark_pick(part, text)


def mark_all(exercise: Exercise, answers: Sequence[str]) -> list[Mark]:
    return [mark(part, text) for part, text in zip(exercise.parts, answers, strict=True)]


def overall(marks: Sequence[Mark]) -> Outcome:
    """The whole question's outcome: wrong if any part is, or else unread if any part is."""
    outcomes = {each.outcome for each in marks}
    return next(o for o in (Outcome.WRONG, Outcome.UNREAD, Outcome.RIGHT) if o in outcomes)


def _mark_amount(part: Amount, text: str) -> Mark:
    if (value := read_amount(text)) is None:
        return Mark(Outcome.UNREAD, "Give one number, such as 0.33, 1/3 or 33%.")
    if _near(value, part.value):
        return Mark(Outcome.RIGHT)
    slips = sorted(part.slips, key=lambda slip: abs(part.slips[slip] - value))
    if slips and _near(value, part.slips[slips[0]]):
        return Mark(Outcome.WRONG, slips[0])
    if value > 1 and "%" not in text and _near(value / 100, part.value):
        return Mark(Outcome.UNREAD, "If that is a percentage, add the % sign.")
    if _near(value, part.value, 4 * TOLERANCE):
        return Mark(Outcome.WRONG, "That is close. Keep three decimals as you work.")
    return Mark(Outcome.WRONG)


def _mark_pick(part: Pick, text: str) -> Mark:
    if (chosen := read_pick(part, text)) is None:
        return Mark(Outcome.UNREAD, "Choose one of the options.")
    if not part.options[chosen].right:
        return Mark(Outcome.WRONG, part.options[chosen].remark)
    return Mark(Outcome.RIGHT, f"It is a tie: {part.answer} will do." if part.best[1:] else "")


def _near(value: float, wanted: float, tolerance: float = TOLERANCE) -> bool:
    return abs(value - wanted) <= tolerance + 1e-9  # the edge counts, despite float noise
