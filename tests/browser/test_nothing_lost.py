"""A visitor's work outlasts a reload, a lost connection, a slip and the browser's Back."""

import re

from playwright.sync_api import expect

from explorer.course.practice.topics import Number, exercise
from tests.browser.test_acts import table


def uploaded(visitor):
    visitor.upload("pay.csv", table("salary"))
    expect(visitor.page.locator("[data-panel=columns]")).to_contain_text("salary")
    visitor.settle()
    return visitor


def test_an_upload_outlasts_a_reload_and_its_session_in_its_own_tab_alone(visit, relay):
    visitor = uploaded(visit("data?source=upload", through=relay))
    visitor.open("grow?data=upload&step=0")
    expect(visitor.sentence).to_contain_text("salary ≤ 6.5")
    with visitor.page.expect_websocket():
        relay.cut()
    visitor.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
    visitor.settle()
    visitor.page.keyboard.press("PageDown")
    expect(visitor.sentence).to_contain_text("salary ≤ 6.5 lowers Gini most")

    with visitor.page.context.expect_page() as opened:
        visitor.page.evaluate("open(location.href, '', 'noopener')")
    expect(opened.value.locator("body")).to_contain_text("needs a file")


def test_the_score_outlasts_a_reload_and_check_then_changes_nothing(visit):
    visitor = visit("practice?topic=impurity")
    page = visitor.page
    page.get_by_role("textbox").fill(str(exercise(Number("impurity", 1)).parts[0].value))
    visitor.press("Check")
    expect(page.locator(".standing")).to_contain_text("1 of 1 right first time")
    page.reload()
    expect(page.locator(".standing")).to_contain_text("1 of 1 right first time")
    visitor.press("Check")
    expect(page.locator(".standing")).to_contain_text("1 of 1 right first time")


def test_undo_takes_back_only_a_drag_that_began_outside_the_axes(visit):
    visitor = visit("data?source=draw")
    visitor.click_at("pad", 2, 2)
    left, y = visitor.pixel("pad", 0, 8)
    visitor.page.mouse.move(left - 8, y)
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.pixel("pad", 3, 8), steps=10)
    visitor.page.mouse.up()
    visitor.settle()
    assert len(visitor.link["points"]) > len("A2020")
    visitor.press("Undo")
    assert visitor.link["points"] == "A2020"


def test_back_returns_to_the_lesson_that_was_left(visit):
    visitor = visit("partitions?lesson=instability&data=iris")
    visitor.go_to("Data", group="")
    expect(visitor.sentence).to_contain_text("150 flowers")
    visitor.page.go_back()
    expect(visitor.sentence).to_contain_text("six resamples")
    expect(visitor.page).to_have_url(re.compile(r"partitions\?lesson=instability&data=iris$"))
    visitor.page.go_forward()
    expect(visitor.sentence).to_contain_text("150 flowers")


def test_back_from_a_stop_returns_to_the_overview(visit):
    visitor = visit("tour")
    visitor.page.get_by_role("link", name="How does a tree find its first cut?").click()
    visitor.plot("tree").wait_for()
    visitor.page.keyboard.press("PageDown")
    expect(visitor.page).to_have_url(re.compile("beat=1"))
    visitor.page.go_back()
    expect(visitor.page.locator(".st-key-overview")).to_be_visible()
    visitor.page.go_forward()
    expect(visitor.page.locator(".transport output")).to_contain_text("Split 1 of")
