"""A Nostr relay on loopback: as much of one as Trystero uses. It can go down, and come back."""

import json
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.server import free_port


class Relay:
    """`heard` has every message that it was ever sent, and `calls` counts the sockets."""

    def __init__(self):
        self.port, self.heard, self.calls = free_port(), [], 0
        self.url = f"ws://127.0.0.1:{self.port}"
        self._filters = {}  # by socket, and then by subscription

    def __enter__(self):
        self._server = serve(self._serve, "127.0.0.1", self.port)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        for socket in list(self._filters):
            socket.close()
        self._server.shutdown()

    def _serve(self, socket):
        self.calls += 1
        own = self._filters[socket] = {}
        with suppress(ConnectionClosed):
            for text in socket:
                self.heard.append(text)
                match json.loads(text):
                    case ["REQ", name, wanted]:
                        own[name] = wanted
                        socket.send(json.dumps(["EOSE", name]))
                    case ["CLOSE", name]:
                        own.pop(name, None)
                    case ["EVENT", event]:
                        socket.send(json.dumps(["OK", event["id"], True, ""]))
                        self._pass_on(event)
        del self._filters[socket]

    def _pass_on(self, event):
        for socket, filters in list(self._filters.items()):
            for name, wanted in list(filters.items()):
                fits = event["kind"] in wanted["kinds"] and event["tags"][0][1] in wanted["#x"]
                if fits and event["created_at"] >= wanted["since"]:
                    with suppress(ConnectionClosed):
                        socket.send(json.dumps(["EVENT", name, event]))
