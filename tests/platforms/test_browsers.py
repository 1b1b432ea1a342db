"""A phone and a TV in Firefox, WebKit and the oldest Chromium that the pages promise to run in."""

from contextlib import contextmanager

import httpx
import pytest

from tests.platforms.engines import ENGINES, PATIENCE, chromium
from tests.platforms.nginx import under_a_prefix
from tests.platforms.screen import Screen
from tests.support.server import Server, until

pytestmark = pytest.mark.timeout(1200)

PHONE, TV = (390, 720), (1280, 720)
SCORES, CHAMPION = ".scores .next-step button", ".champion"
TURN = [".tray [data-move]", ".held .playable", "[data-key=pass]", "[data-key=draw]"]
STEPS = [CHAMPION, SCORES, *(f".your-turn {control}" for control in TURN)]
NEXT_STEP = f"""!document.querySelector("[aria-busy]")
    && {STEPS}.find((selector) => document.querySelector(selector))"""
FITS = "document.documentElement.scrollWidth <= innerWidth"


@contextmanager
def screen(engine, folder, name, size):
    with ENGINES[engine](folder / name, *size) as page:
        yield (opened := Screen(page, f"{engine}-{name}"))
        assert opened.run("window.faults") == []


def open_table(phone, root):
    """From a link to some rules, to a lobby with a bot. Returns the table's code."""
    phone.open(f"{root}rules#hand_size=3&rounds=2")
    phone.tap("button", "Play by these rules", until_seen="dialog[open] input")
    phone.write("Iñaki")
    phone.tap("dialog[open] button", "Open a table", until_seen=".chair")
    phone.tap("button", "Add a bot", until_seen="li + li > .chair:not(.vacant)")
    return phone.run("location.pathname")[-6:]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_match_on_a_phone_with_a_tv_looking_on(engine, tmp_path):
    with (
        Server(tmp_path, pace=0) as server,
        screen(engine, tmp_path, "phone", PHONE) as phone,
        screen(engine, tmp_path, "tv", TV) as tv,
    ):

        def look(moment, selector):
            for each in (phone, tv):
                each.see(selector)
                each.keep_picture(moment)
                assert each.run(FITS)

        code = open_table(phone, f"{server.url}/")
        tv.open(f"{server.url}/tv/{code}")
        look("lobby", ".qr img")
        phone.tap("button", "Deal", until_seen=".deck, .scores")

        taps, seen = 0, set()
        while (step := phone.wait(NEXT_STEP)) != CHAMPION:
            moment = "scores" if step == SCORES else "table" if taps >= 2 else None
            if moment and moment not in seen:
                seen.add(moment)
                look(moment, ".scores" if step == SCORES else ".deck, .scores")
            phone.try_tap(step)
            taps += 1
        look("winner", CHAMPION)

        state = httpx.get(f"{server.url}/api/tables/{code}", trust_env=False).json()
        winner = state["seats"][state["winners"][0]]
        assert (state["seats"][0]["name"], state["round"] >= 2) == ("Iñaki", True)
        for each in (phone, tv):
            each.see(".tally .who > b", winner["name"])


@pytest.mark.parametrize("engine", ENGINES)
def test_pages_and_sockets_under_a_prefix_and_at_the_servers_own_port(engine, tmp_path):
    def sockets():
        return "\nuno_sockets 0" not in httpx.get(f"{server.url}/metrics", trust_env=False).text

    with under_a_prefix(tmp_path) as server, screen(engine, tmp_path, "phone", PHONE) as phone:
        for root in (server.public, f"{server.url}/"):
            code = open_table(phone, root)
            assert phone.run("location.href") == f"{root}t/{code}"
            assert "/uno" in phone.wait("document.querySelector('.address').textContent")
            until(sockets, PATIENCE)
            phone.tap("button", "Deal", until_seen=".held button, .scores")
            phone.open(f"{root}t/{code}")
            phone.see(".held button, .scores")


def test_chromium_83_is_told_that_it_is_too_old(tmp_path):
    with Server(tmp_path) as server, chromium(83, tmp_path / "tv", *TV) as page:
        tv = Screen(page, "chromium-83-tv")
        tv.open(f"{server.url}/tv/123456")
        tv.see("#too-old")
        tv.keep_picture("too-old")
        assert "too old" in tv.run("document.body.innerText")
