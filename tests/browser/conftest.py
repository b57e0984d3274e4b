"""A real JupyterLab in a real Chromium."""

import os
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import find_chromium, open_notebook, serving, stop_kernels


@pytest.fixture(scope="session")
def browser():
    if (executable := find_chromium()) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    expect.set_options(timeout=40_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable)
        yield chromium.new_context(viewport={"width": 1280, "height": 900})  # one cache for all


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lab")) as address:
        yield address


@pytest.fixture
def visit(browser, lab):
    """Opens a notebook by its address, and afterwards checks that the page stayed offline."""
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    yield partial(open_notebook, page, lab)
    page.close()
    stop_kernels(browser, lab)
    assert all(url.startswith((lab, "blob:", "data:")) for url in requests)
