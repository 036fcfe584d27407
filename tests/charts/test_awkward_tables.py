"""Every chart and sentence of the Grow page, on each of the awkward tables."""

import json
import re

import pytest
from plotly.io.json import to_json_plotly

from explorer.charts.gains import gain_chart
from explorer.charts.legends import class_key
from explorer.charts.partitions import feature_space, step_map
from explorer.charts.style import Size, class_colour, class_symbol
from explorer.charts.tree import tree_diagram
from explorer.topics.grow.node_histogram import node_histogram
from explorer.topics.grow.sentences import narrate, ranking_table
from tests.conftest import CASES
from tests.steps import fitted, step_of

SIZE = Size(600, 400)
TABLES = sorted(path.stem for path in CASES.glob("*.csv") if "windows" not in path.stem)


def everything(step):
    figures = [
        tree_diagram(step.fit, step.tree, step.node, SIZE),
        feature_space(step, step_map(step), SIZE),
        node_histogram(step, SIZE),
        *(gain_chart(step, SIZE)[:1] if step.cut else []),
    ]
    for figure in figures:
        figure["layout"].pop("meta", None)  # set as a property, never read as markup
        figure["layout"].pop("uirevision", None)
    text = json.dumps(json.loads(to_json_plotly(figures)), ensure_ascii=False)
    return " ".join([text, *narrate(step), ranking_table(step), class_key(step.fit.data.classes)])


@pytest.mark.parametrize("algorithm", ["gini", "ratio"])
@pytest.mark.parametrize("name", TABLES)
def test_nothing_shows_inf_or_nan(case_data, name, algorithm):
    fit = fitted(case_data(name), algorithm)
    last = len(fit.tree.splits)
    for step in (step_of(fit, 0), step_of(fit, 1), step_of(fit, last, int(fit.tree.leaves[-1]))):
        assert not re.search(r"\b(inf|nan)\b", everything(step))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("missing_is_signal", "reading is missing"),
        ("tiny_values", "conc ≤ 3.5e-8"),
        ("rounded_threshold", "ratio ≤ 1.000035"),
        ("text_subset", "fruit is apple or cherry"),
        ("tied_features", "<b>tie</b> with mm"),
        ("xor", "a tie at zero"),
        ("single_leaf", "no feature in use tells its rows apart"),
    ],
)
def test_the_first_split_in_words(case_data, name, words):
    assert words in narrate(step_of(fitted(case_data(name)), 1))[0]


def test_names_stay_text(case_data):
    shown = everything(step_of(fitted(case_data("special_names")), 1))
    assert "R&amp;D &lt;£k&gt;" in shown
    assert "<£k>" not in shown
    assert "<5" not in shown


def test_23_classes_differ_in_colour_and_100_in_colour_or_shape():
    assert len({class_colour(label) for label in range(23)}) == 23
    assert len({(class_colour(label), class_symbol(label)) for label in range(100)}) == 100
