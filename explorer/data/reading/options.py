"""What a caller of `read_table` may decide instead of the reader. None leaves it to be guessed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Literal, get_args

from explorer import formats
from explorer.data.reading.notes import quote

ColumnType = Literal["number", "category", "date", "time", "duration"]

BLANKS, TABS = " ", "\t\t"
"""Separators that stand for any run of spaces and tabs, and for any run of tabs."""
LATEST_YEARS = range(1900, 2200)


@dataclass(frozen=True)
class Options:
    sheet: str | None
    encoding: str | None
    separator: str | None
    quote: str | None
    header: bool | None
    skip_rows: Collection[int] | None
    types: Mapping[str, ColumnType]
    missing: Collection[str] | None
    day_first: bool | None
    latest_year: int | None
    decimal: str | None
    merge_case: bool

    def __post_init__(self) -> None:
        _check_choice("separator", self.separator, (",", ";", "|", "\t", TABS, BLANKS, None))
        _check_choice("quote", self.quote, ('"', "'", "", None))
        _check_choice("header", self.header, (True, False, None))
        _check_choice("day_first", self.day_first, (True, False, None))
        _check_choice("decimal", self.decimal, (".", ",", None))
        _check_choice("merge_case", self.merge_case, (True, False))
        _check_items("skip_rows", self.skip_rows, Integral, "row numbers")
        _check_items("missing", self.missing, str, "texts")
        for name, kind in self.types.items():
            _check_choice(f"The type of {quote(str(name))}", kind, get_args(ColumnType))
        if self.latest_year is not None and self.latest_year not in LATEST_YEARS:
            first, last = LATEST_YEARS[0], LATEST_YEARS[-1]
            raise ValueError(f"latest_year must be {first} to {last}, not {self.latest_year!r}.")


def _check_choice(option: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        allowed = formats.listing([repr(choice) for choice in choices], "or", most=len(choices))
        raise ValueError(f"{option} must be {allowed}, not {value!r}.")


def _check_items(option: str, value: object, kind: type, plural: str) -> None:
    listed = isinstance(value, Collection) and not isinstance(value, str)
    if value is not None and not (listed and all(isinstance(item, kind) for item in value)):  # type: ignore[attr-defined]
        raise ValueError(f"{option} must be a list of {plural}, not {value!r}.")
