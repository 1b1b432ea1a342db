"""Starting, stopping and looking after a server, as its operator does."""

import json
import re
import socket
import sys
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import seeded
from tests.support.guests import Guest, hear, on_turn, table_of_two, turn_move
from tests.support.nodes import USUAL
from tests.support.server import Server, free_port, until
from unomesa import cli
from unomesa.server.features.admin import load
from unomesa.server.http import network
from unomesa.server.runtime.settings import Settings
from unomesa.server.startup import launch
from unomesa.server.store import Row, open_store


@pytest.fixture
def uno(capsys, monkeypatch, tmp_path):
    """Runs a command here; returns its exit status and all that it printed."""
    monkeypatch.setenv("UNOMESA_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("LANGUAGE", "en")
    return lambda *args: (cli.run(list(map(str, args))), "".join(capsys.readouterr()))


def client(server):
    return httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=60)


def test_a_second_uno_opens_the_server_that_is_running(server, uno, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setenv("BROWSER", "some-browser")
    monkeypatch.setenv("UNO_DB", server.db)
    status, said = uno()
    assert (status, opened) == (0, [server.owners_link])
    assert "already running" in said


def test_the_owners_secret_is_in_no_log_and_can_be_changed_under_a_running_server(
    uno, tmp_path, db
):
    def status(link):
        owner = {"Authorization": f"Bearer {link.strip().partition('#owner=')[2]}"}
        return http.get("/api/owner/tables", headers=owner).status_code

    with Server(tmp_path, db=db) as server, client(server) as http:
        ana, _ = table_of_two(http)
        key, (_, old) = ana.get().json()["key"], uno("owner", "--db", db)
        assert (old, status(old)) == (f"{server.owners_link}\n", 200)
        until(lambda: "uno owner" in server.log)
        assert "#owner" not in server.log
        _, new = uno("owner", "--rotate", "--db", db)
        assert (status(old), status(new), ana.get().json()["key"]) == (403, 200, key)
    uno("db", "backup", backup := tmp_path / "backup.db", "--db", db)
    assert uno("owner", "--db", backup)[1].partition("#")[2] == new.partition("#")[2]


def test_only_a_server_that_tests_have_seeded_deals_the_same_cards_twice(
    http, tmp_path, monkeypatch
):
    def deals(http):
        return {table_of_two(http)[0].get().json()["shuffle"]["current"] for _ in range(2)}

    assert len(deals(http)) == 1
    monkeypatch.delenv(seeded.VARIABLE)
    with Server(tmp_path) as server, client(server) as unseeded:
        assert len(deals(unseeded)) == 2


def test_a_held_port_gives_way_to_the_next_and_the_choice_is_kept(monkeypatch):
    usual, earlier, settings = free_port(), free_port(), Settings(**USUAL | {"port": None})
    monkeypatch.setattr(launch, "USUAL_PORT", usual)
    with socket.create_server(("127.0.0.1", usual)), launch._listener(settings, None) as found:
        assert usual < found.getsockname()[1] < usual + 5
    with launch._listener(settings, {"port": earlier, "chosen": True}) as found:
        assert found.getsockname()[1] == earlier


def test_a_named_port_that_is_held_is_an_error(uno):
    with socket.create_server(("127.0.0.1", port := free_port())):
        status, said = uno("serve", "--host", "127.0.0.1", "--port", port)
    assert (status, said.count("\n")) == (2, 1)
    assert f"port {port} is in use" in said


def test_the_welcome_gives_phones_an_address_and_a_qr_code(capsys, monkeypatch):
    settings = replace(Settings(**USUAL), host="0.0.0.0", port=8108)
    monkeypatch.setattr(network, "_addresses", lambda _: ["192.168.1.20"])
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    store = SimpleNamespace(secret=b"", setting={}.get)
    link = launch._announce("serve.ready", settings, store, "es")
    said = capsys.readouterr().out
    assert link.startswith("http://localhost:8108/#owner=")
    assert link in said
    assert "En móviles y teles: http://192.168.1.20:8108" in said
    assert "▄▄▄▄▄" in said
    monkeypatch.setattr(network, "_addresses", lambda _: [])
    launch._announce("serve.ready", settings, store, "en")
    assert "not on a network" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--port 70000", "--port"),
        ("--grace nan", "--grace"),
        ("--public-url uno.example.org", "--public-url"),
        ("--public-url https://example.org/uno?x=1", "--public-url"),
        ("--public-url https://example.org/../uno", "--public-url"),
        ("--trusted-proxies nginx", "--trusted-proxies"),
        ("--db mysql://localhost/uno", "postgresql://"),
        ("--db {tmp}", "cannot use"),
        ("--db postgresql://uno:hunter2@127.0.0.1:{free}/uno", "cannot use PostgreSQL (uno)"),
        ("--db postgresql://uno:hunter2%zz@127.0.0.1:{free}/uno", "postgresql://"),
    ],
)
def test_a_bad_option_is_one_line_and_never_a_password(uno, tmp_path, options, cause):
    if "postgresql" in options:
        pytest.importorskip("psycopg")
    words = [word.format(tmp=tmp_path, free=free_port()) for word in options.split()]
    status, said = uno("serve", "--host", "127.0.0.1", *words)
    assert (status, said.count("\n")) == (2, 1)
    assert cause in said
    assert "hunter2" not in said


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and SIGTERM")
def test_a_full_disk_refuses_then_recovers_and_sigterm_drains(tmp_path):
    import resource

    with Server(tmp_path) as server, client(server) as http, ThreadPoolExecutor(1) as thread:
        guest, state = on_turn(*table_of_two(http))
        move = {"id": "m", "move": turn_move(state)}
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        full = (tmp_path / "tables.db-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, usual[1]))
        assert guest.post("/moves", **move).json()["code"] == "unavailable"
        assert http.get(guest.path).json()["view"]["counts"] == state["view"]["counts"]
        assert http.get("/healthz").json()["status"] == "store_down"
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        until(lambda: http.get("/healthz").is_success)
        moved = guest.post("/moves", **move).raise_for_status().json()

        with guest.socket() as live, httpx.Client(base_url=server.url, trust_env=False) as poller:
            seq = hear(live, "state")["state"]["seq"]
            sent = []

            def trace(event, _):
                sent.append(event)

            url, tracing = f"{guest.path}?after={seq}", {"trace": trace}
            waiting = thread.submit(poller.get, url, extensions=tracing, timeout=60)
            until(lambda: "http11.receive_response_headers.started" in sent)
            http.get(guest.path)  # by its answer, the request before it has been read
            assert server.stop() == 0
            assert waiting.result().json()["view"]["counts"] == moved["view"]["counts"]
            with pytest.raises(ConnectionClosed, match="1012"):
                hear(live, "nothing")
    assert "commands are refused" in server.log
    assert "takes writes again" in server.log
    assert "Traceback" not in server.log


def test_the_operator_can_give_the_host_their_seat_back(server, http, uno):
    ana, _ = table_of_two(http)
    assert re.search(rf"{ana.code} .* Ana, Luis", uno("db", "tables", "--db", server.db)[1])
    status, said = uno("db", "recover", f"{ana.code[:3]} {ana.code[3:]}", "--db", server.db)
    seat_code = re.search(rf"{server.url}/t/{ana.code}#claim=(\d+)", said)[1]
    again = Guest(http, http.post(f"{ana.path}/claim", json={"seat_code": seat_code}).json())
    assert (status, again.get().json()["you"]["seat"], ana.get().status_code) == (0, 0, 401)
    assert uno("db", "recover", "000000", "--db", server.db)[0] == 2


def test_a_live_backup_restores_and_moves_to_either_database(server, http, uno, tmp_path, db):
    guest, state = on_turn(*table_of_two(http))
    backup, restored = tmp_path / "backup.db", tmp_path / "restored.db"
    assert uno("db", "backup", backup, "--db", server.db)[0] == 0
    assert uno("db", "restore", backup, "--db", restored)[0] == 0
    assert "stop it first" in uno("db", "move", db, "--db", server.db)[1]
    assert uno("db", "move", db, "--db", restored)[0] == 0
    with closing(open_store(db)) as store:
        room = load(store, guest.code)
    seen = room.state(guest.ticket["player"], "en", 0, None, full=True)
    assert json.loads(json.dumps(seen["view"])) == state["view"]
    for again in (("backup", backup, "--db", db), ("restore", backup, "--db", db)):
        assert uno("db", *again)[0] == 2


def test_check_names_a_damaged_table(server, http, uno, tmp_path):
    ana, _ = table_of_two(http)
    copy = str(tmp_path / "copy.db")
    uno("db", "backup", copy, "--db", server.db)
    with closing(open_store(copy)) as store:
        store.append([Row(ana.code, len(store.rows(ana.code)) + 1, 0.0, "{}")])
    status, said = uno("db", "check", "--db", copy)
    assert (status, re.findall(r"(\d+) damaged:", said)) == (1, [ana.code])


def test_a_missing_database_is_not_created_by_looking(uno, tmp_path):
    assert uno("db", "tables")[0] == 2
    assert not (tmp_path / "data").exists()
