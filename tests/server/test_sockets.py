"""The WebSocket, against a real process."""

import json
import random
import socket as tcp
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from harness.fuzz import PARSERS, mangle
from tests.support.guests import Guest, hear, on_turn, table_of_two, turn_move
from tests.support.server import until


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        hear(socket, "nothing")
    return closed.value.rcvd.code


def test_everyone_is_shown_a_move_before_it_is_acknowledged(http):
    guest, state = on_turn(*table_of_two(http))
    with guest.socket() as own, guest.socket(token=None, lang="es") as screen:
        hear(own, "state")
        move = {"type": "move", "id": "m", "move": turn_move(state), "seq": state["seq"]}
        own.send(json.dumps(move))
        shown, ack = json.loads(own.recv(60)), json.loads(own.recv(60))
        assert ack == {"type": "ack", "id": "m", "seq": shown["state"]["seq"]}
        while (watched := hear(screen, "state")["state"])["seq"] < ack["seq"]:
            pass
        assert (watched["view"]["counts"], watched["view"]["hand"]) == (
            shown["state"]["view"]["counts"],
            [],
        )
    # The same command, by the other road.
    assert guest.post("/moves", **move).json()["view"]["counts"] == watched["view"]["counts"]


def test_a_refresh_takes_over_and_the_old_socket_closing_ejects_no_one(http):
    ana, _ = table_of_two(http)
    with ana.socket() as old:
        hear(old, "state")
        with ana.socket() as new:
            hear(new, "state")
            assert close_code(old) == 4001
            new.send(json.dumps({"type": "pause", "id": "p"}))
            assert hear(new, "state")["state"]["seats"][0]["present"]
            assert hear(new, "ack")["id"] == "p"


def test_a_lost_place_closes_the_socket_for_good(http):
    ana, luis = table_of_two(http, deal=False)
    with luis.socket() as socket:
        hear(socket, "state")
        ana.send("remove", player=luis.ticket["player"])
        assert close_code(socket) == 4401
    with luis.socket() as socket:
        assert close_code(socket) == 4401
    with Guest(http, ana.ticket | {"code": "000000"}).socket() as socket:
        assert close_code(socket) == 4404


def test_bad_messages_are_refused_and_the_socket_goes_on(http):
    ana, _ = table_of_two(http)
    with ana.socket() as socket:
        for bad in ["", "{", "[]", "7", b"\xff", "[" * 9000, '{"type": []}', '{"type": "hello"}']:
            socket.send(bad)
            assert hear(socket, "refused")["code"] == "bad_request"
        socket.send(json.dumps({"type": "lang", "lang": "es"}))
        socket.send(json.dumps({"type": "move", "id": "m"}))
        refused = hear(socket, "refused")
        assert (refused["id"], refused["code"]) == ("m", "bad_request")
        assert refused["message"] == ana.post("/commands?lang=es", type="move").json()["message"]
        socket.send(json.dumps({"type": "ping"}))
        assert hear(socket, "pong") == {"type": "pong"}
        socket.send(" " * 40_000)
        assert close_code(socket) == 1009


def test_a_spectator_cannot_command(http):
    ana, _ = table_of_two(http)
    with ana.socket(token=None) as screen:
        screen.send(json.dumps({"type": "end", "id": "e"}))
        assert hear(screen, "refused")["code"] == "bad_token"


def test_only_the_servers_own_pages_may_open_a_socket(http):
    ana, _ = table_of_two(http)
    with pytest.raises(InvalidStatus, match="403"), ana.socket(origin="http://elsewhere.example"):
        pass
    with ana.socket(origin=str(http.base_url)) as socket:
        assert hear(socket, "state")["state"]["you"]["seat"] == 0


def test_a_slow_reader_is_dropped_and_resynchronised_while_the_table_goes_on(server, http):
    ana, luis = table_of_two(http)
    narrow = tcp.socket()
    narrow.setsockopt(tcp.SOL_SOCKET, tcp.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    with luis.socket(sock=narrow, full=True) as slow:
        seen = hear(slow, "state")["state"]["seq"]

        def fall_behind():
            with suppress(ConnectionClosed):
                for _ in range(100):
                    slow.send('{"type": "lang", "lang": "en"}')  # each brings a whole state
            return "uno_slow_readers_total 0" not in http.get("/metrics").text

        until(fall_behind)
        assert ana.send("pause").json()["paused"]
        narrow.shutdown(tcp.SHUT_RDWR)
    with luis.socket(after=seen) as again:
        state = hear(again, "state")["state"]
    assert "paused" in [event.get("notice") for event in state["events"]]


def test_mangled_messages_are_each_answered_on_a_socket_that_stays_open(http, server):
    ana, _ = table_of_two(http)
    rng, (_, samples) = random.Random(1), PARSERS["messages"]
    mangled = (mangle(rng.choice(samples), rng) for _ in range(500))
    with ana.socket() as socket:
        for message in (data for data in mangled if len(data) < 32_000):
            socket.send(message)
            while (answer := json.loads(socket.recv(60)))["type"] == "state":
                pass
            assert answer["type"] in ("ack", "refused")
    assert "Traceback" not in server.log
