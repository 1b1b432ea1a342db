import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.positions import dealt
from tests.support.server import Server
from unomesa import Rules, bots, records
from unomesa.lab import arena
from unomesa.protocol import Seat

EXAMPLES = Path(__file__).parents[2] / "examples"
FIRST_BOT = f"{EXAMPLES / 'first_bot.py'}:FirstBot"


def output(*args):
    return subprocess.run(
        [sys.executable, *args], capture_output=True, text=True, check=True
    ).stdout


def test_the_first_bot_beats_random():
    options = ["--seats", f"{FIRST_BOT},random", "--rounds", "300", "--seed", "1", "--jobs", "1"]
    results = json.loads(output("-m", "unomesa", "arena", *options, "--json"))["results"]
    assert results[0]["ci95"][0] > 0.5


def test_the_first_bot_is_legal_under_house_rules(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    rules = Rules.preset("party", teams=True, draw4="challenge", deflect=True, multi_play=True)
    assert (
        arena.run([FIRST_BOT, "easy", "easy", FIRST_BOT], rules, rounds=10, seed=1).tally.games
        == 10
    )


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_agent_learns_plots_and_enters_the_arena(tmp_path):
    """Beating `normal` takes ten times as long. An agent that knows nothing wins a third."""
    options = ["--choices", "1200000", "--rounds", "1000", "--plot", tmp_path / "curve.png"]
    report = output(EXAMPLES / "train_agent.py", *options)
    assert float(re.search(r"Won .+% \((.+)% to", report)[1]) > 40
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_the_search_example_plays_legally_and_finds_the_way_out(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    from ismcts import Ismcts

    rules = Rules.preset("official", hand_size=3)
    assert arena.run([Ismcts, "easy", "easy"], rules, rounds=2, seed=1).tally.games == 2
    view = dealt(["RS RR BS B1", "G1"], "R5", "Y1 Y2 Y3 Y4").view(0)
    assert str(Ismcts(1).choose(view).card) == "RR"


def test_a_bot_of_ones_own_plays_a_match_at_a_live_table(tmp_path):
    with (
        Server(tmp_path, pace=0) as server,
        Seat.create(server.url, "Host", rules={"target": 0}, bots=["easy"]) as host,
        subprocess.Popen(
            [sys.executable, EXAMPLES / "live_table.py", str(host.link)],
            stdout=subprocess.PIPE,
            text=True,
        ) as guest,
    ):
        try:
            assert guest.stdout.readline().startswith("FirstBot is seated")
            state = host.play(bots.create("normal", seed=1))
            scores = guest.communicate(timeout=60)[0]
        finally:
            guest.kill()
        record = records.parse_record(host.record().encode())
    assert guest.returncode == 0
    assert scores.split() == [
        w for s in state["seats"] for w in (str(s["score"]), *s["name"].split())
    ]
    assert records.verify(record).match.winners
    assert "FirstBot" in [player.name for player in record.header.players]
