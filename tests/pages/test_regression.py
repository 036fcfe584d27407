import re

import pytest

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
