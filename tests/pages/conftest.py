import html
import json
import math
import re

import plotly.graph_objects as go
import pytest

from explorer import site
from explorer.hosts import player
from explorer.views import tabs
from explorer.views.actions import State, effect_of
from explorer.views.blocks import Click, Control, Stage, Words
from explorer.views.controls import Group
from explorer.views.link import Link
from explorer.views.visit import Context


class Page:
    """A visitor without a browser or Streamlit, who sees each view with its open tab."""

    def __init__(self, name, **link):
        self.kept = {}
        self.go(name, **link)

    def go(self, name, **link):
        """Another link in the same browser tab."""
        return self._show(Link(name, {key: str(value) for key, value in link.items()}))

    def open(self, address, **link):
        parsed = Link.parse(address)
        return self.go(parsed.page, **parsed.values | link)

    def act(self, outcome):
        effect = effect_of(outcome, State(self.view.frame.link, self.kept))
        self.kept, self.message = self.kept | effect.keep, effect.message
        return self._show(self.view.frame.link.changed(effect.changes))

    def _show(self, link):
        while (view := site.view_of(link, Context(kept=self.kept, deadline=math.inf))).pending:
            view.pending()
        self.view, self.link = view, dict(view.frame.link.values)
        by_slug = {tabs.slug(title): tab for title, tab in view.frame.tabs.items()}
        tab = by_slug.get(link.text("tab")) or next(iter(by_slug.values()), list)
        self.blocks = [*view.blocks(), view.stage, *Group(link).add(*tab()).all_blocks()]
        assert not re.search(r"\b(nan|inf)\b", self.sentence)
        return self

    def control(self, name):
        return next(b for b in self.blocks if isinstance(b, Control) and b.name == name)

    def choose(self, name, value):
        control = self.control(name)
        assert not control.look.get("disabled")
        if control.choices:
            assert set(value if isinstance(value, list) else [value]) <= set(control.choices)
        return self.act(control.act(value))

    def press(self, label, **fields):
        """A button. In a form, `fields` are what has been typed."""
        return self.choose(label, fields)

    def click(self, panel, x=None, y=None, item=None):
        (found,) = (p for stage in self._stages for p in stage.panels if p.name == panel)
        return self.act(found.on_click(Click(x, y, item)))

    def upload(self, content, name="table.csv"):
        return self.go("data", source="upload").choose("file", (name, content))

    def or_own_data(self):
        """Where the data cannot serve, take the offer of the lesson's own."""
        return self.press(self.offers[-1]) if self.offers else self

    @property
    def buttons(self):
        return [b.label for b in self.blocks if isinstance(b, Control) and b.kind == "button"]

    @property
    def offers(self):
        """The ways out that stand in place of a lesson whose data is missing or cannot serve."""
        is_offer = any(label.startswith("Use this lesson's") for label in self.buttons)
        return self.buttons if is_offer else []

    def words(self, *kinds):
        return [b.text for b in self.blocks if isinstance(b, Words) and b.kind in kinds]

    @property
    def code(self):
        return self.words("python", "code")

    @property
    def text(self):
        """The notices, the sentences and all other HTML outside the panels."""
        markup = " ".join([*self.view.say, *self.words("html")])
        return " ".join([*self.view.frame.visit.notices, html.unescape(markup)])

    @property
    def sentence(self):
        return html.unescape(re.sub("<.*?>", "", " ".join(self.view.say)))

    @property
    def transport(self):
        return player.transport(self.view.transport)["transport"]

    @property
    def _stages(self):
        return [block for block in self.blocks if isinstance(block, Stage)]

    @property
    def panels(self):
        """Each panel by name, as the browser is given it."""
        frame = self.view.frame
        stages = (player.stage(stage, frame.visit.size, frame.link) for stage in self._stages)
        return {panel["name"]: panel for stage in stages for panel in stage["panels"]}

    def figures(self):
        """Every chart, after plotly has checked each of its settings."""
        charts = [panel for panel in self.panels.values() if "figure" in panel]
        for chart in charts:
            assert chart["description"], f"{chart['name']} needs a description"
            assert not re.search(r"\b(nan|inf)\b", chart["description"])
        return [go.Figure(json.loads(chart["figure"])) for chart in charts]


@pytest.fixture
def page():
    return Page
