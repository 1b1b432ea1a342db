"""A locked table's watch code, and a public table's key, reach only those who should have them."""

import asyncio

import pytest

from tests.support.guests import Guest
from tests.support.nodes import Socket, seat
from unomesa.server.http import qr

pytestmark = pytest.mark.anyio

PUBLIC = "https://uno.example"


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "tables.db")


async def locked_table(node):
    ana = await seat(node, "Ana")
    luis = await seat(node, "Luis", at=ana)
    return ana, luis, (await ana.send("configure", locked=True)).json()


async def test_a_poll_that_waits_while_the_screens_are_sent_away_is_refused(cluster):
    node = cluster.start()
    ana, _, state = await locked_table(node)
    query = {"watch": state["watch_code"], "after": state["seq"]}
    waiting = asyncio.create_task(node.http.get(ana.path, params=query))
    while not node.table(ana.code)._waiting:  # noqa: ASYNC110
        await asyncio.sleep(0)
    await ana.send("send_away")
    assert (await waiting).json()["code"] == "locked"


async def test_someone_who_leaves_is_not_told_the_new_code_and_cannot_look_again(cluster):
    ana, luis, before = await locked_table(cluster.start())
    left = await luis.send("leave", id="goodbye")
    assert (left.status_code, left.json()["watch_code"]) == (200, None)
    assert (await ana.get()).json()["watch_code"] not in (None, before["watch_code"])
    assert (await luis.send("leave", id="goodbye")).status_code == 401


async def test_nor_is_someone_who_only_says_that_they_are_a_player(cluster):
    node = cluster.start(public_url=PUBLIC)
    ana, luis, _ = await table_with_luis_away(cluster, node)
    claimant = await claim(node, luis)
    await ana.send("configure", locked=True)
    assert (await claimant.get()).json()["watch_code"] is None


async def table_with_luis_away(cluster, node):
    ana = await seat(node, "Ana")
    luis = await seat(node, "Luis", at=ana)
    await cluster.wait(11)
    return ana, luis, (await ana.get()).json()["key"]


async def claim(node, guest, **query):
    body = {"player": guest.ticket["player"]}
    return Guest(
        node.http, (await node.http.post(f"{guest.path}/claim", json=body, params=query)).json()
    )


async def test_in_public_the_code_alone_takes_no_face_until_the_host_says_yes(cluster):
    node = cluster.start(public_url=PUBLIC)
    ana, luis, _ = await table_with_luis_away(cluster, node)
    stranger = await claim(node, luis)
    await cluster.wait(1)
    assert (await stranger.send("rename", name="Thief")).json()["code"] == "not_now"
    assert node.table(ana.code).replica.room.names == ["Ana", "Luis"]
    await ana.send("confirm", player=stranger.ticket["player"])
    assert (await stranger.get()).json()["you"]["player"] == luis.ticket["player"]


@pytest.mark.parametrize("public", [PUBLIC, None])
async def test_with_the_links_key_or_at_home_a_face_is_one_tap_away(cluster, public):
    node = cluster.start(public_url=public)
    _, luis, key = await table_with_luis_away(cluster, node)
    back = await claim(node, luis, **({"key": key} if public else {}))
    assert back.ticket["player"] == luis.ticket["player"]
    assert (await back.get()).json()["key"] == key


async def test_in_public_the_code_alone_never_yields_the_key(cluster):
    node = cluster.start(public_url=PUBLIC)
    ana, _, key = await table_with_luis_away(cluster, node)
    stranger = await seat(node, "Stranger", at=ana)
    friend = Guest(node.http, (await stranger.post("/seats", name="Friend")).json())
    seat_code = (await stranger.send("seat_code")).json()["reply"]["seat_code"]
    moved = await node.http.post(f"{ana.path}/claim", json={"seat_code": seat_code})
    nobody = Guest(node.http, ana.ticket | {"token": None})
    nobody.headers = {}
    link = f"{PUBLIC}/t/{ana.code}"
    for guest in (nobody, friend, Guest(node.http, moved.json())):
        socket = Socket(node, guest)
        assert (await socket.hear("state"))["state"]["key"] is None
        await socket.close()
        assert key not in (await guest.get()).text
        assert (await guest.get("/qr.svg")).text == qr.svg(link)
    assert (await ana.get("/qr.svg")).text == qr.svg(f"{link}?key={key}")
    unmarked = Guest(node.http, friend.ticket | {"token": friend.token[1:]})
    assert (await unmarked.get()).status_code == 401


async def test_nor_the_link_for_other_homes(cluster):
    node = cluster.start(public_url=PUBLIC)
    ana = await seat(node, "Ana")
    node.tunnel.url = "https://words.trycloudflare.example"
    await node.table(ana.code).change(lambda room, now: room.entrance.set_shared(True, now))
    assert "?key=" in (await ana.get("/share")).json()["link"]
    shown = (await node.http.get(f"{ana.path}/share")).json()
    assert (shown["link"], shown["svg"]) == (None, None)
