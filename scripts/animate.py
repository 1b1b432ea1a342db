"""Makes the README's animation from a real table: `python -m scripts.animate`.

The pages' time is stopped and stepped, so a busy machine makes the same film.
"""

from __future__ import annotations

import io
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import httpx
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.support import seeded
from tests.support.browser import Devices, launch
from tests.support.server import Server
from tests.support.staging import Stage

FILM = Path(__file__).parents[1] / "docs/images/table.webp"
SCREEN = {"viewport": {"width": 1138, "height": 640}}
FRAME_MS, GAP, WIDTH = 80, 16, 840
NAMES = ("Ana", "Luis", "Eva", "Hugo")
HANDS = ("R+2 G4 B1", "G+2 Y3 Y8", "W+4 B7 G9", "R8 Y1 B2")
# Who moves, the move, and for how many milliseconds the film stays on it.
SCENES = (
    (0, "play R+2", 800),
    (1, "play G+2", 1700),
    (2, "play W+4:G", 1700),
    (3, "draw", 2000),
    (0, "play G4 uno", 2200),
)
STEP = """ms => {
    for (const animation of document.getAnimations()) animation.currentTime += ms;
}"""


def freeze(page: Page) -> None:
    """Stops its timers and its animations, once it has what big moments need."""
    page.locator(".discards").wait_for()
    page.evaluate("import('/static/table/effects/moments.js').then(({ready}) => ready)")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})


def frames(pages: list[Page], milliseconds: int) -> Iterator[Image.Image]:
    """The pages side by side, as time goes on."""
    for _ in range(milliseconds // FRAME_MS):
        shots = []
        for page in pages:
            page.clock.run_for(FRAME_MS)
            page.evaluate(STEP, FRAME_MS)
            shots.append(Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=95))))
        tv, phone = shots
        frame = Image.new("RGB", (tv.width + GAP + phone.width, tv.height), "#031110")
        frame.paste(tv)
        frame.paste(phone, (tv.width + GAP, 0))
        yield frame.resize((WIDTH, frame.height * WIDTH // frame.width), Image.Resampling.LANCZOS)


def main() -> None:
    """A stack grows and lands, on a shared screen and on its victim's phone."""
    os.environ.setdefault(seeded.VARIABLE, "0")
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), pace=0) as server,
        sync_playwright() as playwright,
    ):
        devices = Devices(launch(playwright))
        stage = Stage(server, *NAMES, stacking="mixed", hand_size=3).deal(*HANDS)
        for player in range(3):
            stage.open(devices, player, obvious_moves=False).locator(".discards").wait_for()
        pages = [stage.open_tv(devices, SCREEN), stage.open(devices, 3, obvious_moves=False)]
        for page in pages:
            freeze(page)
        film = list(frames(pages, 500))
        for player, move, milliseconds in SCENES:
            told = [page.locator(".feed li").last.text_content() for page in pages]
            httpx.post(
                f"{server.url}/api/tables/{stage.code}/moves",
                json={"id": move, "move": move},
                headers={"Authorization": f"Bearer {stage.tokens[player]}"},
                trust_env=False,
            ).raise_for_status()
            for page, line in zip(pages, told, strict=True):
                page.locator(".feed li:last-child", has_not_text=line).wait_for()
            film += frames(pages, milliseconds)
    film[0].save(
        FILM,
        save_all=True,
        append_images=film[1:],
        duration=FRAME_MS,
        quality=50,
        minimize_size=True,
    )


if __name__ == "__main__":
    main()
