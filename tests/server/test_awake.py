"""The computer stays awake while people are playing, and only then."""

import queue
import sys
import threading
from contextlib import contextmanager

import pytest
import wakepy

from tests.support.nodes import Cluster, Socket, seat
from unomesa.server.startup.awake import IDLE_SECONDS, Awake, _stay_awake


@pytest.fixture
def asked(monkeypatch):
    """What the system is asked, in order."""
    requests = queue.Queue()

    @contextmanager
    def running(**_):
        requests.put("stay awake")
        yield
        requests.put("may sleep")

    monkeypatch.setattr(wakepy.keep, "running", running)
    return requests


def test_windows_is_asked_to_keep_its_screen_on_too(asked, monkeypatch):
    monkeypatch.setattr(wakepy.keep, "presenting", wakepy.keep.running)
    monkeypatch.setattr(wakepy.keep, "running", None)
    (over := threading.Event()).set()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        _stay_awake(over)
    assert list(asked.queue) == ["stay awake", "may sleep"]


@pytest.mark.anyio
async def test_awake_from_the_first_player_until_they_idle_or_leave(tmp_path, asked):
    cluster = Cluster(str(tmp_path / "tables.db"))
    awake = Awake(node := cluster.start())

    async def after(seconds):
        await cluster.wait(seconds)
        awake.check()
        return awake._release is not None

    assert not await after(1)
    ana = await seat(node, "Ana", bots=["easy"])
    page = Socket(node, ana)
    await page.hear("state")
    assert await after(1)
    assert asked.get(timeout=60) == "stay awake"
    assert await after(IDLE_SECONDS - 1)
    assert not await after(2), "a page that is only left open"
    assert asked.get(timeout=60) == "may sleep"

    (await ana.post("/deal")).raise_for_status()
    assert await after(1)
    assert asked.get(timeout=60) == "stay awake"
    await page.close()
    assert not await after(60)
    assert asked.get(timeout=60) == "may sleep"
    await node.close()
