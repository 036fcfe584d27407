import html
import re

import pytest

from explorer.course.tour import stops
from explorer.course.tour.guide import built_in
from explorer.views.blocks import Anchor

STOPS = built_in()
ONE_STOP = """
[[part]]
question = "Why?"
[[part.stop]]
name = "a"
title = "A"
question = "Where?"
link = "http://127.0.0.1:8501/grow?data=iris&step=5&present=true"
takeaway = "Here."
"""


def guide(shown):
    return shown.view.frame.banner[0].data["transport"]


def computed(shown):
    """All that the page says of its results: its sentence, tables and charts' descriptions."""
    parts = [shown.sentence]
    for panel in shown.panels.values():
        table = html.unescape(re.sub("<.*?>", "", panel.get("html", "").replace("</td>", " ")))
        parts += [panel["title"], panel["note"], table, panel.get("description", "")]
    return " ".join(" ".join(parts).split())


def numbers(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*%?", text))


@pytest.mark.parametrize("name", STOPS)
def test_the_page_computes_what_the_takeaway_claims(page, name):
    stop, shown, said = STOPS[name], page("tour"), ""
    for beat in range(len(stop.views)):
        assert shown.go("tour", stop=name, beat=beat).figures()
        assert "No data set" not in shown.text
        assert shown.view.frame.question == stop.question
        assert stop.takeaway not in guide(shown)["text"]
        said += computed(shown) + "\n"
    assert guide(shown.go("tour", stop=name, beat=len(stop.views)))["text"] == stop.takeaway

    assert stop.evidence
    for phrase in stop.evidence:
        assert phrase in said, said
    assert numbers(stop.takeaway.replace("ID3", "")) <= numbers(" ".join(stop.evidence))


@pytest.mark.parametrize("name", [name for name, stop in STOPS.items() if stop.page == "grow"])
def test_a_takeaway_about_a_node_stands_over_that_nodes_chart(page, name):
    said = computed(page("tour", stop=name, beat=len(STOPS[name].views)))
    assert all(phrase in said for phrase in STOPS[name].evidence), said


def test_a_takeaway_is_not_claimed_of_other_settings(page):
    assert guide(page("tour", stop="cart", beat=99))["lead"] == "Takeaway:"
    assert "own settings" in guide(page("tour", stop="cart", beat=99, data="iris"))["lead"]


def test_an_unknown_stop_gives_the_overview_with_a_link_to_each(page):
    assert [b.link.text("stop") for b in page("tour", stop="no").blocks if type(b) is Anchor] == [
        *STOPS
    ]


def test_a_pasted_address_is_a_link_and_steps_add_to_it():
    (stop,) = stops.read(ONE_STOP + 'steps = ["", "step=1&leaf=3"]', ("grow",)).values()
    assert stop.page == "grow"
    assert stop.views == ({"data": "iris", "step": "5"}, {"data": "iris", "step": "1", "leaf": "3"})


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "at least one [[part]]"),
        (ONE_STOP.replace('"Here."', "Here."), "line 9"),
        (ONE_STOP.replace("takeaway", "#"), "Stop 1 needs a takeaway"),
        (ONE_STOP + "setps = []", "unknown setting, 'setps'"),
        (ONE_STOP + "steps = [1, 2]", "steps as a list"),
        (ONE_STOP.replace("/grow", "/tour"), "'tour', which is no page"),
        (ONE_STOP * 2, "Two stops are named 'a'"),
    ],
)
def test_a_mistake_in_the_file_gets_a_sentence(page, monkeypatch, tmp_path, text, complaint):
    monkeypatch.setattr(stops, "SOURCE", tmp_path / "tour.toml")
    stops.SOURCE.write_text(text)
    assert complaint in page("tour").text
