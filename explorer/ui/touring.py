"""The tour's place in the link, its guide, and the real page that each stop runs."""

from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

import streamlit as st

from explorer.lessons import tour
from explorer.lessons.tour import Beat, Stop
from explorer.ui import component, link, presenting
from explorer.ui.topics import TOPICS

PAGES = tuple(path for path, topic in TOPICS.items() if topic.group != "Study")
_running: ContextVar[Stop | None] = ContextVar("stop", default=None)


def current() -> Stop | None:
    """The stop that the page being drawn stands in, if it does."""
    return _running.get()


def stops() -> dict[str, Stop]:
    """Read afresh, so that a teacher's edit shows on the next reload."""
    return tour.read(tour.SOURCE.read_text(encoding="utf-8-sig"), PAGES)


def arrive(stops: Mapping[str, Stop]) -> Beat | None:
    """Where the link points, or None for the overview. A bare link gains its stop's settings."""
    if not (stop := stops.get(link.text("stop"))):
        return None
    beat = Beat(stop, link.whole("beat", 0, len(stop.views), 0))
    if not _settings():
        _go(beat)
    return beat


def guide(stops: Mapping[str, Stop], here: Beat | None) -> None:
    """The takeaway, and the buttons and keys that move through the whole tour."""
    route = [None, *tour.beats(stops.values())]

    def moved(event: dict[str, Any]) -> None:
        _go(route[min(max(int(event["step"]), 0), len(route) - 1)])

    place = {"step": route.index(here), "last": len(route) - 1}
    words = _at_stop(here, len(stops)) if here else _at_overview(len(stops))
    component.mount("guide", "guide", {"transport": place | words}, event=moved)


def run(stop: Stop, folder: Path) -> None:
    script, token = folder / f"{stop.page}.py", _running.set(stop)
    try:
        exec(_compiled(script), {"__name__": "__main__", "__file__": str(script)})
    finally:
        _running.reset(token)


@cache
def _compiled(script: Path) -> CodeType:
    return compile(script.read_bytes(), script, "exec")


def _settings() -> dict[str, str]:
    return {name: value for name, value in st.query_params.items() if name not in tour.OWN_NAMES}


def _go(beat: Beat | None) -> None:
    place = {"stop": beat.stop.name, "beat": beat.number or None, **beat.view} if beat else {}
    link.replace(**place, **presenting.carried())


def _at_overview(total: int) -> dict[str, object]:
    told = f"{total} stops, each a live page with a question to think about, then a takeaway."
    return {"where": "", "lead": "", "text": told, "next": "Start", "changed": False}


def _at_stop(beat: Beat, total: int) -> dict[str, object]:
    stop, views = beat.stop, len(beat.stop.views)
    changed = _settings() | {"tab": ""} != beat.view | {"tab": ""}
    shared = {"where": f"{stop.number} of {total}", "changed": changed}
    if beat.reveals:
        lead = "At this stop's own settings:" if changed else "Takeaway:"
        onward = "Next stop" if stop.number < total else "The end"
        return shared | {"lead": lead, "text": stop.takeaway, "next": onward}
    progress = f", view {beat.number + 1} of {views}" if views > 1 else ""
    onward = "Takeaway" if beat.number + 1 == views else "Continue"
    text = f"{stop.title}{progress}. Think about the question before you go on."
    return shared | {"lead": "", "text": text, "next": onward}
