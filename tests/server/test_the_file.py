"""The live SQLite file: deleted, moved, replaced, locked, and checkpointed."""

import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support.guests import table_of_two
from tests.support.server import Server, until
from unomesa.server.store import Row, StoreDown, open_store
from unomesa.server.store import sqlite as sqlite_store


def names(server, guest):
    return [seat["name"] for seat in httpx.get(server.url + guest.path).json()["seats"]]


@pytest.mark.parametrize(
    "mishap",
    [
        pytest.param(lambda db: db.unlink(), id="deleted"),
        pytest.param(lambda db: db.rename(db.with_name("old.db")), id="renamed"),
        pytest.param(lambda db: shutil.rmtree(db.parent), id="its folder deleted"),
        pytest.param(lambda db: Path(f"{db}-wal").unlink(), id="its log deleted"),
    ],
)
def test_a_file_that_goes_missing_is_written_again_with_every_move(tmp_path, mishap):
    db = tmp_path / "data" / "tables.db"
    with Server(tmp_path, db=str(db)) as server, httpx.Client(base_url=server.url) as http:
        ana, luis = table_of_two(http, deal=False)
        mishap(db)
        until(lambda: ana.send("rename", name="Anita").is_success)
        until(lambda: "has been written again" in server.log)
        until(lambda: luis.send("rename", name="Lucho").is_success)
        server.restart()
        assert names(server, ana) == ["Anita", "Lucho"]


def test_a_file_that_takes_its_place_is_left_alone_and_the_tables_are_saved_beside_it(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url) as http:
        ana, _ = table_of_two(http, deal=False)
        (other := tmp_path / "other").write_text("somebody's own")
        other.replace(server.db)
        until(lambda: "another file has taken its place" in server.log)
        assert http.get("/healthz").status_code == 503
        assert ana.send("rename", name="Anita").status_code == 503
        (rescued,) = tmp_path.glob("tables-rescued-*.db")
        assert str(rescued) in server.log
    assert Path(server.db).read_text() == "somebody's own"
    with Server(tmp_path, db=str(rescued)) as server:
        assert names(server, ana) == ["Ana", "Luis"]


def test_a_locked_file_is_waited_for_once_and_not_by_each_write(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_store, "BUSY_SECONDS", 0.2)
    with closing(open_store(str(tmp_path / "tables.db"))) as store:
        store.check()

        def patience():
            return store._sql("PRAGMA busy_timeout")[0][0]

        with closing(sqlite3.connect(store.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert patience() == 200
            with pytest.raises(StoreDown, match="locked"):
                store.keep("a", "b")
            assert patience() == 50
        store.keep("a", "b")
        assert patience() == 200


def test_no_commit_can_land_during_a_checkpoint_and_the_log_stays_short(tmp_path):
    with closing(open_store(str(tmp_path / "tables.db"))) as store:
        others = []

        def another_process_writes(statement):
            if "wal_checkpoint" in statement:
                with closing(sqlite3.connect(store.path, timeout=0)) as other:
                    try:
                        other.execute("BEGIN IMMEDIATE")
                    except sqlite3.OperationalError as error:
                        others.append(str(error))

        store._connection().set_trace_callback(another_process_writes)
        assert store._sql("PRAGMA wal_autocheckpoint") == [(0,)]
        sizes = []
        for seq in range(1, 501):
            store.append([Row("123456", seq, 0.0, "{}")])
            sizes.append(Path(f"{store.path}-wal").stat().st_size)
        assert others == ["database is locked"] * 5
        assert sizes[-1] < 2 * sizes[100]


def test_ctrl_c_pressed_again_and_again_ends_quietly(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url) as http:
        ana, _ = table_of_two(http)
        with ana.socket():
            until(
                lambda: (
                    server.process.send_signal(signal.SIGINT) or server.process.poll() is not None
                )
            )
    assert (server.process.returncode, "Traceback" in server.log) == (0, False)
