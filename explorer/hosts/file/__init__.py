"""A view as one offline HTML file, which the same player shows as in the app."""

from collections.abc import Sequence

from explorer.hosts.file import page, scenes, steps
from explorer.hosts.file.screens import NOTEBOOK, PHONE, PROJECTOR, Screen
from explorer.markup import plain
from explorer.views.view import View

SANDBOX = "allow-scripts allow-downloads"


def html(view: View) -> str:
    """A whole document that opens on the view's own step, and holds the steps around it."""
    return _document(view, [PROJECTOR, PHONE], stepping=True)


def embedded(view: View) -> str:
    """A frame with the view's own step, which can neither reach the page around it nor be styled
    by it."""
    document = _document(view, [PROJECTOR, NOTEBOOK, PHONE], stepping=False)
    return (
        f'<iframe title="{plain(view.frame.question)}" sandbox="{SANDBOX}" '
        f'style="width:100%;height:{NOTEBOOK.height}px;border:0" srcdoc="{plain(document)}">'
        "</iframe>"
    )


def _document(view: View, screens: Sequence[Screen], stepping: bool) -> str:
    layouts, transport = scenes.Layouts(view, screens), view.transport
    content: dict[str, object]
    if stepping and transport:
        held = steps.gather(view.frame.link, transport, layouts.scenes)
        content = {
            "steps": [*held.values()],
            "transport": steps.transport_over(transport, [*held]),
            "limit": steps.limit(transport, [*held]),
        }
    else:
        content = {"steps": [layouts.scenes(view.frame.link)], "transport": None, "limit": ""}
    return page.filled(view.frame.question, content | {"screens": [s._asdict() for s in screens]})
