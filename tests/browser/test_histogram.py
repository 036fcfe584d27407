import math

from playwright.sync_api import expect


def test_a_click_picks_any_number_of_bins_and_the_keys_go_on_doubling(visit):
    visitor = visit("histogram")
    visitor.click_at("lost", math.log10(5), 0.5)
    expect(visitor.sentence).to_contain_text("5 bins leave 4 cuts")
    visitor.settle()
    visitor.page.keyboard.press("PageDown")
    expect(visitor.sentence).to_contain_text("8 bins leave 7 cuts")
