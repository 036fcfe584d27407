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
