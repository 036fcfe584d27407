"""Data that is missing or cannot serve is never swapped for other data without being asked."""

import pytest

from tests.pages.views import LESSONS

TABLE = b"height,label\n" + b"".join(
    b"%d,%c\n" % (i % 5 + i // 10 * 5, b"ab"[i > 9]) for i in range(20)
)


@pytest.mark.parametrize(
    "lesson", [path for path in LESSONS if not path.startswith(("imp", "pra"))]
)
def test_no_lesson_is_drawn_without_the_file_that_its_link_needs(page, lesson):
    shown = page("grow").open(lesson, data="upload")
    assert "needs a file" in shown.sentence
    assert shown.control("file")
    assert not shown.figures()


def test_a_file_given_where_it_is_asked_for_opens_the_link_as_it_was(page):
    shown = page("grow", data="upload", step=0, algorithm="entropy")
    shown.choose("file", ("mine.csv", TABLE))
    assert "height ≤ 4.5, would gain 0.693 nats" in shown.sentence


def test_unsuitable_data_gets_the_lessons_that_suit_it_and_the_lessons_own(page):
    shown = page("boosting", lesson="adaboost", data="diabetes", rate=1)
    assert "AdaBoost needs classes" in shown.sentence
    assert not shown.panels
    assert shown.offers == [
        *(f"Open {title}" for title in ("Gradient", "Rates", "Effects")),
        "Use this lesson's data: Moons",
    ]
    shown.press("Open Gradient")
    assert shown.link == {"lesson": "gradient", "data": "diabetes"}
    shown.go("boosting", lesson="adaboost", data="diabetes").press("Use this lesson's data: Moons")
    assert shown.sentence == page("boosting").sentence


@pytest.mark.parametrize(
    ("path", "data", "lesson"),
    [("boosting", "diabetes", "gradient"), ("histogram", "weather", "categories")],
)
def test_a_page_opens_on_the_first_lesson_that_suits_the_data(page, path, data, lesson):
    shown = page(path, data=data)
    assert shown.control("lesson").value == lesson
    assert shown.sentence == page(path, data=data, lesson=lesson).sentence


def test_a_mistyped_name_gets_a_notice(page):
    assert (
        "No data set is called “pengiuns”, so this is Moons" in page("forest", data="pengiuns").text
    )


def test_pca_keeps_the_data_and_data_without_classes_keeps_the_angle(page):
    shown = page("partitions", lesson="rotate")
    shown.choose("axes", "pca")
    assert shown.sentence.startswith("PCA of x1 and x2")
    shown.go("partitions", lesson="rotate", axes="lda", data="diabetes")
    assert shown.sentence.startswith("Turned by 0°")
    assert shown.transport["unit"] == "Angle"


@pytest.mark.parametrize(
    ("link", "name"),
    [("regression?view=map", "Surface"), ("pruning?lesson=early&rule=gain", "XOR")],
)
def test_a_view_that_brings_other_data_says_so(page, link, name):
    assert name in page("grow").open(link).text


def test_the_way_back_to_a_file_stands_in_place_of_its_settings(page):
    shown = page("data").upload(TABLE).go("data", data="iris", source="upload")
    assert "These settings" not in shown.text
    shown.press("Use my file again")
    assert "20 rows" in shown.sentence
