import re

from playwright.sync_api import expect

from explorer.course.practice.topics import Number, exercise


def test_click_the_best_cut_move_on_and_download_a_sheet(visit):
    asked, visitor = exercise(Number("cut", 1)), visit("practice?topic=cut&tab=share&count=2")
    cuts, best = asked.pictures[0].cuts, asked.parts[0].best
    worse = next(cut for i, cut in enumerate(cuts) if i not in best)
    for cut, verdict in ((worse, "another gains more"), (cuts[best[0]], "Right.")):
        visitor.click_at("picture", *((2.1, cut.at) if cut.axis else (cut.at, 2.1)))
        expect(visitor.page.locator(".feedback")).to_contain_text(verdict)
        expect(visitor.page.get_by_role("radio", name=str(cut))).to_be_checked()
    visitor.page.keyboard.press("PageDown")
    expect(visitor.page).to_have_url(re.compile("count=2&seed=2$"))
    expect(visitor.page.locator(".standing")).to_contain_text("0 of 1 right first time")

    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Download the questions").click()
    visitor.page.goto("about:blank")
    visitor.page.set_content(download.value.path().read_text(encoding="utf-8"))
    expect(visitor.page.locator("figure .js-plotly-plot")).to_have_count(2)


def test_typing_outlasts_a_hint_and_a_check_but_not_the_question(visit):
    visitor = visit("practice?topic=impurity")
    box = visitor.page.get_by_role("textbox")
    box.fill("7")
    visitor.press("Hint")
    expect(box).to_have_value("7")
    box.press("Enter")
    expect(visitor.page.locator(".mark")).to_contain_text("Not yet.")
    expect(box).to_be_focused()
    box.fill("8")
    visitor.page.keyboard.press("PageDown")
    visitor.settle()  # until the run ends, the last question's box can linger beside the new one
    expect(box).to_have_value("")
    assert visitor.link == {"topic": "impurity", "seed": "2"}
