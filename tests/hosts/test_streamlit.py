"""The app itself, without a browser: that it draws every view, and what follows a visitor."""

import re
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

import explorer
from explorer.hosts.streamlit import classroom
from explorer.site import TOPICS, every_view
from explorer.topics.grow import splits
from explorer.views.link import Link

ROOT = Path(__file__).parents[2]


class App:
    """AppTest runs a page without the shell, so this notes what the shell would."""

    def __init__(self):
        self.test = AppTest.from_file(ROOT / "app.py", default_timeout=180).run()

    def open(self, address):
        link = Link.parse(address)
        self.test.switch_page(f"pages/{link.page}.py")
        self.test.session_state["shell.arrived"] = True
        self.test.session_state["page.scrolled"] = link.page
        self.test.query_params = dict(link.values)
        return self.test.run()


@pytest.fixture
def app():
    return App()


@pytest.mark.parametrize("page", TOPICS)
def test_the_app_draws_every_view_of_a_page_with_its_sentences(app, page):
    for link in [page, *(link for link in every_view() if link.startswith(f"{page}?"))]:
        app.test.session_state["page.carried"] = {}
        shown, view = app.open(link), explorer.render(link)
        assert not shown.exception, link
        assert shown.title[0].value == view.frame.question
        html = "".join(element.proto.body for element in shown.get("html"))
        assert all(line in html for line in view.say), link


def test_a_generators_settings_follow_the_visitor_only_with_data_that_they_picked(app):
    app.open("partitions?noise=1&seed=2")
    assert set(app.open("regression").query_params) == {"seed"}
    app.open("partitions?data=xor&noise=1")
    assert not app.open("impurity").query_params
    assert set(app.open("grow").query_params) == {"data", "noise"}
    assert "data" not in App().open("grow").query_params


def test_a_widget_changes_the_link_and_is_replaced_when_the_link_changes_it(app):
    shown = app.open("grow?data=iris&node=0")
    shown.selectbox("widget.algorithm").set_value("id3").run()
    assert shown.query_params == {"data": "iris", "algorithm": "id3"}
    shown.selectbox("widget.data").set_value("wine").run()
    assert shown.query_params == {"data": "wine"}
    (box,) = (box for box in shown.selectbox if box.label == "Algorithm")
    assert (box.value, box.key) == ("gini", "widget.algorithm.v1")


def test_a_fault_in_a_lesson_leaves_its_settings_as_the_way_out(app, monkeypatch):
    monkeypatch.setattr(splits, "narrate", lambda *_: 1 / 0)
    shown = app.open("grow")
    assert shown.exception
    assert shown.selectbox("widget.data").value == "penguins"
    with pytest.raises(ZeroDivisionError):
        explorer.render("grow")


def test_home_leads_to_every_page_and_shows_an_address_only_to_a_class(app, monkeypatch):
    def home():
        return "".join(element.value for element in app.open("home").markdown)

    assert "QR code" not in home()
    assert len(app.test.get("page_link")) == len(TOPICS)
    monkeypatch.setenv(classroom.URL, url := "http://192.0.2.7:8501")
    assert url in (shown := home())
    assert classroom.qr_code(url) in shown


def test_every_page_has_its_script_and_no_script_is_without_a_page():
    scripts = {path.stem: path.read_text("utf-8") for path in (ROOT / "pages").glob("*.py")}
    assert scripts.keys() == {"home", *TOPICS}
    assert all(re.search(rf'page.show\("{name}"\)', scripts[name]) for name in TOPICS)
