"""Whole matches, from the first page to the winner."""

import os
import subprocess
import sys
from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from tests.support import seeded
from tests.support.browser import DESKTOP, PHONE, SERVER_DOWN
from tests.support.screens import answer, expect_seats, press
from tests.support.server import Server, until
from unomesa import records

# What this page's player can do now, as the selector of the thing to tap.
NEXT_TAP = """() => document.querySelector("[aria-busy]") ? null : [
    ".champion",
    ".scores .next-step button",
    ".your-turn .tray [data-move]",
    ".your-turn [data-key=play]",
    ".your-turn .held .playable",
    ".your-turn [data-key=pass]",
    ".your-turn [data-key=draw]",
].find(selector => document.querySelector(selector))"""
HAND = "[...document.querySelectorAll('.held button')].map(button => button.dataset.card).join()"


@contextmanager
def terminal_player(link, folder):
    """`uno join`, with someone at it who always takes the first choice."""
    (folder / "typed").write_text("1\n" * 5000)
    command = [*seeded.UNO, "join", link, "--name=Tere", "--plain", "--lang=en"]
    environment = {**os.environ, "UNOMESA_DATA": str(folder)}
    with (folder / "typed").open() as typed, (folder / "shown").open("w") as shown:
        process = subprocess.Popen(command, stdin=typed, stdout=shown, env=environment)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def tap(page, selector):
    target = page.locator(selector).first
    if page.viewport_size == PHONE["viewport"]:
        target.tap()
    else:
        target.click()


def test_a_phone_plays_a_short_match_against_a_bot(devices, tmp_path):
    with Server(tmp_path, pace=0) as server:
        ana = devices.open(f"{server.url}/rules#hand_size=3&rounds=2", obvious_moves=False)
        press(ana, "Play by these rules")
        answer(ana, "Your name", "Ana")
        expect_seats(ana, "Ana")
        press(ana, "Add a bot")
        expect_seats(ana, "Ana", "Chispa")
        press(ana, "Deal")
        while (selector := until(lambda: ana.evaluate(NEXT_TAP))) != ".champion":
            tap(ana, selector)
            if "next-step" in selector:
                expect(ana.locator(".scores")).to_have_count(0)

        stored = httpx.get(f"{server.url}/api/tables/{ana.url[-6:]}/record", trust_env=False)
        played = records.verify(records.parse_record(stored.content))
        (winner,) = played.match.winners
        assert len(played.match.results) >= 2
        expect(ana.locator(".tally .who > b").first).to_have_text(played.players[winner].name)


def test_a_match_is_finished_through_a_refresh_and_a_server_kill(devices, tmp_path):
    devices.allow(SERVER_DOWN)
    with Server(tmp_path, pace=0) as server:
        ana = devices.open(f"{server.url}/rules#hand_size=5&target=150", obvious_moves=False)
        press(ana, "Play by these rules")
        answer(ana, "Your name", "Ana")
        expect_seats(ana, "Ana")
        code = ana.url[-6:]
        luis = devices.open(ana.url, DESKTOP, lang="es", obvious_moves=False)
        answer(luis, "Tu nombre", "Luis")
        expect_seats(ana, "Ana", "Luis")

        def next_tap():
            taps = [(page, page.evaluate(NEXT_TAP)) for page in (ana, luis)]
            return next((tap for tap in taps if tap[1]), None)

        with terminal_player(f"{server.url}/t/{code}", tmp_path) as terminal:
            expect_seats(ana, "Ana", "Luis", "Tere")
            press(ana, "Add a bot")
            expect_seats(luis, "Ana", "Luis", "Tere", "Chispa")
            press(ana, "Deal")

            page, _ = until(next_tap)
            hand = page.evaluate(HAND)
            page.reload()
            page, selector = until(next_tap)
            assert page.evaluate(HAND) == hand
            tap(page, selector)

            page, selector = until(next_tap)
            server.kill()
            expect(ana.get_by_text("Reconnecting…")).to_be_visible()
            expect(luis.get_by_text("Reconectando…")).to_be_visible()
            tap(page, selector)  # it waits for the server
            server.start()
            for page in (ana, luis):
                expect(page.locator(".banner")).to_have_count(0)

            while (step := until(next_tap))[1] != ".champion":
                tap(*step)
                if "next-step" in step[1]:
                    expect(ana.locator(".scores")).to_have_count(0)
            assert terminal.wait(60) == 0

        api = f"{server.url}/api/tables/{code}"
        state = httpx.get(api, trust_env=False).json()
        (tmp_path / "match.jsonl").write_bytes(httpx.get(f"{api}/record", trust_env=False).content)
        winner = state["seats"][state["winners"][0]]
        assert winner["score"] >= 150
        for page, words in ((ana, "the match!"), (luis, "la partida!")):
            expect(page.locator(".champion h1")).to_contain_text(words)
            expect(page.locator(".tally .who > b").first).to_have_text(winner["name"])

    verify = [sys.executable, "-m", "unomesa", "verify", str(tmp_path / "match.jsonl")]
    assert subprocess.run(verify, capture_output=True).returncode == 0
