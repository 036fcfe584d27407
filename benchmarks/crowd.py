"""Visitors without browsers: they speak Streamlit's websocket protocol to a server on loopback."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from unittest.mock import patch

import psutil
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Subprotocol

from benchmarks.browser import serve

COMMAND = [sys.executable, "-c", "from explorer.hosts.streamlit.command import main; main()"]


class PageError(Exception):
    """The server answered, but not with the page."""


FAILURES = (PageError, OSError, WebSocketException)  # a timeout is an OSError


@contextmanager
def classroom(*options: str) -> Iterator[tuple[str, psutil.Process]]:
    """`tree-explorer --classroom` on loopback: its URL and its process."""
    command = [*COMMAND, "--classroom", "--address=127.0.0.1", *options, "--port"]
    others = psutil.Process().children()
    with patch.dict(os.environ, STREAMLIT_SERVER_HEADLESS="true"), serve(command) as url:
        yield url, next(child for child in psutil.Process().children() if child not in others)


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


class Guest:
    """One session. The link is the app's whole state, so a guest acts by changing it."""

    def __init__(self, url: str, socket: ClientConnection) -> None:
        self.url, self.socket, self.session = url, socket, ""
        self.elements: list[Element] = []  # of the last run
        self._held: dict[str, ForwardMsg] = {}  # as a browser does, to be spared repeats
        self._uploaded = ""

    async def ask(self, link: str, *widgets: WidgetState) -> None:
        """Start a run, without waiting for it."""
        message = BackMsg()
        run = message.rerun_script
        run.page_name, _, run.query_string = link.partition("?")
        run.widget_states.widgets.extend(widgets)
        self._held = dict([*self._held.items()][-20:])
        run.cached_message_hashes.extend(self._held)
        await self.socket.send(message.SerializeToString())

    async def open(self, link: str, *widgets: WidgetState, patience: float = 30) -> float:
        """The seconds until the whole page has arrived."""
        began = time.perf_counter()
        async with asyncio.timeout(patience):
            await self.ask(link, *widgets)
            while (message := await self.receive()).WhichOneof("type") != "script_finished" or (
                message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                if message.HasField("page_not_found"):
                    raise PageError(f"/{link} does not exist")
        if not self.elements or any(element.HasField("exception") for element in self.elements):
            raise PageError(f"/{link} could not be drawn")
        return time.perf_counter() - began

    async def receive(self) -> ForwardMsg:
        message = ForwardMsg.FromString(await self.socket.recv(decode=False))
        if known := message.ref_hash:
            message = self._held[known] = self._held.pop(known)
        elif message.metadata.cacheable:
            self._held[message.hash] = message
        if message.HasField("new_session"):
            self.session, self.elements = message.new_session.initialize.session_id, []
        if message.delta.HasField("new_element"):
            self.elements.append(message.delta.new_element)
        return message

    async def upload(self, name: str, content: bytes) -> None:
        await self.open(link := "data?source=upload")
        uploader = next(e.file_uploader for e in self.elements if e.HasField("file_uploader"))
        message = BackMsg()
        message.file_urls_request.session_id = self.session
        message.file_urls_request.file_names.append(name)
        await self.socket.send(message.SerializeToString())
        while not (answer := await self.receive()).HasField("file_urls_response"):
            pass
        urls = answer.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._replace_file, urls.upload_url, name, content)
        state = WidgetState(id=uploader.id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        await self.open(link, state)
        if not self.sees(f"Your file: {name}"):
            raise PageError(f"{name} was not accepted")

    def sees(self, text: str) -> bool:
        return any(text.encode() in element.SerializeToString() for element in self.elements)

    def _replace_file(self, path: str, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False  # no proxy
            token = http.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            http.headers["X-Xsrftoken"] = str(token)
            if self._uploaded:
                http.delete(self.url + self._uploaded).raise_for_status()
            http.put(self.url + path, files={"file": (name, content)}).raise_for_status()
            self._uploaded = path


@asynccontextmanager
async def guest(url: str) -> AsyncIterator[Guest]:
    stream, protocol = f"ws{url.removeprefix('http')}/_stcore/stream", Subprotocol("streamlit")
    async with connect(
        stream, subprotocols=[protocol], proxy=None, max_size=None, max_queue=None, open_timeout=60
    ) as socket:
        yield Guest(url, socket)
