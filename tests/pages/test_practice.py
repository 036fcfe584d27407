import re

from explorer.figures.practice import worksheet
from explorer.lessons.practice.topics import TOPICS, Number, exercise


def press(shown, label):
    next(button for button in shown.app.button if button.label == label).click()
    shown.run()


def test_mixed_practice_draws_every_topic_with_its_solution(page):
    shown = page("practice")
    for seed, topic in enumerate(TOPICS.values(), 1):
        shown.go("practice", seed=seed, answer=1, help="solution")
        assert topic.title in shown.text
        assert shown.figures()


def test_a_slip_a_hint_and_the_right_answer_reach_the_link_and_the_score(page):
    shown, asked = page("practice", topic="gain", seed=4), exercise(Number("gain", 4))
    shown.app.text_input[0].set_value(f"{-asked.parts[0].value:.3f}")
    press(shown, "Check")
    assert "The sign is wrong" in shown.text
    press(shown, "Hint")
    assert asked.hint in shown.text
    assert asked.solution[-1] not in shown.text
    shown.app.text_input[0].set_value(f"{asked.parts[0].value:.1%}")
    press(shown, "Check")
    assert "Compute a gain</td><td>0</td><td>1</td>" in shown.text
    fresh = page("practice", **shown.app.query_params)
    assert "Right." in fresh.text
    assert asked.solution[-1] in fresh.text


def test_a_wrong_link_falls_back_and_its_text_is_not_shown(page):
    shown = page("practice", topic="none", seed="1e99", answer="<i>x", count=10**9, tab="share")
    assert shown.app.number_input("widget.seed").value == 999_999
    assert shown.app.number_input("widget.count").value == 40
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
