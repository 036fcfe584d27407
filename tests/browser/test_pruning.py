import re

from playwright.sync_api import expect


def test_alpha_has_its_own_scrubber_and_the_keys_still_step_the_cuts(visit):
    visitor = visit("pruning")
    visitor.page.get_by_role("button", name="AIC").click()
    expect(visitor.sentence).to_contain_text("At α = 1 (AIC)")
    visitor.page.locator(".scrubber input").press("End")
    expect(visitor.sentence).to_contain_text("keeps 1 leaf")
    visitor.settle()
    visitor.page.keyboard.press("PageUp")
    expect(visitor.sentence).to_contain_text("Next, prune")


def test_a_click_cuts_a_branch_and_another_restores_it(visit):
    visitor = visit("pruning?lesson=hand")
    full = visitor.sentence.inner_text()
    visitor.click_node("320 rows")
    expect(visitor.sentence).to_contain_text("Your tree has 1 leaf")
    visitor.click_node("320 rows")
    expect(visitor.sentence).to_have_text(full, use_inner_text=True)


def test_clicks_on_the_curve_and_the_heat_map_choose_a_tree(visit):
    visitor = visit("pruning?lesson=validate")
    visitor.click_at("curve", 0.01, 0.2)
    expect(visitor.page.locator(".transport output")).to_have_text(re.compile(r"(\d+) of \1$"))
    visitor = visit("pruning?lesson=early")
    visitor.click_at("maps", 68, 32)
    expect(visitor.sentence).to_contain_text("CART by Gini, depth 1, at least 1 row a leaf")
