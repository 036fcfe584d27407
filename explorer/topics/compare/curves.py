"""What the charts of error against trees and against rules share. Models are told apart by name."""

from typing import Any

from explorer.charts import style
from explorer.charts.style import ACCENT, QUIET
from explorer.charts.ticks import clear_ticks
from explorer.topics.compare.board import Scale
from explorer.topics.compare.models import Fit

LINE_HEIGHT = 19
MARGIN = {"l": 56, "r": 12, "t": 10, "b": 46}
GROWTH = {"color": ACCENT, "width": 2.5}
LEADER = {"color": QUIET, "width": 1}


def short_title(fit: Fit) -> str:
    return fit.title.removesuffix(" boosting")


def error_axis(scale: Scale, height: float) -> dict[str, Any]:
    ticks = clear_ticks(scale.ticks, (scale.low, scale.high), height, upright=True)
    span = [scale.low, scale.high]
    return style.axis(scale.title, range=span, showgrid=True, fixedrange=True, **ticks)
