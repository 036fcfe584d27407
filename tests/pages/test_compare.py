import ctypes
import importlib
import re
import sys
from collections import deque

import pytest

from explorer import render, site
from explorer.formats import number, percent
from explorer.topics.compare import comparison
from explorer.topics.compare.models import TITLES
from explorer.views import cache
from explorer.views.link import Link
from explorer.views.store import Store
from explorer.views.visit import Context

SMALL = {"data": "moons", "rows": 100, "folds": 3}
SINGLE_SPLITS = ("shapes", "tuning", "rules", "peers")


def lines(shown, panel):
    """What a board says of each model."""
    labels = (b["label"].split(", ") for b in shown.figures()[panel].layout.meta["buttons"])
    return {name: dict(cell.rsplit(" ", 1) for cell in cells) for name, *cells in labels}


def printed(shown, regression=False):
    """The first figure on each line that the Python tab's script prints."""
    found = {}

    def note(name, what, value, *_):
        found[name, what] = (number if regression else percent)(value)

    exec(shown.code[0], {"print": note})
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
        assert cells["one split"] == found[name, "test"]
        mean = cells.get("CV mean") or cells["CV mean ≈"]
        assert name == "Pruned tree" or mean == found[name, "cross-validated"]

    found = printed(shown.go("compare", lesson="tuning", **link), numbers)
    for name, cells in lines(shown, 1).items():
        assert cells == {"default": found[name, "test"], "tuned": found[f"{name}, tuned", "test"]}


def test_the_peers_script_gives_the_errors_on_screen(page):
    shown = page("compare", lesson="peers", tab="python", data="penguins")
    theirs = [error for (_, library), error in printed(shown).items() if library != "test"]
    assert [cells["theirs"] for cells in lines(shown, 0).values()] == theirs
    assert list(lines(shown, 0))[-2:] == ["… against LightGBM", "… against XGBoost"]


def test_a_tiny_table_needs_no_extra_and_decides_nothing(page, monkeypatch):
    monkeypatch.setattr(cache, "_store", Store(2**30))  # the sweep caches this view with the extra
    for library in ("lightgbm", "xgboost"):
        monkeypatch.setitem(sys.modules, library, None)
    shown = page("compare", data="weather", lesson="peers")
    assert "3 of the 14 are held out" in shown.text
    assert list(lines(shown, 0))[-1] == "Histogram boosting"
    assert "To add LightGBM and XGBoost" in shown.panels["notes"]["html"]
    assert "beats" not in shown.go("compare", data="weather", lesson="scores").sentence


@pytest.mark.parametrize(("broken", "sound"), [("LightGBM", "XGBoost"), ("XGBoost", "LightGBM")])
def test_a_library_that_cannot_load_is_named_and_the_rest_go_on(page, monkeypatch, broken, sound):
    """The real package is imported afresh, and meets what a Mac without libomp gives it."""
    package, load = broken.lower(), ctypes.cdll.LoadLibrary

    def load_all_but_one(path):
        if package in str(path):
            raise OSError("Library not loaded: @rpath/libomp.dylib")
        return load(path)

    importlib.import_module(package)
    for module in [name for name in sys.modules if name.split(".")[0] == package]:
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.setattr(ctypes.cdll, "LoadLibrary", load_all_but_one)
    shown = page("data").upload(b"a,y\n" + b"1,yes\n2,no\n" * 10)
    shown.go("compare", data="upload", lesson="peers")
    assert f"{broken} is installed but cannot load" in shown.panels["notes"]["html"]
    assert "extra" not in shown.panels["notes"]["html"]
    assert list(lines(shown, 0))[-2:] == ["Histogram boosting", f"… against {sound}"]


def test_only_scores_gives_a_verdict_and_the_rest_call_a_single_split_one(page):
    link, verdict = {"data": "spirals", "rows": 300}, r"\b(wins|beats|leads?|lowest|noise)\b"
    shown = page("compare", lesson="scores", **link)
    assert re.search(verdict, shown.sentence)
    for lesson in SINGLE_SPLITS:
        assert "a single split" in shown.go("compare", lesson=lesson, **link).sentence
        assert not re.search(verdict, shown.sentence)


def test_the_highlight_is_the_cross_validated_leader_or_the_forest(page):
    link = {"data": "diagonal", "rows": 100}  # where a line beats any forest on the test rows too
    shown = page("compare", lesson="scores", **link)
    assert shown.sentence.startswith("Linear leads")
    assert shown.panels["confusion"]["title"] == "Linear"
    for lesson in ("shapes", "tuning", "rules"):
        said = shown.go("compare", lesson=lesson, **link).sentence
        assert re.search("|".join(TITLES.values()), said)[0] == "Forest"


def test_every_lesson_opens_on_the_same_rows(page):
    shown, loads = page("data"), set()
    for lesson in ("shapes", "scores", "rules"):
        script = shown.go("compare", lesson=lesson, tab="python").code[0]
        loads.add(re.search("^data = .*", script, re.M)[0])
    assert len(loads) == 1


def test_models_get_every_feature_unless_the_sentence_says_otherwise(page):
    link = {"data": "penguins", "tab": "python", "folds": 3}
    shown = page("compare", **link)
    assert "only 2 of the 6 features" in shown.sentence
    assert "of the 6" not in shown.go("compare", features="all", **link).sentence
    for lesson in ("scores", "tuning", "rules", "peers"):
        script = shown.go("compare", lesson=lesson, **link).code[0]
        assert "features = list(data.X)" in script


def test_the_rules_counted_are_the_rules_listed(page):
    shown = page("compare", lesson="rules", model="pruned", **SMALL)
    counted = int(re.match(r"Pruned tree takes (\d+) rules", shown.sentence)[1])
    assert shown.figures()
    assert shown.panels["reading"]["html"].count("<tr>") == 1 + counted
    assert "3 weights" in shown.go("compare", lesson="rules", model="linear", **SMALL).sentence


@pytest.fixture
def nothing_cached(monkeypatch):
    monkeypatch.setattr(cache, "_store", Store(2**30))
    monkeypatch.setattr(comparison, "_put_off", deque())


def views_when_late(link):
    """Each view that a host draws of a link, if the deadline has always passed."""
    views = [site.view_of(link, Context(deadline=0))]
    while views[-1].pending:
        assert len(views) < 20
        views[-1].pending()
        views.append(site.view_of(link, Context(deadline=0)))
    return views


@pytest.mark.usefixtures("nothing_cached")
def test_on_large_data_a_study_waits_for_a_click_and_then_arrives_model_by_model(monkeypatch):
    monkeypatch.setattr(comparison, "HEAVY_CELLS", 0)
    link = Link("compare").changed(SMALL | {"lesson": "scores"})
    views = views_when_late(link)
    boards = [view.panels[0].content["layout"]["meta"]["buttons"] for view in views]
    assert [len(board) for board in boards] == [*range(1, 9)]
    assert [line["label"].split(", ")[0] for line in boards[-1]] == list(TITLES.values())
    assert views[-1].say[0].startswith("There is no verdict yet")
    (button,) = views[-1].frame.visit.toolbar.blocks
    views = views_when_late(link.changed(button.act(None)))
    assert ["so far" in view.say[0] for view in views] == [False, *[True] * 7, False]
    assert not views[-1].frame.visit.toolbar.blocks
    assert render(str(link)).say == views[-1].say  # with no deadline, nothing waits


@pytest.mark.usefixtures("nothing_cached")
@pytest.mark.parametrize("lesson", ["shapes", "tuning", "rules", "peers"])
def test_every_lesson_draws_while_its_models_arrive(lesson):
    link = Link("compare").changed({"data": "weather", "lesson": lesson})
    views = views_when_late(link)
    assert len(views) >= len(TITLES)
    assert views[-1].say[0] == render(str(link)).say[0]


@pytest.mark.usefixtures("nothing_cached")
def test_the_models_all_arrive_even_if_the_cache_keeps_none(monkeypatch):
    monkeypatch.setattr(cache, "_store", Store(0))
    views = views_when_late(Link.parse("compare?data=weather&lesson=rules"))
    assert all(title in views[-1].panels[0].description for title in TITLES.values())


def test_a_click_highlights_a_model_or_goes_to_a_round(page):
    shown = page("compare", **SMALL)
    assert shown.click("bagging").click("curves", x=6.8).sentence.startswith("At 7 trees, Bagging")
    shown.choose("lesson", "rules").click("price", item="pruned")
    assert shown.sentence.startswith("Pruned tree takes")
    assert shown.click("price").link["model"] == "pruned"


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
