"""The HTTP client, against a real server."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import httpx
import pytest

from tests.support.server import free_port
from tests.support.staging import Stage
from unomesa import Move, bots
from unomesa.protocol import Connection, Refused, Seat, Unreachable
from unomesa.records import parse_record, verify

MANUAL = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
BY_HTTP, LIVE = re.findall(r"```python\n(.*?)```", MANUAL, re.S)


@pytest.mark.parametrize("example", [BY_HTTP, LIVE], ids=["seat", "live"])
def test_the_manuals_examples_play_to_the_end(example, server, capsys):
    exec(example.replace("http://localhost:8108", server.url), {})
    assert re.search("(wins? the match|(gana|Ganas) la partida)!$", capsys.readouterr().out)


def test_the_live_example_outlasts_a_state_that_has_gone_by(server, capsys, monkeypatch):
    send, reactions = Connection.send, ["wow"]

    async def react_first(table, command, **fields):
        if reactions:  # a second state asks for the same decision, and is answered too late
            await send(table, "react", reaction=reactions.pop())
        await send(table, command, **fields)

    monkeypatch.setattr(Connection, "send", react_first)
    exec(LIVE.replace("http://localhost:8108", server.url), {})
    assert not reactions
    assert capsys.readouterr().out.endswith("la partida!\n")


def seats_of(stage):
    return [Seat(stage.store().url, token) for token in stage.tokens.values()]


def test_a_bot_chooses_again_when_a_catch_has_made_its_move_illegal(server):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("RS W+4", "G1 G2", pile="R1 R2")
    stage.move(0, "play RS")
    ana, luis = seats_of(stage)
    hands = []

    def choose(view):
        hands.append(" ".join(map(str, view.hand)))
        if len(hands) == 1:
            luis.move("catch 0")
        else:
            ana.send("end")
        return Move.parse("play W+4:B")

    with ana, luis:
        assert ana.play(SimpleNamespace(choose=choose))["status"] == "finished"
    assert hands == ["W+4", "R1 R2 W+4"]


def test_a_bots_own_illegal_move_is_raised(server):
    ana, luis = seats_of(Stage(server, "Ana", "Luis", hand_size=2).deal("R1 R2", "G1 G2"))
    with ana, luis, pytest.raises(Refused) as refusal:
        ana.play(SimpleNamespace(choose=lambda _: Move.parse("play R9")))
    assert refusal.value.code == "card_not_held"


def test_two_programs_finish_a_match_of_races_by_http_alone(server):
    rules = {"preset": "party", "target": 100, "hand_size": 4}
    with (
        Seat.create(server.url, "Ana", rules=rules, bots=["easy"]) as ana,
        Seat.join(str(ana.link), "Beto") as beto,
        ThreadPoolExecutor() as threads,
    ):
        guest = threads.submit(beto.play, bots.create("easy", 1))
        winners = ana.play(bots.create("normal", 2))["winners"]
        assert guest.result()["winners"] == winners
        assert list(verify(parse_record(ana.record().encode())).match.winners) == winners


def test_a_refusal_has_its_code_and_a_sentence_in_the_seats_language(server):
    with Seat.create(server.url, "Ana", lang="es") as ana, pytest.raises(Refused) as refusal:
        ana.deal()
    assert refusal.value.code == "cannot_deal"
    assert str(refusal.value).startswith("No se puede repartir")


def test_a_claim_link_moves_the_seat(server):
    with Seat.create(server.url, "Ana") as old:
        path = old.send("seat_code")["reply"]["path"]
        with Seat.join(server.url + path) as new:
            assert new.state()["you"] == {"player": 0, "seat": 0}
        with pytest.raises(Refused) as refusal:
            old.state()
    assert refusal.value.code == "bad_token"


def test_a_command_whose_answer_is_lost_is_resent_and_counts_once(server):
    lost = []

    def lose_the_first(response):
        if not lost:
            lost.append(response.status_code)
            raise httpx.ReadError("the network dropped")

    with Seat.create(server.url, "Ana") as ana:
        ana._http.event_hooks["response"].append(lose_the_first)
        assert len(ana.send("add_bot")["seats"]) == 2
    assert lost == [200]


def test_a_server_that_is_not_there_is_unreachable():
    with Seat(f"127.0.0.1:{free_port()}/t/123456", patience=0) as seat, pytest.raises(Unreachable):
        seat.state()


def test_a_web_server_that_has_no_tables_is_unreachable():
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as other:
        Thread(target=other.handle_request).start()
        with pytest.raises(Unreachable, match="not answering as a table server"):
            Seat.join(f"127.0.0.1:{other.server_port}/t/123456", "Ana")
