"""In place of a lesson whose data is missing or cannot serve: what it needs, and ways to get it."""

from collections.abc import Mapping

from explorer.data.downloads import DOWNLOADS
from explorer.markup import bold, plain
from explorer.views import downloads, sources, uploads
from explorer.views.blocks import Anchor, Words
from explorer.views.link import Changes, Link
from explorer.views.view import View
from explorer.views.visit import Choice, Visit


def for_missing_data(visit: Visit, own: Choice, stay: Changes) -> View:
    """`stay` keeps this lesson open when its `own` data is taken."""
    name = sources.picked(visit)
    pending = downloads.pending(name)
    if name == sources.UPLOAD:
        box = visit.above.group("column", "wanted-file")
        uploads.box(visit, box, changes={})  # the link was made for this file, so it stays whole
        box.add(Words("caption", "The column to predict is guessed. The Data page can change it."))
    elif name in DOWNLOADS:
        visit.toolbar.button("Download it", downloads.start(name, {}), disabled=bool(pending))
    else:
        pad = Link("data").changed({"source": "draw", "present": visit.presenting or None})
        visit.toolbar.add(Anchor("Draw some points", pad))
    _offer_own_data(visit, own, stay)
    return View([plain(sources.why_missing(name))], pending=pending)


def for_unsuitable_data(
    visit: Visit, obstacle: str, others: Mapping[str, Changes], own: Choice, stay: Changes
) -> View:
    """`others` are the lessons that the data does suit, by title, with the way to each."""
    for title, changes in others.items():
        visit.toolbar.button(f"Open {title}", changes)
    _offer_own_data(visit, own, stay)
    title = sources.titles(visit)[sources.picked(visit)]
    return View([f"{bold(title)} does not suit this lesson.", plain(obstacle)])


def _offer_own_data(visit: Visit, own: Choice, stay: Changes) -> None:
    label = f"Use this lesson's data: {sources.titles(visit)[own.name]}"
    visit.above.group("row", "offer").button(label, {**sources.pick(None), **stay})
