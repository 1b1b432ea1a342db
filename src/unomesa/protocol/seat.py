"""A place at a table, by HTTP alone."""

from __future__ import annotations

import secrets
import time
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, Self, cast
from urllib.parse import urlencode

import httpx

from unomesa.engine import Move, View
from unomesa.protocol.errors import BadProxy, Refused, Unreachable
from unomesa.protocol.links import Link, is_local, server_of
from unomesa.protocol.state import State, view_of

PATIENCE = 60.0  # seconds of retrying, enough to outlast a server's restart
_TIMEOUT = httpx.Timeout(60.0, connect=5.0)  # longer than a server holds `?after=`
_TRY_AGAIN = (429, 502, 503, 504)


class Chooser(Protocol):
    """Any bot."""

    def choose(self, view: View) -> Move | None:
        """A move; off turn, None declines."""


def new_id() -> str:
    """An id for one command, which nobody can guess."""
    return secrets.token_urlsafe(18)


class Seat:
    """Get one from `Seat.create` or `Seat.join`, or come back with `Seat(link, token)`.

    A request that gets no answer is sent again, with the same id, for `patience` seconds.
    Without a token, it is a spectator's.
    """

    def __init__(
        self,
        link: str | Link,
        token: str | None = None,
        *,
        lang: str = "en",
        patience: float = PATIENCE,
    ) -> None:
        self.link = Link.parse(link) if isinstance(link, str) else link
        self.token = token
        self.patience = patience
        self._http = _client(self.link.server, lang, token)
        self._seq: int | None = None

    @classmethod
    def create(
        cls,
        server: str,
        name: str,
        *,
        rules: Mapping[str, Any] | None = None,
        bots: Iterable[str] = (),
        lang: str = "en",
    ) -> Self:
        """Open a table and be its host. `rules` is `{"preset": ..., switch: value}`."""
        server = server_of(server)
        body = {"name": name, "rules": dict(rules or {}), "bots": list(bots)}
        return cls._enter(server, f"{server}/api/tables", body, lang)

    @classmethod
    def join(cls, link: str | Link, name: str = "", *, lang: str = "en") -> Self:
        """Take a new seat, or with a link that ends in `#claim=...` the one that it hands over."""
        link = Link.parse(link) if isinstance(link, str) else link
        if link.seat_code:
            return cls._enter(
                link.server, _url(link, "/claim"), {"seat_code": link.seat_code}, lang
            )
        return cls._enter(link.server, _url(link, "/seats"), {"name": name}, lang)

    @classmethod
    def claim(cls, link: str | Link, player: int, *, lang: str = "en") -> Self:
        """Come back as an absent player. During a round you watch until the host confirms it."""
        link = Link.parse(link) if isinstance(link, str) else link
        return cls._enter(link.server, _url(link, "/claim"), {"player": player}, lang)

    @classmethod
    def _enter(cls, server: str, url: str, body: dict[str, Any], lang: str) -> Self:
        # Brief patience: at this point a silent server is most likely a mistyped address.
        with _client(server, lang, None) as http:
            request = http.build_request("POST", url, json={**body, "id": new_id()})
            ticket = _json(_ask(http, request, patience=1.0))
        return cls(Link(server, ticket["code"]), ticket["token"], lang=lang)

    def state(self) -> State:
        """The table as it is now."""
        return self._state("GET", "")

    def wait(self) -> State:
        """The table once it differs from the last state that this seat was given."""
        seen = self._seq
        if seen is None:
            return self.state()
        while (state := self._state("GET", f"?after={seen}"))["seq"] == seen:
            pass
        return state

    def deal(self) -> State:
        """Start the match or its next round."""
        return self.send("deal")

    def move(self, move: Move | str) -> State:
        """Answer the last state that this seat was given."""
        return self.send("move", move=str(move), seq=self._seq)

    def send(self, command: str, /, **fields: Any) -> State:
        """Any command of docs/protocol.md. Raises Refused, and then nothing has changed."""
        return self._state("POST", "/commands", {"type": command, "id": new_id(), **fields})

    def record(self, match: int | None = None) -> str:
        """The finished rounds of that match, or of the latest, as `uno verify` reads them."""
        return self._request("GET", f"/record?match={match}" if match else "/record").text

    def play(self, bot: Chooser) -> State:
        """Let a bot play this seat until the match is over, and return the last state.

        A host deals as soon as it can. A guest deals only between rounds, if the host does not.
        """
        state = self.state()
        while state["status"] != "finished":
            try:
                state = self._act(bot, state) or self.wait()
            except Refused:
                answered, state = state["seq"], self.state()
                if state["seq"] == answered:  # nobody got there first, so the bot is at fault
                    raise
        return state

    def close(self) -> None:
        """Drop the connection. The seat is kept: a stand-in plays it until you come back."""
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _act(self, bot: Chooser, state: State) -> State | None:
        if "deal" in state["can"]:
            hosting = state["you"] is not None and state["you"]["player"] == state["host"]
            return self.deal() if hosting or state["status"] != "lobby" else None
        view = view_of(state) if state["legal_moves"] else None
        move = bot.choose(view) if view else None
        return self.move(move) if move else None

    def _state(self, method: str, path: str, body: object = None) -> State:
        state = cast(State, _json(self._request(method, path, body)))
        self._seq = state["seq"]
        return state

    def _request(self, method: str, path: str, body: object = None) -> httpx.Response:
        request = self._http.build_request(method, _url(self.link, path), json=body)
        return _ask(self._http, request, self.patience)


def _url(link: Link, path: str) -> str:
    query = urlencode(link.passes)
    return link.api + path + (query and f"{'&' if '?' in path else '?'}{query}")


def _client(server: str, lang: str, token: str | None) -> httpx.Client:
    headers = {"Accept-Language": lang} | ({"Authorization": f"Bearer {token}"} if token else {})
    # Given a transport, httpx leaves the environment's proxy alone.
    direct = httpx.HTTPTransport() if is_local(server) else None
    try:
        return httpx.Client(headers=headers, timeout=_TIMEOUT, transport=direct)
    except (ImportError, ValueError, httpx.InvalidURL) as error:
        raise BadProxy from error


def _ask(http: httpx.Client, request: httpx.Request, patience: float) -> httpx.Response:
    """Send a request until it is answered. Its id makes sending it twice harmless."""
    pause, waited = 0.1, 0.0
    while True:
        try:
            response = http.send(request)
        except httpx.RequestError as error:
            if waited >= patience:
                raise Unreachable(f"no answer from {request.url.netloc.decode()}") from error
        else:
            if response.is_success:
                return response
            if response.status_code not in _TRY_AGAIN or waited >= patience:
                problem = _json(response)
                message = problem.get("message", problem["code"])
                if response.is_server_error:
                    raise Unreachable(message)
                raise Refused(problem["code"], message)
        time.sleep(pause)
        waited, pause = waited + pause, min(2 * pause, 2.0)


def _json(response: httpx.Response) -> dict[str, Any]:
    try:
        data = response.json()
    except ValueError:
        data = None
    # A state, a ticket and a refusal all have a `code`.
    if not isinstance(data, dict) or "code" not in data:
        where = response.url.netloc.decode()
        raise Unreachable(f"{where} is not answering as a table server ({response.status_code})")
    return data
