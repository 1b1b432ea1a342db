"""One suite for both databases."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.server import until
from unomesa.server.store import BadDatabase, Conflict, Damaged, Receipt, Row, open_store, schema
from unomesa.server.store.copying import back_up, copy


@pytest.fixture
def store(db):
    with closing(open_store(db)) as opened:
        yield opened


def row(seq, code="A", *, at=100.0, checkpoint=False, command=None, body=None):
    content = None if command is None else -command
    return Row(code, seq, at, body or f'{{"n":{seq}}}', checkpoint or seq == 1, command, content)


def seqs(found):
    return [seq for seq, _ in found]


def test_entries_come_back_in_order_after_reopening(db, store):
    store.append([row(seq) for seq in range(12, 0, -1)])
    store.append([row(13, body='{"name":"Ñu 🦊\u2028 ?%s\\n\\u0000"}')])
    with closing(open_store(db)) as again:
        assert seqs(again.read("A")) == list(range(1, 14))
        assert again.read("A", 13) == [(13, {"name": "Ñu 🦊\u2028 ?%s\n\0"})]
        assert again.secret == store.secret
    assert len(store.secret) == 32
    assert store.read("B") == []


def test_reading_starts_at_the_last_checkpoint(store):
    store.append([row(seq, checkpoint=seq in (3, 5)) for seq in range(1, 8)])
    assert seqs(store.read("A")) == [5, 6, 7]
    assert seqs(store.read("A", 1)) == list(range(1, 8))


@pytest.mark.parametrize("clash", [row(2), row(3, command=7), row(1, "C", command=5)])
def test_a_taken_place_or_id_stores_nothing(store, clash):
    store.append([row(1, command=5), row(2, command=7)])
    with pytest.raises(Conflict):
        store.append([row(1, "B"), clash])
    assert store.codes() == ["A"]
    assert seqs(store.read("A")) == [1, 2]


def test_exactly_one_of_many_racers_gets_each_place(db, store):
    def race(racer):
        won = []
        with closing(open_store(db)) as own:
            for seq in range(1, 21):
                try:
                    own.append([row(seq, body=str(racer))])
                    won.append((seq, racer))
                except Conflict:
                    pass
        return won

    with ThreadPoolExecutor(4) as threads:
        winners = sorted(win for won in threads.map(race, range(4)) for win in won)
    assert winners == store.read("A")
    assert seqs(winners) == list(range(1, 21))


def test_nodes_that_start_together_agree_on_one_secret(db):
    with ThreadPoolExecutor(4) as threads:
        stores = list(threads.map(open_store, [db] * 4))
    assert len({store.secret for store in stores}) == 1


def test_a_command_is_found_by_its_id(store):
    store.append(
        [row(1, command=2**63 - 1), row(2, command=7), row(1, "B"), row(2, "B", command=7)]
    )
    assert store.receipt("A", 7) == ({"n": 2}, Receipt(7, -7))
    assert store.receipt("A", 8) is None
    assert store.opened_by(2**63 - 1) == ("A", Receipt(2**63 - 1, 1 - 2**63))
    assert store.opened_by(7) is None


def test_polling_finds_the_logs_that_grew_or_went(store):
    store.append([row(1), row(2), row(1, "B")])
    assert store.moved({"A": 1, "B": 1, "C": 4}) == {"A": 2, "C": 0}


def test_leases_run_out_unless_renewed(store):
    store.lease("north", 110, {("A", 0): True, ("A", 1): True, ("B", 0): True})
    store.lease("south", 110, {("A", 2): True})
    store.lease("north", 110, {("A", 1): False})
    assert store.elsewhere("south", ["A", "C"], 100) == {"A": {0}, "C": set()}
    store.renew("south", 130)
    assert store.elsewhere("west", ["A"], 120) == {"A": {2}}
    store.drop_leases(120)
    assert store.elsewhere("west", ["A", "B"], 100) == {"A": {2}, "B": set()}
    assert store.elsewhere("west", ["A"], 100 - 3600) == {"A": set()}, "the clock was set back"


def test_only_an_abandoned_table_expires(store):
    store.append([row(1, "old"), row(1, "played"), row(2, "played", at=300.0), row(1, "attended")])
    store.lease("north", 300, {("attended", 0): True})
    store.mark("old", "torn")
    assert sorted(store.idle(200)) == ["attended", "old"]
    assert [code for code in store.codes() if store.expire(code, 200)] == ["old"]
    assert (store.count(), store.read("old"), store.damaged()) == (2, [], {})


@pytest.mark.parametrize("bad", [row(2, body="{torn"), row(3)])
def test_a_torn_or_missing_entry_is_damage(store, bad):
    store.append([row(1), bad])
    with pytest.raises(Damaged):
        store.read("A")


def test_a_later_step_migrates_and_a_failed_one_changes_nothing(db, store, monkeypatch):
    store.append([row(1)])
    steps, step = schema.MIGRATIONS, "CREATE TABLE later (n INTEGER)"
    monkeypatch.setattr(schema, "MIGRATIONS", (*steps, (step, "not SQL")))
    with pytest.raises(BadDatabase):
        open_store(db)
    assert store.setting("version") == str(len(steps))
    monkeypatch.setattr(schema, "MIGRATIONS", (*steps, (step,)))
    with closing(open_store(db)) as migrated:
        assert migrated.setting("version") == str(len(steps) + 1)
        assert (seqs(migrated.read("A")), migrated.secret) == ([1], store.secret)


def test_a_newer_database_is_refused(db, store):
    store.keep("version", "99")
    with pytest.raises(BadDatabase, match="newer"):
        open_store(db)
    assert store.setting("version") == "99"


def test_a_backup_restores_every_row_and_the_secret(store, tmp_path):
    store.append([row(1, command=1), row(2, body="{torn"), row(1, "B")])
    store.mark("A", "torn")
    path = tmp_path / "backups" / "today.db"
    assert back_up(store, path) == (2, [])
    assert list(path.parent.iterdir()) == [path]
    with closing(open_store(str(path), create=False)) as backup:
        assert (backup.rows("A"), backup.secret) == (store.rows("A"), store.secret)
        assert backup.damaged() == {"A": "torn"}
        with pytest.raises(BadDatabase, match="already has tables"):
            copy(backup, store)
    with pytest.raises(BadDatabase, match="never overwritten"):
        back_up(store, path)


def test_a_snapshot_does_not_see_later_writes(db, store):
    store.append([row(1)])
    with closing(open_store(db)) as other, store.transaction(snapshot=True):
        assert store.count() == 1
        other.append([row(2)])
        assert len(store.rows("A")) == 1


def test_sqlite_syncs_every_commit_to_a_write_ahead_log(tmp_path):
    with closing(open_store(str(tmp_path / "t.db"))) as store:
        assert store._sql("PRAGMA journal_mode") == [("wal",)]
        assert store._sql("PRAGMA synchronous") == [(2,)]


@pytest.mark.parametrize("kind", ["newer", "foreign", "text"])
def test_a_file_that_is_refused_keeps_every_byte(tmp_path, kind):
    path = tmp_path / "t.db"
    if kind == "text":
        path.write_text("dear diary\n" * 100)
    elif kind == "foreign":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("CREATE TABLE recipes (name TEXT)")
    else:
        with closing(open_store(str(path))) as store:
            store.keep("version", "2000")
    before = path.read_bytes()
    with pytest.raises(BadDatabase):
        open_store(str(path))
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_postgres_commits_synchronously_whatever_the_default(postgres_db):
    with closing(open_store(f"{postgres_db}?options=-csynchronous_commit%3Doff")) as store:
        assert store._sql("SHOW synchronous_commit") == [("on",)]


def test_postgres_listener_and_connections_outlive_being_cut(postgres_db):
    heard, stop = [], threading.Event()
    with closing(open_store(postgres_db)) as store, closing(open_store(postgres_db)) as other:
        listener = threading.Thread(target=store.listen, args=(lambda *h: heard.append(h), stop))
        listener.start()

        def is_heard(code):
            store.append([row(len(store.rows(code)) + 1, code)])
            return code in dict(heard)

        try:
            until(lambda: is_heard("before"))
            other._sql(
                """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
                WHERE datname = current_database() AND pid <> pg_backend_pid()"""
            )
            until(lambda: is_heard("after"))
        finally:
            stop.set()
            listener.join()
