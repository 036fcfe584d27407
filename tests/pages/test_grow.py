import pytest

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
    assert page("grow", step=2, tab="rules").app.code[0].value.count("predict") == 3
    assert "max_leaf_nodes=3" in page("grow", step=2, tab="python").app.code[0].value
    assert "errors" in page("grow", tab="errors").panels
    assert any("Choosing a split" in text.value for text in page("grow", tab="maths").app.markdown)


def test_switching_my_turn_off_shows_the_algorithms_tree_again(page):
    assert "Your cut, bill length ≤ 40" in page("grow", mine="0__1_40", turn="true").sentence
    assert "flipper length ≤ 206.5" in page("grow", mine="0__1_40").sentence
