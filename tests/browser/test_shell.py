import re

from playwright.sync_api import expect

from tests.browser.relay import Relay


def test_home_leads_to_a_page_and_back_skips_its_steps(visit):
    visitor = visit("")
    visitor.press("Which split should the tree make next?")
    expect(visitor.plot("tree")).to_be_visible(timeout=120_000)
    for _ in range(3):
        visitor.page.keyboard.press("PageDown")
        visitor.settle()
    visitor.page.go_back()
    expect(visitor.page.locator(".sketch")).to_be_visible()
    visitor.page.go_forward()
    expect(visitor.page.locator(".transport output")).to_contain_text("Split 4 of")


def test_the_chosen_data_follows_the_visitor(visit):
    visitor = visit("grow?step=5&node=0")
    visitor.open_sidebar()
    visitor.choose("Data", "Breast cancer")
    expect(visitor.page).to_have_url(re.compile(r"grow\?data=breast_cancer$"))
    visitor.press("Home")
    visitor.press("Which split should the tree make next?")
    expect(visitor.sentence).to_contain_text("tumours")


def test_charts_follow_the_theme(visit):
    def ink(scheme):
        plot = visit("impurity", color_scheme=scheme).plot("mixes")
        return int(re.findall(r"\d+", plot.evaluate("plot => plot.layout.font.color"))[0])

    assert ink("light") < 80 < 200 < ink("dark")


def test_charts_wait_for_a_style_sheet_that_comes_late(visit):
    visitor, held = visit(""), []
    visitor.page.route("**/static/js/Html.*", lambda route: held.append(route))
    visitor.page.goto(f"{visitor.url}/grow", wait_until="commit")
    visitor.page.wait_for_function("window.Plotly && document.querySelector('.stage')")
    visitor.settle()
    assert held
    for route in held:
        route.continue_()
    expect(visitor.plot("tree")).to_be_visible()
    visitor.settle()
    colours = "plot => JSON.stringify([plot.data, plot.layout]).match(/rgb\\(.*?\\)/g).sort()"
    assert visitor.plot("tree").evaluate(colours) == visit("grow").plot("tree").evaluate(colours)


def test_a_click_moves_the_node_along_the_curve_and_in_the_triangle(visit):
    visitor = visit("impurity")
    visitor.click_at("mixes", 0.5, 0.2)
    expect(visitor.page).to_have_url(re.compile("counts=20-20"))
    visitor = visit("impurity?counts=30-0-0")
    middle = visitor.plot("mixes").bounding_box()
    visitor.click_at("mixes", middle["width"] / 2, middle["height"] * 0.6)
    assert min(map(int, visitor.page.url.split("=")[1].split("-"))) >= 7


def test_a_link_survives_widgets_whose_scripts_arrive_late(visit):
    visitor, late = visit(""), []
    page = visitor.page
    page.route(re.compile("Slider|Checkbox|Selectbox"), lambda route: late.append(route))
    visitor.open("grow?data=iris&leaf=5")
    assert late
    for route in late:
        route.continue_()
    page.get_by_label("My turn").wait_for(state="attached")
    visitor.settle()
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile(r"grow\?data=iris&leaf=5&step=2$"))


def test_a_tab_below_the_first_screen_is_made_once_it_is_scrolled_to(visit):
    visitor = visit("grow")
    ranking = visitor.page.locator("[data-panel=ranking]")
    assert not ranking.count()
    visitor.page.get_by_test_id("stMain").evaluate("main => main.scrollBy(0, 300)")
    expect(ranking).to_contain_text("flipper length")


def test_charts_are_drawn_behind_a_proxy_that_strips_a_prefix(site, visit):
    with Relay(site[0], prefix="/trees") as proxy:
        visitor = visit("grow?data=iris", through=proxy)  # which refuses a request outside /trees
        visitor.page.keyboard.press("PageDown")
        expect(visitor.page).to_have_url(re.compile(r"/trees/grow\?data=iris&step=2$"))
        visitor.page.goto("about:blank")
