"""The document around a file's content, with the scripts, styles and typeface that show it."""

import base64
import json
import re
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from explorer.hosts import player
from explorer.hosts.file.packing import compressed, pooled
from explorer.markup import plain

FILES = files(__package__)


def filled(question: str, content: dict[str, Any]) -> str:
    """The whole document. `content` is what file.js takes."""
    template = Template((FILES / "page.html").read_text(encoding="utf-8"))
    packed = compressed(pooled(content).encode())
    return template.substitute(_shared_parts(), question=plain(question), content=packed)


@cache
def _shared_parts() -> dict[str, str]:
    scripts = {
        # A script with no folder cannot import "./chart.js". The page's import map has "chart.js".
        file.name: re.sub(r'"\./([\w.]+\.js)"', r'"\1"', file.read_text(encoding="utf-8"))
        for file in sorted([*player.FILES.iterdir(), *FILES.iterdir()], key=str)
        if file.name.endswith(".js")
    }
    return {
        "typeface": base64.b64encode(player.typeface()).decode(),
        "style": player.style_sheet(":root") + (FILES / "file.css").read_text(encoding="utf-8"),
        "scripts": compressed(json.dumps(scripts).encode()),
        "plotly": compressed(player.PLOTLY.read_bytes()),
    }
