"""Only what the visitor has just done changes the link, and it always does."""

import re

import pytest
from playwright.sync_api import expect


def table(feature, rows=20):
    lines = (f"{i % 7 + (i > 9) * 7},{'ab'[i > 9]}" for i in range(rows))
    return "\n".join([f"{feature},label", *lines]).encode()


def test_a_second_file_stays_in_use_when_the_page_is_scrolled(visit):
    visitor = visit("data?source=upload")
    for name, feature in (("first.csv", "salary"), ("second.data", "height")):
        visitor.upload(name, table(feature))
        expect(visitor.page.locator("[data-panel=columns]")).to_contain_text(feature)
        visitor.settle()
    visitor.page.get_by_test_id("stMain").evaluate("main => main.scrollBy(0, 600)")
    expect(visitor.page.locator(".preview")).to_contain_text("height")
    assert visitor.link["data"] == "upload"


def test_a_second_slider_on_a_slow_network_keeps_the_first(visit, relay):
    visitor = visit("impurity?lesson=splits", through=relay)
    relay.round_trip = 1.0
    for name in ("Split 1: A left", "Split 1: B left", "Split 2: C left"):
        visitor.page.get_by_role("slider", name=name).press("ArrowRight")
        visitor.page.wait_for_timeout(300)
    expect(visitor.page).to_have_url(re.compile("first=51-51-50&second=100-0-1$"))


def test_a_step_on_a_slow_network_keeps_a_setting_made_just_before(visit, relay):
    visitor = visit("regression?lesson=lines", through=relay)
    relay.round_trip = 1.0
    visitor.page.get_by_text("Smooth the lines").click()
    visitor.page.wait_for_timeout(200)
    visitor.page.keyboard.press("PageDown")
    expect(visitor.page).to_have_url(re.compile("smooth=true&step=2$"))


def test_a_typed_point_lands_where_it_was_typed(visit, relay):
    visitor = visit("data?source=draw", through=relay, size=(390, 844), has_touch=True)
    visitor.press("Type a point")
    relay.round_trip = 0.4
    visitor.page.get_by_label("x1", exact=True).fill("2")
    visitor.page.get_by_label("x2", exact=True).fill("8")
    visitor.page.get_by_role("button", name="Use the brush here").tap()
    expect(visitor.page).to_have_url(re.compile("points=A2080$"))


def test_a_sheet_has_the_length_typed_just_before(visit):
    page = visit("practice?tab=share").page
    page.get_by_label("Questions").fill("3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the solutions").click()
    assert download.value.path().read_text("utf-8").count("<h2>") == 3
    expect(page).to_have_url(re.compile("count=3"))


def test_bic_prunes_on_arrival_although_it_is_the_usual_price(visit):
    visitor = visit("pruning")
    visitor.page.get_by_role("button", name="BIC").click()
    expect(visitor.sentence).to_contain_text("(BIC), exact pruning keeps 9 leaves")


def test_enter_applies_a_typed_date(visit):
    visitor = visit("data?source=upload")
    rows = (f"2024-03-{day:02},{'ab'[day > 10]}" for day in range(1, 21))
    visitor.upload("days.csv", "\n".join(["when,y", *rows]).encode())
    expect(visitor.page.locator("[data-panel=columns]")).to_contain_text("when")
    visitor.go_to("Grow")
    visitor.press("My turn")
    visitor.page.get_by_label("Threshold").fill("2024-03-05")
    visitor.page.keyboard.press("Enter")
    expect(visitor.sentence).to_contain_text("Your cut, when ≤ 2024-03-05")


def test_the_first_click_after_a_lost_connection_counts(visit, relay):
    visitor = visit("grow", through=relay)
    app, width = visitor.page.get_by_test_id("stApp"), visitor.plot("tree").bounding_box()["width"]
    with visitor.page.expect_websocket():
        relay.cut()
    expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
    visitor.settle()
    visitor.page.locator(".transport .next").click()
    expect(visitor.sentence).to_contain_text("these 169 penguins")
    visitor.settle()
    assert visitor.plot("tree").bounding_box()["width"] == width


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_p_leaves_presenter_mode_after_a_choice_of_data(visit, by):
    visitor = visit("grow?present=true")
    if by == "mouse":
        visitor.choose("Data", "Iris")
    else:
        visitor.page.get_by_role("combobox", name="Data").fill("Iris")
        visitor.page.get_by_role("option", name="Iris").wait_for()
        visitor.page.keyboard.press("Enter")
    expect(visitor.sentence).to_contain_text("flowers")
    visitor.page.keyboard.press("p")
    expect(visitor.page).to_have_url(re.compile(r"grow\?data=iris$"))


def test_a_double_click_on_hint_gives_only_the_hint(visit):
    visitor = visit("practice")
    visitor.page.get_by_role("button", name="Hint").dblclick(delay=400)
    visitor.settle()
    assert visitor.link == {"help": "hint"}


def test_page_up_while_presenting_goes_to_the_last_question_and_not_its_solution(visit):
    visitor = visit("practice?present=true&seed=3")
    for _ in range(2):
        visitor.page.keyboard.press("PageUp")
    expect(visitor.page).to_have_url(re.compile("seed=1"))
    visitor.settle()
    assert "help" not in visitor.link
    visitor.page.keyboard.press("PageDown")
    expect(visitor.page).to_have_url(re.compile("seed=1&help=hint"))
