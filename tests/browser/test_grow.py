import re

import pytest
from playwright.sync_api import expect

LABELS = """plot => [...plot.querySelectorAll("svg text")].map(text => {
    const {left, right, top, bottom} = text.getBoundingClientRect()
    return {left, right, top, bottom, size: parseFloat(getComputedStyle(text).fontSize)}
})"""


def at_step(visitor, step):
    expect(visitor.page).to_have_url(re.compile(rf"step={step}\b"))
    expect(visitor.page.locator(".transport output")).to_contain_text(f"Split {step} of")


def test_keys_step_and_a_click_selects_a_node(visit):
    visitor = visit("grow")
    expect(visitor.sentence).to_contain_text("flipper length ≤ 206.5 lowers Gini most")
    for key, step in [("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2)]:
        visitor.page.keyboard.press(key)
        at_step(visitor, step)
    visitor.settle()
    visitor.click_node("predicts Gentoo")
    expect(visitor.sentence).to_contain_text("This leaf predicts Gentoo")
    visitor.click_at("space", 185, 35)
    expect(visitor.sentence).to_contain_text("This leaf predicts Adelie")

    shared = visit(visitor.page.url.removeprefix(visitor.url + "/"))
    assert shared.sentence.inner_text() == visitor.sentence.inner_text()


def test_a_node_can_be_chosen_by_keyboard(visit):
    visitor = visit("grow")
    visitor.page.get_by_role("button", name="predicts Gentoo").press("Enter")
    expect(visitor.sentence).to_contain_text("This leaf predicts Gentoo")


def test_no_key_press_is_lost_however_fast(visit):
    visitor = visit("grow?data=digits")
    for _ in range(30):
        visitor.page.keyboard.press("PageDown")
    at_step(visitor, 31)


def test_page_down_works_just_after_a_slider_which_keeps_the_arrows(visit):
    visitor = visit("grow")
    visitor.open_sidebar()
    visitor.press("More")
    visitor.page.get_by_role("slider", name="Smallest leaf").press("ArrowRight")
    expect(visitor.page).to_have_url(re.compile(r"grow\?leaf=2$"))
    visitor.page.keyboard.press("PageDown")
    at_step(visitor, 2)


def test_the_scrubber_redraws_while_it_is_dragged(visit):
    visitor = visit("grow")
    first, box = visitor.sentence.inner_text(), visitor.page.get_by_label("Step").bounding_box()
    visitor.page.mouse.move(box["x"] + 12, box["y"] + box["height"] / 2)
    visitor.page.mouse.down()
    visitor.page.mouse.move(box["x"] + box["width"] / 2, box["y"], steps=5)
    expect(visitor.sentence).not_to_have_text(first, use_inner_text=True)
    visitor.page.mouse.up()


def test_play_runs_to_the_end_and_stops(visit):
    visitor = visit("grow?data=weather")
    visitor.page.get_by_role("button", name="Play", exact=True).click()
    at_step(visitor, 3)
    expect(visitor.page.locator(".transport .play")).to_have_text("Play")


def test_a_learner_beats_greedy_growth_on_xor(visit):
    visitor = visit("grow?data=xor")
    visitor.press("My turn")
    visitor.click_at("space", 0.5, 0.5)
    visitor.click_at("space", 0, 0.5)  # moves the cut just made
    expect(visitor.sentence).to_contain_text(re.compile(r"Your cut, x1 ≤ −?0\.0.*ranks \d+"))
    visitor.press("Keep")
    expect(visitor.sentence).to_contain_text("Your turn")
    visitor.click_at("gains", 0, 0.1, subplot="2")
    expect(visitor.sentence).to_contain_text("Your cut, x2")
    visitor.page.keyboard.press("PageDown")
    at_step(visitor, 3)
    visitor.settle()
    yours, its = re.findall(r"([\d.]+)%", visitor.page.locator(".verdict").inner_text())
    assert float(yours) < 10 < float(its)

    visitor.press("Undo")
    at_step(visitor, 1)
    visitor.press("Let it finish")
    expect(visitor.page.locator(".transport output")).to_have_text(re.compile(r"(\d+) of \1$"))


def test_splits_can_be_typed_and_categories_chosen(visit):
    visitor = visit("grow?features=all&turn=true&step=0")
    visitor.page.get_by_label("Threshold").fill("200.2")
    visitor.page.keyboard.press("Enter")
    expect(visitor.sentence).to_contain_text("Your cut, flipper length ≤ 200.5")
    visitor.choose("Feature to cut", "Cut on island")
    visitor.choose("Categories on one side", "Dream")
    expect(visitor.sentence).to_contain_text("Your cut, island is Dream")


def test_a_zoom_survives_a_step(visit):
    visitor = visit("grow")
    visitor.page.mouse.move(*visitor.pixel("space", 180, 50))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.pixel("space", 210, 38), steps=4)
    visitor.page.mouse.up()
    visitor.page.keyboard.press("PageDown")
    at_step(visitor, 2)
    visitor.settle()
    shown = visitor.plot("space").evaluate("plot => plot.layout.xaxis.range")
    assert shown == pytest.approx([180, 210], abs=0.5)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_sixty_splits_into_digits_every_label_is_whole_and_clear(visit, size):
    plot = visit("grow?data=digits&step=60", size=size).plot("tree")
    frame, labels = plot.bounding_box(), plot.evaluate(LABELS)
    assert len(labels) > 25
    for i, a in enumerate(labels):
        assert a["size"] >= 16
        assert frame["x"] <= a["left"] < a["right"] <= frame["x"] + frame["width"]
        for b in labels[:i]:
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 3
