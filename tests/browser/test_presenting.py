import re

import pytest
from playwright.sync_api import expect

SMALLEST_TEXT = """texts => Math.min(...texts.map(text => {
    const {a, b} = text.getScreenCTM()
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b)
}))"""


def test_a_key_swaps_the_chrome_for_the_key_settings_and_thicker_lines(visit):
    visitor = visit("grow")
    page, cut_width = visitor.page, "plot => plot.layout.shapes.at(-1).line.width"
    thin = visitor.plot("space").evaluate(cut_width)
    page.keyboard.press("p")
    expect(page).to_have_url(re.compile("present=true"))
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    visitor.choose("Algorithm", "CART by entropy")  # a p typed into a box is only a letter
    expect(visitor.sentence).to_contain_text("lowers entropy most")
    assert visitor.plot("space").evaluate(cut_width) > thin

    visitor.click_node("predicts Gentoo")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("PageDown")
    page.keyboard.press("Escape")
    visitor.press("Leave")
    expect(page.get_by_role("tab", name="Maths")).to_be_visible()
    assert "present" not in page.url


def test_the_stage_fills_each_screen_and_its_text_grows(visit):
    visitor = visit("pruning?present=true")
    page = visitor.page
    for width, height, least in [(1024, 768, 16), (1280, 720, 16), (1920, 1080, 24)]:
        page.set_viewport_size({"width": width, "height": height})
        visitor.settle()
        assert page.get_by_test_id("stMain").evaluate("e => e.scrollHeight == e.clientHeight")
        stage = visitor.plot("tree").bounding_box()
        assert 0.9 * height < stage["y"] + stage["height"] < height
        assert page.locator(".plot svg text").evaluate_all(SMALLEST_TEXT) == pytest.approx(least)


def test_a_click_lands_where_it_was_made_on_a_magnified_page(visit):
    visitor = visit("impurity?present=true", size=(1920, 1080))
    visitor.click_at("mixes", 0.25, 0.2)
    expect(visitor.page).to_have_url(re.compile("counts=10-30"))
    visitor.open("data?source=draw&present=true")
    visitor.click_at("pad", 8, 2)
    drawn = visitor.plot("pad").evaluate("plot => plot.calcdata.at(-1)[0].x")
    assert drawn == pytest.approx(8, abs=0.1)
