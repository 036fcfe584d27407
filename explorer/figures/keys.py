"""Legends, as HTML for a panel's heading, where they take no room from the plot."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.figures.style import INK, QUIET, class_mark
from explorer.lessons.markup import plain

_ENTRY = '<span><svg viewBox="-7 -7 14 14">{}</svg>{}</span>'
_CIRCLE = '<circle r="{}" fill="none" stroke="{}" stroke-width="{}"/>'
TEST_KEY = _ENTRY.format(_CIRCLE.format(4, QUIET, 2), "test")
MISTAKE_KEY = _ENTRY.format(
    _CIRCLE.format(6.2, INK, 1.2) + f'<circle r="3" fill="{QUIET}"/>', "wrong"
)


def class_key(classes: Sequence[object]) -> str:
    return "".join(
        _ENTRY.format(class_mark(i, 0, 0), plain(name)) for i, name in enumerate(classes)
    )


def line_key(looks: Mapping[str, Mapping[str, Any]]) -> str:
    """From each line's name to its plotly style."""

    def entry(name: str, look: Mapping[str, Any]) -> str:
        pattern = {None: "solid", "dot": "dotted"}.get(look.get("dash"), "dashed")
        border = f"{min(look['width'], 6)}px {pattern} {look['color']}"
        return f'<span><i style="border-top:{border}"></i>{plain(name)}</span>'

    return "".join(entry(name, look) for name, look in looks.items())
