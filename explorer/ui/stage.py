"""The first screen of a page: its question, one sentence, and linked charts.

static/panels.js draws every chart and reports the size of each panel, and static/transport.js
forwards the keys. All computing happens here.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, NamedTuple

import streamlit as st
from plotly.io.json import to_json_plotly
from streamlit.delta_generator import DeltaGenerator

from explorer.figures.projecting import thickened
from explorer.figures.style import Figure, Size, description_of
from explorer.lessons.markup import plain
from explorer.ui import component, link, presenting, touring, widgets
from explorer.ui.topics import TOPICS

USUAL_SIZE = Size(600, 400)


class Click(NamedTuple):
    x: float | None
    y: float | None
    item: Any  # the `customdata` of what was clicked, if anything


@dataclass(frozen=True)
class Panel:
    name: str
    title: str
    content: Figure | str  # a figure, or HTML from `lessons.markup`
    note: str = ""
    on_click: Callable[[Click], None] | None = None
    key: str = ""  # a legend, as HTML
    description: str = ""  # a chart in plain words, unless its figure is `style.described`


def size(panel: str) -> Size:
    """The pixels that a panel's figure has. The first run guesses, and the browser corrects it."""
    return st.session_state.get("stage.sizes", {}).get(panel, USUAL_SIZE)


def header(page: str, notice: str = "") -> DeltaGenerator:
    """The page's question, or the tour's. Controls written to the result stand beside it."""
    row = st.container(horizontal=True, vertical_alignment="center", key="header")
    row.title((touring.current() or TOPICS[page]).question, anchor=False, width="content")
    line = st.empty()  # always there, so that what follows keeps its place and is not redrawn
    if notice:
        line.html(f'<p class="notice">{plain(notice)}</p>')
    return row


def lessons(
    row: DeltaGenerator,
    titles: Mapping[str, str],
    usual: str,
    resets: Callable[[str], Sequence[str]] = lambda _: (),
) -> None:
    """The switch between a page's lessons. A stop of the tour has none.

    `resets` gives, for a lesson, the link's values that a move to it drops.
    """
    if not touring.current():
        with row:
            options = {"resets": lambda new: ["step", "node", *resets(new)], **widgets.UNLABELLED}
            widgets.segments("Lesson", "lesson", titles, usual, **options)


def transport(
    unit: str,
    step: int,
    last: int,
    go: Callable[[int], None],
    stride: int = 1,
    sign: str = "",
    group: int = 1,
) -> None:
    """Back, Next, Play and a scrubber over 0 to `last`, also driven by the keys.

    With a `sign` such as °, the steps are amounts, and the label gives no total. Where steps
    come in a `group`, such as a question with its answer, going back into one lands on its first.
    """
    shown = {"step": step, "stride": stride, "unit": unit, "sign": sign, "group": group}
    _slider("transport", go, last, **shown, touring=bool(touring.current()))


def scrubber(
    label: str, step: int, last: int, go: Callable[[int], None], marks: dict[str, int]
) -> None:
    """A second live slider, with a button for each marked step. It takes no keys from the first."""
    _slider("scrubber", go, last, step=step, stride=1, label=label, marks=marks)


def say(*lines: str) -> None:
    """What just happened, in HTML from `lessons.markup`."""
    st.html(f'<div class="say" role="status">{"".join(f"<p>{line}</p>" for line in lines)}</div>')


def toolbar() -> DeltaGenerator:
    """A row for the few controls that belong beside the charts."""
    return st.container(horizontal=True, vertical_alignment="center", gap="small")


def show(grid: str, *panels: Panel, height: int | None = None, key: str = "stage") -> None:
    """Lay panels out by a CSS `grid-template`, filling the first screen unless given a height.

    A height of 0 fits the content.
    """
    by_name = {panel.name: panel for panel in panels}

    def clicked(event: dict[str, Any]) -> None:
        if (panel := by_name.get(event["panel"])) and panel.on_click:
            panel.on_click(Click(event.get("x"), event.get("y"), event.get("item")))

    data = {"grid": grid, "height": height, "panels": [*map(_payload, panels)]}
    component.mount("panels", key, data, event=clicked, sizes=_resized)


def tabs(*titles: str) -> tuple[str, DeltaGenerator]:
    """Tabs whose choice is in the link. Only the open one is returned.

    While presenting, the page ends here.
    """
    if presenting.is_on():
        st.stop()
    slugs = {title: title.split()[0].lower() for title in titles}
    wanted = next((title for title in titles if slugs[title] == link.text("tab")), titles[0])
    key = widgets.key_for("tab", wanted, titles)
    on_change = link.act(lambda: link.write(tab=slugs[st.session_state[key]]))
    return wanted, st.tabs(titles, default=wanted, key=key, on_change=on_change)[
        titles.index(wanted)
    ]


def maths(page: str) -> None:
    st.markdown((files("explorer.lessons") / "maths" / f"{page}.md").read_text(encoding="utf-8"))


def _payload(panel: Panel) -> dict[str, Any]:
    shared = {"name": panel.name, "title": panel.title, "note": panel.note, "key": panel.key}
    if isinstance(panel.content, str):
        return shared | {"html": panel.content}
    figure = to_json_plotly(thickened(panel.content) if presenting.is_on() else panel.content)
    return shared | {
        "figure": figure,
        "size": size(panel.name),
        "clickable": bool(panel.on_click),
        "description": panel.description or description_of(panel.content),
    }


def _slider(name: str, go: Callable[[int], None], last: int, **shown: object) -> None:
    def moved(event: dict[str, Any]) -> None:
        go(min(max(int(event["step"]), 0), last))

    component.mount(
        "transport", name, {"transport": shown | {"last": last}}, "content", event=moved
    )


def _resized(panels: dict[str, list[float]]) -> None:
    sizes = st.session_state.setdefault("stage.sizes", {})
    for panel, pixels in panels.items():
        sizes[panel] = Size(*(min(max(int(length), 80), 4000) for length in pixels))
