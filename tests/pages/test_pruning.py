import re

import pytest

from tests.conftest import CASES

VIEWS = [
    {"search": "greedy", "alpha": 2, "step": 1},
    {"loss": "errors", "alpha": 1e9},
    {"lesson": "validate", "held": "holdout", "score": "log", "reduced": "true"},
    {"lesson": "validate", "held": "repeats", "loss": "impurity"},
    {"lesson": "hand", "cuts": "r-1~r-9-9~x"},
    {"lesson": "early", "cell": "0-9-9"},
    {"lesson": "early", "rule": "gain"},
]


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"data": "weather"},
        {"data": "diabetes"},
        {"data": "penguins", "features": "all", "algorithm": "id3"},
    ],
    ids=str,
)
def test_every_lesson_draws_and_its_script_gives_the_tree_on_screen(page, data):
    shown = page("pruning")
    for link in VIEWS:
        assert shown.go("pruning", **data, **link).figures()
        leaves = re.search(r"The tree on screen</td><td>(\d+)", shown.text)[1]
        exec(shown.go("pruning", tab="python", **data, **link).code[0], scope := {})
        assert scope["model"].get_n_leaves() == int(leaves)


def test_it_opens_on_a_full_tree_that_overfits(page):
    shown = page("pruning")
    test_error = dict(re.findall(r"<tr><td>([^<]+)</td>.*?<td>([\d.]+)%</td></tr>", shown.text))
    assert shown.sentence.startswith("The full tree has")
    assert float(test_error["No pruning"]) > 1.5 * float(test_error["Validation, minimum"])


def test_it_says_when_greedy_search_ends_worse(page):
    assert "Greedy search ends worse" in page("pruning", alpha=3).sentence
    assert "Greedy search ends worse" not in page("pruning", alpha=0).sentence


def test_one_click_cuts_the_splits_that_change_no_prediction(page):
    shown = page("pruning", lesson="hand", leaf=20)
    before = shown.sentence
    shown.app.button[0].click()
    shown.run()
    assert int(shown.sentence.split()[3]) < int(before.split()[3])
    assert re.findall(r"[\d.]+%", shown.sentence) == re.findall(r"[\d.]+%", before)
    assert shown.app.button[0].disabled


@pytest.mark.parametrize("score", ["error", "log"])
def test_the_table_agrees_with_the_sentence(page, score):
    shown = page("pruning", lesson="validate", score=score, data="breast_cancer")
    assert (
        re.search(r"least at (\d+)", shown.sentence)[1]
        == re.search(r"minimum</td><td>(\d+)", shown.text)[1]
    )


def test_reshuffling_shows_every_method(page):
    strips = page("pruning", tab="reshuffling").figures()[-1]
    assert len(strips.data[0].x) == 10 * len(strips.layout.yaxis.ticktext) == 70


@pytest.mark.parametrize("name", ["single_leaf", "singleton_class", "deep_chain"])
def test_awkward_tables_are_pruned_themselves(page, name):
    shown = page("data").upload((CASES / f"{name}.csv").read_bytes())
    assert shown.go("pruning", data="upload", lesson="validate").figures()
    assert "Held-out error" in shown.sentence
    assert name != "singleton_class" or re.search("Too few rows of .*rare", shown.text)


@pytest.mark.parametrize("cuts", ["r-5", "wrong", "r-0-0-0-0-0-0-0-0-0-0-0-0-0-0"])
def test_a_cut_at_no_node_cuts_nothing(page, cuts):
    shown = page("pruning", lesson="hand")
    assert shown.sentence == shown.go("pruning", lesson="hand", cuts=cuts).sentence


def test_each_step_of_reduced_error_pruning_makes_the_tree_smaller_and_no_worse(page):
    link = {"lesson": "validate", "held": "holdout", "reduced": "true"}
    shown, sizes, errors = page("pruning", **link), [], []
    assert "keeps" in shown.sentence
    for step in range(shown.transport["last"] + 1):
        said = shown.go("pruning", step=step, **link).sentence
        size, error = re.search(r"(\d+) leaves, with held-out error ([\d.]+)%", said).groups()
        sizes, errors = [*sizes, int(size)], [*errors, float(error)]
    assert len(sizes) > 2
    assert sizes == sorted(set(sizes), reverse=True)
    assert errors == sorted(errors, reverse=True)
