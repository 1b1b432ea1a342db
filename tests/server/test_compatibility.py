"""What version 1 stored opens, whole. Never rewrite these fixtures: add those of a new version."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import httpx

from tests.support.server import Server
from unomesa import bots, cli, records
from unomesa.protocol import Seat
from unomesa.server.store import open_store

FIXTURES = Path(__file__).parents[1] / "fixtures"
KEPT = json.loads((FIXTURES / "tables-v1.json").read_text(encoding="utf-8"))


def summary(state):
    view = state["view"] or {}
    return {
        **{key: state[key] for key in ("status", "match", "round")},
        "names": [seat["name"] for seat in state["seats"]],
        "scores": [seat["score"] for seat in state["seats"]],
        **{key: view.get(key) for key in ("top", "counts")},
    }


def test_a_database_opens_and_its_paused_match_is_played_out(db, tmp_path):
    copy = shutil.copy(FIXTURES / "tables-v1.db", tmp_path / "old.db")
    assert cli.run(["db", "check", "--db", str(copy)]) == 0
    assert cli.run(["db", "move", db, "--db", str(copy)]) == 0
    with Server(tmp_path, db=db, pace=0, keep_days=36_500) as server:
        for code, expected in KEPT["tables"].items():
            state = httpx.get(f"{server.url}/api/tables/{code}", trust_env=False).json()
            assert summary(state) == expected
        kept = KEPT["paused_seat"]
        with Seat(f"{server.url}/t/{kept['code']}", kept["token"]) as seat:
            assert seat.send("resume")["view"]["hand"] == kept["hand"]
            assert seat.play(bots.create("normal", 1))["status"] == "finished"
            assert records.verify(records.parse_record(seat.record().encode())).match.winners


def test_that_database_has_each_of_the_27_kinds_of_entry(tmp_path):
    copy = shutil.copy(FIXTURES / "tables-v1.db", tmp_path / "old.db")
    with closing(open_store(str(copy))) as store:
        kinds = {entry["type"] for code in KEPT["tables"] for _, entry in store.read(code, 1)}
    assert len(kinds) == 27


def test_a_record_opens():
    match = records.verify(records.read_record(FIXTURES / "record-v1.jsonl")).match
    assert (len(match.results), list(match.scores)) == (3, [223, 75, 0])


def test_a_rules_file_means_what_it_meant():
    meant = json.loads((FIXTURES / "rules-v1.json").read_text(encoding="utf-8"))
    assert records.read_rules(FIXTURES / "rules-v1.toml").to_dict().items() >= meant.items()
