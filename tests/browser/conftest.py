import os

import pytest
from playwright.sync_api import expect

from benchmarks.browser import Visitor, chromium, find_chromium, serve

expect.set_options(timeout=30_000)  # other tests may be keeping the processor busy


@pytest.fixture(scope="package")
def site():
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need Chromium or Chrome on PATH.")
    with serve() as url, chromium() as browser:
        yield url, browser


@pytest.fixture
def visit(site):
    """Opens a page. No test may cause a script error, a traceback or an outside request."""
    url, browser = site
    visitors = []

    def open_page(path, **options):
        visitors.append(Visitor(browser, url, **options))
        visitors[-1].open(path)
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        faults = visitor.faults + visitor.page.get_by_test_id("stException").all_inner_texts()
        visitor.page.close()
        assert not faults
