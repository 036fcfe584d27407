import re

import pytest

import explorer

VIEWS = [
    {"step": 0},
    {"view": "map", "step": 999},
    {"view": "surface"},
    {"lesson": "lines", "step": 99, "smooth": "true", "extend": "true"},
    {"lesson": "lines", "step": 0},
    {"lesson": "twins", "step": 999},
    {"lesson": "bias", "step": 0},
]


def numbers(text):
    return [float(number) for number in re.findall(r"\d+\.\d+", text)]


@pytest.mark.parametrize("data", ["", "diabetes", "curve", "breast_cancer", "weather"])
def test_every_lesson_draws_and_its_script_runs(page, data):
    shown = page("regression")
    for link in VIEWS:
        assert shown.go("regression", data=data, tab="python", **link).or_own_data().figures()
        exec(shown.code[0], {})


def test_lines_that_choose_their_own_split_fit_the_kink_best(page):
    means, afterwards, chosen, _ = numbers(page("regression", lesson="lines").sentence)
    assert chosen < afterwards < means


def test_gini_is_twice_the_variance_and_the_whole_trees_agree(page):
    assert "2 times as much" in page("regression", lesson="twins").sentence
    assert "identical" in page("regression", lesson="twins", step=999).sentence


def test_depth_trades_bias_for_variance_as_the_script_confirms(page, capsys):
    shallow, deep = (page("regression", lesson="bias", step=d, tab="python") for d in (1, 10))
    assert numbers(shallow.sentence)[0] > numbers(deep.sentence)[0]
    assert numbers(shallow.sentence)[1] < numbers(deep.sentence)[1]
    exec(shallow.code[0], {})
    assert numbers(capsys.readouterr().out) == pytest.approx(
        numbers(shallow.sentence)[:2], abs=1e-3
    )


def test_smoothing_narrows_the_jump(page):
    *_, smoothed, plain = numbers(page("regression", lesson="lines", smooth="true").sentence)
    assert smoothed < plain


def test_a_click_on_the_trade_off_goes_to_that_depth(page):
    assert "At depth 6," in page("regression", lesson="bias").click("parts", x=5.8).sentence


def test_bias_is_measured_only_on_the_built_in_curve(page):
    assert "bias²" in page("regression", lesson="bias", data="curve", rows=50, seed=3).sentence
    assert "true curve is known" in page("regression", lesson="bias", data="kink").sentence
    given = explorer.render("regression?lesson=bias", explorer.load_dataset("curve"))
    assert "true curve is known" in given.text


def test_a_click_on_the_fit_selects_a_leaf_until_the_view_changes(page):
    shown = page("regression", step=1).click("space", x=0.1, y=0.0)
    assert shown.link["node"] == "0"
    assert "This leaf predicts" in shown.sentence
    assert shown.choose("view", "map").link == {"view": "map"}


def test_a_map_of_one_feature_falls_back_to_the_curve_and_says_why(page):
    shown = page("regression", data="curve", view="map")
    assert "A map needs two features" in shown.text
    assert shown.panels["space"]["title"] == "The fit"


def test_a_click_on_either_twin_selects_the_node_in_both(page):
    left, right = (page("regression", lesson="twins").click(p, item=1) for p in ("tree", "twin"))
    assert left.link == right.link == {"lesson": "twins", "node": "0"}


def test_each_download_of_lines_has_the_training_error_on_screen(page):
    shown = page("regression", lesson="lines", smooth="true", step=2)
    for panel in shown.view.panels:
        export = shown.view.models[panel.title]
        predicted = export.predictions()["prediction"].to_numpy()
        misses = (predicted - export.data.target)[export.data.train]
        assert numbers(panel.note) == pytest.approx([(misses**2).mean() ** 0.5], rel=0.01)


def test_a_long_gain_curve_keeps_its_peak():
    view = explorer.render("regression?lesson=twins&step=1&data=moons&rows=2000&noise=0")
    (chart,) = (f for f in view.figures.values() if f.layout.yaxis.title.text == "gain")
    assert round(max(chart.data[1].y), 3) == 0.253
