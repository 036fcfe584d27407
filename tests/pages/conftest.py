import html
import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from explorer.ui.uploading import Draft

APP = Path(__file__).parents[2] / "app.py"


class Page:
    """A page run without a browser."""

    def __init__(self, name, **link):
        self.app = AppTest.from_file(APP, default_timeout=180).run()
        self.app.session_state["tab.greeted"] = True  # as the browser's script would see to
        self.go(name, **link)

    def upload(self, content, name="table.csv"):
        self.app.session_state["upload.proposed"] = Draft(name, content)
        return self.go("data", source="upload")

    def go(self, name, **link):
        """Another page in the same session."""
        self.app.switch_page(f"pages/{name}.py")
        self.app.session_state["below.seen"] = name  # as if scrolled down to the tabs
        self.app.session_state["link.arrived"] = True  # as the shell would note
        self.app.query_params = {key: str(value) for key, value in link.items()}
        self.run()
        return self

    def open(self, address, **link):
        path, _, query = address.partition("?")
        return self.go(path, **dict(parse_qsl(query)) | link)

    def control(self, name):
        """The widget that stands for this name in the link."""
        key = re.compile(rf"widget\.{re.escape(name)}(\.v\d+)?")
        return next(node for node in self.app if key.fullmatch(getattr(node, "key", None) or ""))

    def choose(self, name, value):
        self.control(name).set_value(value)
        self.run()

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click()
        self.run()

    @property
    def offers(self):
        """The ways out that stand in place of a lesson whose data is missing or cannot serve."""
        labels = [button.label for button in self.app.button]
        return labels if any(label.startswith("Use this lesson's") for label in labels) else []

    def or_own_data(self):
        """Where the data cannot serve, take the offer of the lesson's own."""
        if self.offers:
            self.press(self.offers[-1])
        return self

    @property
    def link(self):
        return dict(self.app.query_params)

    @property
    def text(self):
        """Everything written outside the charts."""
        return html.unescape(" ".join(e.proto.body for e in self.app.get("html")))

    def run(self):
        self.app.run()
        assert not self.app.exception
        assert not re.search(r"\b(nan|inf)\b", self.sentence)

    @property
    def sentence(self):
        said = next((e.proto.body for e in self.app.get("html") if '"say"' in e.proto.body), "")
        return html.unescape(re.sub("<.*?>", "", said.replace("</p><p>", " ")))

    @property
    def panels(self):
        mounted = (json.loads(element.proto.bytes) for element in self.app.get("bidi_component"))
        return {panel["name"]: panel for data in mounted for panel in data.get("panels", [])}

    @property
    def transport(self):
        mounted = (json.loads(element.proto.bytes) for element in self.app.get("bidi_component"))
        return next(data["transport"] for data in mounted if "unit" in data.get("transport", ()))

    def figures(self):
        """Every chart, after plotly has checked each of its settings."""
        charts = [panel for panel in self.panels.values() if "figure" in panel]
        for chart in charts:
            assert chart["description"], f"{chart['name']} needs a description"
            assert not re.search(r"\b(nan|inf)\b", chart["description"])
        return [go.Figure(json.loads(chart["figure"])) for chart in charts]


@pytest.fixture
def page(monkeypatch):
    # AppTest runs a page without the shell, so a slow fit has no place for its progress bar.
    monkeypatch.setattr("explorer.ui.waiting.PATIENCE", float("inf"))
    return Page
