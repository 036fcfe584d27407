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
