import pandas as pd
import pytest
from playwright.sync_api import expect

import explorer
from benchmarks.browser import Visitor
from explorer.hosts.file import steps
from tests.conftest import CASES

LINK = "grow?depth=3"
DRAWN = """() => [...document.querySelectorAll(".plot")].map((plot) => [
    [...plot.querySelectorAll("text")].map((text) => [text.textContent, text.getAttribute("x")]),
    [...plot.querySelectorAll(".shapelayer path, .point")].map((path) => path.getAttribute("d")),
])"""
TEXTS = """() => [...document.querySelectorAll(".plot text")].map((text) => {
    const [box, plot] = [text, text.closest(".body")].map((each) => each.getBoundingClientRect())
    const zoom = plot.width / text.closest(".body").offsetWidth
    const inside = box.left >= plot.left - 1 && box.right <= plot.right + 1
    return { size: parseFloat(getComputedStyle(text).fontSize) * zoom, inside }
})"""


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "grow.html"
    explorer.render(f"{LINK}&step=2").save(path)
    return path


@pytest.fixture
def opened(site):
    """Opens a file. None may cause a script error, be refused anything, or make a request."""
    visitors = []

    def open_file(path, **options):
        visitors.append(visitor := Visitor(site[1], path.as_uri(), **options))
        visitor.page.on("console", lambda m: m.type == "error" and visitor.faults.append(m.text))
        visitor.page.goto(path.as_uri())
        return visitor

    yield open_file
    for visitor in visitors:
        visitor.page.close()
        assert not visitor.faults


def wait_for_charts(page):
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def expect_step(visitor, step):
    expect(visitor.page.locator("output")).to_contain_text(f"Split {step} of")
    first_line = explorer.render(f"{LINK}&step={step}").text.splitlines()[1]
    expect(visitor.sentence).to_contain_text(first_line)


def test_keys_buttons_and_the_scrubber_step(opened, saved):
    visitor = opened(saved)
    page = visitor.page
    expect_step(visitor, 2)
    for key, step in [("PageDown", 3), ("ArrowRight", 4), ("PageUp", 3), ("ArrowLeft", 2)]:
        page.keyboard.press(key)
        expect_step(visitor, step)
    for button, step in [("Back", 1), ("Next", 2)]:
        page.get_by_role("button", name=button).click()
        expect_step(visitor, step)
    page.get_by_role("slider").fill("5")
    expect_step(visitor, 5)
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Next")).to_be_disabled()


def test_a_step_reached_backwards_is_as_a_fresh_open_shows_it(opened, saved):
    page = opened(saved).page
    wait_for_charts(page)
    fresh = page.evaluate(DRAWN)
    for key in ["PageDown"] * 3:
        page.keyboard.press(key)
    page.wait_for_function(
        f"(fresh) => JSON.stringify(({DRAWN})()) != JSON.stringify(fresh)", arg=fresh
    )
    for key in ["PageUp"] * 3:
        page.keyboard.press(key)
    page.wait_for_function(
        f"(fresh) => JSON.stringify(({DRAWN})()) == JSON.stringify(fresh)", arg=fresh
    )


@pytest.mark.parametrize(
    ("size", "least"), [((360, 640), 16), ((1024, 768), 13.5), ((1920, 1080), 24)]
)
def test_text_is_whole_and_legible_on_any_screen(opened, saved, size, least):
    page = opened(saved, size=size).page
    wait_for_charts(page)
    texts = page.evaluate(TEXTS)
    assert min(text["size"] for text in texts) >= least - 0.1
    assert all(text["inside"] for text in texts)
    assert page.locator("main").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    page.locator("[data-panel=gains]").scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport(ratio=0.99)


def test_charts_follow_the_theme(opened, saved):
    page = opened(saved, color_scheme="dark").page
    tick = page.locator("[data-panel=space] .xtick text").first
    expect(tick).to_have_css("fill", "rgb(232, 236, 242)")
    page.emulate_media(color_scheme="light")
    expect(tick).to_have_css("fill", "rgb(31, 41, 55)")


def test_a_chart_downloads_with_its_typeface(opened, saved):
    page = opened(saved).page
    wait_for_charts(page)
    page.get_by_label("Download or describe: The tree").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download SVG").click()
    assert download.value.suggested_filename == "grow-tree.svg"
    assert "data:font/woff2" in download.value.path().read_text("utf-8")


def test_awkward_names_stay_text(opened, tmp_path):
    frame = pd.read_csv(CASES / "special_names.csv")
    ending = "</script><img src=x>"
    frame["y"] = frame["y"].replace("back\\", ending)
    data = explorer.make_dataset(frame, "y", leave_out=[], hold_out=False)
    view = explorer.render("grow?step=1", data)
    view.save(tmp_path / "awkward.html")
    visitor = opened(tmp_path / "awkward.html")
    expect(visitor.sentence).to_contain_text(view.text.splitlines()[-2])
    expect(visitor.plot("tree")).to_contain_text("R&D <£k>")
    expect(visitor.page.locator(".key").filter(has_text=ending).first).to_contain_text("<5 & up")
    assert not visitor.page.locator("img").count()


def test_a_file_that_leaves_steps_out_says_so_and_keeps_their_numbers(
    opened, tmp_path, monkeypatch
):
    monkeypatch.setattr(steps, "MOST_STEPS", 3)
    explorer.render(f"{LINK}&step=4").save(tmp_path / "few.html")
    visitor = opened(tmp_path / "few.html")
    expect(visitor.page.locator("footer")).to_contain_text("holds steps 3 to 5 of")
    for _ in range(2):
        visitor.page.keyboard.press("PageUp")
    expect_step(visitor, 3)


def test_a_notebook_shows_a_view_that_its_styles_do_not_reach(opened, tmp_path):
    cell = explorer.render("grow?step=2")._repr_html_()
    notebook = f"<meta charset=utf-8><style>h1 {{ display: none }}</style>{cell}"
    (tmp_path / "notebook.html").write_text(notebook, "utf-8")
    frame = opened(tmp_path / "notebook.html", size=(900, 720)).page.frame_locator("iframe")
    expect(frame.locator("[data-panel=tree] .plot")).to_contain_text("flipper length ≤ 206.5")
    expect(frame.locator("h1")).to_be_visible()
    expect(frame.get_by_role("slider")).to_have_count(0)


def test_the_download_tab_offers_the_view_on_screen(visit, opened, tmp_path):
    page = visit(f"{LINK}&step=4&tab=download").page
    with page.expect_download() as download:
        page.get_by_role("button", name="offline HTML file").click()
    assert download.value.suggested_filename == "grow.html"
    download.value.save_as(tmp_path / "grow.html")
    expect_step(opened(tmp_path / "grow.html"), 4)
