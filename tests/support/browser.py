"""Real Chromium for tests: devices that fail on any console error, and an accessibility check."""

import re
import shutil
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import Error

from tests.support import seeded

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {"viewport": {"width": 640, "height": 360}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
TV = {"viewport": {"width": 1920, "height": 1080}}

# Browsers treat loopback as secure. Under this name it is plain http, as on a home network.
HOST = "table.test"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# The shell is the same engine without a window around it, and opens a page in far less time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 20_000
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# What Chromium itself logs, whatever the page does about it.
REFUSED = r"Failed to load resource: the server responded with a status of 4\d\d"
SERVER_DOWN = r"WebSocket connection to .* failed|net::ERR_"

# Only a contribution to a shuffle has 32 bytes. Ids stay random, because they must never repeat.
_SEEDED_CONTRIBUTION = """{
    const random = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = bytes => bytes.length === 32 ? Uint8Array.from(%s) : random(bytes);
}"""
# A test taps faster than anyone, so its clock makes a second pass before each tap but a double one.
UNHURRIED = """{
    const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    const times = new WeakMap();
    let ahead = 0;
    addEventListener("click", tap => {
        ahead += tap.detail > 1 ? 0 : (window.msBetweenTaps ?? 1000);
        times.set(tap, ahead);
    }, true);
    Object.defineProperty(MouseEvent.prototype, "timeStamp", {
        get() { return times.get(this) ?? real.call(this) },
    });
}"""
_NO_OBVIOUS_MOVES = """try { localStorage["unomesa.autoMoves"] = "false" } catch {}"""


def seeded_contribution(device):
    """A script after which the page adds the same to every shuffle."""
    return _SEEDED_CONTRIBUTION % list(seeded.contribution(device))


def system_browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def launch(playwright, *flags):
    """The system's Chromium, or else Playwright's own; without either, the test is skipped."""
    path = system_browser()
    try:
        return playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])
    except Error:
        if path:
            raise
        pytest.skip("no browser: install Chromium, or run `playwright install --with-deps`")


def plain_http(url):
    """A loopback address as a phone on the same network would see it."""
    return re.sub(r"//(127\.0\.0\.1|localhost)\b", f"//{HOST}", url)


class Devices:
    """The phones and computers of one test. Each has its own storage."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._allowed = []
        self._errors = []
        self.font = None  # the system's, in pixels, for devices opened from now on

    def open(self, url, device=PHONE, *, lang="en", remembers=None, obvious_moves=True, **options):
        """A new device at `url`, with a user's settings unless the test names others.

        `remembers` is JSON text by key, already in its storage. A test that must make every move
        itself passes `obvious_moves=False`, and one that needs stillness `reduced_motion="reduce"`.
        """
        url = plain_http(url)
        if remembers:
            items = [{"name": f"unomesa.{key}", "value": text} for key, text in remembers.items()]
            origin = "/".join(url.split("/")[:3])
            options["storage_state"] = {"origins": [{"origin": origin, "localStorage": items}]}
        options = {"locale": lang, **device, **options}
        context = self._browser.new_context(**options)
        self._contexts.append(context)
        context.add_init_script(seeded_contribution(len(self._contexts)))
        context.add_init_script(UNHURRIED)
        if not obvious_moves:
            context.add_init_script(_NO_OBVIOUS_MOVES)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self._errors.append(str(error.error.stack)))
        context.on("console", self._note)
        page = context.new_page()
        if self.font:
            sizes = {"fontSizes": {"standard": self.font}}
            context.new_cdp_session(page).send("Page.setFontSizes", sizes)
        page.goto(url)
        return page

    def allow(self, pattern):
        """Expect console errors like this one, such as REFUSED or SERVER_DOWN."""
        self._allowed.append(pattern)

    def close(self):
        """Close every device, and return the console errors that nobody expected."""
        errors = [e for e in self._errors if not any(re.search(p, e) for p in self._allowed)]
        for context in self._contexts:
            context.close()
        return errors

    def _note(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")


@cache
def _axe_source():
    if not AXE.exists():
        pytest.skip("no axe-core: run `npm ci`")
    return AXE.read_text(encoding="utf-8")


def assert_accessible(page):
    """axe-core, with all of its default rules, finds nothing on the page once it has a heading."""
    page.locator("h1").first.wait_for(state="attached")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source() + ";undefined")
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    faults = [
        f"{rule['id']}: {node['html'][:160]}\n{node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]
    assert not faults, "\n".join(faults)
