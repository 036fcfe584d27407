import re
import sys

import pytest

from explorer.formats import number, percent
from explorer.studies import comparison
from explorer.ui import arrivals, stage

SMALL = {"data": "moons", "rows": 100, "folds": 3}


def lines(shown, panel):
    """What a board says of each model."""
    labels = (b["label"].split(", ") for b in shown.figures()[panel].layout.meta["buttons"])
    return {name: dict(cell.rsplit(" ", 1) for cell in cells) for name, *cells in labels}


def printed(shown, regression=False):
    """The first figure on each line that the Python tab's script prints."""
    found = {}

    def note(name, what, value, *_):
        found[name, what] = (number if regression else percent)(value)

    exec(shown.app.code[0].value, {"print": note})
    return found


@pytest.mark.parametrize("link", [SMALL | {"wrong": 20}, SMALL | {"data": "kink"}], ids=str)
def test_the_scripts_give_the_figures_on_screen(page, link):
    link, numbers = link | {"tab": "python"}, link["data"] == "kink"
    shown = page("compare", step=7, **link)
    notes = [panel["note"] for panel in shown.panels.values() if "figure" in panel][:-1]
    assert len(shown.figures()) == 9 - numbers
    assert notes == list(printed(shown, numbers).values())

    found = printed(shown.go("compare", lesson="scores", **link), numbers)
    for name, cells in lines(shown, 0).items():
        assert cells["test"] == found[name, "test"]
        mean = cells.get("CV mean") or cells["CV mean ≈"]
        assert name == "Pruned tree" or mean == found[name, "cross-validated"]

    found = printed(shown.go("compare", lesson="tuning", **link), numbers)
    for name, cells in lines(shown, 1).items():
        assert cells == {"default": found[name, "test"], "tuned": found[f"{name}, tuned", "test"]}


def test_the_peers_script_gives_the_errors_on_screen(page):
    shown = page("compare", lesson="peers", tab="python", data="penguins", features="all")
    theirs = [error for (_, library), error in printed(shown).items() if library != "test"]
    assert [cells["theirs"] for cells in lines(shown, 0).values()] == theirs
    assert list(lines(shown, 0))[-2:] == ["… against LightGBM", "… against XGBoost"]


def test_a_tiny_table_needs_no_extra_and_decides_nothing(page, monkeypatch):
    for library in ("lightgbm", "xgboost"):
        monkeypatch.setitem(sys.modules, library, None)
    shown = page("compare", data="weather", lesson="peers")
    assert "3 of the 14 are held out" in shown.text
    assert list(lines(shown, 0))[-1] == "Histogram boosting"
    assert "To add LightGBM and XGBoost" in shown.panels["notes"]["html"]
    assert "wins" not in shown.go("compare", data="weather").sentence


def test_the_rules_counted_are_the_rules_listed(page):
    shown = page("compare", lesson="rules", model="pruned", **SMALL)
    counted = int(re.match(r"Pruned tree takes (\d+) rules", shown.sentence)[1])
    assert shown.figures()
    assert shown.panels["reading"]["html"].count("<tr>") == 1 + counted
    assert "3 weights" in shown.go("compare", lesson="rules", model="linear", **SMALL).sentence


def test_on_large_data_a_study_waits_for_a_click_and_then_arrives_model_by_model(page, monkeypatch):
    monkeypatch.setattr(comparison, "HEAVY_CELLS", 0)
    shown = page("compare", lesson="scores", **SMALL)
    assert shown.sentence.startswith("The lowest test error")
    said, say = [], stage.say
    monkeypatch.setattr(arrivals, "PATIENCE", -1)
    monkeypatch.setattr(stage, "say", lambda *lines: said.append(lines[0]) or say(*lines))
    shown.app.button[0].click()
    shown.run()
    assert ["so far" in line for line in said] == [False, *[True] * 7, False]


def test_the_others_go_on_where_adaboost_cannot_start(page):
    shown = page("data").upload(b"a,y\n" + b"same,yes\nsame,no\n" * 10)
    shown.go("compare", data="upload")
    assert "no better than chance" in shown.panels["adaboost"]["html"]
    shown.go("compare", data="upload", lesson="scores", folds=3)
    assert len(lines(shown, 0)) == 7


def test_wrong_and_extreme_values_in_a_link_are_safe(page):
    names = ("step", "model", "wrong", "folds", "row")
    shown = page("compare", **SMALL)
    usual = shown.sentence
    assert shown.go("compare", **SMALL | dict.fromkeys(names, "<b>nan")).sentence == usual
    assert shown.go("compare", **SMALL | dict.fromkeys(names, 1e9)).sentence.startswith("At 100")
    assert "40% of the training labels" in shown.text


def test_a_peer_that_refuses_the_rows_is_named(page):
    shown = page("data").upload(b"a,y\n" + b"1.00000001,yes\n1.00000002,no\n" * 10)
    shown.go("compare", data="upload", lesson="peers")
    assert "scikit-learn refused these rows for AdaBoost" in shown.panels["notes"]["html"]
    assert lines(shown, 0)["One tree"]["ours"] == "0.0%"
