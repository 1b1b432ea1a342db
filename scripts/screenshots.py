"""Makes the manual's screenshots from real tables: `python -m scripts.screenshots`."""

from __future__ import annotations

import asyncio
import io
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.test_kept_tables import family
from tests.browser.test_scorepad import FAMILY, pad, wins
from tests.support import seeded
from tests.support.browser import PHONE, Devices, launch
from tests.support.screens import press
from tests.support.server import Server
from tests.support.staging import Stage
from tests.terminal.test_table import Sat
from unomesa.text import say

FOLDER = Path(__file__).parents[1] / "docs/images"
TALL = PHONE | {"viewport": {"width": 360, "height": 700}}
GAP = 16


def shot(page: Page, once: str) -> Image.Image:
    """The page, as soon as this is on it."""
    page.locator(once).last.wait_for()
    page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def after_a_round(server: Server, devices: Devices) -> Iterator[Image.Image]:
    """The podium, a replay and the standings."""
    stage = Stage(server, *FAMILY, target=200)
    stage.finish_match()
    page = stage.open(devices, 0, TALL, reduced_motion="reduce")
    yield shot(page, ".podium")
    for key, once in (("replay", "dialog input"), ("standings", "dialog table")):
        press(page, say("en", f"pages.{key}"))
        yield shot(page, once)
        page.keyboard.press("Escape")
        page.locator("dialog[open]").wait_for(state="detached")


def our_table(server: Server, devices: Devices) -> Iterator[Image.Image]:
    """Tapping a face, the league and the scorepad."""
    stage = family(server, 0, 1, 3, 3, 2, 3)
    yield shot(stage.open(devices, None, TALL), "text=Abuela")
    page = stage.open(devices, 0, TALL, reduced_motion="reduce")
    press(page, say("en", "pages.league"))
    yield shot(page, "dialog h3")
    page = pad(server, *FAMILY).open(devices, 0, TALL)
    wins(page, "Eva")
    yield shot(page, f"text={say('en', 'pad.way.total')}")


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    """On the page's darkest green."""
    width, height = pictures[0].size
    row = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "#041211")
    for place, picture in enumerate(pictures):
        row.paste(picture, (place * (width + GAP), 0))
    return row


async def terminal(folder: Path) -> str:
    """A turn at 80x24, as SVG, less the font that it would fetch."""
    hands = ["R3 R7 GS G5 B+2 Y1 W W+4", "B1 B2 B3", "G1 G2 G3 G4 G6", "Y7"]
    position = {"hands": hands, "top": "G7"}
    async with Sat(folder, "me:Ana,normal,hard,easy", position=position) as table:
        return re.sub(r"@font-face\s*{[^}]*}", "", table.app.export_screenshot(title="uno play"))


def main() -> None:
    """Writes each picture."""
    os.environ.setdefault(seeded.VARIABLE, "0")
    with tempfile.TemporaryDirectory() as data:
        svg = asyncio.run(terminal(Path(data)))
        with Server(Path(data), pace=0) as server, sync_playwright() as playwright:
            browser = launch(playwright)
            for name, scenes in (("after-a-round", after_a_round), ("our-table", our_table)):
                pictures = list(scenes(server, Devices(browser)))
                side_by_side(pictures).save(FOLDER / f"{name}.jpg", quality=80)
            page = browser.new_page(viewport={"width": 1000, "height": 700})
            page.set_content(f'<body style="margin: 0">{svg}')
            page.locator("svg").first.screenshot(path=FOLDER / "terminal.png")


if __name__ == "__main__":
    main()
