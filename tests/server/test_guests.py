"""One guest cannot spoil it for the rest, and the owner can put anything right."""

import httpx
import pytest

from tests.support.guests import Guest, turn_move
from tests.support.nodes import Socket, owner_of, seat
from unomesa.hosting.limits import Limits

pytestmark = pytest.mark.anyio


@pytest.fixture
def node(cluster):
    node = cluster.start()
    node.limits = Limits(lambda: cluster.now)
    return node


def school(node):
    """Everyone here is behind one address. The requests never leave the process."""
    transport = httpx.ASGITransport(node.app, client=("203.0.113.7", 1))
    return httpx.AsyncClient(transport=transport, base_url="http://uno")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


async def test_bad_tokens_lock_nobody_else_out(node):
    ana, http = await seat(node, "Ana"), school(node)
    answers = [(await http.get(ana.path, headers=bearer(n))).status_code for n in range(250)]
    assert (answers[0], answers[-1]) == (401, 429)
    other = await seat(node, "Eva")
    seat_code = (await other.send("seat_code")).json()["reply"]["seat_code"]
    assert (await http.post(f"{other.path}/claim", json={"seat_code": seat_code})).is_success
    assert (await http.post(f"{ana.path}/seats", json={"name": "Luis"})).is_success


async def test_wrong_codes_stop_guessing_but_not_those_with_the_link(node):
    http, (visited, linked, hidden) = school(node), [await seat(node, name) for name in "ABC"]
    await http.get(visited.path)
    for number in range(200):
        assert (await http.get(f"/api/tables/{10**7 + number}")).status_code == 404
    key = (await linked.get()).json()["key"]
    for headers in ({}, bearer("made up")):
        for path in (hidden.path, f"{hidden.path}?key={key}", "/api/tables/99999999"):
            assert (await http.get(path, headers=headers)).status_code == 429, "no telling which"
    assert (await http.post(f"{visited.path}/seats", json={"name": "Luis"})).is_success
    assert (await http.post(f"{linked.path}/seats?key={key}", json={"name": "Luis"})).is_success
    assert (await http.get(hidden.path, headers=bearer(hidden.token))).is_success


async def test_wrong_seat_codes_count_at_their_own_table_alone(node):
    http, (one, two) = school(node), [await seat(node, name) for name in "AB"]
    codes = [(await guest.send("seat_code")).json()["reply"]["seat_code"] for guest in (one, two)]
    for _ in range(200):
        await http.post(f"{one.path}/claim", json={"seat_code": "1" * 8})
    assert (await http.post(f"{one.path}/claim", json={"seat_code": codes[0]})).status_code == 429
    assert (await http.post(f"{two.path}/claim", json={"seat_code": codes[1]})).is_success


async def test_a_spectators_pings_cost_the_players_nothing(node):
    http, host = school(node), await seat(node, "Ana")
    guests = [host] + [await seat(node, f"Bot {n}", at=host) for n in range(19)]
    for guest in guests:
        guest.http = http
    spectator = Socket(node, Guest(http, host.ticket | {"token": None}), client="203.0.113.7")
    await spectator.hear("state")
    while (await spectator.ask(type="ping"))["type"] == "pong":
        pass
    mover = guests[(await host.send("deal")).json()["view"]["turn"]]
    assert (await mover.send("move", move=turn_move((await mover.get()).json()))).is_success
    assert (await host.send("pause")).is_success
    await spectator.close()


async def test_one_person_can_write_only_so_much(node, cluster):
    ana = await seat(node, "Ana")
    luis = await seat(node, "Luis", at=ana)
    renamed = [(await luis.send("rename", name=f"Luis {n}")).status_code for n in range(250)]
    assert renamed == [200] * 200 + [429] * 50
    assert (await ana.send("add_bot")).is_success
    joins = 1
    while (answer := await node.http.post(f"{ana.path}/seats", json={"name": "Zoe"})).is_success:
        await Guest(node.http, answer.json()).send("leave")
        joins += 1
    assert (joins, answer.status_code) == (100, 429)
    cluster.now += 2
    assert (await luis.send("rename", name="Luis")).is_success


async def test_the_host_sends_spectators_away_and_a_lock_keeps_them_out(node):
    ana = await seat(node, "Ana")
    nobody = Guest(node.http, ana.ticket | {"token": None})
    tv = Socket(node, nobody)
    await tv.hear("state")
    await ana.send("configure", locked=True)
    watch = (await tv.hear("state"))["state"]["watch_code"]
    for route in ("", "/record", "/standings", "/standings.csv"):
        assert (await node.http.get(ana.path + route)).json()["code"] == "locked"
    assert (await Socket(node, nobody).hear("close"))["code"] == 4401
    assert (await node.http.get(f"{ana.path}?watch={watch}")).is_success
    await ana.send("send_away")
    assert (await tv.hear("close"))["code"] == 4401
    assert (await Socket(node, nobody, watch=watch).hear("refused"))["code"] == "locked"


async def test_a_claimants_socket_becomes_the_players(node, cluster):
    ana = await seat(node, "Ana")
    luis, here = await seat(node, "Luis", at=ana), Socket(node, ana)
    await here.hear("state")
    await ana.send("deal")
    hand = (await luis.get()).json()["view"]["hand"]
    await cluster.wait(11)
    ticket = (await node.http.post(f"{ana.path}/claim", json={"player": 1})).json()
    phone = Socket(node, Guest(node.http, ticket))
    assert (await phone.hear("state"))["state"]["view"]["hand"] == []
    await ana.send("confirm", player=ticket["player"])
    state = (await phone.hear("state"))["state"]
    assert (state["you"], state["view"]["hand"]) == ({"player": 1, "seat": 1}, hand)
    assert (await luis.get()).status_code == 401
    for socket in (here, phone):
        await socket.close()


async def test_the_owner_is_whoever_has_the_secret_and_can_recover_any_table(node):
    ana, owner = await seat(node, "Ana", bots=["easy"]), owner_of(node)
    await ana.send("configure", locked=True)
    recover = f"/api/owner/tables/{ana.code}/recover"
    for headers in ({}, bearer(ana.token)):  # from loopback, too
        assert (await node.http.get("/api/owner/tables", headers=headers)).status_code == 403
        assert (await node.http.post(recover, json={}, headers=headers)).status_code == 403
    http = school(node)
    (table,) = (await http.get("/api/owner/tables", headers=owner)).json()["tables"]
    assert (table["code"], table["host"], table["seats"][0]["name"]) == (ana.code, 0, "Ana")
    assert (await http.post(recover, json={"player": 1}, headers=owner)).status_code == 404
    seat_code = (await http.post(recover, json={}, headers=owner)).json()["seat_code"]
    ticket = (await http.post(f"{ana.path}/claim", json={"seat_code": seat_code})).json()
    assert (ticket["player"], (await ana.get()).status_code) == (0, 401)
