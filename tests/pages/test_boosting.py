import math
import re

import pytest
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from sklearn.metrics import root_mean_squared_error

from explorer import load_dataset
from explorer.formats import number, read_number


@pytest.mark.parametrize(("name", "rate"), [("moons", 1), ("blobs", 0.3)])
def test_adaboosts_error_and_vote_are_scikit_learns(page, name, rate):
    data = load_dataset(name)
    peer = AdaBoostClassifier(n_estimators=5, learning_rate=rate).fit(data.X_train, data.y_train)
    said, vote = page("boosting", data=name, step=5, rate=rate).sentence, peer.estimator_weights_[4]
    assert f"ε = {number(peer.estimator_errors_[4])}" in said
    assert f"= {number(vote)}. Each" in said
    assert f"= {number(math.exp(vote))}. Training" in said


def test_a_rounds_error_is_scikit_learns(page):
    data = load_dataset("curve")
    peer = GradientBoostingRegressor(n_estimators=6, learning_rate=0.3, max_depth=2)
    fitted = peer.fit(data.X_train, data.y_train).predict(data.X_train)
    said = page("boosting", lesson="gradient", step=6).sentence
    assert f"→ {number(root_mean_squared_error(data.y_train, fitted))}, test" in said


@pytest.mark.parametrize("link", [{"l2": 10}, {"data": "iris", "class": 2, "subsample": 0.5}])
def test_the_leaf_value_can_be_worked_from_the_numbers_shown(page, link):
    said = page("boosting", lesson="gradient", **link).sentence
    top, bottom, penalty, value = re.search(r"= (\S+) / \((\S+) \+ (\S+)\) = (\S+),", said).groups()
    assert number(read_number(top) / (read_number(bottom) + read_number(penalty))) == value


def test_stumps_have_no_interaction_and_deeper_trees_find_friedmans(page):
    assert "do not interact" in page("boosting", lesson="dependence", depth=1).sentence
    assert "features' interaction" in page("boosting", lesson="dependence", depth=3).sentence


def test_the_rates_script_finds_the_round_that_the_page_names(page, capsys):
    shown = page("boosting", lesson="rates", data="moons", tab="python")
    exec(shown.code[0], {})
    best = re.search(r"at round (\d+)", shown.sentence)[1]
    assert f"rate 0.3 is best at round {best} " in capsys.readouterr().out


def test_a_table_that_no_stump_can_start_on_says_so(page):
    table = b"a,b,y\n" + b"0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n" * 3
    session = page("data").upload(table)
    assert "Raise the depth" in session.go("boosting", data="upload").sentence
    assert "no mistake" in session.go("boosting", data="upload", depth=2).sentence


@pytest.mark.parametrize(
    "link",
    [
        {"step": 0},
        {"data": "curve", "rate": 9, "depth": 99},
        {"data": "weather", "step": 1e9, "node": "1"},
        {"lesson": "gradient", "step": 0, "data": "wine"},
        {"lesson": "gradient", "data": "weather", "gain": 10000, "subsample": 0.25},
        {"lesson": "gradient", "data": "penguins", "l2": 0, "rate": 1, "step": 100, "x": 4},
        {"lesson": "gradient", "data": "diabetes", "class": "x", "node": "root"},
        {"lesson": "rates", "data": "weather", "test": "false"},
        {"lesson": "dependence", "data": "curve", "step": 0},
        {"lesson": "dependence", "data": "penguins", "x": 4, "y": 5, "class": 1},
    ],
    ids=str,
)
def test_every_kind_of_data_and_link_draws_its_charts(page, link):
    assert page("boosting", **link).or_own_data().figures()


def test_a_perfect_tree_that_is_outvoted_is_said_to_be(page):
    said = page("boosting", data="wine", depth=4, step=2).sentence
    assert "no mistake" in said
    assert "overrule it" in said
    assert "Training error is now 0.0%" not in said


@pytest.mark.parametrize("lesson", ["gradient", "rates", "dependence"])
def test_divergence_is_named_where_it_happens(page, lesson):
    link = {"lesson": lesson, "data": "diabetes", "depth": 6, "subsample": 0.25, "step": 100}
    assert "diverge" in page("boosting", rate=1, features="all", **link).sentence
    assert "diverge" not in page("boosting", rate=0.03, features="all", **link).sentence
