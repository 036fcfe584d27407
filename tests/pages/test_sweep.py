"""Every view, on every built-in data set and awkward table, and at its controls' extremes.

Each awkward table gets a share of the views, in rotation. With SWEEP=all it gets them all.
"""

import base64
import json
import os
import re
from urllib.parse import parse_qsl

import pytest

from explorer.data.catalogue import CATALOGUE
from tests.conftest import CASES
from tests.pages.views import VIEWS

TABLES = {path.stem: path for path in sorted(CASES.glob("*.csv"))}
EXTREMES = {
    "least": "rows=50&noise=0&leaf=1&depth=1&step=0&folds=2&drawn=1&rate=0.03&subsample=0.25&l2=0"
    "&bins=2&alpha=0&test=false",
    "most": "rows=100&noise=1&leaf=50&depth=12&step=9999&folds=10&drawn=99&rate=1&l2=100&gain=10000"
    "&bins=255&alpha=1e9&wrong=40&angle=90",
}
EVERYTHING = os.environ.get("SWEEP") == "all"


def share_of_views(turn, one_in):
    return VIEWS if EVERYTHING else VIEWS[turn % one_in :: one_in]


def has_stamped_points(figure):
    sources = (image["source"].split(",") for image in figure["layout"].get("images", ()))
    return any("svg" in kind and b'd="M' in base64.b64decode(file) for kind, file in sources)


def check(shown, view, **link):
    """`Page` itself refuses an exception, and a NaN in the sentences."""
    assert shown.open(view, **link).sentence, view
    if shown.offers:
        assert not shown.panels
        return
    for panel in shown.panels.values():
        if "figure" in panel:
            figure = json.loads(panel["figure"])
            drawn = any(len(trace.get("x", trace.get("z", ()))) for trace in figure["data"])
            assert drawn or has_stamped_points(figure), panel["name"]
            assert panel["description"], panel["name"]
            assert not re.search(r"\b(nan|inf)\b", panel["description"])
    assert shown.panels


@pytest.mark.parametrize("source", CATALOGUE)
def test_every_view_draws_every_built_in_data_set(page, source, subtests):
    shown = page("data")
    for view in VIEWS:
        with subtests.test(view):
            check(shown, view, data=source)


@pytest.mark.parametrize("view", VIEWS)
def test_plotly_accepts_every_setting_of_every_figure(page, view):
    assert page("data").open(view).figures()


@pytest.mark.parametrize("table", TABLES)
def test_every_awkward_table_goes_through_the_views(page, table, subtests):
    shown = page("data")
    assert "a tree predicts y" in shown.upload(TABLES[table].read_bytes()).sentence
    for view in share_of_views([*TABLES].index(table), 7):
        with subtests.test(view):
            check(shown, view, data="upload")


@pytest.mark.parametrize("extreme", EXTREMES)
@pytest.mark.parametrize("source", ["moons", "surface"])
def test_the_controls_work_at_their_extremes(page, source, extreme, subtests):
    shown = page("data")
    for view in share_of_views(2 * (source == "moons") + (extreme == "most"), 4):
        with subtests.test(view):
            check(shown, view, data=source, **dict(parse_qsl(EXTREMES[extreme])))
