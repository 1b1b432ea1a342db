"""The yardstick: the same FastAPI, uvicorn and fan-out, with no game and no storage.

Each message in makes four states and an acknowledgement, as a move does. The state is a real one
from a file, with only its `seq` changed.
"""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import orjson
import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from harness.wire import LOOPBACK
from unomesa.server.http.socket import PATH
from unomesa.server.startup.process import UVICORN, tune_process


def relay(state: str) -> FastAPI:
    """`state` is a JSON object without its `seq`."""
    app = FastAPI()
    tables: dict[str, list[WebSocket]] = defaultdict(list)
    moves: Counter[str] = Counter()

    def shown(seq: int) -> str:
        return f'{{"type":"state","state":{{"seq":{seq},{state[1:]}}}'

    async def serve(socket: WebSocket) -> None:
        code = socket.path_params["code"]
        await socket.accept()
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.receive_text()
            tables[code].append(socket)
            await socket.send_text(shown(1))
            while True:
                id_ = orjson.loads(await socket.receive_text())["id"]
                moves[code] += 1
                text = shown(seq := moves[code] + 1)
                for other in tables[code]:
                    await other.send_text(text)
                await socket.send_text(f'{{"type":"ack","id":"{id_}","seq":{seq}}}')

    app.router.add_websocket_route(PATH, serve)
    app.get("/healthz")(lambda: "ok")
    return app


if __name__ == "__main__":
    application = relay(Path(sys.argv[2]).read_text(encoding="utf-8"))
    tune_process()
    uvicorn.run(application, host=LOOPBACK, port=int(sys.argv[1]), **UVICORN)
