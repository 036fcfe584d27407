import re
import struct
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

CONTRAST = Path(__file__).with_name("contrast.js").read_text("utf-8")


def saved(page, button):
    with page.expect_download() as download:
        button.press("Enter")
    return download.value.path().read_bytes()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_text_meets_wcag_aa_contrast(visit, theme):
    link = "grow?features=all&turn=true&mine=0__4_c0&cut=4&step=5&node=root&tab=python"
    visitor = visit(link, color_scheme=theme)
    visitor.open_sidebar()
    visitor.press("More")
    found = visitor.page.evaluate(CONTRAST)
    assert found["read"] > 150
    assert found["faint"] == []


def test_the_keyboard_alone_zooms_a_chart_and_downloads_it_with_its_rules(visit):
    visitor = visit("grow?tab=download")
    page, panel = visitor.page, visitor.page.locator("[data-panel=space]")
    chart = page.get_by_role("img", name="Feature space. 274 penguins")

    def width():
        return chart.evaluate("plot => plot.layout.xaxis.range.reduce((a, b) => b - a)")

    whole = width()
    chart.press("+")
    assert width() < whole
    chart.press("0")
    assert width() == whole

    files = {}
    for kind in ("SVG", "PNG"):
        panel.locator("summary").press("Enter")
        files[kind] = saved(page, panel.get_by_text(f"Download {kind}"))
    texts = {"".join(text.itertext()) for text in ElementTree.XML(files["SVG"]).iter()}
    assert {"Feature space", "Gentoo", "bill length (mm)"} <= texts
    assert b'"var(--' not in files["SVG"]
    assert struct.unpack(">I", files["PNG"][16:20])[0] >= 1920

    rules = saved(page, page.get_by_role("button", name="Rules, as text")).decode()
    assert rules.startswith("if flipper length <= 206.5:")
    assert len(rules.splitlines()) == 4  # the one split on screen


def test_a_phone_stacks_the_charts_and_takes_taps(visit):
    visitor = visit("grow", size=(390, 844), has_touch=True, is_mobile=True)
    tree, space = (visitor.plot(name).bounding_box() for name in ("tree", "space"))
    assert tree["y"] + tree["height"] <= space["y"]
    assert visitor.page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
    visitor.plot("space").scroll_into_view_if_needed()
    visitor.page.touchscreen.tap(*visitor.pixel("space", 225, 36))
    expect(visitor.sentence).to_contain_text("This leaf predicts Gentoo")


PHONE = {"size": (390, 664), "has_touch": True, "is_mobile": True}


def test_on_a_phone_the_menu_leads_to_practice_whose_box_and_verdict_are_in_view(visit):
    visitor = visit("grow", **PHONE)
    visitor.open_sidebar()
    visitor.page.get_by_role("link", name="Practice").tap()
    expect(visitor.page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    box = visitor.page.get_by_role("textbox")
    expect(box).to_be_in_viewport(ratio=0.9)
    box.fill("7")
    box.press("Enter")
    expect(visitor.page.locator(".mark")).to_be_in_viewport(ratio=0.9)


def test_on_a_phone_the_triangles_captions_are_apart(visit):
    texts = visit("impurity?counts=1-2-3", **PHONE).plot("mixes").locator("text")
    boxes = [text.bounding_box() for text in texts.filter(has_text=re.compile("^[GEM]")).all()]
    assert len(boxes) == 3
    assert all(a["x"] + a["width"] < b["x"] for a, b in pairwise(boxes))
    assert boxes[-1]["x"] + boxes[-1]["width"] <= 390
