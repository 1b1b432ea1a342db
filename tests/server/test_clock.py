"""A clock that is set, and a laptop that sleeps."""

import pytest

from tests.support.nodes import Socket, seat
from unomesa.hosting.clock import Clock

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("wall", "steady", "skipped"),
    [
        pytest.param(1, 1, 0, id="a second goes by"),
        pytest.param(1.2, 1, 0, id="it drifts"),
        pytest.param(-3599, 1, -3600, id="it is set back"),
        pytest.param(601, 1, 600, id="sleep on Linux or macOS"),
        pytest.param(600, 600, 600, id="sleep on Windows"),
    ],
)
def test_what_counts_as_a_jump(wall, steady, skipped):
    clock = Clock(iter([1000, 1000 + wall]).__next__, iter([5, 5 + steady]).__next__)
    assert (clock(), clock.skipped) == (1000 + wall, skipped)


async def timed_table(cluster, north, south):
    ana = await seat(north, "Ana")
    luis = await seat(south, "Luis", at=ana)
    sockets = [Socket(north, ana), Socket(south, luis)]
    for socket in sockets:
        await socket.hear("state")
    await ana.send("configure", turn_seconds=20)
    await ana.send("deal")
    await cluster.wait(8)
    return ana, sockets


async def seconds_left(node, guest):
    state = (await node.http.get(guest.path)).json()
    return state["deadline"] and state["deadline"] - state["now"]


def moves(node, guest):
    return sum("step" in entry for _, entry in node.journal.store.read(guest.code))


@pytest.mark.parametrize("nodes", [1, 2])
@pytest.mark.parametrize("jump", [-3600, 8 * 3600])
async def test_a_turn_timer_neither_freezes_nor_runs_out_when_the_clock_jumps(cluster, jump, nodes):
    north = cluster.start()
    ana, sockets = await timed_table(cluster, north, north if nodes == 1 else cluster.start())
    cluster.now, cluster.jumped = cluster.now + jump, jump
    await cluster.wait(0)
    assert (await seconds_left(north, ana), moves(north, ana)) == (12, 0)
    await cluster.wait(12)
    assert moves(north, ana) > 0
    for socket in sockets:
        await socket.close()


async def test_nor_when_it_was_set_back_before_a_restart(cluster):
    first = cluster.start()
    ana, sockets = await timed_table(cluster, first, first)
    await cluster.lose(first)
    cluster.now -= 3600
    node = cluster.start()
    ana.http = node.http
    state = (await ana.get()).json()
    assert state["deadline"] - state["now"] == 20
    assert [one["present"] for one in state["seats"]] == [True, False]
    assert state["seats"][1]["stand_in_at"] - state["now"] == 60
    for socket in sockets:
        socket._task.cancel()
