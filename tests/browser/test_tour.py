import re

from playwright.sync_api import expect

from explorer.course.tour.guide import built_in
from explorer.course.tour.stops import beats

DRAWN = """() => {
  const plots = [...document.querySelectorAll(".stage .plot")]
  const idle = document.querySelector("[data-test-script-state=notRunning]")
  const fits = plot => Math.abs(plot.layout?.height - plot.parentElement.clientHeight) < 2
  return idle && plots.length && plots.every(fits)
}"""


def test_a_clicker_gives_the_whole_tour(visit):
    page = (visitor := visit("tour?present=true")).page
    guide, main = page.locator(".guide"), page.get_by_test_id("stMain")
    for step, beat in enumerate(beats(built_in().values()), 1):
        page.keyboard.press("PageDown")
        page.wait_for_selector(f'.guide[data-step="{step}"]')
        page.wait_for_function(DRAWN)
        assert (visitor.link["stop"], visitor.link["present"]) == (beat.stop.name, "true")
        assert not page.get_by_test_id("stException").count()
        assert (beat.stop.takeaway in guide.inner_text()) == beat.reveals
        if beat.reveals:
            expect(page.locator("h1")).to_have_text(beat.stop.question)
            assert main.evaluate("e => e.scrollHeight == e.clientHeight"), beat.stop.name
    page.keyboard.press("PageUp")
    expect(guide).not_to_contain_text(beat.stop.takeaway)


def test_a_stop_is_reached_from_the_overview_stays_live_and_is_in_the_link(visit):
    visitor = visit("tour")
    page, split = visitor.page, visitor.page.locator(".transport output")
    page.get_by_role("link", name="How does a tree find its first cut?").click()
    expect(split).to_contain_text("Split 0 of")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("stop=cart.*step=4"))

    visitor.open(page.url.removeprefix(visitor.url + "/"))
    expect(split).to_contain_text("Split 4 of")
    page.get_by_role("button", name="Restore").click()
    expect(split).to_contain_text("Split 0 of")
