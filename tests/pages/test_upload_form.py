import pytest

from explorer.views.blocks import Control
from tests.conftest import CASES
from tests.pages.views import VIEWS

TIMES = "start,month,lap,late\n" + "".join(
    f"{6 + i // 6}:{i % 6}0,{i % 12 + 1:02}.2023,{20 + i * 7 % 11}:{i + 10},{i > 17}\n"
    for i in range(40)
)


def test_times_months_and_durations_go_through_every_view(page, subtests):
    shown = page("data").upload(TIMES.encode())
    assert "has 1 date and 2 times" in shown.sentence
    assert "start ≤ 8:55" in shown.go("grow", data="upload", step=1, test="false").sentence
    for view in VIEWS:
        with subtests.test(view):
            assert shown.open(view, data="upload").figures() or shown.buttons


def labels(shown):
    return {
        b.label
        for b in shown.view.left.all_blocks()
        if isinstance(b, Control) and "select" in b.kind
    }


def test_a_clean_file_gets_no_more_controls_than_it_needs(page):
    shown = page("data").upload(b"size,ripe\n1.5,no\n2.5,no\n6,yes\n")
    assert labels(shown) == {"Predict", "As", "From every other column except", "Column", "Is"}


def test_the_target_is_called_a_guess_until_it_is_chosen(page):
    shown = page("data").upload(b"size,firm,ripe\n1.5,a,no\n2.5,b,no\n6,a,yes\n")
    assert "The target, <b>ripe</b>, is a guess" in shown.text
    shown.choose("upload.Predict", "firm")
    shown.choose("upload.Is", "category")
    assert "predicts firm" in shown.sentence
    assert "guess" not in shown.text


def test_the_encoding_is_named_and_can_be_changed(page):
    shown = page("data").upload((CASES / "files" / "gbk.csv").read_bytes())
    assert "Windows-1252" in shown.text
    shown.choose("upload.Encoding", "gb18030")
    assert "predicts 味道" in shown.sentence


def test_a_file_that_is_refused_as_no_text_can_be_given_its_encoding(page):
    shown = page("data").upload("size,ripe\n1.5,no\n6,yes\n".encode("utf-16-le"))
    assert "choose its encoding" in shown.text
    shown.choose("upload.Try another encoding", "utf-16-le")
    assert "predicts ripe" in shown.sentence


@pytest.mark.parametrize(
    ("text", "control", "answer", "before", "after"),
    [
        ("k,x,y\na,10,1\nb,20,2\nc,5,2\nTotal,35,5", "Rows left out", [], "3 rows", "4 rows"),
        ("k,x,y\na,10,1\nb,20,2\nc,5,2\nTotal,18,1", "Rows left out", [5], "4 rows", "3 rows"),
        ("x,y\n1,a\nNA,b\n3,a\n4,b", "Read as missing", [], "1 has missing", "No value is missing"),
        ("x,y\n1,a\nX,b\n3,a\nX,b\n5,a", "Read as missing", ["X"], "1 category", "1 number"),
        ('x\ty\n1\t"a\n2\tb"\n3\tc', "Quotes around cells", '"', "3 rows", "2 rows"),
        ("x\t\ty\n1\t\ta\n2\t\tb\n3\ta", "Cells end at", " ", "3 rows", "spaces or tabs"),
        ("x,y\n25.7.55,a\n26.7.56,b", "Two-digit years end in", 2099, "1955-07-25", "2055-07-25"),
        ("x,y\n3:45,a\n4:10,b", "Is", "duration", "3:45 to 4:10", "0:03:45 to 0:04:10"),
        ("x,y\n<5,a\n7,b\n7,a", "Is", "category", "4 to 7", "7 and &lt;5"),
    ],
)
def test_one_control_gives_the_other_reading(page, text, control, answer, before, after):
    def everything():
        return shown.text + "".join(panel.get("html", "") for panel in shown.panels.values())

    shown = page("data").upload(text.encode())
    assert before in everything()
    assert after not in everything()
    shown.choose(f"upload.{control}", answer)
    assert after in everything()


def test_an_uploads_predictions_keep_the_numbers_of_its_rows(page):
    shown = page("data").upload(b"Survey\n\nx,y\n1,a\n2,\n3,b\n")
    offered = shown.go("grow", data="upload").view.models
    assert offered["This tree"].predictions()["row in file"].tolist() == [4, 6]


def test_a_type_is_set_for_the_picked_column_whose_name_stays_out_of_the_link(page):
    shown = page("data").upload(b"size,code,ripe\n1.5,1,no\n2.5,2,no\n6,1,yes\n")
    shown.choose("upload.Column", "code").choose("upload.Is", "category")
    assert "<td>code</td><td>category</td>" in shown.panels["columns"]["html"]
    assert shown.link == {"source": "upload", "data": "upload"}


def test_an_answer_given_before_the_last_was_shown_keeps_both(page):
    shown = page("data").upload(b"size,code,ripe\n1.5,1,no\n2.5,2,no\n6,1,yes\n")
    stale = shown.control("upload.Is")
    shown.choose("upload.Predict", "code").act(stale.act("category"))
    assert "2 categories. From these features a tree predicts code" in shown.sentence
