"""How long each page takes in Chromium, as a multiple of what an empty Streamlit app takes.

Name some pages, or `built-in` or `upload` for the data, to run only those.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pandas as pd
from playwright.sync_api import Browser, Page

from benchmarks.browser import STREAMLIT, Visitor, chromium, serve
from benchmarks.tables import generated
from explorer.site import TOPICS

LINKS = {"partitions": "?data=spirals&step=0", "pruning": "?alpha=9&step=0", "compare": "?step=50"}
"""Where the usual view has too few steps left."""
Baseline = Callable[[], tuple[float, float]]
"""Times an empty app's first paint and its rerun."""
UPLOAD = (100_000, 40)
CHART = ".stage .js-plotly-plot svg"
_EMPTY_APP = """
import streamlit as st
st.text(st.number_input("Seed", 0, 100))
"""
# Resolves with the time from the next key or click to the frame after the element's last change,
# or with null if nothing changed.
_STOPWATCH = """selector => { window.elapsed = new Promise(resolve => {
    let start, painted, timer
    const finish = () => {
        if (!document.querySelector("[data-test-script-state=notRunning]")) return wait()
        observer.disconnect()
        resolve(painted ? painted - start : null)
    }
    const wait = () => { clearTimeout(timer); timer = setTimeout(finish, 400) }
    const begin = event => { start ??= event.timeStamp; wait() }
    for (const kind of ["keydown", "pointerup"])
        addEventListener(kind, begin, {once: true, capture: true})
    const observer = new MutationObserver(changes => {
        const counts = ({target}) => !target.closest?.(".hoverlayer, .draglayer")
        if (!start || !changes.some(counts)) return
        requestAnimationFrame(() => painted = performance.now())
        wait()
    })
    const changes = {subtree: true, childList: true, attributes: true, characterData: true}
    observer.observe(document.querySelector(selector), changes)
}) }"""


def median_ms(
    page: Page, acts: list[Callable[[], object]], watched: str = ".stage"
) -> float | None:
    """Over those of the acts that change the link, and so the view."""
    times = []
    for act in acts:
        before = page.url
        page.evaluate(_STOPWATCH, watched)
        act()
        if (took := page.evaluate("window.elapsed")) and (
            page.url != before or watched != ".stage"
        ):
            times.append(took)
    return statistics.median(times) if times else None


def until_shown_ms(page: Page, go: Callable[[], object], selector: str) -> float:
    start = time.perf_counter()
    go()
    page.wait_for_function("s => document.querySelector(s)", arg=selector, timeout=120_000)
    return 1000 * (time.perf_counter() - start)


@contextmanager
def empty_app(browser: Browser) -> Iterator[Baseline]:
    """It is timed afresh beside each page, since a machine's speed drifts."""
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "empty.py")).write_text(_EMPTY_APP)
        with serve([*STREAMLIT, str(script), "--server.headless=true", "--server.port"]) as url:
            page, text = Visitor(browser, url).page, "[data-testid=stText]"

            def measure() -> tuple[float, float]:
                paints = [until_shown_ms(page, lambda: page.goto(url), text) for _ in range(3)]
                press = partial(page.get_by_label("Seed").press, "ArrowUp")
                rerun = median_ms(page, [press] * 11, text)
                assert rerun
                return statistics.median(paints), rerun

            yield measure


def step_ms(visitor: Visitor, repeats: int) -> float | None:
    keys = ["PageDown", "PageDown", "PageUp"] * repeats
    return median_ms(
        visitor.page, [partial(visitor.page.keyboard.press, k) for k in keys[:repeats]]
    )


def click_ms(visitor: Visitor, repeats: int) -> float | None:
    """On a tree's nodes if there is one, or else across the first chart that takes clicks."""
    page = visitor.page

    def click(turn: int) -> None:
        nodes, plot = page.locator(".stage .buttons button"), page.locator(".plot.clickable").first
        on_node = nodes.count() > 1
        box = (nodes.nth(turn % min(nodes.count(), 3)) if on_node else plot).bounding_box()
        assert box
        across = 0.5 if on_node else 0.35 + 0.4 * turn / repeats
        page.mouse.click(box["x"] + across * box["width"], box["y"] + box["height"] / 2)

    if not page.locator(".plot.clickable").count():
        return None
    return median_ms(page, [partial(click, turn) for turn in range(repeats)])


def setting_ms(visitor: Visitor, repeats: int) -> float | None:
    """A new seed, which needs a new fit. On Impurity, a new count."""
    page = visitor.page
    box = page.get_by_label("Rows of A")
    if not page.get_by_test_id("stSidebar").count() and not box.count():
        return None
    if not box.count():
        visitor.open_sidebar()
        if not (box := page.get_by_label("Seed", exact=True)).is_visible():
            visitor.press("More")
    took = median_ms(page, [partial(box.press, "ArrowUp")] * repeats)
    page.evaluate("document.querySelector('[data-testid=stSidebarCollapseButton] button')?.click()")
    visitor.settle()
    return took


def report(visitor: Visitor, name: str, paint: float, baseline: Baseline, repeats: int) -> None:
    visitor.settle()
    empty = baseline()
    line = f"{name:<14}{empty[1]:>8.0f} ms{paint:>7.0f} ms{paint / empty[0]:>6.1f}×"
    for measure in (step_ms, click_ms, setting_ms):
        took = measure(visitor, repeats)
        line += f"{took:>8.0f} ms{took / empty[1]:>6.1f}×" if took else f"{'–':>18}"
    print(line, flush=True)


def upload_table(visitor: Visitor) -> float:
    X, y = generated(UPLOAD[0] * 4 // 5, UPLOAD[1], classes=3)
    table = (
        pd.DataFrame(X).add_prefix("x").round(5).assign(y=pd.Series(y).map(dict(enumerate("ABC"))))
    )
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(file := Path(folder, "table.csv"), index=False)
        visitor.open("data?source=upload")

        def choose() -> None:
            visitor.page.locator("input[type=file]").set_input_files(file)
            visitor.sentence.filter(has_text=f"{UPLOAD[0]:,}").wait_for()

        return until_shown_ms(visitor.page, choose, CHART)


def main(wanted: list[str]) -> None:
    paths = [path for path in TOPICS if path in wanted] or [p for p in TOPICS if p != "tour"]
    kinds = [kind for kind in ("built-in", "upload") if kind in wanted] or ["built-in", "upload"]
    head = f"{'empty rerun':>11}{'first paint':>17}{'a step':>18}{'a click':>18}{'a setting':>18}"
    with chromium() as browser, empty_app(browser) as empty, serve() as url:
        visitor = Visitor(browser, url)
        page = visitor.page
        visitor.open("grow?data=iris")  # the kernels are then loaded
        if "built-in" in kinds:
            print(f"\n{'Built-in data':<14}{head}")
            for path in paths:
                load = partial(page.goto, f"{url}/{path}{LINKS.get(path, '')}")
                report(visitor, path, until_shown_ms(page, load, CHART), empty, repeats=7)
        if "upload" in kinds:
            print(f"\n{f'{UPLOAD[0]:,} × {UPLOAD[1]}':<14}{head}")
            report(visitor, "data", upload_table(visitor), empty, repeats=3)
            for path in paths:
                if path not in ("data", "impurity", "regression", "practice"):
                    title, group = TOPICS[path].title, TOPICS[path].group
                    go = partial(visitor.leave_for, title, group)
                    report(visitor, path, until_shown_ms(page, go, CHART), empty, repeats=3)


if __name__ == "__main__":
    main(sys.argv[1:])
