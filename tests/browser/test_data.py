import re

from playwright.sync_api import expect

from tests.conftest import CASES


def test_an_upload_survives_a_setting_and_a_page_change(visit):
    visitor = visit("data?source=upload")
    visitor.page.locator("input[type=file]").set_input_files(CASES / "windows_1252.csv")
    expect(visitor.page.locator("[data-panel=columns]")).to_contain_text("Málaga and Zürich")
    visitor.go_to("Grow")
    expect(visitor.sentence).to_contain_text("temp °C ≤ 15")
    visitor.open_sidebar()
    visitor.choose("Algorithm", "CART by entropy")
    expect(visitor.sentence).to_contain_text("temp °C ≤ 15 lowers entropy")
    expect(visit("grow?data=upload").sentence).to_contain_text("needs a file")


def test_special_names_are_drawn_as_typed(visit):
    visitor = visit("data?source=upload")
    visitor.page.locator("input[type=file]").set_input_files(CASES / "special_names.csv")
    expect(visitor.plot("target")).to_contain_text("<5 & up")
    visitor.go_to("Partitions")
    for name in ("R&D <£k>", 'pipe 3" {a|b}', "$1-$2", "back\\"):
        expect(visitor.plot("tree")).to_contain_text(name)


def test_drawing_erasing_and_undoing(visit):
    visitor = visit("data?source=draw")
    visitor.click_at("pad", 2, 2)
    expect(visitor.sentence).to_contain_text("1 point of one class")
    visitor.press("Class C")
    visitor.page.mouse.move(*visitor.pixel("pad", 6, 8))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.pixel("pad", 9, 8), steps=30)
    expect(visitor.sentence).to_contain_text("9 points has 1 split")  # before letting go
    visitor.page.mouse.up()

    visitor.press("Erase")
    visitor.click_at("pad", 2, 2)
    expect(visitor.sentence).to_contain_text("8 points of one class")
    visitor.press("Undo")
    expect(visitor.page).to_have_url(re.compile("data=drawing"))
    visitor.go_to("Grow")
    expect(visitor.sentence).to_contain_text("these 9 points")


def test_a_thumbnail_picks_its_data(visit):
    visitor = visit("data")
    visitor.page.get_by_role("button", name="Iris").click()
    expect(visitor.sentence).to_contain_text("150 flowers")


def test_a_click_moves_the_point_that_is_followed(visit):
    visitor = visit("partitions?lesson=point")
    visitor.click_at("space", 225, 36)
    expect(visitor.sentence).to_contain_text(re.compile("your point.*flipper length > 206.5"))


def test_a_file_that_is_too_big_gets_its_reason(visit):
    visitor = visit("data?source=upload")
    visitor.upload("big.csv", b"a,b\n" * 400_000)
    reason = visitor.page.get_by_text("must be 1.0MB or smaller")
    assert reason.bounding_box()["width"] > 100
