"""The room that each figure has on a screen, worked out with no browser to measure it.

The lengths follow player.css and file.css. They err on the small side, since the browser stretches
a figure to fill its panel: stretched, its text keeps its size and its place, but squeezed it would
not fit.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from explorer.charts.style import Size
from explorer.charts.text import width_of
from explorer.markup import text_of
from explorer.views.blocks import Panel, Stage


class Screen(NamedTuple):
    width: int
    height: int
    stacked: bool = False  # panels follow one another, and the grid is ignored


PROJECTOR, NOTEBOOK, PHONE = Screen(1200, 720), Screen(860, 680), Screen(360, 640, stacked=True)
STACKED_FIGURE = Size(336, 330)
MARGINS, COLUMN_GAP, ROW_GAP = 48, 24, 6
HEADER_AND_FOOTER, LEAST_HEIGHT = 116, 400
REM, LINE, TABLE_ROW, MENU, SWATCH = 16, 24, 34, 28, 36
SENTENCE_SCALE, SENTENCE_LINE = 1.17, 26


def stage_size(screen: Screen, above: Sequence[str], share: float = 1) -> Size:
    """The stage's pixels under these lines of HTML, when it has a `share` of the page's width."""
    width = screen.width - MARGINS
    lines = sum(_lines(text_of(line), width / SENTENCE_SCALE) for line in above)
    height = screen.height - HEADER_AND_FOOTER - SENTENCE_LINE * max(lines, 2)
    return Size(int(width * share - COLUMN_GAP * (share < 1)), max(height, LEAST_HEIGHT))


def figure_sizes(stage: Stage, screen: Screen, room: Size) -> dict[str, Size]:
    """The pixels of each figure under its heading, by name, on a stage of the size `room`."""
    charts = [panel for panel in stage.panels if not isinstance(panel.content, str)]
    if screen.stacked or not charts:
        return {panel.name: STACKED_FIGURE for panel in charts}
    row_part, _, column_part = stage.grid.partition("/")
    rows = [(n.split(), t or "auto") for n, t in re.findall(r'"([^"]*)"\s*([^\s"]*)', row_part)]

    across = re.findall(r"[^\s(]+(?:\(.*?\))?", column_part)
    columns = _tracks(across + ["auto"] * (len(rows[0][0]) - len(across)), room.width, COLUMN_GAP)
    widths = {
        name: _span([w for w, n in zip(columns, names, strict=True) if n == name], COLUMN_GAP)
        for names, _ in rows
        for name in names
    }
    rows_of = {name: [i for i, (names, _) in enumerate(rows) if name in names] for name in widths}

    def fitted(row: int) -> str:
        """The length of an `auto` row: that of its words, or a share if it has a chart."""
        alone = [panel for panel in stage.panels if rows_of[panel.name] == [row]]
        if any(not isinstance(panel.content, str) for panel in alone):
            return "1fr"
        return f"{max((_words_height(p, widths[p.name]) for p in alone), default=0)}px"

    lengths = [fitted(i) if length == "auto" else length for i, (_, length) in enumerate(rows)]
    heights = _tracks(lengths, room.height, ROW_GAP)

    def size(panel: Panel) -> Size:
        # panels.js gives the charts in one row headings of one height.
        beside = [chart for chart in charts if rows_of[chart.name] == rows_of[panel.name]]
        heading = max(_heading_height(chart, widths[chart.name] - MENU) for chart in beside)
        whole = _span([heights[row] for row in rows_of[panel.name]], ROW_GAP)
        return Size(int(widths[panel.name]), max(int(whole - heading), 80))

    return {panel.name: size(panel) for panel in charts}


def _tracks(lengths: Sequence[str], room: float, gap: float) -> list[float]:
    """The pixels of a grid's rows or columns. A length not in px, rem or fr counts as 1fr."""
    fixed, shares = [], []
    for length in lengths:
        found = re.fullmatch(r"([\d.]+)(px|rem|fr)", length)
        amount, unit = (float(found[1]), found[2]) if found else (1, "fr")
        fixed.append(amount * {"px": 1, "rem": REM, "fr": 0}[unit])
        shares.append(amount * (unit == "fr"))
    per_share = (room - _span(fixed, gap)) / (sum(shares) or 1)
    return [pixels + share * per_share for pixels, share in zip(fixed, shares, strict=True)]


def _span(tracks: Sequence[float], gap: float) -> float:
    return sum(tracks) + gap * (len(tracks) - 1)


def _heading_height(panel: Panel, width: float) -> int:
    """The legend is beside the title if both fit, and otherwise on at most three lines under it."""
    title = width_of(panel.title, bold=True) + width_of(f"  {panel.note}" * bool(panel.note))
    key = width_of(text_of(panel.key)) + SWATCH * panel.key.count("<svg")
    if title + key <= width:
        return LINE * bool(title + key)
    return LINE * (math.ceil(title / width) + min(math.ceil(key / width), 3))


def _words_height(panel: Panel, width: float) -> int:
    html = panel.content if isinstance(panel.content, str) else ""
    body = TABLE_ROW * html.count("<tr") or LINE * _lines(text_of(html), width)
    return _heading_height(panel, width) + body + TABLE_ROW * html.count("<br")


def _lines(text: str, width: float) -> int:
    return math.ceil(width_of(text) / width)
