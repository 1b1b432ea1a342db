import json
import re
import subprocess
import sys
from pathlib import Path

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


def test_the_trained_agent_beats_random():
    report = output(EXAMPLES / "train_agent.py", "--train", "400", "--test", "500")
    rate, margin = map(float, re.search(r"Won (.+)% \(\+/- (.+)%\)", report).groups())
    assert rate - margin > 50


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
