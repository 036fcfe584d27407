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
