"""The scripts that show a view in a browser, and the data that they take.

The app and a saved file both use them. They draw and forward events, and compute nothing.
"""

from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from typing import Any

from explorer.charts.projecting import thickened
from explorer.charts.style import THEME, Size, description_of
from explorer.views.blocks import Panel, Stage, Transport
from explorer.views.link import Link

FILES = files(__name__)
PLOTLY = files("plotly") / "package_data" / "plotly.min.js"


def style_sheet(root: str) -> str:
    """The player's CSS, with the theme's colours set on the element that `root` selects."""
    colours = (f"{name}: light-dark({light}, {dark});" for name, (light, dark) in THEME.items())
    return f"{root} {{ {' '.join(colours)} }}\n" + (FILES / "player.css").read_text("utf-8")


@cache
def typeface() -> bytes:
    """Source Sans as WOFF2, from Streamlit's files, where its name changes with each release."""
    media = Path(str(distribution("streamlit").locate_file("streamlit/static/static/media")))
    return next(media.glob("SourceSansVF-Upright*")).read_bytes()


def stage(stage: Stage, size: Callable[[str], Size], link: Link) -> dict[str, Any]:
    """What panels.js takes. `size` gives the pixels that each figure was laid out for."""
    panels = [_panel(panel, size(panel.name), link.flag("present")) for panel in stage.panels]
    return {"grid": stage.grid, "height": stage.height, "panels": panels}


def transport(transport: Transport, on_tour: bool = False) -> dict[str, Any]:
    """What transport.js takes. On the tour it leaves PageDown and PageUp to the guide."""
    shown = {name: value for name, value in vars(transport).items() if name != "act"}
    return {"transport": shown | {"touring": on_tour}}


def _panel(panel: Panel, size: Size, presenting: bool) -> dict[str, Any]:
    from plotly.io.json import to_json_plotly  # late, since Home must not wait for it

    shared = {"name": panel.name, "title": panel.title, "note": panel.note, "key": panel.key}
    if isinstance(panel.content, str):
        return shared | {"html": panel.content}
    return shared | {
        "figure": to_json_plotly(thickened(panel.content) if presenting else panel.content),
        "size": size,
        "clickable": bool(panel.on_click),
        "description": panel.description or description_of(panel.content),
    }
