import re

import pytest
from starlette.requests import Request

from explorer import site
from explorer.course.practice import worksheet
from explorer.course.practice.topics import TOPICS, Number, exercise
from explorer.hosts.streamlit import sheets
from explorer.views.link import Link
from explorer.views.visit import Context


def test_mixed_practice_draws_every_topic_with_its_solution(page):
    shown = page("practice")
    for seed, topic in enumerate(TOPICS.values(), 1):
        shown.go("practice", seed=seed, answer=1, help="solution")
        assert topic.title in shown.text
        assert shown.figures()


def test_a_slip_a_hint_and_the_right_answer_reach_the_link_and_the_score(page):
    shown, asked = page("practice", topic="gain", seed=4), exercise(Number("gain", 4))
    shown.press("Check", answer=f"{-asked.parts[0].value:.3f}")
    assert "The sign is wrong" in shown.text
    shown.press("Hint")
    assert asked.hint in shown.text
    assert asked.solution[-1] not in shown.text
    shown.press("Check", answer=f"{asked.parts[0].value:.1%}")
    assert "Compute a gain</td><td>0</td><td>1</td>" in shown.text
    fresh = page("practice", **shown.link)
    assert "Right." in fresh.text
    assert asked.solution[-1] in fresh.text


def test_a_wrong_link_falls_back_and_its_text_is_not_shown(page):
    shown = page("practice", topic="none", seed="1e99", answer="<i>x", count=10**9, tab="share")
    assert shown.control("seed").value == 999_999
    assert "Not marked." in shown.text
    assert "<i>x" not in shown.text


def test_the_sheet_of_questions_holds_no_solution():
    numbers = [Number.of("mixed", seed) for seed in range(1, len(TOPICS) + 1)]
    sheet, key = (
        worksheet.questions(numbers, b"").split("<script>")[0],
        worksheet.solutions(numbers),
    )
    assert re.findall("<h2>.*?</h2>", sheet) == re.findall("<h2>.*?</h2>", key)
    for asked in map(exercise, numbers):
        assert asked.task in sheet
        assert all(line in key for line in asked.solution)
        assert not any(line in sheet for line in asked.solution if "<b>" in line)


def test_check_on_a_link_with_the_right_answer_scores_it_as_right(page):
    value = exercise(Number("gain", 4)).parts[0].value
    shown = page("practice", topic="gain", seed=4, answer=f"{value:.3f}")
    shown.press("Check", answer=shown.control("answer").value)
    assert "1 of 1 right first time" in shown.text


def test_a_click_on_the_picture_answers_and_the_next_question_starts_empty(page):
    (best,) = exercise(Number("trace", 1)).parts[0].best
    shown = page("practice", topic="trace").click("picture")
    assert shown.link == {"topic": "trace"}
    assert "Right." in shown.click("picture", item=best).text
    assert shown.control("answer").value == str(best + 1)
    assert shown.act(shown.view.transport.act(1)).link == {"topic": "trace", "seed": "2"}
    assert "1 of 1 right first time" in shown.text
    assert "1 of 1" not in shown.press("Clear the score").text


@pytest.mark.parametrize("way", ["button", "link", "clicker"])
def test_an_answer_copied_from_the_solution_earns_nothing(page, way):
    shown = page("practice", topic="gain", present="true")
    if way == "button":
        shown.press("Solution")
    elif way == "link":
        shown.act({"help": "solution"})
    else:
        shown.act(shown.view.transport.act(2))
    shown.press("Check", answer=f"{exercise(Number('gain', 1)).parts[0].value:.3f}")
    assert "Right." in shown.text
    assert "0 of 1 right first time" in shown.text


def test_the_link_to_share_keeps_the_servers_prefix_and_drops_the_answer():
    link = Link.parse("practice?topic=gain&seed=4&answer=0.2")
    view = site.view_of(link, Context(address="http://127.0.0.1/trees/practice"))
    shared = ("code", "http://127.0.0.1/trees/practice?topic=gain&seed=4")
    assert shared in view.frame.tabs["Share and print"]()


@pytest.mark.parametrize("query", ["count=41", "count=x", "topic=none", "seed=0", "kind=all"])
def test_a_sheet_that_cannot_be_made_is_refused(query):
    def sheet(query):
        usual = b"topic=mixed&seed=1&count=2&kind=solutions&"
        return sheets.routes()[0].endpoint(Request({"type": "http", "query_string": usual + query}))

    assert sheet(b"").body.count(b"<h2>") == 2
    assert sheet(query.encode()).status_code == 404
