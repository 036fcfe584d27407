"""The lines that this page's charts share."""

from typing import Any

import numpy as np

from explorer.charts import style
from explorer.charts.style import INK, LINE, QUIET, Trace
from explorer.trees.arrays import Floats

SOLID, THIN = {"color": INK, "width": 3}, {"color": LINE, "width": 1}
DASHED = {"color": QUIET, "width": 2.5, "dash": "9px,6px"}


def segments(x0: Floats, y0: Floats, x1: Floats, y1: Floats, look: dict[str, Any]) -> Trace:
    """One trace of separate lines, each from (x0, y0) to (x1, y1)."""
    gaps = np.full(len(x0), np.nan)
    x, y = (np.column_stack(ends).ravel() for ends in ((x0, x1, gaps), (y0, y1, gaps)))
    return style.line(x, y, look)
