import math
import re

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from sklearn.inspection import partial_dependence
from sklearn.metrics import root_mean_squared_error

import explorer
from explorer import BoostingRegressor, load_dataset
from explorer.fitted.ensemble import EnsembleSpec, fit_ensemble
from explorer.formats import number, read_number
from explorer.topics.boosting import dependence
from explorer.topics.boosting.adaboost import AdaBoostRound
from explorer.topics.boosting.rates import runs_by_rate, validation_rows
from explorer.trees.grid import Grid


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


@pytest.mark.parametrize("name", ["diabetes", "iris"])
def test_the_rates_script_gives_the_pages_table_from_public_names_alone(page, name, capsys):
    shown = page("boosting", lesson="rates", data=name, subsample=0.5, seed=3, tab="python")
    assert "from explorer" not in shown.code[0]
    exec(shown.code[0], {})
    printed = re.findall(r"best at round (\d+) with (\S+)", capsys.readouterr().out)
    table = next(panel.content for panel in shown.view.panels if panel.name == "table")
    rows = [re.sub("<.*?>", " ", row).split() for row in table.split("<tr>")[2:]]
    assert len(rows) == 4
    assert [row[1:3] for row in rows] == [[best, number(float(loss))] for best, loss in printed]


def test_a_click_on_a_rates_curve_chooses_that_rate(page):
    shown = page("boosting", lesson="rates", data="moons").click("all", item=1)
    assert shown.sentence.startswith("At rate 1 the")
    assert shown.control("rate").value == "1"


@pytest.mark.parametrize(("lesson", "panel"), [("adaboost", "errors"), ("gradient", "losses")])
def test_a_click_on_the_errors_goes_to_that_round(page, lesson, panel):
    shown = page("boosting", lesson=lesson, node="0").click(panel, x=7.2)
    assert shown.view.transport.step == 7
    assert "node" not in shown.link


def test_a_click_among_the_residuals_explains_the_leaf_there(page):
    data = load_dataset("curve")
    stump = GradientBoostingRegressor(n_estimators=1, max_depth=1).fit(data.X_train, data.y_train)
    _, left, right = stump.estimators_[0, 0].tree_.n_node_samples
    shown = page("boosting", lesson="gradient", depth=1, step=1)
    for x, rows in [(data.X_train["x"].min(), left), (data.X_train["x"].max(), right)]:
        assert f"This leaf holds {rows} " in shown.click("residuals", x=x, y=0).sentence


def test_adaboosts_rate_and_depth_do_not_follow_to_gradient_boosting(page):
    shown = page("boosting", rate=0.1, depth=3).choose("lesson", "gradient")
    assert (shown.control("rate").value, shown.control("depth").value) == ("0.3", 2)


def test_partial_dependence_is_scikit_learns():
    data = load_dataset("friedman1", rows=100)
    fit = fit_ensemble(data, EnsembleSpec.of(BoostingRegressor, tuple(data.X), n_estimators=10))
    expected = partial_dependence(fit.model, data.X_train, ["x1", "x4"], grid_resolution=6)
    grid = Grid((0, 3), *expected["grid_values"], fit.encoded.X[data.train])
    assert (
        pytest.approx(expected["average"][0]) == dependence.partial_dependence(fit, grid, 10, 0).T
    )


def test_the_test_rows_play_no_part_in_choosing_a_rate():
    data = load_dataset("curve")
    spec = EnsembleSpec.of(BoostingRegressor, ("x",), n_estimators=20)
    spoilt = load_dataset("curve")
    spoilt.y.iloc[data.test] = 1e6
    for ours, theirs in zip(*(runs_by_rate(d, spec, 0) for d in (data, spoilt)), strict=True):
        assert (ours.validation == theirs.validation).all()
        assert theirs.test.min() > 1e5


def test_a_rate_is_judged_on_rows_that_its_fit_never_saw():
    data = load_dataset("curve")
    spec = EnsembleSpec.of(BoostingRegressor, ("x",), n_estimators=5)
    run, held = runs_by_rate(data, spec, 0)[0], validation_rows(data, 0)
    rest = np.setdiff1d(data.train, held)
    model = BoostingRegressor(n_estimators=5, learning_rate=run.rate)
    said = model.fit(data.X.iloc[rest], data.y.iloc[rest]).predict(data.X.iloc[held])
    assert run.validation[-1] == pytest.approx(root_mean_squared_error(data.y.iloc[held], said))


def test_the_weights_shown_for_a_round_of_adaboost_add_up_to_its_error():
    data = load_dataset("moons")
    fit = fit_ensemble(
        data, EnsembleSpec.of(explorer.AdaBoostClassifier, tuple(data.X), n_estimators=3)
    )
    for rounds in (1, 2, 3):
        step = AdaBoostRound(fit, rounds)
        assert step.weights[step.wrong].sum() == pytest.approx(step.error)
