"""What each version stored opens, whole. Never rewrite a fixture: add one for a new version."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support.nodes import owner_of
from tests.support.server import Server
from unomesa import bots, cli, records
from unomesa.protocol import Seat
from unomesa.rooms import table_file
from unomesa.rooms.log.entry import _KINDS
from unomesa.server.store import open_store

FIXTURES = Path(__file__).parents[1] / "fixtures"
KEPT = {
    version: json.loads((FIXTURES / f"tables-v{version}.json").read_text(encoding="utf-8"))
    for version in (1, 2)
}


def summary(state):
    view = state["view"] or {}
    return {
        **{key: state[key] for key in ("status", "match", "round")},
        "names": [seat["name"] for seat in state["seats"]],
        "scores": [seat["score"] for seat in state["seats"]],
        **{key: view.get(key) for key in ("top", "counts")},
    }


@pytest.mark.parametrize("version", KEPT)
def test_a_database_opens_and_its_paused_match_is_played_out(db, tmp_path, version):
    copy = shutil.copy(FIXTURES / f"tables-v{version}.db", tmp_path / "old.db")
    assert cli.run(["db", "check", "--db", str(copy)]) == 0
    assert cli.run(["db", "move", db, "--db", str(copy)]) == 0
    with Server(tmp_path, db=db, pace=0) as server:
        for code, expected in KEPT[version]["tables"].items():
            address = f"{server.url}/api/tables/{code}"
            state = httpx.get(address, trust_env=False).json()
            assert summary(state) == expected
        kept = KEPT[version]["paused_seat"]
        with Seat(f"{server.url}/t/{kept['code']}", kept["token"]) as seat:
            assert seat.send("resume")["view"]["hand"] == kept["hand"]
            assert seat.play(bots.create("normal", 1))["status"] == "finished"
            assert records.verify(records.parse_record(seat.record().encode())).match.winners


def test_the_fixtures_have_every_kind_of_entry(tmp_path):
    kinds = {}
    for version, kept in KEPT.items():
        copy = shutil.copy(FIXTURES / f"tables-v{version}.db", tmp_path)
        with closing(open_store(str(copy))) as store:
            kinds[version] = {e["type"] for code in kept["tables"] for _, e in store.read(code, 1)}
    assert len(kinds[1]) == 27
    for path in FIXTURES.glob("*.unotable"):
        with path.open("rb") as file:
            kinds[path] = {entry["type"] for entry, _ in table_file.entries(file)}
    assert set().union(*kinds.values()) == set(_KINDS)


@pytest.mark.anyio
async def test_a_tables_file_opens_with_its_league(cluster):
    node, kept = cluster.start(), KEPT[2]["kept"]
    file, owner = (FIXTURES / "table-v1.unotable").read_bytes(), owner_of(node)
    await node.http.post("/api/owner/import", content=file, headers=owner)
    table = f"/api/tables/{kept['code']}"
    assert (await node.http.get(table)).json()["title"] == kept["title"]
    people = (await node.http.get(f"{table}/standings")).json()["players"]
    assert {one["name"]: one["matches_won"] for one in people} == kept["matches_won"]
    # Its matches are filed again from its log, once, and are then known in the same file.
    results = node.journal.store.summaries(kept["code"], 99)
    assert all(one["rules"] and one["places"] and one["rounds"][0]["hands"] for one in results)
    again = await node.http.post("/api/owner/import", content=file, headers=owner)
    assert again.json() == {"code": kept["code"], "added": 0, "differing": []}


@pytest.mark.anyio
async def test_a_file_with_added_matches_and_merged_people_opens(cluster):
    node, file = cluster.start(), (FIXTURES / "table-v1-results-v2.unotable").read_bytes()
    await node.http.post("/api/owner/import", content=file, headers=owner_of(node))
    league = (await node.http.get("/api/tables/123456/league")).json()
    wins = {one["name"]: (one["wins"], one["matches"]) for one in league["players"]}
    assert wins == {"Ana": (4, 6), "Inés": (1, 3), "Luis": (1, 6)}
    assert league["months"] == ["2027-01", "2026-05", "2024-02", "2024-01"]
    record = (await node.http.get("/api/tables/123456/record?match=2")).content
    assert records.verify(records.parse_record(record)).match.winners


@pytest.mark.anyio
async def test_a_file_with_a_head_start_opens(cluster):
    node, file = cluster.start(), (FIXTURES / "table-v1-head-start.unotable").read_bytes()
    await node.http.post("/api/owner/import", content=file, headers=owner_of(node))
    [match] = (await node.http.get("/api/tables/123456/league")).json()["matches"]
    assert match["head_starts"] == [0, 2, 0]
    seats = (await node.http.get("/api/tables/123456")).json()["seats"]
    assert [seat["head_start"] for seat in seats] == [0, 2, 0]


@pytest.mark.parametrize(("version", "scores"), [(1, [223, 75, 0]), (2, [0, 0, 35, 197])])
def test_a_record_opens(version, scores):
    match = records.verify(records.read_record(FIXTURES / f"record-v{version}.jsonl")).match
    assert (len(match.results), list(match.scores)) == (3, scores)


def test_a_rules_file_means_what_it_meant():
    meant = json.loads((FIXTURES / "rules-v1.json").read_text(encoding="utf-8"))
    assert records.read_rules(FIXTURES / "rules-v1.toml").to_dict().items() >= meant.items()
