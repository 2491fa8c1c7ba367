"""A real server on loopback, and Chromium."""

import os
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import CHROMIUM_FLAGS, serve
from tests.browser.activity import Activity

ON_WINDOWS = [
    os.path.expandvars(r"%ProgramFiles%\Google\Chrome\Application\chrome.exe"),
    os.path.expandvars(r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe"),
]
expect.set_options(timeout=60_000)


class Visitor:
    """One browser session. `page` is Playwright's."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self._activity = Activity(page)

    def open(self, path="", **settings):
        query = f"?{urlencode(settings, doseq=True)}" if settings else ""
        self.page.goto(f"{self.address}/{path}{query}")
        self.page.get_by_role("heading", level=1).wait_for()
        return self.settle()

    def go(self, name):
        """Follow a link in the navigation."""
        self.page.get_by_test_id("stSidebar").get_by_role("link", name=name).click()
        expect(self.page).to_have_title(f"{name} · Publius")
        return self.settle()

    def settle(self):
        """Wait until the script and the page have come to rest, and check that it ran clean."""
        self._activity.wait_for_rest()
        assert self.page.get_by_test_id("stException").all_inner_texts() == []
        return self.page


@pytest.fixture(scope="module")
def browser():
    """Closed after each file, since no other test can start an event loop beside Playwright's."""
    names = ("chromium", "chromium-browser", "google-chrome", *ON_WINDOWS)
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Makes a new `Visitor` at each call."""
    contexts = []

    def new_visitor(width=1280, height=720, address=None, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(60_000)
        contexts.append(context)
        return Visitor(context.new_page(), address or server.address)

    yield new_visitor
    for context in contexts:
        context.close()
