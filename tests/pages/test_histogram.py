import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from explorer.views import ensemble_panels
from explorer.views.blocks import Control

CASES = Path(__file__).parents[1] / "cases"
VIEWS = [
    {"step": 0},
    {"bins": 10**9, "x": 99, "class": 2},
    {"lesson": "categories", "step": 0},
    {"lesson": "categories", "step": 999, "cards": "true"},
    {"lesson": "leaves", "step": 0, "cards": "true", "leaf": 50},
    {"lesson": "leaves", "step": 999},
    {"lesson": "time"},
]


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def printed(shown, capsys, after):
    exec(shown.code[0], {})
    return [float(n) for n in re.findall(rf"{after} (\S+)", capsys.readouterr().out)]


@pytest.mark.parametrize("data", ["penguins", "deliveries", "weather"])
def test_every_lesson_draws_and_its_script_runs(page, data):
    shown = page("histogram", data=data)
    for link in VIEWS:
        assert shown.go("histogram", data=data, tab="python", **link).or_own_data().figures()
        exec(shown.code[0], {})


@pytest.mark.parametrize("name", ["missing_is_signal", "special_names", "text_subset"])
def test_awkward_uploads_draw(page, name):
    shown = page("data").upload((CASES / f"{name}.csv").read_bytes())
    for lesson in ("bins", "categories", "leaves", "time"):
        assert shown.go("histogram", data="upload", lesson=lesson, step=1).or_own_data().figures()


def test_a_large_upload_is_sampled_and_says_so(page, monkeypatch):
    monkeypatch.setattr(ensemble_panels, "MOST_ROWS", 300)
    x = np.random.default_rng(0).normal(size=400)
    table = pd.DataFrame({"x": x, "y": np.where(x > 1, "a", "b")})
    shown = page("data").upload(table.to_csv(index=False).encode())
    assert "a sample of 300 rows" in shown.go("histogram", data="upload").text


def test_the_gains_with_and_without_bins_are_the_scripts(page, capsys):
    shown = page("histogram", tab="python")
    exact, binned = printed(shown, capsys, "gain")
    said = numbers(shown.sentence.split(" gains ")[1])[:3]
    assert said == pytest.approx([binned, exact, 100 * (1 - binned / exact)], abs=0.06)


def test_one_hot_needs_a_split_for_each_level_on_one_side(page, capsys):
    shown = page("histogram", lesson="categories", tab="python")
    one_hot, one_cut = printed(shown, capsys, "gain")
    assert f"parts 10 from 10 and gains {one_cut:,.0f}" in shown.sentence
    assert f"{one_hot:,.0f}. It takes 10 splits" in shown.sentence


def test_leaf_wise_has_the_lower_loss_as_the_script_confirms(page, capsys):
    shown = page("histogram", lesson="leaves", tab="python")
    leaf_wise, depth_wise = printed(shown, capsys, "training loss")
    assert f"leaf-wise is lower, {leaf_wise:.3f} against {depth_wise:.3f}" in shown.sentence


def test_the_download_is_the_tree_at_this_step(page):
    offered = page("histogram", lesson="categories", step=3, tab="download").view.models
    assert offered["One cut"].predictions()["prediction"].nunique() == 2
    assert offered["One-hot"].predictions()["prediction"].nunique() == 4
    assert offered["One-hot"].rules().count("if depot_") == 3


def test_nothing_is_timed_until_asked(page):
    shown = page("histogram", lesson="time", data="iris")
    assert "took" not in shown.sentence
    assert "On 120 rows, histogram boosting took" in shown.press("Time every size").sentence
    assert shown.press("Time again").link["run"] == "1"


def test_the_cuts_to_try_are_counted_before_anything_is_timed(page):
    shown = page("histogram", lesson="time", data="moons")
    assert "On 3,000 rows: 5,998 exact cuts, and 508 between" in shown.panels["cuts"]["description"]
    assert "Rows" not in [block.label for block in shown.blocks if isinstance(block, Control)]


def test_bins_and_cuts_add_up_with_gaps_and_with_repeated_values(page):
    x = np.random.default_rng(0).normal(size=400)
    table = pd.DataFrame({"gaps": np.where(x > 1, np.nan, x), "y": np.where(x > 0, "a", "b")})
    said = (
        page("data")
        .upload(table.to_csv(index=False).encode())
        .go("histogram", data="upload")
        .sentence
    )
    assert said.startswith("8 bins leave 7 cuts")
    assert "is it missing?" in said
    shown = page("histogram", data="digits")
    for bins in (4, 12, 16):
        filled, *_, cuts = numbers(
            shown.go("histogram", data="digits", bins=bins).sentence.split(" cuts")[0]
        )
        assert cuts == filled - 1


def test_the_transport_the_slider_and_a_click_all_set_the_bins(page):
    shown = page("histogram", data="moons")
    assert shown.click("lost", x=20.3).sentence.startswith("20 bins")
    assert shown.act(shown.view.transport.act(4)).sentence.startswith("32 bins")
    assert shown.choose("bins", 5).sentence.startswith("5 bins")
    assert "step" not in shown.link


def test_a_click_on_a_curve_goes_to_that_split(page):
    shown = page("histogram", lesson="categories")
    assert "after 3 splits" in shown.click("gains", x=3.2).sentence
    shown.go("histogram", lesson="leaves", data="moons")
    assert shown.click("training", x=5.1).sentence.startswith("For leaf 5,")


def test_another_class_clears_the_node_in_focus(page):
    shown = page("histogram", lesson="leaves", data="iris", cards="true", node="1")
    assert "node" not in shown.choose("class", "2").link
