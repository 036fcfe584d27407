"""The scripts that the browser loads, served by this app so that nothing comes from outside."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from explorer.hosts import player

STATIC = files(__package__) / "static"
_OURS = {
    file.name: file
    for folder in (STATIC, player.FILES)
    for file in folder.iterdir()
    if file.name.endswith(".js")
}
_SCRIPTS = _OURS | {"plotly.min.js": player.PLOTLY}


@cache
def folder() -> str:
    """The scripts' URL. It changes whenever they do, so browsers may keep them for good.

    It is relative to the page, so that it holds behind a proxy that strips a prefix.
    """
    content = version("plotly").encode() + b"".join(
        _OURS[name].read_bytes() for name in sorted(_OURS)
    )
    return f"scripts/{hashlib.sha256(content).hexdigest()[:12]}"


def served_at(path: str) -> str:
    """The route for a URL that is relative to the pages."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/{path}".replace("//", "/")


def routes() -> list[Route]:
    return [Route(served_at(folder() + "/{name}"), _script)]


def _script(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _SCRIPTS:
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_compressed(name), headers=headers, media_type="text/javascript")


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_SCRIPTS[name].read_bytes(), compresslevel=4)
