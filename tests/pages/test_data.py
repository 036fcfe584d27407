import json

import pytest

from tests.conftest import CASES
from tests.pages.views import VIEWS

GOOD = b"id,size,answer\n" + b"".join(
    b"%d,%d,%s\n" % (i, i % 7, [b"Yes", b"no", b"yes"][i % 3]) for i in range(40)
)


def test_names_show_literally_on_every_page(page):
    shown = page("data").upload((CASES / "special_names.csv").read_bytes())
    escaped = 0
    for view in VIEWS:
        if shown.open(view, data="upload").offers:
            continue
        markup = [*shown.view.say, *shown.words("html")]
        for panel in shown.panels.values():
            figure = json.loads(panel.get("figure", '{"data": []}'))
            markup += [panel["key"], panel.get("html", ""), str(figure["data"])]
        live = shown.words("markdown", "caption", "heading")
        escaped += "&lt;5 &amp; up" in "".join(markup)
        assert not any("<£k>" in text or "<5" in text for text in markup + live), view
    assert escaped > len(VIEWS) / 2  # some views name no class


def test_guesses_are_told_and_can_be_overruled(page):
    shown = page("data").upload(GOOD)
    assert "Left out as id-like: id" in shown.text
    assert "answer, one of 3 classes" in shown.sentence
    shown.press("upload.Merge labels that are typed differently")
    assert "one of 2 classes" in shown.sentence
    shown.choose("upload.From every other column except", [])
    assert "has 2 numbers" in shown.sentence
    shown.choose("upload.Predict", "size")
    shown.choose("upload.As", "regression")
    assert "size, a number" in shown.sentence
    shown.choose("upload.Is", "category")
    assert "has 2 categories" in shown.sentence


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "picture"),
        (b"x,y\n1,a\n2,a\n", "only the value"),
    ],
)
def test_a_useless_file_gets_a_sentence_and_the_earlier_data_stays(page, content, cause):
    shown = page("data").upload(GOOD).upload(content, "bad.csv")
    assert cause in shown.text
    assert "32 rows" in shown.go("grow", data="upload").sentence


def test_no_other_visitor_reaches_an_upload(page):
    assert "8 rows" in page("data").upload((CASES / "unseen_level.csv").read_bytes()).sentence
    other = page("grow", data="upload")
    assert "needs a file" in other.text
    assert not other.panels


def test_dates_read_as_dates(page):
    rows = [f"2024-03-{day:02},{'early' if day < 11 else 'late'}" for day in range(1, 21)]
    shown = page("data").upload("\n".join(["when,y", *rows]).encode())
    assert "when ≤ 2024-03-10 lowers" in shown.go("grow", data="upload", turn="true").sentence
    assert (
        "from 2024-03-01 up to 2024-03-11"
        in shown.go("partitions", data="upload", lesson="point").sentence
    )


def test_the_scripts_rebuild_an_upload_and_a_drawing(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.csv").write_bytes(GOOD)
    shown = page("data").upload(GOOD)
    for link, rows in [
        ({"data": "upload"}, 32),
        ({"data": "drawing", "points": "A1010C9090C8080"}, 3),
    ]:
        exec(shown.go("grow", tab="python", **link).code[0], scope := {})
        assert len(scope["X"]) == rows
        assert scope["model"].get_n_leaves() == 2


def test_a_thumbnail_picks_its_data_and_drops_the_last_ones_axes(page):
    shown = page("data", x=1).click("gallery", item="iris")
    assert shown.link == {"data": "iris"}
    assert "150 flowers" in shown.sentence


def test_missing_data_still_gets_its_source(page):
    shown = page("data", data="upload")
    assert "needs a file" in shown.sentence
    assert "40 rows" in shown.choose("file", ("table.csv", GOOD)).sentence


def test_a_drawing_is_the_visitors_data_only_while_it_has_two_classes(page):
    shown = page("data", source="draw").click("pad", item=[True, [(2, 2)]])
    assert "data" not in shown.link
    shown.choose("brush", "C").press("Use the brush here", x1=8.0, x2=7.5)
    assert (shown.link["points"], shown.link["data"]) == ("A2020C8075", "drawing")
    shown.choose("brush", "erase").click("pad", item=[True, [(2, 2)]])
    assert shown.link["points"] == "C8075"
    assert "data" not in shown.link


def test_undo_takes_back_a_whole_drag_and_skips_a_stroke_that_changed_nothing(page):
    shown = page("data", source="draw", points="A1010")
    shown.click("pad", item=[True, [(3, 3)]]).click("pad", item=[False, [(4, 4)]])
    assert shown.press("Clear").press("Undo").link["points"] == "A1010A3030A4040"
    shown.click("pad", item=[True, [(4, 4)]])
    assert shown.press("Undo").link["points"] == "A1010"
    assert shown.control("Undo").look["disabled"]


def test_clearing_a_drawing_stays_on_the_pad(page):
    assert "pad" in page("data", data="drawing", points="A1010B5050").press("Clear").panels
