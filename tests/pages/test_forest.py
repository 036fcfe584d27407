import re
from itertools import combinations

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import root_mean_squared_error

from explorer import ForestClassifier, ForestRegressor, load_dataset
from explorer.fitted.ensemble import fit_ensemble
from explorer.formats import number, percent
from explorer.topics.forest.features import tradeoff_of
from explorer.topics.forest.importance import importances
from explorer.topics.forest.out_of_bag import out_of_bag_errors
from explorer.topics.forest.recipes import RECIPES, forest_spec
from explorer.topics.forest.trees import unseen_by, votes_on
from tests.conftest import CASES

LESSONS = ["trees", "features", "importance"]


def test_the_sentence_gives_the_errors_of_a_forest_of_that_many_trees(page):
    data = load_dataset("moons")
    forest = ForestClassifier(n_estimators=7, max_features=1, oob_score=True, random_state=0)
    error = 1 - forest.fit(data.X_train, data.y_train).score(data.X_test, data.y_test)
    expected = f"error is {percent(error)} ({percent(1 - forest.oob_score_)} out of bag)"
    assert expected in page("forest", step=7).sentence


def test_it_says_so_when_the_forest_loses(page):
    assert page("forest", step=1).sentence.endswith("the forest is behind.")
    assert page("forest", step=100).sentence.endswith("the forest is ahead.")


def test_the_vote_counts_the_trees_on_the_chosen_row(page):
    data = load_dataset("moons")
    forest = ForestClassifier(n_estimators=15, max_features=1, random_state=0)
    shares = forest.fit(data.X_train, data.y_train).predict_proba(data.X.iloc[[8]])[0]
    note = page("forest", step=15, row=9).panels["vote"]["note"]
    assert note.startswith(f"{15 * shares.max():.0f} of 15 say {forest.classes_[shares.argmax()]}")


def test_the_newest_tree_opens_in_the_diagram_and_counts_its_draws(page):
    assert "240 draws" in page("forest", tab="tree").panels["tree"]["figure"]


def test_a_random_id_fools_impurity_but_not_shuffling(page):
    said = page("forest", lesson="importance").sentence
    by_gain, by_shuffling = map(int, re.findall(r"(\d)th", said))
    assert by_gain <= 4
    assert by_shuffling >= 6


@pytest.mark.parametrize(
    "link",
    [
        {"step": 0},
        {"data": "weather", "recipe": "tree", "row": 1e9, "node": "9-9"},
        {"data": "curve", "recipe": "bagging", "drawn": -1},
        {"data": "diabetes", "recipe": "tree", "step": 1e9},
        {"data": "penguins", "x": 4, "y": 5, "features": "all", "leaf": 50, "test": "false"},
        {"lesson": "features", "data": "friedman1", "recipe": "bagging", "rows": 50},
        {"lesson": "features", "data": "curve"},
        {"lesson": "importance", "data": "curve", "add": "copy"},
        {"lesson": "importance", "data": "weather", "add": "none"},
        {"lesson": "importance", "data": "diabetes", "add": "noise"},
    ],
    ids=str,
)
def test_every_kind_of_data_and_link_draws_its_charts(page, link):
    assert page("forest", **link).or_own_data().figures()


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_python_tab_runs(page, lesson, capsys):
    exec(page("forest", lesson=lesson, tab="python").code[0], {})
    assert "test accuracy 0." in capsys.readouterr().out.replace("1.0", "0.")


def test_weighted_votes_give_the_error_no_sudden_jump(page):
    shown = page("forest", data="diabetes", recipe="tree", step=54)
    data = load_dataset("diabetes")
    assert 0.2 < float(re.search(r"earns it (\S+) of", shown.sentence)[1]) < 0.6
    assert shown.panels["vote"]["note"].startswith("weighted mean")
    settings = {"features_per": "tree", "voting": "oob", "max_features": 3, "random_state": 0}
    stages = ForestRegressor(**settings).fit(data.X_train, data.y_train).staged_predict(data.X_test)
    errors = np.array([root_mean_squared_error(data.y_test, stage) for stage in stages])
    assert f"error is {number(errors[53])} " in shown.sentence
    assert abs(np.diff(errors[20:])).max() < 1


def test_only_equal_votes_on_all_features_are_called_bagging(page):
    link = {"lesson": "features", "data": "iris", "step": 99}
    assert "(bagging)" in page("forest", **link).sentence
    assert "bagging" not in page("forest", recipe="tree", **link).sentence


@pytest.mark.parametrize(("recipe", "words"), [("split", "a tie"), ("tree", "wins the average")])
def test_an_even_vote_is_not_passed_off_as_a_majority(page, recipe, words):
    data, (_, features_per, voting) = load_dataset("moons"), RECIPES[recipe]
    forest = ForestClassifier(
        n_estimators=2, max_features=1, features_per=features_per, voting=voting, random_state=0
    )
    first, second = (
        tree.predict(data.X) for tree in forest.fit(data.X_train, data.y_train).estimators_
    )
    row = np.argmax(first != second) + 1
    assert words in page("forest", recipe=recipe, step=2, row=row).panels["vote"]["note"]


def test_training_errors_decide_no_contest(page):
    assert not re.search("ahead|behind|a tie", page("forest", data="weather").sentence)


def test_no_column_is_added_to_a_visitors_own_data_unasked(page):
    shown = page("data").upload((CASES / "text_subset.csv").read_bytes())
    assert shown.go("forest", lesson="importance", data="upload").control("add").value == "none"
    assert shown.go("forest", lesson="importance", data="iris").control("add").value == "id"


def test_a_click_on_a_point_shows_the_vote_on_its_row(page):
    shown = page("forest")
    assert shown.click("all", item=9).panels["vote"]["title"] == "Row 9"
    assert shown.click("all", x=0, y=0).link["row"] == "9"


@pytest.mark.parametrize(("panel", "click"), [("vote", {"item": 7}), ("errors", {"x": 6.8})])
def test_a_click_on_a_vote_or_an_error_goes_to_its_tree(page, panel, click):
    shown = page("forest", node="0").click(panel, **click)
    assert shown.sentence.startswith("Tree 7 drew")
    assert "node" not in shown.link


def test_a_click_on_a_curve_sets_the_features_drawn(page):
    shown = page("forest", lesson="features", data="iris").click("correlation", x=2.1)
    assert shown.sentence.startswith("With 3 of 4 features a split")


def test_the_column_that_is_chosen_is_added(page):
    shown = page("forest", lesson="importance").choose("add", "noise")
    assert shown.sentence.startswith("The noise is pure chance")
    assert "noise" not in shown.choose("add", "none").panels["impurity"]["description"]


def forest_on(name, trees):
    data = load_dataset(name)
    spec = forest_spec(data, tuple(data.X), "split", 3, leaf=1, seed=0)
    return fit_ensemble(data, spec.but(n_estimators=trees))


def test_strength_and_correlation_match_a_sum_over_every_pair_of_trees():
    fit = forest_on("diabetes", trees=12)
    X, y = fit.data.X_train, fit.data.y_train.to_numpy()
    misses = [
        np.where(fit.model.bootstraps_.counts(i) == 0, tree.predict(X) - y, np.nan)
        for i, tree in enumerate(fit.model.estimators_)
    ]
    squared = np.nanmean(np.square(misses))
    product = np.nanmean([a * b for a, b in combinations(misses, 2)])
    assert tradeoff_of(fit)[:2] == pytest.approx((squared**0.5, product / squared))


def test_shuffling_finds_friedmans_five_real_features():
    found = importances(forest_on("friedman1", trees=100), seed=0).permutation
    assert found[:5].min() > 3 * abs(found[5:]).max()


def test_the_out_of_bag_curve_ends_at_the_forests_own_score():
    fit = forest_on("wine", trees=8)
    scored = clone(fit.model).set_params(oob_score=True).fit(fit.data.X_train, fit.data.y_train)
    assert out_of_bag_errors(fit)[-1] == pytest.approx(1 - scored.oob_score_)


def test_a_tree_that_is_said_to_have_seen_a_row_gets_it_right():
    fit = forest_on("diabetes", trees=8)
    for row in fit.data.train[:20]:
        seen = ~unseen_by(fit, row)
        assert votes_on(fit, row, 8)[seen, 0] == pytest.approx(fit.data.target[row])
    assert unseen_by(fit, fit.data.test[0]).all()


def test_one_trees_picture_says_when_it_is_a_slice(page):
    assert "a slice" in page("forest", data="wine", features="all").panels["one"]["note"]
    assert "a slice" not in page("forest", data="wine", features="two").panels["one"]["note"]
