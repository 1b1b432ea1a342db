"""People at a server's table, by plain HTTP and plain sockets, with nothing retried for them."""

import json
import secrets
from contextlib import contextmanager

from websockets.sync.client import connect


def new_id():
    return secrets.token_hex(8)


def turn_move(state):
    """The first turn move on offer, with "Uno" said."""
    move = next(move for move in state["legal_moves"] if move.split()[0] not in ("uno", "catch"))
    return f"{move} uno" if move.startswith("play") else move


class Guest:
    """The holder of a ticket. With an async client, each request is to be awaited."""

    def __init__(self, http, ticket):
        self.http, self.ticket = http, ticket
        self.code, self.token = ticket["code"], ticket["token"]
        self.path = f"/api/tables/{self.code}"
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def through(self, http):
        return Guest(http, self.ticket)

    def get(self, path="", **params):
        return self.http.get(self.path + path, params=params, headers=self.headers)

    def post(self, path, **body):
        return self.http.post(self.path + path, json={"id": new_id(), **body}, headers=self.headers)

    def send(self, command, **fields):
        return self.post("/commands", type=command, **fields)

    @contextmanager
    def socket(self, *, sock=None, origin=None, **hello):
        url = f"ws://{self.http.base_url.netloc.decode()}{self.path}/socket"
        with connect(url, sock=sock, origin=origin, proxy=None, close_timeout=0.1) as socket:
            socket.send(json.dumps({"type": "hello", "token": self.token, **hello}))
            yield socket


def table_of_two(http, *, deal=True, **rules):
    """Ana, the host, and Luis."""
    ana = Guest(http, http.post("/api/tables", json={"name": "Ana", "rules": rules}).json())
    luis = Guest(http, http.post(f"{ana.path}/seats", json={"name": "Luis"}).json())
    if deal:
        ana.post("/deal").raise_for_status()
    return ana, luis


def on_turn(*guests):
    """Whoever owes a move, and their state."""
    guest = guests[guests[0].get().json()["view"]["turn"]]
    return guest, guest.get().json()


def hear(socket, kind):
    """The socket's next message of this type."""
    while (message := json.loads(socket.recv(60)))["type"] != kind:
        pass
    return message
