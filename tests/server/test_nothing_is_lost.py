"""No table goes unless someone asked, and an import is all or nothing."""

import asyncio
import gzip
import io
import json
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date, timedelta

import httpx
import pytest

from tests.support.guests import Guest
from tests.support.long_tables import write_nightly
from tests.support.nodes import Cluster, owner_of, seat
from tests.support.server import Server, until
from unomesa.rooms import table_file
from unomesa.server.features import admin, table_files
from unomesa.server.runtime import housekeeping
from unomesa.server.runtime.housekeeping import DAY
from unomesa.server.runtime.unfinished import CLAIM_SECONDS, Unfinished
from unomesa.server.store import Conflict, Row, StoreDown, backups, open_store
from unomesa.server.store.copying import copy

pytestmark = pytest.mark.anyio
YEAR = 365 * DAY


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A file of several pages."""
    write_nightly(path := tmp_path_factory.mktemp("saved") / "table", 10)
    return path.read_bytes()


async def quiet_table(cluster, **settings):
    """A node, and a table with a deal that everyone has left."""
    node = cluster.start(**settings)
    ana = await seat(node, "Ana", bots=["easy"])
    await ana.send("deal")
    await cluster.lose(node)
    return cluster.start(**settings), ana.code


async def run_on_days(cluster, node, *gaps):
    """Returns the codes of the tables that are left."""
    for gap in gaps:
        cluster.now += gap
        await housekeeping.expire(node)
    return node.journal.store.codes()


async def test_by_default_no_table_ever_expires(cluster):
    node, code = await quiet_table(cluster)
    assert await run_on_days(cluster, node, *[DAY] * 40, 20 * YEAR) == [code]


async def test_keep_days_counts_only_the_days_on_which_the_server_ran(cluster):
    node, code = await quiet_table(cluster, keep_days=3)
    assert await run_on_days(cluster, node, 0, YEAR, 60, 60, YEAR, YEAR) == [code]
    assert await run_on_days(cluster, node, DAY) == []


async def test_a_start_with_the_clock_years_wrong_counts_as_one_day(cluster):
    cluster.now += 20 * YEAR
    node = cluster.start(keep_days=5)
    await run_on_days(cluster, node, *[DAY] * 10)
    code = (await seat(node, "Ana")).code
    assert await run_on_days(cluster, node, 10 * YEAR, -20 * YEAR, 10 * YEAR + DAY) == [code]


async def test_a_restored_backup_has_all_its_days_again(cluster, tmp_path):
    node, code = await quiet_table(cluster, keep_days=2)
    await run_on_days(cluster, node, 0, DAY, DAY)
    later = Cluster(str(tmp_path / "restored.db"))
    with closing(open_store(later.db)) as restored:
        copy(node.journal.store, restored)
    assert await run_on_days(cluster, node, DAY) == []
    later.now = cluster.now
    again = later.start(keep_days=2)
    assert await run_on_days(later, again, 0, DAY) == [code]
    await again.close()


async def test_the_owner_is_warned_before_the_server_fills_and_can_clear_it(cluster, caplog):
    node = cluster.start(max_tables=10)
    kept, *_ = [await seat(node, "Ana") for _ in range(8)]
    await kept.send("configure", title="Los Pérez")
    await cluster.lose(node)
    cluster.now += 40 * DAY
    node = cluster.start(max_tables=10)

    async def warning():
        return (await node.http.get("/api/owner/tables", headers=owner_of(node))).json()[
            "nearly_full"
        ]

    async def clear(headers=None, **body):
        headers = owner_of(node) if headers is None else headers
        return (await node.http.post("/api/owner/clear", json=body, headers=headers)).json()

    assert await warning() is None
    fresh = await seat(node, "Eva")
    await housekeeping.warn_if_full(node)
    assert (await warning(), "--max-tables" in caplog.text) == ("tables", True)
    assert (await clear({}, days=30))["code"] == "not_owner"
    assert await clear(days=365) == {"tables": 0}
    assert await clear(days=30, preview=True) == await clear(days=30) == {"tables": 7}
    assert sorted(node.journal.store.codes()) == sorted([kept.code, fresh.code])
    assert await warning() is None


@pytest.fixture
def store(tmp_path):
    with closing(open_store(str(tmp_path / "tables.db"))) as store:
        store.append([Row("123456", 1, 0.0, "{}")])
        yield store


def copies(store):
    return [path.stem[-10:] for path in sorted(backups.folder_of(store).iterdir())]


def test_backups_go_in_the_order_they_were_made_whatever_the_clock_said(store):
    first = date(2027, 1, 1)
    for day in (0, 1, 1, 2, 3653, 2, 3):
        backups.rotate(store, first + timedelta(day))
    assert copies(store) == ["2027-01-01", "2027-01-02", "2027-01-03", "2037-01-01", "2027-01-04"]
    with closing(open_store(str(max(backups.folder_of(store).iterdir())), create=False)) as last:
        assert last.rows("123456") == store.rows("123456")

    store.delete("123456")
    for day in range(backups.MOST):
        backups.rotate(store, first + timedelta(400 + day))
    assert [name[:4] for name in copies(store)] == ["2028"] * backups.MOST, "as the dialog says"


def test_copies_with_no_number_go_first(store):
    backups.folder_of(store).mkdir()
    store.copy_into(backups.folder_of(store) / "2037-01-01.db")
    for day in range(1, 6):
        backups.rotate(store, date(2027, 1, day))
        assert ("2037-01-01" in copies(store)) == (day < 5)


def test_the_copies_of_a_lost_database_outlast_the_new_ones(store):
    backups.rotate(store, date(2027, 1, 1))
    store.close()
    store.path.unlink()
    with closing(open_store(store.name)) as new:
        backups.rotate(new, date(2027, 1, 1))
        assert len(copies(new)) == 1, "there is nothing to keep yet"
        new.append([Row("654321", 1, 0.0, "{}")])
        for day in range(2, 10):
            backups.rotate(new, date(2027, 1, day))
        assert copies(new)[:2] == ["2027-01-01", "2027-01-05"]


async def opened(node, file, **query):
    headers = owner_of(node)
    answer = await node.http.post("/api/owner/import", content=file, headers=headers, params=query)
    return answer.json()


def rows_left(node):
    return len(node.journal.store.rows("123456"))


async def test_an_import_that_stops_shows_nothing_and_is_swept_away(cluster, saved, monkeypatch):
    node = cluster.start()
    store, stage = node.journal.store, node.journal.store.stage

    def fail_at_the_end(claim, rows):
        if rows[0].seq == 1:
            raise StoreDown("the disk is full")
        stage(claim, rows)

    with monkeypatch.context() as patch:
        patch.setattr(store, "stage", fail_at_the_end)
        assert (await opened(node, saved))["code"] == "import_stopped"
    await housekeeping.sweep(node)
    assert rows_left(node) > 4000, "its work might still be going on"
    assert (store.codes(), store.kept()) == ([], set())
    assert (await node.http.get("/api/tables/123456")).status_code == 404
    cluster.now += CLAIM_SECONDS + 1
    await housekeeping.sweep(node)
    assert (rows_left(node), store.unfinished()) == (0, {})


async def test_of_two_imports_under_one_code_the_earlier_can_write_no_more(cluster):
    journal = cluster.start().journal
    earlier = await Unfinished.claim(journal, "123456")
    await earlier.add([Row("123456", 2, 0.0, "{}")])
    await Unfinished.claim(journal, "123456")
    with pytest.raises(Conflict):
        await earlier.add([Row("123456", 1, 0.0, "{}")])
    assert journal.store.rows("123456") == []


async def test_a_long_table_is_opened_saved_and_deleted_whole(cluster, saved, monkeypatch):
    monkeypatch.setattr("unomesa.hosting.routes.files.CHUNK_BYTES", 10_000)
    node = cluster.start()
    assert await opened(node, saved, keep_alive=True) == {"code": "123456"}
    assert admin.damage_in(node.journal.store, "123456") is None
    seat_code = admin.rescue(node.journal.store, "123456", cluster.now)["seat_code"]
    ticket = await node.http.post("/api/tables/123456/claim", json={"seat_code": seat_code})
    ana = Guest(node.http, ticket.json())
    file = io.BytesIO((await ana.get("/export")).content)
    assert table_file.check(file).code == "123456"
    assert len(list(table_file.entries(file))) == rows_left(node)
    (await ana.post("/delete")).raise_for_status()
    assert (rows_left(node), node.journal.store.unfinished()) == (0, {})


async def test_a_league_is_read_while_a_file_is_checked(cluster, saved, monkeypatch):
    node, checking, read = cluster.start(), asyncio.Event(), asyncio.Event()
    ana, run = await seat(node, "Ana"), table_files.workers.run

    async def slowly(*call):
        checking.set()
        await read.wait()
        return await run(*call)

    monkeypatch.setattr(table_files.workers, "run", slowly)
    opening = asyncio.create_task(opened(node, saved))
    await checking.wait()
    assert (await ana.get("/league")).is_success
    read.set()
    assert await opening == {"code": "123456"}


def header(entries):
    return json.dumps({"format": table_file.FORMAT, "version": 1, "entries": entries}).encode()


@pytest.mark.parametrize(
    "file",
    [
        lambda: gzip.compress(b"\n" * 2**20) * 256,
        lambda: gzip.compress(header(1) + b"\n") + gzip.compress(b" " * 2**20) * 256,
        lambda: header(table_file.MOST_ENTRIES + 1),
    ],
)
async def test_what_is_too_big_is_refused_by_that_name(tmp_path, file):
    node = Cluster(str(tmp_path / "tables.db")).start()
    refused = (await opened(node, file(), keep_alive=True))["refused"]
    assert refused == await opened(node, file())
    assert (refused["code"], "1500 MB" in refused["message"]) == ("table_file_too_big", True)
    await node.close()


@pytest.mark.usefixtures("as_in_a_terminal")
def test_neither_kill_nor_ctrl_c_leaves_part_of_a_table(tmp_path):
    entries = write_nightly(file := tmp_path / "table", 150)

    def send():
        with suppress(httpx.TransportError):
            owner = {"Authorization": f"Bearer {server.owners_link.partition('=')[2]}"}
            options = {"headers": owner, "trust_env": False, "timeout": 200}
            url = f"{server.url}/api/owner/import"
            return httpx.post(url, content=file.read_bytes(), **options).json()["code"]

    def count(where="TRUE"):
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            return db.execute(f"SELECT count(*) FROM entries WHERE {where}").fetchone()[0]

    with Server(tmp_path) as server, ThreadPoolExecutor(1) as thread:
        sending = thread.submit(send)
        until(count, 200)
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(30), sending.result()) == (0, "import_stopped")
        assert "Traceback" not in server.log

        server.start()
        left, sending = count(), thread.submit(send)
        until(lambda: count() > left, 200)
        server.restart()
        assert (sending.result(), count("seq = 1")) == (None, 0)
        assert httpx.get(f"{server.url}/api/tables/123456", trust_env=False).status_code == 404
        assert (send(), count()) == ("123456", entries)
