import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PATIENCE_MS, Devices, launch
from tests.support.server import Server

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def devices(browser):
    """Opens pages. A console error on any of them fails the test."""
    opened = Devices(browser)
    yield opened
    errors = opened.close()
    assert not errors, "\n".join(errors)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared by every test, so not one to kill. Its bots answer at once."""
    with Server(tmp_path_factory.mktemp("server"), pace=0) as running:
        yield running
