"""The first release's own client, taken from git, at today's server."""

import subprocess
import sys

import httpx
import pytest

from harness import released
from tests.support.server import Server
from unomesa import records
from unomesa.engine import PRESETS, vocabulary
from unomesa.protocol import Seat

# Today's server, as if the first release had not known the 7-0 rule.
PRETEND = """
from unomesa import cli
from unomesa.engine import vocabulary
vocabulary.FIRST_RELEASE -= {"switch.seven_zero", "event.hands_swapped", "event.turned_up"}
cli.main()
"""

BOTH_WAYS = """
import asyncio, sys
from unomesa import bots
from unomesa.protocol import Connection, Seat, events_of, view_of

async def watch(link):
    async with Connection(link, full=True) as table:
        state = await anext(table)
        print(view_of(state).winner is not None, bool(events_of(state)))

rules = {"preset": "party", "target": 150}
with Seat.create(sys.argv[1], "Ana", rules=rules, bots=["easy", "normal"]) as seat:
    print(seat.play(bots.create("normal", 1))["status"])
    asyncio.run(watch(seat.link))
    print(seat.link, seat.token)
"""


@pytest.fixture
def old(tmp_path):
    environment = released.unpack(tmp_path / "released") | {"UNOMESA_DATA": str(tmp_path)}

    def start(*arguments):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [sys.executable, "-P", *map(str, arguments)]
        return subprocess.Popen(command, env=environment, text=True, **pipes)

    return start


@pytest.fixture
def newer(tmp_path):
    server = Server(tmp_path, pace=0)
    server.command[: server.command.index("serve")] = [sys.executable, "-c", PRETEND]
    with server:
        yield server


def join(link):
    return "-m", "unomesa", "join", link, "--name", "Old", "--plain", "--lang", "en"


def test_its_library_plays_a_match_and_its_verify_reads_the_record(old, tmp_path):
    with Server(tmp_path, pace=0) as server:
        said = old("-c", BOTH_WAYS, server.url).communicate()[0].split()
        assert said[:3] == ["finished", "True", "True"], said
        with Seat(*said[3:]) as seat:
            (tmp_path / "match.jsonl").write_text(seat.record(), encoding="utf-8")
    assert records.verify(records.read_record(tmp_path / "match.jsonl")).match.winners
    assert old("-m", "unomesa", "verify", tmp_path / "match.jsonl").wait() == 0


def test_its_terminal_plays_a_round(old, tmp_path):
    with Server(tmp_path, pace=0) as server:
        with Seat.create(server.url, "Ana", rules={"rounds": 1}, bots=["easy"]) as host:
            host.send("leave")
        told = old(*join(host.link)).communicate("1\n" * 500)[0]
    assert "You play" in told
    assert "the match!" in told


def test_it_is_told_to_update_at_the_door(old, newer):
    with Seat.create(newer.url, "Ana", rules={"preset": "party"}) as host:
        terminal = old(*join(host.link))
        assert "Update it to play here" in terminal.communicate("")[0]
        assert terminal.returncode == 2
        state = httpx.get(host.link.api, headers={"Uno-Knows": "x, switch.seven_zero"}).json()
        assert (state["rules"]["seven_zero"], len(state["seats"])) == (True, 1)


def test_it_is_told_when_the_rules_change_under_it_and_holds_nobody_up(old, newer):
    with (
        Seat.create(newer.url, "Ana", rules={"target": 0}) as host,
        old(*join(host.link)) as terminal,
    ):

        def hears(words):
            return any(words in line for line in terminal.stdout)

        def is_present(present):
            while host.state()["seats"][1]["present"] != present:
                host.wait()

        assert hears("Waiting for Ana")
        host._http.headers["Uno-Knows"] = "switch.seven_zero"
        host.send("configure", rules={"seven_zero": True})
        assert hears("Update it to play here")
        is_present(False)
        host.send("configure", rules={})
        assert hears("Waiting for Ana")
        is_present(True)
        terminal.terminate()


def test_whoever_declares_nothing_is_sent_no_newer_name(newer):
    with Seat.create(newer.url, "Ana", bots=["easy"]) as host:
        host.deal()
    for route in ("", "/rules"):
        plain = httpx.get(host.link.api + route).json()
        assert "seven_zero" not in plain["rules"]
    knows = {"Uno-Knows": "switch.seven_zero,event.turned_up"}
    for name in ("seven_zero", "turned_up"):
        assert name not in httpx.get(host.link.api).text
        assert name in httpx.get(host.link.api, headers=knows).text


@pytest.mark.parametrize("rules", [{"preset": "flip"}, {"preset": "no_mercy"}, {"runs": True}])
def test_it_is_told_to_update_for_a_newer_deck_or_rule(old, server, rules):
    with Seat.create(server.url, "Ana", rules=rules) as host:
        assert "Update it to play here" in old(*join(host.link)).communicate("")[0]


def test_it_is_offered_only_the_rules_that_it_knows(server):
    knows = {"Uno-Knows": ",".join(vocabulary.newer_names())}
    then, now = (httpx.get(f"{server.url}/api/rules", headers=h) for h in ({}, knows))
    assert [one["preset"] for one in then.json()["presets"]] == [*PRESETS][:4]
    assert [len(reply.json()["decks"]) for reply in (then, now)] == [1, 4]
    for name in ('"edition"', '"upwards"', '"mercy"', '"rounds"', '"flip"'):
        assert (name in then.text, name in now.text) == (False, True)
