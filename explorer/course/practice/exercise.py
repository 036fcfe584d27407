"""What a question is made of. Sentences are HTML from `explorer.markup`, and labels plain text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from explorer.course.practice.pictures import Picture
from explorer.formats import number

TOLERANCE = 0.006
"""How far off a right answer may be: enough to work to three decimals and round to two."""


@dataclass(frozen=True)
class Amount:
    """A number to work out."""

    label: str
    value: float
    slips: Mapping[str, float] = field(default_factory=dict)  # from a mistake to what it gives

    @property
    def answer(self) -> str:
        return short(self.value)

    @property
    def is_clear(self) -> bool:
        """Whether no answer could be taken both for the right one and for a slip."""
        return all(abs(slip - self.value) > 2.2 * TOLERANCE for slip in self.slips.values())


class Option(NamedTuple):
    title: str
    right: bool
    remark: str = ""  # said to whoever chooses it wrongly


@dataclass(frozen=True)
class Pick:
    """A choice. In a tie, several options are right."""

    label: str
    options: tuple[Option, ...]

    @property
    def best(self) -> tuple[int, ...]:
        return tuple(i for i, option in enumerate(self.options) if option.right)

    @property
    def answer(self) -> str:
        return " or ".join(self.options[i].title for i in self.best)

    @property
    def is_clear(self) -> bool:
        return bool(self.best)


Part = Amount | Pick


@dataclass(frozen=True, kw_only=True)
class Exercise:
    given: str
    task: str
    pictures: tuple[Picture, ...]
    parts: tuple[Part, ...]
    hint: str
    solution: tuple[str, ...]
    lesson: str  # the page that teaches it, as a relative URL


def short(value: float) -> str:
    """The number to three decimals at most, as one would write it by hand."""
    decimals = 3 + len(str(int(abs(value)))) - 1  # `number` drops one for each further digit
    return number(round(value, 9), decimals).rstrip("0").rstrip(".")


def signed(value: float) -> str:
    """The number for the middle of a sum, in brackets if it is negative."""
    return f"({short(value)})" if value < 0 else short(value)
