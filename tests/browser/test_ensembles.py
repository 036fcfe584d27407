import re

from playwright.sync_api import expect


def test_a_click_on_a_point_shows_its_vote_and_the_keys_add_a_tree(visit):
    visitor = visit("forest?step=5")
    heading = visitor.page.locator("[data-panel=vote] h2")
    before = heading.locator("b").inner_text()
    visitor.click_at("all", 0.45, 0.3)
    expect(heading).not_to_contain_text(f"{before} ")
    visitor.settle()
    visitor.page.keyboard.press("PageDown")
    expect(heading).to_contain_text("of 6 say")


def test_a_click_on_a_node_works_out_its_value(visit):
    visitor = visit("boosting?lesson=gradient")
    visitor.click_node("120 rows")
    expect(visitor.sentence).to_contain_text("This node holds 120 points")


def test_plots_side_by_side_start_level_although_one_legend_wraps(visit):
    visitor = visit("boosting?data=penguins", size=(1024, 768))
    key, title = (visitor.page.locator(f"[data-panel=all] {part}") for part in (".key", "h2"))
    assert key.bounding_box()["y"] > title.bounding_box()["y"]
    assert visitor.plot("one").bounding_box()["y"] == visitor.plot("all").bounding_box()["y"]


def test_nothing_is_left_over_from_another_step_lesson_or_data_set(visit):
    visitor = visit("boosting?lesson=gradient&present=true&step=0&depth=4&rate=0.03&noise=1")
    page = visitor.page
    page.keyboard.press("PageDown")
    expect(page.locator(".stage h2 b")).to_contain_text(["1. ", "2. ", "3. ", "4. "])
    visitor.press("AdaBoost")
    expect(page).to_have_url(re.compile(r"\?lesson=adaboost&present=true$"))
    page.get_by_role("button", name="Play").click()
    visitor.choose("Data", "XOR")
    expect(page.locator(".transport .play")).to_have_text("Play")
    expect(page).to_have_url(re.compile(r"present=true&data=xor$"))


def test_steps_that_redraw_only_shapes_leave_what_a_fresh_page_draws(visit):
    def drawn(visitor):
        marks = "plot => [...plot.querySelectorAll('.shape-group path, image, .point')]"
        places = ".map(e => ['d', 'href', 'transform'].map(name => e.getAttribute(name)))"
        return [visitor.plot(panel).evaluate(marks + places) for panel in ("all", "errors")]

    visitor = visit("forest?step=2")
    before = drawn(visitor)
    for step in (3, 4):
        visitor.page.keyboard.press("PageDown")
        expect(visitor.sentence).to_contain_text(f"Tree {step}")
    visitor.settle()
    assert before != drawn(visitor) == drawn(visit("forest?step=4"))
