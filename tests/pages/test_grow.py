import re

import pytest

from explorer import load_dataset
from explorer.data.catalogue import CATALOGUE


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_data_set_draws_from_the_root_to_the_last_split(page, name):
    assert "still to be split" in page("grow", data=name, step=0).sentence
    last = page("grow", data=name, step=10**6, features="all")
    assert "Gain = " in last.sentence
    assert len(last.figures()) == 4


def test_it_opens_on_penguins_with_a_split_made(page):
    assert "274 penguins, flipper length ≤ 206.5 lowers Gini most" in page("grow").sentence


def test_weather_opens_on_id3_with_quinlans_gain(page):
    assert "outlook lowers entropy most" in (sentence := page("grow", data="weather").sentence)
    assert sentence.endswith("= 0.247 bits")


def test_data_with_many_features_opens_on_all_of_them(page):
    assert page("grow", data="wine").panels["space"]["title"] == "This node's 142 wines"
    assert page("grow", data="wine", features="two").panels["space"]["title"] == "Feature space"


@pytest.mark.parametrize(
    "link",
    [
        {"data": "pigeons", "step": "x", "depth": "-3", "leaf": "nan", "tab": "?", "order": ""},
        {"data": "moons", "rows": "1e12", "noise": "inf", "seed": "-1", "node": "9-9-9"},
        {"x": "4", "y": "4", "step": "3", "node": "²"},
        {"data": "weather", "leaf": "50", "test": "true", "turn": "true"},
        {"turn": "true", "mine": "0__99_1"},
        {"turn": "true", "mine": "9_0-0_0_1e999~~"},
    ],
    ids=str,
)
def test_a_wrong_link_still_shows_a_tree(page, link):
    assert "figure" in page("grow", **link).panels["tree"]


def test_each_tab_shows_the_tree_on_screen(page):
    assert page("grow", step=2, tab="rules").code[0].count("predict") == 3
    assert "max_leaf_nodes=3" in page("grow", step=2, tab="python").code[0]
    assert "errors" in page("grow", tab="errors").panels
    assert any("Choosing a split" in text for text in page("grow", tab="maths").words("markdown"))


def test_switching_my_turn_off_shows_the_algorithms_tree_again(page):
    assert "Your cut, bill length ≤ 40" in page("grow", mine="0__1_40", turn="true").sentence
    assert "flipper length ≤ 206.5" in page("grow", mine="0__1_40").sentence


def test_under_gain_ratio_a_cut_is_ranked_by_gain_ratio(page):
    link = {"algorithm": "ratio", "features": "all", "data": "wine"}
    own = page("grow", **link).sentence
    name, threshold = re.search(r"wines, (.*) ≤ (\S+) has the best gain ratio", own).groups()
    column = list(load_dataset("wine").X).index(name)
    mine = page("grow", turn="true", mine=f"0__{column}_{threshold}", **link).sentence
    assert "ranks 1st" in mine
    # Quinlan's ratios: outlook 0.156, humidity 0.152, windy 0.049, temperature 0.019.
    windy = page("grow", data="weather", algorithm="ratio", turn="true", mine="0__3_").sentence
    assert "ranks 3rd" in windy
    assert "outlook, has gain ratio 0.156" in windy


@pytest.mark.parametrize(
    ("typed", "link", "reason"),
    [("50", {}, "part no rows"), ("-0.95", {"leaf": 40}, "smallest leaf"), ("x", {}, "a number")],
)
def test_a_threshold_that_cannot_be_used_is_refused_with_its_reason(page, typed, link, reason):
    shown = page("grow", data="xor", turn="true", step=0, **link)
    shown.choose("Threshold", typed)
    assert "mine" not in shown.link
    assert reason in shown.message


def test_chosen_categories_stay_chosen_although_the_tree_asks_about_the_others(page):
    shown = page("grow", data="weather", algorithm="gini", turn="true", step=0, cut=0)
    shown.choose("categories", [2, 1])
    assert shown.control("categories").value == [2, 1]
    assert "outlook is overcast (against rain and sunny)" in shown.sentence


def test_your_cut_is_marked_in_the_ranking_and_passing_the_depth_is_said(page):
    shown = page("grow", turn="true", depth=1, mine="0__1_40~1_1_0_206", step=2)
    assert "Only yours passes the depth limit of 1" in shown.text
    (marked,) = re.findall('<b class="accent">(.*?)</b>(.*?)</td>', shown.panels["ranking"]["html"])
    assert "flipper length ≤ 206" in marked[0]
    assert "your cut" in marked[1]


def test_undo_brings_back_the_tree_that_a_repeated_cut_left(page):
    shown = page("grow", data="xor", turn="true").choose("Threshold", "0").press("Let it finish")
    finished = shown.link
    assert shown.choose("Threshold", "0").link["step"] == "1"
    assert shown.choose("Threshold", "0").press("Undo").link == finished


def test_every_category_on_one_side_is_refused_with_the_reason(page):
    shown = page("grow", data="weather", algorithm="gini", turn="true", cut=0)
    assert "Each side needs a category" in shown.choose("categories", [0, 1, 2]).message


def test_undo_brings_back_the_cuts_that_a_new_first_cut_replaced(page):
    shown = page("grow", turn="true", mine="0__1_40~1_1_0_206", step=2)
    shown.press("Let it finish")
    before = shown.link
    shown.choose("Threshold", "45")
    assert "~" not in shown.link["mine"]
    shown.press("Undo")
    assert shown.link == before
    shown.press("Undo")
    assert shown.link["mine"] == "0__1_40"
