"""Time, presence and failure, on one node and on two, with each database."""

import asyncio
from contextlib import contextmanager

import pytest

from tests.support.guests import Guest, turn_move
from tests.support.nodes import Socket, seat
from tests.support.staging import Stage
from unomesa.server.runtime import housekeeping
from unomesa.server.store import Row, StoreDown

pytestmark = pytest.mark.anyio


async def watch(node, guest):
    """A spectator's state: looking does not make anyone present."""
    return (await node.http.get(guest.path)).json()


async def connect(node, guest):
    socket = Socket(node, guest)
    await socket.hear("state")
    return socket


async def dealt(north, south, **rules):
    """Ana through one node and Luis through another; whoever is on turn comes first."""
    ana = await seat(north, "Ana", rules=rules)
    luis = await seat(south, "Luis", ana)
    turn = (await ana.post("/deal")).json()["view"]["turn"]
    return (luis, ana) if turn else (ana, luis)


@contextmanager
def failing_writes(node, *, stored_after_all=False):
    store, append = node.journal.store, node.journal.store.append

    def fail(rows):
        if stored_after_all:  # the commit went through, and its answer was lost
            append(rows)
        raise StoreDown("the connection was lost")

    store.append = fail
    yield
    store.append = append


async def moves_in(node, guest):
    return [
        entry for _, entry in node.journal.store.read(guest.code, 1) if entry["type"] == "moved"
    ]


async def test_what_one_node_did_is_seen_at_once_through_another(cluster):
    north, south = cluster.start(), cluster.start()
    ana = await seat(north, "Ana")
    await watch(south, ana)
    luis = await seat(north, "Luis", ana)
    await ana.post("/deal")
    # South has heard of neither Luis's token nor the deal.
    assert (await luis.through(south.http).send("pause")).json()["paused"]
    assert (await ana.get()).json()["paused"]


async def test_a_command_sent_to_both_nodes_happens_once(cluster):
    north, south = cluster.start(), cluster.start()
    mover, _ = await dealt(north, south)
    move = turn_move((await mover.get()).json())
    both = [mover.through(node.http) for node in (north, south)]
    answers = await asyncio.gather(*(guest.post("/moves", id="m", move=move) for guest in both))
    assert [answer.status_code for answer in answers] == [200, 200]
    assert len(await moves_in(north, mover)) == 1


async def test_of_two_racing_moves_one_is_refused_and_other_tables_are_not(cluster):
    north, south = cluster.start(), cluster.start()
    movers = [(await dealt(north, south))[0] for _ in range(4)]
    sent = []
    for mover in movers:
        state = (await mover.get()).json()
        both = [mover.through(node.http) for node in (north, south)]
        sent += [guest.post("/moves", move=turn_move(state), seq=state["seq"]) for guest in both]
    statuses = [answer.status_code for answer in await asyncio.gather(*sent)]
    assert [sorted(statuses[n : n + 2]) for n in range(0, 8, 2)] == [[200, 409]] * 4


async def test_polling_alone_brings_news_and_takeovers_to_a_socket(cluster):
    north, south = cluster.start(), cluster.start()
    ana = await seat(north, "Ana")
    first = await connect(north, ana)
    await seat(south, "Luis", ana)
    await cluster.settle()
    assert len((await first.hear("state"))["state"]["seats"]) == 2
    second = await connect(south, ana)
    await cluster.settle()
    assert (await first.hear("close"))["code"] == 4001
    await first.close()
    await cluster.wait(30)
    assert [s["present"] for s in (await watch(north, ana))["seats"]] == [True, False]
    await second.close()


async def test_a_dead_nodes_player_gets_one_stand_in_after_the_grace(cluster):
    north, south, west = cluster.start(), cluster.start(), cluster.start()
    mover, other = await dealt(north, south)
    await connect(north, mover)
    await connect(south, other)
    await cluster.wait(30)
    await cluster.lose(north)
    await cluster.wait(16)
    assert not (await watch(west, mover))["seats"][mover.ticket["seat"]]["present"]
    await cluster.wait(59)
    assert await moves_in(south, mover) == []
    await cluster.wait(1.5)  # south and west both hold the table, and both act
    moves = await moves_in(south, mover)
    assert [(move["step"]["seat"], move["stand_in"]) for move in moves] == [
        (mover.ticket["seat"], True)
    ]


async def test_a_request_counts_as_being_present_for_a_while(cluster):
    node = cluster.start()
    ana = await seat(node, "Ana")
    for wait, present in [(9, True), (2, False)]:
        await cluster.wait(wait)
        assert (await watch(node, ana))["seats"][0]["present"] is present
    assert (await ana.get()).json()["seats"][0]["present"]


async def test_a_table_left_for_a_week_waits_and_then_gives_a_full_turn(cluster):
    node = cluster.start()
    mover, other = await dealt(node, node)
    host = mover if mover.ticket["seat"] == 0 else other
    await host.send("configure", turn_seconds=20)
    await cluster.lose(node)
    cluster.now += 7 * 24 * 3600
    node = cluster.start()
    await connect(node, mover)
    await cluster.wait(19)
    assert await moves_in(node, mover) == []
    await cluster.wait(3)
    assert await moves_in(node, mover) != []


async def test_a_held_move_lets_the_same_socket_speak_and_is_then_played(cluster):
    node = cluster.start()
    stage = Stage(cluster, "Ana", "Luis", hand_size=2).deal("R1 R2", "G1 G2").store()
    cluster.now = stage.now
    tickets = ({"code": stage.code, "token": token} for token in stage.tokens.values())
    mover, other = (Guest(node.http, ticket) for ticket in tickets)
    await mover.post("/moves", move="play R1")  # down to one card, quietly
    socket = await connect(node, other)
    socket.send(type="move", id="held", move=turn_move((await other.get()).json()))
    socket.send(type="react", id="quick", reaction="wow")
    assert (await socket.hear("ack", "refused"))["id"] == "quick"
    assert len(await moves_in(node, mover)) == 1
    await mover.post("/moves", move="uno")
    assert (await socket.hear("ack"))["id"] == "held"


async def test_an_idle_table_leaves_memory_comes_back_and_at_last_expires(cluster):
    node = cluster.start(keep_days=1)
    mover, _ = await dealt(node, node)
    view = (await mover.get()).json()["view"]
    await cluster.wait(11)
    await cluster.wait(61)
    assert node.tables == {}
    assert (await mover.get()).json()["view"] == view
    await cluster.wait(11)
    for days, status in [(1, 200), (1, 404)]:
        cluster.now += days * housekeeping.DAY
        await housekeeping.expire(node)
        assert (await node.http.get(mover.path)).status_code == status


@pytest.mark.parametrize("stored_after_all", [False, True])
async def test_nothing_unsaved_is_shown_and_a_resend_counts_once(cluster, stored_after_all):
    node = cluster.start()
    mover, other = await dealt(node, node)
    socket, before = await connect(node, other), (await mover.get()).json()
    with failing_writes(node, stored_after_all=stored_after_all):
        refused = await mover.post("/moves", id="m", move=turn_move(before))
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        assert (await node.http.get("/healthz")).status_code == 503
        assert (await mover.get()).json()["seq"] == before["seq"] + stored_after_all
    await cluster.settle()
    assert (await node.http.get("/healthz")).status_code == 200
    assert (await mover.post("/moves", id="m", move=turn_move(before))).status_code == 200
    assert (await socket.hear("state"))["state"]["seq"] == before["seq"] + 1
    assert len(await moves_in(node, mover)) == 1


async def test_a_bots_move_that_could_not_be_stored_is_made_later(cluster):
    node = cluster.start()
    ana = await seat(node, "Ana", bots=["normal"])
    await connect(node, ana)
    state = (await ana.post("/deal")).json()
    while state["view"]["turn"] == 0:
        state = (await ana.post("/moves", move=turn_move(state))).json()
    with failing_writes(node):
        await cluster.wait(5)
        assert (await ana.get()).json()["seq"] == state["seq"]
    await cluster.settle()
    await cluster.wait(2.5)
    assert (await moves_in(node, ana))[-1]["step"]["seat"] == 1


async def test_no_one_runs_out_of_time_while_the_database_is_down(cluster):
    node = cluster.start()
    guests = await dealt(node, node)
    for guest in guests:
        await guest.send("configure", turn_seconds=20)  # the host's is taken
        await connect(node, guest)
    with failing_writes(node):
        await cluster.wait(300)
    await cluster.settle()
    await cluster.wait(19)
    assert await moves_in(node, guests[0]) == []
    await cluster.wait(3)
    assert await moves_in(node, guests[0]) != []


@pytest.mark.parametrize("body", ["{torn", "7", '{"seq": 5, "at": 0, "type": "moved"}'])
async def test_a_damaged_table_is_set_aside_and_the_others_go_on(cluster, caplog, body):
    node = cluster.start()
    (hurt, _), (well, _) = await dealt(node, node), await dealt(node, node)
    socket = await connect(node, hurt)
    seq = (await hurt.get()).json()["seq"]
    node.journal.store.append([Row(hurt.code, seq + 1, cluster.now, body)])
    await cluster.settle()
    assert (await socket.hear("close"))["code"] == 4404
    assert (await hurt.get()).json()["code"] == "table_damaged"
    assert list(node.journal.store.damaged()) == [hurt.code]
    assert caplog.text.count(f"table {hurt.code} is damaged") == 1
    assert (await well.send("pause")).json()["paused"]


async def test_a_table_that_a_newer_node_wrote_to_is_left_alone(cluster):
    node = cluster.start()
    ana, _ = await dealt(node, node)
    socket, store = await connect(node, ana), node.journal.store
    seq = (await ana.get()).json()["seq"] + 1
    store.append([Row(ana.code, seq, cluster.now, f'{{"seq":{seq},"at":0,"type":"danced"}}')])
    before = store.rows(ana.code)
    await cluster.settle()
    assert (await socket.hear("close"))["code"] == 1013, "another node may be able to serve it"
    refusal = (await ana.send("pause")).json()
    assert (refusal["code"], "newer unomesa" in refusal["message"]) == ("table_newer", True)
    assert (store.rows(ana.code), store.damaged()) == (before, {})


async def test_a_full_server_refuses_new_tables_but_answers_a_resend(cluster):
    node = cluster.start(max_tables=1, public_url="https://uno.example.org")
    ana = await seat(node, "Ana", id="first")
    full = await node.http.post("/api/tables", json={"name": "Eva"})
    assert (full.status_code, full.json()["code"]) == (429, "server_full")
    assert (await seat(node, "Ana", id="first")).ticket == ana.ticket
    assert (await ana.get()).json()["link"] == f"https://uno.example.org/t/{ana.code}"
