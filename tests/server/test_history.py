"""Long histories: each answer reads only what it needs, also from the logs of database 1."""

import asyncio
import csv
import gzip
import io
import json
import threading
from pathlib import Path
from unittest import mock

import pytest

from tests.support.rooms import Evening
from unomesa.records import parse_record, verify
from unomesa.server.runtime import logs
from unomesa.server.runtime.journal import rows_of

pytestmark = pytest.mark.anyio
PATH = "/api/tables/123456"

# A log of database 1: 40 matches, in the first of which José wins a round and then leaves.
OLD_EVENING = Path(__file__).parents[1] / "fixtures" / "long-log-v1.jsonl.gz"


def keep(node, log):
    for start in range(0, len(log), 1000):
        node.journal.store.append(rows_of("123456", log[start : start + 1000]))


@pytest.fixture(scope="module")
def long_log():
    evening = Evening("Ana", "Luis", hand_size=2, target=0)
    for number in range(1, 46):
        evening.send(0, "deal")
        evening.send(0, "end") if number == 44 else evening.finish_round()
        evening.send(0, "rematch")
    return evening.log


async def spreadsheet(node):
    return list(csv.reader(io.StringIO((await node.http.get(f"{PATH}/standings.csv")).text)))[1:]


@pytest.mark.parametrize("route", ["record", "shuffles"])
async def test_one_match_is_read_and_no_other(cluster, long_log, route):
    node = cluster.start()
    keep(node, long_log)
    await node.http.get(PATH)
    store, entries_of, read = node.journal.store, node.journal.store._entries, []

    def noting(*arguments):
        read.extend(found := entries_of(*arguments))
        return found

    with mock.patch.object(store, "_entries", noting):
        assert (await node.http.get(f"{PATH}/{route}?match=7")).is_success
    dealt = [entry["checkpoint"]["match"] for _, entry in read if entry["type"] == "dealt"]
    filed = next(entry for entry in long_log if entry.get("summary", {}).get("number") == 7)
    assert dealt == [7]
    assert len(read) <= filed["span"][1] - filed["span"][0] + 3


async def test_the_spreadsheet_has_every_match_and_the_standings_the_last_30(cluster, long_log):
    node = cluster.start()
    keep(node, long_log)
    played = [*range(1, 44), 45]
    with mock.patch.object(logs, "_SUMMARIES", 7):
        assert [int(row[1]) for row in (await spreadsheet(node))[::2]] == played
    standings = (await node.http.get(f"{PATH}/standings")).json()
    assert [match["number"] for match in standings["matches"]] == played[-30:]
    records = [await node.http.get(f"{PATH}/record{query}") for query in ("", "?match=45")]
    assert records[0].text == records[1].text
    assert len((await node.http.get(f"{PATH}/record?match=44")).text.splitlines()) == 1
    for match in (0, 46, 2**40):
        assert (await node.http.get(f"{PATH}/record?match={match}")).json()["code"] == "no_record"


async def test_heavy_reads_take_turns_and_play_goes_on(cluster, long_log):
    node, stuck = cluster.start(), threading.Event()
    keep(node, long_log)
    with mock.patch.object(
        node.journal.store, "play", side_effect=lambda *_: stuck.wait(60) and []
    ) as play:
        asked = [asyncio.create_task(node.http.get(f"{PATH}/record")) for _ in range(33)]
        (refused,), _ = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
        assert (await node.http.post(f"{PATH}/seats", json={"name": "Zoe"})).is_success
        assert (refused.result().status_code, play.call_count) == (429, 1)
        stuck.set()
        await asyncio.wait(asked)


async def test_an_old_log_gives_each_win_back_to_whoever_made_it(cluster):
    first = cluster.start()
    keep(first, list(map(json.loads, gzip.decompress(OLD_EVENING.read_bytes()).splitlines())))
    for node in (first, cluster.start()):  # the second finds the work done
        players = (await node.http.get(f"{PATH}/standings")).json()["players"]
        rows = await spreadsheet(node)
        assert ["José", "1", "1", "1"] in [[row[0], row[1], row[3], row[5]] for row in rows]
        assert {one["name"]: one["rounds_won"] for one in players} == {
            name: sum(int(row[5]) for row in rows if row[0] == name) for name, *_ in rows
        }
        assert sum(int(row[6]) for row in rows) == 40
        record = (await node.http.get(f"{PATH}/record?match=1")).content
        assert verify(parse_record(record)).match.winners
    kinds = [entry["type"] for _, entry in first.journal.store.read("123456", 1)]
    assert (kinds.count("filed"), kinds.count("checkpointed")) == (40, 1)
    assert (await first.http.post(f"{PATH}/seats", json={"name": "José"})).json()["player"] == 1
