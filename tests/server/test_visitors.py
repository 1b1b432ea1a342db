"""What someone who comes through the tunnel can reach. The requests never leave the process."""

import httpx
import pytest

from tests.support.guests import Guest
from tests.support.nodes import Cluster, Socket, owner_of, seat
from tests.support.rooms import Evening
from unomesa.hosting.limits import Limits
from unomesa.server.runtime.journal import rows_of

pytestmark = pytest.mark.anyio
LISTENER = ("127.0.0.1", 4567)


@pytest.fixture
async def node(tmp_path):
    cluster = Cluster(str(tmp_path / "tables.db"))
    node = cluster.start(trusted_proxies="127.0.0.1")
    node.cluster, node.limits = cluster, Limits(lambda: cluster.now)
    node.tunnel.port, node.tunnel.status = LISTENER[1], "up"
    node.tunnel.url = "https://four-odd-words.trycloudflare.com"
    yield node
    await node.close()


def afar(node, address="203.0.113.7", **headers):
    transport = httpx.ASGITransport(node.app, client=("127.0.0.1", 1))
    headers |= {"CF-Connecting-IP": address} if address else {}
    return httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1:4567", headers=headers)


async def shared_table(node):
    ana = await seat(node, "Ana")
    link = await share(ana)
    return ana, {"key": httpx.URL(link).params["key"]}


async def share(host, shared=True):
    answer = await host.http.post(
        f"{host.path}/share", json={"shared": shared}, headers=host.headers
    )
    return answer.raise_for_status().json()["link"]


async def test_only_a_shared_table_exists_and_only_for_its_link_and_its_players(node):
    http, private = afar(node), await seat(node, "Eva")
    ana, key = await shared_table(node)
    home_key = {"key": (await ana.get()).json()["key"]}
    for answer in (
        await private.through(http).get(),
        await private.through(http).send("add_bot"),
        await http.get(private.path, params=key),
        await http.get(ana.path),
        await http.get(f"{ana.path}/record", params=home_key),
        await http.post(f"{ana.path}/seats", json={"name": "Zoe"}),
        await http.post(f"{ana.path}/claim", json={"seat_code": "12345678"}),
    ):
        assert answer.json()["code"] == "no_such_table"
    ticket = await http.post(f"{ana.path}/seats", json={"name": "Primo"}, params=key)
    state = (await Guest(http, ticket.json()).get()).json()
    assert (state["link"], state["key"]) == (f"{node.tunnel.url}/t/{ana.code}", key["key"])
    for guest in (private, Guest(None, {"code": ana.code, "token": None})):
        socket = Socket(node, guest, server=LISTENER)
        assert (await socket.hear("refused", "state"))["code"] == "no_such_table"


async def test_every_route_but_a_guests_is_closed_even_to_the_owner(node):
    ana, key = await shared_table(node)
    http, reached = afar(node, **owner_of(node)), set()
    for path, methods in node.app.openapi()["paths"].items():
        for method in methods:
            answer = await http.request(method, path.replace("{code}", ana.code), params=key)
            if not (answer.status_code == 404 and answer.json()["code"] == "not_shared"):
                reached.add(path)
    others = {path for path in reached if not path.startswith("/api/tables/{code}")}
    assert others - {"/api/rulings"} == {"/api/rules", "/api/qr"}
    a_tables = {path for path in node.app.openapi()["paths"] if path.startswith("/api/tables/")}
    assert a_tables - reached == {"/api/tables/{code}/share"}
    assert (await http.get(f"/t/{ana.code}")).is_success


async def test_from_afar_only_the_host_adds_past_scores(node):
    ana, _ = await shared_table(node)
    cousin, sheet = await seat(node, "Primo", at=ana), b"date,Ana,Primo\n2024-01-27,500,3"
    answers = [
        await afar(node).post(f"{ana.path}/league/import", content=sheet, headers=who.headers)
        for who in (cousin, ana)
    ]
    assert (answers[0].json()["code"], answers[1].json()["added"]) == ("not_host", 1)


@pytest.mark.parametrize("address", ["203.0.113.7", "127.0.0.1", None])
async def test_each_visitor_is_limited_by_their_own_address(node, address):
    for number in range(201):
        guesser = afar(node, address, **{"X-Forwarded-For": f"198.51.100.{number}"})
        answer = await guesser.get(f"/api/tables/{200_000 + number}")
    assert answer.status_code == 429
    assert (await afar(node, "203.0.113.8").get("/api/tables/200000")).status_code == 404


async def test_a_face_is_taken_from_afar_only_when_the_host_says_yes(node):
    ana, key = await shared_table(node)
    cousin = await seat(node, "Primo", at=ana)
    home = Socket(node, ana)
    await home.hear("state")
    await node.cluster.wait(30)
    ticket = await afar(node).post(f"{ana.path}/claim", json={"player": 1}, params=key)
    claimant = Guest(afar(node), ticket.json())
    await claimant.get()
    await node.cluster.wait(1)
    assert (await claimant.get()).json()["you"]["seat"] is None
    (await ana.send("confirm", player=claimant.ticket["player"])).raise_for_status()
    assert (await claimant.get()).json()["you"] == {"player": 1, "seat": 1}
    assert (await cousin.get()).status_code == 401


async def test_a_name_given_from_afar_takes_nobodys_totals(node):
    evening = Evening("Ana", "Luis", hand_size=2, target=0)
    evening.finish_match()
    evening.send(1, "leave")
    evening.room.entrance.set_shared(True, evening.now)
    node.journal.store.append(rows_of("123456", evening.log))
    key = {"key": node.keys.share_key("123456", evening.room.share)}
    ticket = await afar(node).post("/api/tables/123456/seats", json={"name": "luis"}, params=key)
    stranger = Guest(afar(node), ticket.json())
    await stranger.send("rename", name="Luis")
    state = (await stranger.get()).json()
    assert (state["from_afar"], state["watchers"][0]["name"]) == (True, "Luis 2")
    for route in ("/standings", "/league"):
        players = (await stranger.get(route)).json()["players"]
        assert state["you"]["player"] not in [one["player"] for one in players]


async def test_to_stop_sharing_closes_their_sockets_and_spends_the_link(node):
    ana, key = await shared_table(node)
    socket = Socket(node, Guest(None, {"code": ana.code, "token": None}), server=LISTENER, **key)
    await socket.hear("state")
    assert await share(ana, shared=False) is None
    assert (await socket.hear("close"))["code"] == 4404
    assert key["key"] not in await share(ana)
    assert (await afar(node).get(ana.path, params=key)).status_code == 404


async def test_a_host_cannot_start_the_tunnel_and_the_owner_is_told_what_is_missing(
    node, monkeypatch
):
    ana, node.tunnel.status = await seat(node, "Ana"), "off"
    monkeypatch.setenv("PATH", "")
    refused = await node.http.post(f"{ana.path}/share", json={}, headers=ana.headers)
    assert refused.json()["code"] == "not_owner"
    owner = owner_of(node)
    path = f"/api/owner/tables/{ana.code}/share"
    answer = (await node.http.post(path, json={}, headers=owner)).json()
    assert (answer["status"], answer["link"]) == ("missing", None)
    assert "cloudflared" in answer["help"]
