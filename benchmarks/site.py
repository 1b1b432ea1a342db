"""The static site's weight, and how soon it shows and plays: `python -m benchmarks.site`."""

from __future__ import annotations

import gzip
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, launch
from tests.support.site import StaticHost, python_started, ready_offline
from unomesa.text import say

VISITS = 5


def main(folder: Path) -> None:
    """Each first visit is a new browser profile, over loopback. The second is with no network."""
    times: dict[str, list[float]] = defaultdict(list)
    with StaticHost(folder, as_shipped=True) as site, sync_playwright() as playwright:
        files = [path.read_bytes() for path in site.folder.rglob("*") if path.is_file()]
        print(f"{sum(len(gzip.compress(file, 6)) for file in files) / 1e6:.2f} MB with gzip")
        browser = launch(playwright)
        for _ in range(VISITS):
            page = browser.new_page(**PHONE, locale="en")
            play = page.get_by_role("button", name=say("en", "pages.home.play"))
            started = time.perf_counter()
            page.goto(site.url)
            play.wait_for()
            times["first visit, the first page"].append(time.perf_counter() - started)
            python_started(page)
            times["first visit, playable"].append(time.perf_counter() - started)
            ready_offline(page)
            times["first visit, ready to play offline"].append(time.perf_counter() - started)
            play.click()
            page.locator(".your-turn .held button").first.wait_for()
            address, context = page.url, page.context
            page.goto("about:blank")
            context.set_offline(True)
            started = time.perf_counter()
            page.goto(address)
            page.wait_for_function("document.querySelector('.held button')")
            times["second visit, the saved table"].append(time.perf_counter() - started)
            python_started(page)
            times["second visit, playable"].append(time.perf_counter() - started)
            context.close()
    for moment, seconds in times.items():
        print(f"{moment}: {statistics.median(seconds):.2f} s, at worst {max(seconds):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
