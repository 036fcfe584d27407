import pytest


def test_the_lectures_node_in_both_units(page):
    assert "Gini 0.667, entropy 1.099 nats" in page("impurity", counts="100-100-100").sentence
    assert "entropy 1.585 bits" in page("impurity", counts="100-100-100", unit="bits").sentence


@pytest.mark.parametrize(
    ("preset", "verdict"),
    [
        ("Useless against useful", "Gini, entropy and misclassification prefer split 2."),
        ("Equal error rates", "Gini and entropy prefer split 2; misclassification calls it a tie."),
        (
            "Gini against entropy",
            "Gini and misclassification prefer split 1; entropy prefers split 2.",
        ),
    ],
)
def test_each_preset_shows_what_it_is_named_for(page, preset, verdict):
    shown = page("impurity", lesson="splits", first="1-2-3")
    shown.choose("preset", preset)
    assert shown.sentence.startswith(verdict)


@pytest.mark.parametrize("lesson", ["node", "splits", "why"])
@pytest.mark.parametrize("counts", ["5-0", "0-0-7", "0-4-4", "1000-1-0-2-3-9999", "1", "a-b"])
def test_odd_counts_never_give_nan(page, lesson, counts):
    shown = page("impurity", lesson=lesson, counts=counts, parent=counts)
    assert len(shown.figures()) == 2
    assert "nan" not in str([panel.get("html") for panel in shown.panels.values()])


def test_an_empty_node_and_an_empty_child_get_a_sentence(page):
    assert "no rows" in page("impurity", counts="0-0").sentence
    assert "leaves a child empty" in page("impurity", lesson="splits", first="0-0-0").sentence


def test_one_class_may_hold_all_the_rows_that_a_click_can_move_to_it(page):
    assert "These 2,000 rows have Gini 0.375" in page("impurity", counts="1500-500").sentence
    assert "These 6,000 rows have Gini 0.375" in page("impurity", counts="9000-3000").sentence


def test_the_script_prints_the_lectures_numbers(page, capsys):
    exec(page("impurity", lesson="splits", unit="bits", tab="python").code[0], {})
    printed = capsys.readouterr().out
    assert "entropy, bits 1.584" in printed
    assert "entropy, bits 0.918" in printed  # the gain, which is 0.6365 nats
    assert "nats" not in printed


def test_a_click_on_the_curves_moves_rows_and_the_other_classes_keep_their_ratios(page):
    shown = page("impurity", counts="40-10-20-30").click("mixes", x=0.7, y=0.2)
    assert shown.link["counts"] == "70-5-10-15"


def test_a_click_on_a_triangles_corner_makes_the_node_pure(page):
    shown = page("impurity", counts="10-20-30")
    corners = [trace for trace in shown.figures()[1].data if trace.marker.size == 13]
    shown.click("mixes", corners[4].x[0], corners[4].y[0])  # class B of the second triangle
    assert shown.link["counts"] == "0-60-0"


def test_a_box_takes_no_more_rows_than_the_node_has_room_for(page):
    shown = page("impurity", counts="1000-10").choose("counts.1", 5500)
    assert shown.link["counts"] == "1000-5000"
    assert "up to 6,000 rows" in shown.message
    assert shown.choose("counts.classes", 3).link["counts"] == "1000-5000-0"


def test_a_slider_moved_before_the_last_was_answered_keeps_both_moves(page):
    shown = page("impurity", lesson="splits")
    stale = shown.control("first.1")
    shown.choose("first.0", 7).act(stale.act(9))
    assert shown.link["first"] == "7-9-50"
