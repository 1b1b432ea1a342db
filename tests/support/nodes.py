"""Nodes in this process, on a real database, with a clock that the test moves.

No task runs by itself: `settle` polls, so a test says exactly when one node hears of another.
"""

import asyncio
import json
import math

import httpx

from tests.support.guests import Guest
from unomesa.hosting.clock import Clock
from unomesa.server.runtime import housekeeping
from unomesa.server.runtime.node import Node
from unomesa.server.runtime.outbox import OUTLET
from unomesa.server.runtime.settings import Settings
from unomesa.server.startup.app import create_app
from unomesa.server.store import open_store
from unomesa.server.store.owner import owner_secret

USUAL = {"host": "127.0.0.1", "port": 1, "public_url": None, "trusted_proxies": ""}
USUAL |= {"grace": 60, "pace": 1, "keep_days": None, "max_tables": 100}


class Cluster:
    url = "http://uno"

    def __init__(self, db):
        self.db, self.now, self.nodes = db, 1_000_000.0, []
        self.jumped = 0.0

    def start(self, **settings):
        """A node, with an HTTP client for it as `node.http`."""
        node = Node(open_store(self.db), Settings(**USUAL | settings), self.clock())
        node.app = create_app(node)
        node.http = httpx.AsyncClient(transport=httpx.ASGITransport(node.app), base_url=self.url)
        self.nodes.append(node)
        return node

    def clock(self):
        """By itself it never sleeps: a test moves `now`, and `jumped` too for a jump."""
        return Clock(lambda: self.now, lambda: self.now - self.jumped, longest_gap=math.inf)

    async def lose(self, node):
        """It writes nothing more, and its leases are left behind."""
        self.nodes.remove(node)
        await node.close()

    async def wait(self, seconds):
        """Lets time pass, for the nodes that are still alive."""
        self.now += seconds
        for node in self.nodes:
            await housekeeping.renew(node)
        await self.settle()

    async def settle(self):
        """Polls, and lets every node do what has come due, all at once."""
        for _ in range(2):
            for node in self.nodes:
                await housekeeping.poll(node)
                for table in node.tables.values():
                    table.ring()  # it was set by the real clock
            while busy := [task for node in self.nodes for task in node.platform.tasks.running]:
                await asyncio.wait(busy)


def owner_of(node):
    """The headers of the server's owner."""
    return {"Authorization": f"Bearer {owner_secret(node.journal.store)}"}


async def seat(node, name, at=None, **body):
    """Opens a table, or joins the one that guest `at` is at."""
    path = f"{at.path}/seats" if at else "/api/tables"
    answer = await node.http.post(path, json={"name": name, **body})
    return Guest(node.http, answer.raise_for_status().json())


class Socket:
    """A WebSocket straight into a node's application."""

    def __init__(self, node, guest, client="127.0.0.1", server=None, **hello):
        self._inbox, self._outbox = asyncio.Queue(), asyncio.Queue()
        scope = {"type": "websocket", "scheme": "ws", "path": f"{guest.path}/socket"}
        scope |= {"headers": [], "query_string": b"", "client": (client, 1), "server": server}
        scope["extensions"] = {OUTLET: self}
        self._inbox.put_nowait({"type": "websocket.connect"})
        self.send(type="hello", token=guest.token, **hello)
        self._task = asyncio.create_task(node.app(scope, self._inbox.get, self._outbox.put))

    def write(self, messages):
        for text in messages:
            self._outbox.put_nowait({"text": text})
        return 0

    def send(self, **message):
        self._inbox.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    async def ask(self, **message):
        self.send(**message)
        return await self.hear("pong", "ack", "refused")

    async def hear(self, *kinds):
        """The next message of one of these types; a close is `{"type": "close", "code": N}`."""
        while True:
            frame = await asyncio.wait_for(self._outbox.get(), 60)
            message = json.loads(frame["text"]) if "text" in frame else frame
            if message["type"].removeprefix("websocket.") in kinds:
                return message

    async def close(self):
        self._inbox.put_nowait({"type": "websocket.disconnect", "code": 1001})
        await self._task
