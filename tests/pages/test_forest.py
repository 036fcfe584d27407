import re

import numpy as np
import pytest
from sklearn.metrics import root_mean_squared_error

from explorer import ForestClassifier, ForestRegressor, load_dataset
from explorer.formats import number, percent
from explorer.topics.forest.old_studies_forests import RECIPES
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
