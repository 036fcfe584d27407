import re
from pathlib import Path

import pytest
from explorer.ui.topics import TOPICS

ROOT = Path(__file__).parents[2]
NAMES = """rows noise seed test algorithm features x y leaf step node tab source points brush counts
unit parent first second order depth turn mine cut shade row at edit angle axes vary alpha search
held shuffle score reduced cuts cell rule loss folds view smooth extend present
bins class cards run recipe drawn add rate subsample l2 gain model wrong"""
LESSONS = {
    "data": [""],
    "impurity": ["node", "splits", "why"],
    "grow": [""],
    "partitions": ["regions", "point", "rotate", "instability"],
    "pruning": ["penalty", "validate", "hand", "early"],
    "regression": ["means", "lines", "twins", "bias"],
    "forest": ["trees", "features", "importance"],
    "boosting": ["adaboost", "gradient", "rates", "dependence"],
    "histogram": ["bins", "categories", "leaves"],
}


@pytest.mark.parametrize("path", LESSONS)
def test_wrong_values_give_the_usual_view_and_extreme_ones_a_view(page, path):
    shown = page(path)
    for lesson in LESSONS[path]:
        usual = shown.go(path, lesson=lesson, seed=0).sentence
        wrong = dict.fromkeys(NAMES.split(), "<b>nan") | {"node": ""}  # a wrong path is the root
        assert shown.go(path, lesson=lesson, **wrong).sentence == usual
        extreme = dict.fromkeys(NAMES.split(), 999_999_999) | {"rows": "-1e300"}
        assert shown.go(path, lesson=lesson, **extreme).figures()


@pytest.mark.parametrize("path", [path for path in TOPICS if TOPICS[path].group != "Study"])
def test_the_maths_tab_has_formulas_things_to_try_conventions_and_reading(path):
    text = (ROOT / f"explorer/lessons/maths/{path}.md").read_text("utf-8")
    _, *parts = re.split(r"^#### (.*)\n", text, flags=re.M)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    assert "$" in text
    assert list(sections)[-3:] == ["Try this", "Where conventions differ", "Read more"]
    assert len(re.findall(r"^- ", sections["Try this"], re.M)) in (2, 3)


def test_a_generators_settings_follow_the_visitor_only_with_data_that_they_picked(page):
    shown = page("partitions", noise=1, seed=2)
    assert set(shown.go("regression").app.query_params) == {"seed"}
    shown.go("partitions", data="xor", noise=1)
    assert set(shown.go("grow").app.query_params) == {"data", "noise"}


@pytest.mark.parametrize("path", ["grow", "pruning", "forest", "boosting"])
def test_six_settings_at_most_stand_between_the_data_and_more(page, path):
    sidebar = page(path, data="spheres", rows=50, features="two").app.sidebar
    keys = [[w.key for w in part if getattr(w, "key", None)] for part in sidebar.children.values()]
    assert keys[0][0] == "widget.data"
    assert len(keys[0][1:]) <= 6
    assert "widget.seed" in keys[1]
