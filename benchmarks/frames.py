"""How smoothly the table animates on a slow phone: Chromium with its CPU throttled.

python -m benchmarks.frames [--throttle 4] [--seconds 40]

A phone plays the first card that it can against bots, at their usual pace, until the time or the
round is over. A busy machine stretches the time between frames, so a trace also gives the CPU time
of the page's own thread: for a frame, with all the tasks since the one before.
"""

from __future__ import annotations

import argparse
import json
import os
import tempfile
from itertools import pairwise
from operator import itemgetter
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import seeded
from tests.support.browser import Devices, launch
from tests.support.server import Server
from tests.support.staging import Stage

TABLES = (("party", 4), ("flip", 4), ("no_mercy", 10))
LONG_MS = 50
PLAY = """() => {
    const taps = [".tray [data-move]", "[data-key=play]", ".playable", "[data-key=pass]"];
    const find = tap => document.querySelector(`.your-turn ${tap}`);
    setInterval(() => taps.map(find).find(Boolean)?.click(), 700);
    window.moves = 0;
    new MutationObserver(() => moves++).observe(document.querySelector(".feed"), {childList: true});
}"""
GAPS = """seconds => new Promise(resolve => {
    const times = [];
    requestAnimationFrame(function frame(time) {
        times.push(time);
        const over = time - times[0] > seconds * 1000 || !document.querySelector("uno-table");
        if (over) resolve(times.slice(1).map((time, place) => time - times[place]));
        else requestAnimationFrame(frame);
    });
})"""


def work_by_frame(trace: bytes) -> list[float]:
    """Milliseconds of CPU, throttling included, that the page's thread spent on each frame."""
    events = json.loads(trace)["traceEvents"]
    frames = sorted(
        (one for one in events if one["name"] == "FireAnimationFrame"), key=itemgetter("ts")
    )
    clock = [frame["tts"] / 1000 for frame in frames if "tts" in frame]  # not the unfinished last
    return sorted(after - before for before, after in pairwise(clock))


def main() -> None:
    """Prints the time between frames, for a few tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throttle", type=float, default=4)
    parser.add_argument("--seconds", type=float, default=40)
    options = parser.parse_args()
    os.environ.setdefault(seeded.VARIABLE, "0")
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), pace=1) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for preset, players in TABLES:
            devices = Devices(browser)
            stage = Stage(server, "Ana", bots=["normal"] * (players - 1), preset=preset).deal()
            stage.send(0, "aids", aids=["auto_uno"])
            met = {"editionsMet": [preset]}
            page = stage.open(devices, 0, prefs=met, obvious_moves=False)
            page.locator(".discards").wait_for()
            tools = page.context.new_cdp_session(page)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": options.throttle})
            page.evaluate(PLAY)
            browser.start_tracing(page=page, categories=["devtools.timeline"])
            gaps = sorted(page.evaluate(GAPS, options.seconds))
            work = work_by_frame(browser.stop_tracing())
            long = sum(gap > LONG_MS + 1 for gap in gaps)
            print(
                f"{preset}, {players} players: {page.evaluate('moves')} moves, {len(gaps)} frames,"
                f" median {gaps[len(gaps) // 2]:.0f} ms, p99 {gaps[len(gaps) * 99 // 100]:.0f} ms,"
                f" longest {gaps[-1]:.0f} ms, {long} over {LONG_MS} ms;"
                f" most CPU {work[-1]:.0f} ms, {sum(ms > LONG_MS for ms in work)} over {LONG_MS} ms"
            )
            devices.close()


if __name__ == "__main__":
    main()
