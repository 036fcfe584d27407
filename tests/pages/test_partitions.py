import re
from dataclasses import replace

import pytest

from explorer import load_dataset, render
from explorer.data.catalogue import CATALOGUE
from explorer.topics.partitions import bases
from tests.steps import fitted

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


@pytest.mark.parametrize("basis", [bases.pca, bases.lda])
def test_new_axes_are_learned_from_training_rows_only(basis):
    data = load_dataset("wine")
    changed = data.X.copy()
    changed.iloc[data.test] *= 50
    first, second = (basis(each, tuple(data.X)) for each in (data, replace(data, X=changed)))
    assert first.directions == pytest.approx(second.directions)
    assert first.centre == pytest.approx(second.centre)


def test_no_turn_changes_no_tree_and_any_turn_can_be_undone():
    data = load_dataset("moons")
    plain = fitted(data)
    assert list(bases.turned(data, ("x1", "x2"), 0).fit(data, plain.spec).leaf) == list(plain.leaf)
    basis = bases.turned(data, ("x1", "x2"), 35)
    assert basis.back(basis.fit(data, plain.spec).X) == pytest.approx(plain.X)


def test_a_click_selects_a_region_and_a_second_click_lets_it_go(page):
    shown = page("partitions").click("space", x=0.0, y=0.5)
    assert "Where " in shown.sentence
    assert shown.click("space", x=0.0, y=0.5).link == {"node": "root"}
    assert "Where " not in shown.sentence


def test_a_change_of_depth_keeps_the_selected_node(page):
    shown = page("partitions", node="0-1").click("errors", x=2.8)
    assert shown.link == {"node": "0-1", "step": "3"}
    assert shown.act(shown.view.transport.act(2)).link == {"node": "0-1", "step": "2"}


def test_a_click_moves_the_point_or_follows_the_row_under_it(page):
    shown = page("partitions", lesson="point").click("space", x=220.123456, y=48.123456)
    assert shown.link["at"] == "0_220.1~1_48.1"
    assert "For your point the tree predicts Gentoo" in shown.sentence
    assert shown.click("space", item=7).link == {"lesson": "point", "row": "7"}


def test_an_edit_from_an_older_view_keeps_the_edits_made_since(page):
    shown = page("partitions", lesson="point")
    older_box = shown.control("Value")
    shown.choose("edit", "1").choose("Value", "50")
    assert shown.act(older_box.act("200")).link["at"] == "0_200~1_50"


def test_a_value_that_is_no_number_is_refused(page):
    shown = page("partitions", lesson="point").choose("Value", "long")
    assert "not a number" in shown.message
    assert "at" not in shown.link


def test_a_category_can_be_set_or_made_missing_until_another_row_is_chosen(page):
    shown = page("partitions", lesson="point", data="weather")
    assert shown.choose("value.category", 1).link["at"] == "0_1"
    assert shown.choose("value.category", -1).link["at"] == "0_m"
    assert shown.control("value.category").value == -1
    assert "at" not in shown.choose("row", 3).link


def test_a_click_on_the_curve_turns_to_the_nearest_angle(page):
    assert "Turned by 45°" in page("partitions", lesson="rotate").click("summary", x=43.7).sentence


def test_resamples_of_data_from_python_follow_the_seed():
    data = load_dataset("moons")
    first, second = (render(f"partitions?lesson=instability&seed={n}", data) for n in (0, 1))
    assert [panel.note for panel in first.panels] != [panel.note for panel in second.panels]
