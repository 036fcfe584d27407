"""A figure for use outside the app, where no style sheet names its colours."""

import json
import re

import plotly.graph_objects as go
from plotly.io.json import to_json_plotly

from explorer.charts.style import PAPER, THEME, Figure, Size

# Labels were measured in the first of these, and the others are about as narrow.
FAMILY = "'Source Sans', 'Source Sans 3', Calibri, Carlito, sans-serif"


def standalone(figure: Figure, size: Size) -> go.Figure:
    """A plotly figure in the light theme, of the size that it was laid out for."""
    layout = {name: value for name, value in figure["layout"].items() if name != "meta"}
    layout |= {
        "width": size.width,
        "height": size.height,
        "font": layout["font"] | {"family": FAMILY},
        "paper_bgcolor": PAPER,
        "template": {},  # or plotly.py adds its own look
    }
    text = to_json_plotly({"data": figure["data"], "layout": layout})
    painted = re.sub(r"var\((--[a-z]+)\)", lambda name: THEME[name[1]].light, text)
    return go.Figure(json.loads(painted))
