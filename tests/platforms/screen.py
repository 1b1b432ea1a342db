"""A page in any engine, used as a person uses it: by pointing at what is in view."""

import json
import time
from contextlib import suppress

from tests.platforms.engines import PATIENCE
from tests.platforms.installed import HOME
from tests.support.browser import seeded_contribution
from tests.support.server import until

PICTURES = HOME / "screenshots"
AGAIN = 2  # seconds before a tap that did nothing is repeated

# The first such element that is on top at some point of its box, and that point.
POINT = """((selector, name) => {
    const named = (e) =>
        !name || (e.getAttribute("aria-label") || e.innerText).trim().startsWith(name);
    for (const element of [...document.querySelectorAll(selector)].filter(named)) {
        element.scrollIntoView({block: "nearest"});
        const box = element.getBoundingClientRect();
        for (const across of [0.5, 0.3, 0.15, 0.08]) for (const down of [0.5, 0.2]) {
            const x = Math.round(box.left + box.width * across);
            const y = Math.round(box.top + box.height * down);
            if (element.contains(document.elementFromPoint(x, y))) return [x, y];
        }
    }
    return null;
})(%s, %s)"""
TYPING = "document.activeElement.tagName === 'INPUT'"
STILL = """!document.getAnimations || document.getAnimations().every(
    (one) => one.playState !== "running" || one.effect.getTiming().iterations > 9)"""
NOTE_FAULTS = """window.faults || (window.faults = [], [
    ["error", (event) => event.message],
    ["unhandledrejection", (event) => event.reason],
    ["securitypolicyviolation", (event) => event.violatedDirective + " " + event.blockedURI],
].forEach(([kind, what]) => addEventListener(kind, (e) => faults.push(kind + ": " + what(e)))))"""


class Screen:
    def __init__(self, page, name):
        self._page, self._name, self.run = page, name, page.run

    def open(self, url):
        self._page.go(url)
        self.wait(f"location.href.startsWith({json.dumps(url.partition('#')[0])})")
        self.run(NOTE_FAULTS)
        self.run(f"(() => {seeded_contribution(self._name)})()")

    def wait(self, expression):
        return self._until(lambda: self.run(expression), expression)

    def see(self, selector, name=""):
        """Waits until it is in view, and says where."""
        return self.wait(POINT % (json.dumps(selector), json.dumps(name)))

    def point_of(self, selector, name=""):
        return self.run(POINT % (json.dumps(selector), json.dumps(name)))

    def try_tap(self, selector, name=""):
        """Whatever has moved or gone in the meantime is missed, as a finger would miss it."""
        if point := self.point_of(selector, name):
            self._page.click(*point)
        return point

    def tap(self, selector, name="", *, until_seen):
        """Taps until that appears: the page drops what could be half of a double tap."""

        tapped_at = float("-inf")

        def arrived():
            nonlocal tapped_at
            there = self.point_of(until_seen)
            if not there and time.monotonic() > tapped_at + AGAIN and self.try_tap(selector, name):
                tapped_at = time.monotonic()
            return there

        self._until(arrived, f"{until_seen} after {selector} {name}")

    def write(self, text):
        # Not `:focus`, which a window that has no window manager never matches.
        self._until(lambda: self.try_tap("dialog[open] input") and self.run(TYPING), "a field")
        self._page.write(text)

    def keep_picture(self, moment):
        with suppress(AssertionError):  # a picture in motion is better than none
            until(lambda: self.run(STILL), 5)
        PICTURES.mkdir(parents=True, exist_ok=True)
        (PICTURES / f"{self._name}-{moment}.png").write_bytes(self._page.picture())

    def _until(self, condition, what):
        try:
            return until(condition, PATIENCE)
        except AssertionError as error:
            self.keep_picture("stuck")
            error.add_note(f"{self._name}: {what[-200:]}; faults: {self.run('window.faults')}")
            raise
