"""The tour's view: a real page at a stop's settings, under the guide from stop to stop."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from explorer.charts.style import Size
from explorer.course.tour import TOPIC, stops
from explorer.course.tour.stops import Beat, Stop
from explorer.markup import plain
from explorer.topics import TOPICS
from explorer.views import running
from explorer.views.actions import Outcome
from explorer.views.blocks import Anchor, Widget, Words
from explorer.views.link import Changes, Link
from explorer.views.view import Frame, View
from explorer.views.visit import Context, Visit


def built_in() -> dict[str, Stop]:
    """The stops by name, read afresh, so that a teacher's edit shows on the next reload."""
    return stops.read(stops.SOURCE.read_text(encoding="utf-8-sig"), tuple(TOPICS))


def view_of(link: Link, context: Context) -> View:
    """The stop that the link names, or else the overview. A bare link gains its stop's settings."""

    def redraw(link: Link, sizes: Mapping[str, Size]) -> View:
        return view_of(link, replace(context, sizes=sizes, deadline=None))

    visit = Visit(link, context)
    own_frame = Frame(link, TOPIC.question, visit, {}, (), redraw)
    try:
        by_name = built_in()
    except ValueError as mistake:
        visit.above.html(f'<p class="trouble">tour.toml cannot be used. {plain(mistake)}.</p>')
        return View((), frame=own_frame)
    if not (stop := by_name.get(link.text("stop"))):
        _overview(visit, by_name)
        return View((), frame=own_frame._replace(banner=[_guide(link, by_name, None)]))

    beat = Beat(stop, link.whole("beat", 0, len(stop.views), 0))
    link = link if _settings(link) else link.changed(_go_to(link, beat))
    view = running.view_of(TOPICS[stop.page], link, replace(context, on_tour=True))
    banner = [_guide(link, by_name, beat)]
    frame = view.frame._replace(question=stop.question, banner=banner, redraw=redraw)
    return replace(view, frame=frame)


def _overview(visit: Visit, by_name: Mapping[str, Stop]) -> None:
    overview, link = visit.above.group("column", "overview"), visit.link
    for number, (part, under) in enumerate(groupby(by_name.values(), lambda stop: stop.part)):
        cards = overview.add(Words("heading", part)).group("column", f"part-{number}")
        for stop in under:
            there = link.changed({**_go_to(link, None), "stop": stop.name})
            cards.add(Anchor(f"**{stop.number}. {stop.title}** {stop.question}", there))


def _guide(link: Link, by_name: Mapping[str, Stop], here: Beat | None) -> Widget:
    """The takeaway, and the buttons and keys that move through the whole tour."""
    route = [None, *stops.beats(by_name.values())]

    def moved(event: dict[str, int]) -> Outcome:
        beat = route[min(max(int(event["step"]), 0), len(route) - 1)]
        return lambda now: _go_to(now.link, beat)

    place = {"step": route.index(here), "last": len(route) - 1}
    words = _at_stop(link, here, len(by_name)) if here else _at_overview(len(by_name))
    return Widget("guide", "guide", {"transport": place | words}, moved, fills_width=True)


def _settings(link: Link) -> dict[str, str]:
    return {name: value for name, value in link.values.items() if name not in stops.OWN_NAMES}


def _go_to(link: Link, beat: Beat | None) -> Changes:
    """Changes that leave only a beat's own settings, and presenter mode."""
    place = {"stop": beat.stop.name, "beat": beat.number or None, **beat.view} if beat else {}
    return dict.fromkeys(link.values.keys() - {"present"}) | place


def _at_overview(total: int) -> dict[str, object]:
    told = f"{total} stops, each a live page with a question to think about, then a takeaway."
    return {"where": "", "lead": "", "text": told, "next": "Start", "changed": False}


def _at_stop(link: Link, beat: Beat, total: int) -> dict[str, object]:
    stop, views = beat.stop, len(beat.stop.views)
    changed = _settings(link) | {"tab": ""} != beat.view | {"tab": ""}
    shared = {"where": f"{stop.number} of {total}", "changed": changed}
    if beat.reveals:
        lead = "At this stop's own settings:" if changed else "Takeaway:"
        onward = "Next stop" if stop.number < total else "The end"
        return shared | {"lead": lead, "text": stop.takeaway, "next": onward}
    progress = f", view {beat.number + 1} of {views}" if views > 1 else ""
    onward = "Takeaway" if beat.number + 1 == views else "Continue"
    text = f"{stop.title}{progress}. Think about the question before you go on."
    return shared | {"lead": "", "text": text, "next": onward}
