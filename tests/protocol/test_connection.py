"""The live client, against a real server."""

import asyncio
import json

import pytest
from websockets.asyncio.server import serve

from tests.support.server import free_port
from unomesa.protocol import Close, Closed, Connection, Refused, Seat, Unreachable, view_of


@pytest.fixture
def ana(server):
    with Seat.create(server.url, "Ana") as seat:
        yield seat


async def state_when(connection, condition):
    async for state in connection:
        if condition(state):
            return state


def test_commands_are_answered_and_everyone_sees_the_change(ana):
    async def main():
        async with Connection(ana.link, ana.token, full=True) as host, Connection(ana.link) as tv:
            with pytest.raises(Refused) as refusal:
                await host.send("deal")
            assert refusal.value.code == "cannot_deal"
            assert len((await host.send("seat_code"))["seat_code"]) == 8
            await host.send("add_bot")
            await host.send("deal")
            mine = view_of(await state_when(host, lambda state: state["view"]))
            shared = view_of(await state_when(tv, lambda state: state["view"]))
            assert (bool(mine.hand), bool(mine.history), shared.hand) == (True, True, ())

    asyncio.run(main())


def test_a_command_sent_while_the_server_is_down_lands_once_it_is_back(ana, server):
    async def main():
        online = []
        async with Connection(ana.link, ana.token, on_online=online.append) as table:
            server.kill()
            sending = asyncio.create_task(table.send("add_bot"))
            await asyncio.to_thread(server.start)
            await sending
            state = await state_when(table, lambda state: len(state["seats"]) > 1)
        assert (online, state["recap"]) == ([True, False, True], False)

    asyncio.run(main())
    assert len(ana.state()["seats"]) == 2


def test_a_second_connection_takes_over_and_the_first_stops(ana):
    async def main():
        async with Connection(ana.link, ana.token) as first, Connection(ana.link, ana.token) as new:
            for attempt in (state_when(first, lambda state: False), first.send("add_bot")):
                with pytest.raises(Closed) as closed:
                    await attempt
                assert closed.value.code is Close.TAKEN_OVER
            await new.send("add_bot")

    asyncio.run(main())


def test_entering_says_what_is_wrong(ana, server):
    async def enter(link, token=None):
        async with Connection(link, token):
            pass

    with pytest.raises(Closed, match="bad_token"):
        asyncio.run(enter(ana.link, "wrong"))
    with pytest.raises(Closed, match="no_such_table"):
        asyncio.run(enter(f"{server.url}/t/000000"))
    with pytest.raises(Unreachable):
        asyncio.run(enter(f"127.0.0.1:{free_port()}/t/123456"))


def test_a_command_that_may_not_have_been_stored_is_sent_again_with_its_id():
    received = []

    async def ailing_server(socket):
        await socket.recv()
        await socket.send(json.dumps({"type": "state", "state": {"seq": 1}}))
        received.append(id_ := json.loads(await socket.recv())["id"])
        trouble = {"type": "refused", "code": "unavailable", "message": "The disk is full."}
        await socket.send(json.dumps({"id": id_, **({"type": "ack"} if received[1:] else trouble)}))
        await socket.wait_closed()

    async def main():
        async with serve(ailing_server, "127.0.0.1", 0) as mock:
            port = mock.sockets[0].getsockname()[1]
            async with Connection(f"127.0.0.1:{port}/t/123456") as table:
                await table.send("deal")

    asyncio.run(main())
    assert received == [received[0]] * 2
