"""The tour's stops, read from tour.toml, and every place that a press of PageDown can reach."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

SOURCE = files(__package__) / "tour.toml"
OWN_NAMES = ("stop", "beat", "present")
"""What the link says of the tour and the screen, as against the page."""
_TEXTS, _LISTS = ("name", "title", "question", "link", "takeaway"), ("steps", "evidence")


@dataclass(frozen=True, eq=False)
class Stop:
    number: int  # from 1
    part: str  # the question that it stands under
    name: str
    title: str
    question: str
    page: str
    views: tuple[dict[str, str], ...]  # the page's settings at each step
    takeaway: str
    evidence: tuple[str, ...]


class Beat(NamedTuple):
    """One of a stop's views, or after them its takeaway, over the last view."""

    stop: Stop
    number: int  # from 0

    @property
    def reveals(self) -> bool:
        return self.number == len(self.stop.views)

    @property
    def view(self) -> dict[str, str]:
        return self.stop.views[self.number - self.reveals]


def beats(stops: Collection[Stop]) -> list[Beat]:
    return [Beat(stop, number) for stop in stops for number in range(len(stop.views) + 1)]


@lru_cache(maxsize=1)
def read(text: str, pages: tuple[str, ...]) -> dict[str, Stop]:
    """The stops by name. A mistake in the file is a `ValueError` that says where it is."""
    stops: dict[str, Stop] = {}
    for part in _tables(tomllib.loads(text), "part"):
        if not isinstance(part.get("question"), str):
            raise ValueError("Every [[part]] needs a question, in quotes")
        for entry in _tables(part, "stop"):
            stop = _stop(entry, len(stops) + 1, part["question"])
            if stop.page not in pages:
                raise ValueError(f"Stop {stop.number} links to {stop.page!r}, which is no page")
            if stops.setdefault(stop.name, stop) is not stop:
                raise ValueError(f"Two stops are named {stop.name!r}")
    return stops


def _tables(parent: dict[str, Any], key: str) -> list[dict[str, Any]]:
    found = parent.get(key)
    if not (found and isinstance(found, list) and all(isinstance(each, dict) for each in found)):
        raise ValueError("It needs at least one [[part]], and a [[part.stop]] under each")
    return found


def _stop(entry: dict[str, Any], number: int, part: str) -> Stop:
    for key in sorted(entry.keys() - {*_TEXTS, *_LISTS}):
        raise ValueError(f"Stop {number} has an unknown setting, {key!r}")
    for key in _TEXTS:
        if not (entry.get(key) and isinstance(entry[key], str)):
            raise ValueError(f"Stop {number} needs a {key}, in quotes")
    for key in _LISTS:
        items = entry.get(key, [])
        if not (isinstance(items, list) and all(isinstance(item, str) for item in items)):
            raise ValueError(f'Stop {number} needs its {key} as a list, like ["a", "b"]')
    link = urlsplit(entry["link"])
    return Stop(
        number,
        part,
        page=link.path.rpartition("/")[2],
        views=tuple(_settings(f"{link.query}&{step}") for step in entry.get("steps") or [""]),
        evidence=tuple(entry.get("evidence", ())),
        **{key: entry[key] for key in _TEXTS if key != "link"},
    )


def _settings(query: str) -> dict[str, str]:
    return {name: value for name, value in parse_qsl(query) if name not in OWN_NAMES}
