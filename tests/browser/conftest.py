import os

import pytest
from playwright.sync_api import expect

from benchmarks.browser import STREAMLIT, Visitor, chromium, find_chromium, serve
from tests.browser.relay import Relay

expect.set_options(timeout=30_000)  # other tests may be keeping the processor busy


@pytest.fixture(scope="package")
def site():
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need Chromium or Chrome on PATH.")
    # A lost connection ends its session at once, as it otherwise does after two minutes.
    options = ["--server.headless=true", "--server.disconnectedSessionTTL=0"]
    options += ["--server.maxUploadSize=1", "--server.port"]
    with serve([*STREAMLIT, "app.py", *options]) as url, chromium() as browser:
        yield url, browser


@pytest.fixture
def relay(site):
    with Relay(site[0]) as network:
        yield network


@pytest.fixture
def visit(site):
    """Opens a page. No test may cause a script error, a traceback or an outside request."""
    url, browser = site
    visitors = []

    def open_page(path, through=None, **options):
        visitors.append(Visitor(browser, through.url if through else url, **options))
        visitors[-1].open(path)
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        faults = visitor.faults + visitor.page.get_by_test_id("stException").all_inner_texts()
        visitor.page.close()
        assert not faults
