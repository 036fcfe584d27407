"""From the command to the first picture in a waiting browser, against an empty Streamlit app."""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.browser import STREAMLIT, Visitor, chromium, serve
from benchmarks.crowd import COMMAND

HOME, GROW = ("", ".sketch"), ("grow", ".js-plotly-plot svg")
_PRIVATE = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]


def seconds(browser: Browser, command: Sequence[str], path: str, selector: str) -> float:
    page = Visitor(browser, "").page
    began = time.perf_counter()
    with serve(command) as url:
        page.goto(f"{url}/{path}")
        page.wait_for_function("s => document.querySelector(s)", arg=selector, timeout=600_000)
        took = time.perf_counter() - began
    page.close()
    return took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--warm-only", action="store_true", help="use the kernels already on disk")
    given = parser.parse_args()
    os.environ["STREAMLIT_SERVER_HEADLESS"] = "true"
    ours = [*COMMAND, "--port"]
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        (script := Path(folder, "empty.py")).write_text("import streamlit as st\nst.text('Hello')")

        def median(command: Sequence[str], path: str, selector: str) -> float:
            runs = (seconds(browser, command, path, selector) for _ in range(given.repeats))
            return statistics.median(runs)

        def report(name: str, took: float) -> None:
            print(f"{name:<40}{took:>6.1f} s{took / empty:>6.1f}×", flush=True)

        plain = [*STREAMLIT, str(script), *_PRIVATE, "--server.port"]
        report("an empty app", empty := median(plain, "", "[data-testid=stText]"))
        if not given.warm_only:
            for name, view in (("Home", HOME), ("Grow's first chart", GROW)):
                os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(dir=folder)
                report(f"nothing compiled: {name}", seconds(browser, ours, *view))
        report("kernels on disk: Home", median(ours, *HOME))
        report("kernels on disk: Grow's first chart", median(ours, *GROW))


if __name__ == "__main__":
    main()
