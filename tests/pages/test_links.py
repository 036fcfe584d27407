import re
from pathlib import Path

import pytest

from explorer.site import TOPICS
from explorer.views.blocks import Control

ROOT = Path(__file__).parents[2]
NAMES = """rows noise seed test algorithm features x y leaf step node tab source points brush counts
unit parent first second order depth turn mine cut shade row at edit angle axes vary alpha search
held shuffle score reduced cuts cell rule loss folds view smooth extend present
bins class cards run recipe drawn add rate subsample l2 gain model wrong"""
LESSONS = {path: topic.lesson_names for path, topic in TOPICS.items() if topic.group != "Study"}


@pytest.mark.parametrize("path", [path for path in LESSONS if path != "compare"])
def test_wrong_values_give_the_usual_view_and_extreme_ones_a_view(page, path):
    shown = page(path)
    for lesson in LESSONS[path]:
        if lesson == "time":  # its last step times five sizes
            continue
        usual = shown.go(path, lesson=lesson, seed=0).sentence
        wrong = dict.fromkeys(NAMES.split(), "<b>nan") | {"node": ""}  # a wrong path is the root
        assert shown.go(path, lesson=lesson, **wrong).sentence == usual
        extreme = dict.fromkeys(NAMES.split(), 999_999_999) | {"rows": "-1e300"}
        assert shown.go(path, lesson=lesson, **extreme).figures()


@pytest.mark.parametrize("path", LESSONS)
def test_the_maths_tab_has_formulas_things_to_try_conventions_and_reading(path):
    text = (ROOT / f"explorer/topics/{path}/maths.md").read_text("utf-8")
    _, *parts = re.split(r"^#### (.*)\n", text, flags=re.M)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    assert "$" in text
    assert list(sections)[-3:] == ["Try this", "Where conventions differ", "Read more"]
    assert len(re.findall(r"^- ", sections["Try this"], re.M)) in (2, 3)


@pytest.mark.parametrize("path", ["grow", "pruning", "forest", "boosting"])
def test_six_settings_at_most_stand_between_the_data_and_more(page, path):
    visit = page(path, data="spheres", rows=50, features="two").view.frame.visit
    first, more = (
        [block.name for block in place.blocks if isinstance(block, Control)]
        for place in (visit.sidebar, visit.more)
    )
    assert first[0] == "data"
    assert len(first[1:]) <= 6
    assert "seed" in more
