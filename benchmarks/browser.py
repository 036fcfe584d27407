"""The real app in a real browser, on loopback only. The browser tests use this too."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Browser, FilePayload, Locator, sync_playwright

ROOT = Path(__file__).parents[1]
STREAMLIT = [sys.executable, "-m", "streamlit", "run"]
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_PIXEL_OF = """(plot, [x, y, suffix]) => {
    const box = plot.getBoundingClientRect()
    const across = plot._fullLayout["xaxis" + suffix], up = plot._fullLayout["yaxis" + suffix]
    const zoom = box.width / plot.offsetWidth
    const left = across._offset + across.l2p(x), top = up._offset + up.l2p(y)
    return [box.left + left * zoom, box.top + top * zoom]
}"""


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=_OFFLINE)


@contextmanager
def serve(
    command: Sequence[str] = (*STREAMLIT, "app.py", "--server.headless=true", "--server.port"),
    folder: Path = ROOT,
) -> Iterator[str]:
    """Run a command that ends in its port option, and yield the URL once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([*command, str(port)], cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


class Visitor:
    """One browser tab, which notes script errors and requests that leave the app."""

    def __init__(
        self, browser: Browser, url: str, size: tuple[int, int] = (1280, 720), **options: Any
    ) -> None:
        self.url = url
        self.faults: list[str] = []
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("request", lambda request: self._check(request.url))

    def _check(self, url: str) -> None:
        if not url.startswith((self.url, "data:", "blob:")):
            self.faults.append(f"outside request: {url}")

    def open(self, path: str) -> None:
        self.page.goto(f"{self.url}/{path}")
        self.page.wait_for_selector(
            ".sketch, .st-key-overview, .js-plotly-plot svg, .st-key-offer", timeout=120_000
        )
        self.settle()

    @property
    def link(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def upload(self, name: str, content: bytes) -> None:
        file: FilePayload = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def settle(self) -> None:
        """Wait until the script has finished and nothing on the page changes any more."""
        before = None
        while (now := self.page.get_by_test_id("stApp").inner_html()) != before:
            before = now
            self.page.wait_for_timeout(200)
            self.page.wait_for_selector("[data-test-script-state=notRunning]")

    @property
    def sentence(self) -> Locator:
        return self.page.locator(".say")

    def plot(self, panel: str) -> Locator:
        return self.page.locator(f"[data-panel={panel}] .js-plotly-plot")

    def pixel(self, panel: str, x: float, y: float, subplot: str = "") -> tuple[float, float]:
        """Where a point in a chart's own units is on the screen."""
        return self.plot(panel).evaluate(_PIXEL_OF, [x, y, subplot])

    def click_at(self, panel: str, x: float, y: float, subplot: str = "") -> None:
        self.page.mouse.click(*self.pixel(panel, x, y, subplot))
        self.settle()

    def click_node(self, words: str) -> None:
        box = (
            self.page.locator("[data-panel=tree]")
            .get_by_role("button", name=words)
            .first.bounding_box()
        )
        assert box
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.settle()

    def press(self, button: str) -> None:
        self.page.get_by_text(button, exact=True).first.click()
        self.settle()

    def choose(self, box: str, option: str) -> None:
        self.page.get_by_role("combobox", name=box).first.click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option).first.click()
        self.settle()

    def open_sidebar(self) -> None:
        self.page.get_by_test_id("stExpandSidebarButton").click()
        self.settle()

    def go_to(self, title: str, group: str = "One tree") -> None:
        """Through the navigation, and so in the same session."""
        self.leave_for(title, group)
        self.settle()

    def leave_for(self, title: str, group: str) -> None:
        """The same, returning once the page that was open has gone."""
        heading = self.page.locator("h1").first.inner_text()
        if group:
            self.page.get_by_role("button", name=group).first.click()
        self.page.locator("a:visible", has=self.page.get_by_text(title, exact=True)).first.click()
        self.page.locator("h1", has_text=heading).wait_for(state="detached", timeout=120_000)
