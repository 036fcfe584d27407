"""The time from a key press to its paint, as a multiple of an empty Streamlit rerun."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Locator

from benchmarks.browser import STREAMLIT, Visitor, chromium, serve

REPEATS = 9
STEPS = [
    "grow",
    "grow?data=digits",
    "grow?data=spirals&rows=5000",
    "partitions?data=spirals&step=0",
    "pruning?alpha=9&step=0",
    "regression",
    "forest",
    "boosting",
    "boosting?lesson=gradient",
    "histogram?lesson=leaves",
    "compare?step=50",
]
_EMPTY_APP = """
import streamlit as st
st.text(st.number_input("Seed", 0, 100))
"""
# Resolves with the time from the next key press to the frame after the element's last change.
_STOPWATCH = """selector => { window.elapsed = new Promise(resolve => {
    let start, painted, timer
    addEventListener("keydown", event => start = event.timeStamp, {once: true, capture: true})
    const observer = new MutationObserver(() => {
        requestAnimationFrame(() => painted = performance.now())
        clearTimeout(timer)
        timer = setTimeout(() => { observer.disconnect(); resolve(painted - start) }, 400)
    })
    const changes = {subtree: true, childList: true, attributes: true, characterData: true}
    observer.observe(document.querySelector(selector), changes)
}) }"""


def median_ms(target: Locator, key: str, watched: str) -> float:
    times = []
    for _ in range(REPEATS):
        target.page.evaluate(_STOPWATCH, watched)
        target.press(key)
        times.append(target.page.evaluate("window.elapsed"))
    return statistics.median(times)


def empty_rerun_ms(browser: Browser) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "empty.py")).write_text(_EMPTY_APP)
        with serve([*STREAMLIT, str(script), "--server.headless=true", "--server.port"]) as url:
            page = Visitor(browser, url).page
            page.goto(url)
            page.get_by_test_id("stText").wait_for()
            return median_ms(page.get_by_label("Seed"), "ArrowUp", "[data-testid=stText]")


def main() -> None:
    with chromium() as browser:
        empty = empty_rerun_ms(browser)
        print(f"{'empty rerun':<52}{empty:>6.0f} ms")
        with serve() as url:
            visitor = Visitor(browser, url)

            def report(name: str, target: Locator, key: str) -> None:
                took = median_ms(target, key, ".stage")
                print(f"{name:<52}{took:>6.0f} ms{took / empty:>6.1f}×", flush=True)

            for path in STEPS:
                visitor.open(path)
                report(f"/{path}, a step", visitor.page.locator("body"), "PageDown")
                visitor.open_sidebar()
                visitor.press("More")
                report(
                    f"/{path}, a new seed", visitor.page.get_by_label("Seed", exact=True), "ArrowUp"
                )
                visitor.page.evaluate("localStorage.clear()")  # or the sidebar would stay open
            visitor.open("impurity")
            report("/impurity, a changed count", visitor.page.get_by_label("Rows of A"), "ArrowUp")


if __name__ == "__main__":
    main()
