import math
import re

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

from explorer import CartClassifier, load_dataset
from explorer.fitted.decision_path import usual_row
from explorer.fitted.penalties import Penalty
from explorer.fitted.validation import Scheme, grow_folds, held_rows
from explorer.topics.pruning.early import stopped_at_gain
from explorer.topics.pruning.full_tree import noise_variance
from explorer.topics.pruning.limits import Cell, validate_limits
from explorer.topics.pruning.tabs import reduced_error
from explorer.views import cache
from explorer.views.blocks import Click, Widget
from explorer.views.store import Store
from tests.conftest import CASES
from tests.steps import fitted
from tests.trees.test_pruning import every_subtree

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
    shown.press(shown.buttons[0])
    assert int(shown.sentence.split()[3]) < int(before.split()[3])
    assert re.findall(r"[\d.]+%", shown.sentence) == re.findall(r"[\d.]+%", before)
    assert shown.control(shown.buttons[0]).look["disabled"]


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


def test_reduced_error_pruning_shows_the_branch_that_goes_next(page):
    for step in range(4):
        shown = page("pruning", lesson="validate", held="holdout", reduced="true", step=step)
        question = re.search(r"Next, prune at (.*)\.$", shown.sentence)[1]
        assert question in str(shown.view.panels[0].content).replace("<br>", " ")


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


def test_the_alpha_slider_ends_the_cuts_and_stays_in_range(page):
    shown = page("pruning", step=3)
    (slider,) = (block for block in shown.blocks if isinstance(block, Widget))
    shown.act(slider.act({"step": slider.data["transport"]["marks"]["AIC"]}))
    assert shown.link == {"alpha": "1"}
    assert shown.sentence.startswith("At α = 1 (AIC)")
    assert shown.act(slider.act({"step": -1})).link == {"alpha": "0"}
    assert "keeps 1 leaf" in shown.act(slider.act({"step": 10**30})).sentence


def test_clicks_on_the_curves_and_the_heat_map_choose_a_tree(page):
    shown = page("pruning").click("curve", x=1)
    assert "keeps 1 leaf" in shown.sentence
    shown.go("pruning", lesson="validate", held="holdout", reduced="true").click("curve", x=1)
    assert "The tree on screen has 1 leaf" in shown.sentence
    shown.go("pruning", lesson="early").click("maps", item=[1, 2, 0])
    assert "entropy, depth 1, at least 5 rows a leaf: 2 leaves" in shown.sentence


def test_quick_clicks_on_one_view_build_on_each_other(page):
    shown = page("pruning", lesson="hand")
    click, whole = shown.view.panels[0].on_click, shown.sentence
    assert shown.act(click(Click(item=1))).act(click(Click(item=2))).link["cuts"] == "r-0~r-1"
    assert shown.sentence.startswith("Your tree has 2 leaves")
    assert shown.click("tree", item=1).link["cuts"] == "r-1"
    assert shown.press("Restore all").sentence == whole

    reshuffle = shown.go("pruning", lesson="validate", step=1).control("Reshuffle").act
    shown.act(reshuffle(None)).act(reshuffle(None))
    assert shown.link == {"lesson": "validate", "shuffle": "2"}


def test_a_regressions_loss_is_scaled_by_about_the_true_noise():
    fit = fitted(data := load_dataset("curve", rows=2000, noise=0.5), max_depth=6)
    penalty = Penalty(fit, "likelihood", noise_variance(fit))
    squares = ((fit.model.predict(data.X_train) - data.y_train) ** 2).sum()
    assert penalty.variance == pytest.approx(0.25, rel=0.15)
    assert penalty.of(fit.tree) == pytest.approx(squares / 2 / penalty.variance)
    assert penalty.criteria == pytest.approx({"AIC": 1, "BIC": math.log(1600) / 2})


def test_reduced_error_pruning_is_the_best_subtree_on_the_hold_out():
    data = load_dataset("moons", noise=0.8)
    (fold,) = grow_folds(data, fitted(data, max_depth=4).spec, Scheme("holdout"))
    mistakes, leaves = fold.fit.node_losses(fold.held), reduced_error(fold).leaves
    best = min((mistakes[subtree].sum(), len(subtree)) for subtree in every_subtree(fold.fit.tree))
    assert (mistakes[leaves].sum(), len(leaves)) == best


def test_a_heat_map_cell_is_an_ordinary_cross_validation():
    data = load_dataset("moons")
    grid = validate_limits(data, fitted(data).spec, Scheme())
    cv = [(np.setdiff1d(data.train, held), held) for held in held_rows(data, Scheme())]
    model = CartClassifier(criterion="entropy", min_samples_leaf=5, max_depth=4)
    assert grid.errors[Cell(1, 2, 3)] == pytest.approx(
        1 - cross_val_score(model, data.X, data.y, cv=cv).mean()
    )


def test_on_xor_a_least_gain_stops_too_soon_and_pruning_does_not():
    fit = fitted(data := load_dataset("xor"))
    for least in (0.004, 0.02):
        grown = CartClassifier(min_impurity_decrease=least).fit(data.X_train, data.y_train)
        assert len(stopped_at_gain(fit, least).leaves) == grown.get_n_leaves()
    pruned = Penalty(fit, "impurity").chosen(0.02)
    assert (
        fit.error_of(pruned, data.test)
        < 0.2
        < 0.4
        < fit.error_of(stopped_at_gain(fit, 0.02), data.test)
    )


@pytest.mark.parametrize("reduced_first", [False, True])
def test_the_slice_does_not_depend_on_the_way_there(page, monkeypatch, reduced_first):
    monkeypatch.setattr(cache, "_store", Store(2**28))
    link = {"lesson": "validate", "data": "wine", "held": "holdout"}
    if reduced_first:
        page("pruning", **link, reduced="true")
    shown = page("pruning", **link)
    visit = shown.view.frame.visit
    plotted = tuple(visit.data.X.columns[int(shown.control(axis).value)] for axis in "xy")
    row = usual_row(fitted(visit.data), plotted)
    assert shown.view.panels[1].title == f"A slice through row {row + 1}"
