import re

import pytest

from explorer.data.catalogue import CATALOGUE

VIEWS = [
    {"shade": "probability", "node": "0-1"},
    {"lesson": "point", "step": 99},
    {"lesson": "rotate", "angle": 35},
    {"lesson": "rotate", "axes": "pca"},
    {"lesson": "instability", "step": 2},
]


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_lesson_draws_on_every_data_set(page, name):
    shown = page("partitions")
    for link in VIEWS:
        assert shown.go("partitions", data=name, **link).or_own_data().figures()


def test_a_diagonal_needs_the_fewest_leaves_when_turned_square(page):
    assert "(at 45°)" in page("partitions", lesson="rotate").sentence


def test_lda_makes_the_wine_tree_shallower(page):
    sentence = page("partitions", lesson="rotate", axes="lda", data="wine").sentence
    new, original = map(int, re.findall(r"depth (\d+)", sentence))
    assert new < original


def test_data_that_cannot_be_rotated_gives_way_with_a_line(page):
    assert "needs two features" in page("partitions", lesson="rotate", data="weather").sentence


def test_a_slice_is_called_one(page):
    assert (
        page("partitions", data="wine", row=7).panels["space"]["title"] == "A slice through row 7"
    )


@pytest.mark.parametrize("at", ["9_1~0_1e99~1_m", "4_7~5_0.5", "0_" + "9" * 400, "~~"])
def test_wrong_values_for_a_point_are_passed_over(page, at):
    assert "predicts" in page("partitions", lesson="point", features="all", at=at, row=-4).sentence


@pytest.mark.parametrize("link", [{"angle": 35}, {"axes": "pca"}, {"axes": "lda"}], ids=str)
def test_the_rotation_script_gives_the_tree_on_screen(page, link):
    shown = page("partitions", lesson="rotate", data="breast_cancer", tab="python", **link)
    exec(shown.code[0], scope := {})
    tree = scope["tree"]
    assert f"{tree.get_n_leaves()} leaves and depth {tree.get_depth()}" in shown.sentence


@pytest.mark.parametrize("vary", ["resamples", "criteria"])
def test_the_instability_script_gives_the_errors_on_screen(page, vary, capsys):
    shown = page("partitions", lesson="instability", vary=vary, step=5, seed=2, tab="python")
    exec(shown.code[0], {})
    errors = [f"{1 - float(a):.1%}" for a in re.findall(r"accuracy (\S+)", capsys.readouterr().out)]
    assert errors == re.findall(r"error (\S+%)", " ".join(p["note"] for p in shown.panels.values()))


def test_the_regions_script_gives_as_many_leaves(page):
    shown = page("partitions", tab="python")
    exec(shown.code[0], scope := {})
    assert f"{scope['model'].get_n_leaves()} regions" in shown.sentence


def test_trees_with_no_split_are_not_said_to_open_alike(page):
    assert "ask nothing yet" in page("partitions", lesson="instability", step=0).sentence
