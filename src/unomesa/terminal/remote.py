"""A seat at a server's table, as a `Game`."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

from unomesa.engine import Event, Move, RoundResult, Rules
from unomesa.protocol import Closed, Refused, State, view_of
from unomesa.terminal.game import GameOver, News, Offer, Player, Scene
from unomesa.terminal.offers import offers
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.shuffle_watch import ShuffleWatch
from unomesa.terminal.wire import Answer, Wire
from unomesa.text import printable


class RemoteGame:
    """Shows the server's latest state. What a server says is cleaned like a typed name."""

    def __init__(
        self, wire: Wire, say: Sentences, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._wire, self._say, self._clock = wire, say, clock
        self._news: list[News] = []
        self._unanswered = 0
        self._shuffles = ShuffleWatch()
        self._cheated = False
        self._online = True
        self._seat_code: dict[str, Any] | None = None  # on show until it is used or expires
        self._take(wire.first_state)

    def poll(self) -> list[News]:
        for message in self._wire.received():
            if isinstance(message, Closed):
                raise GameOver(self._say(f"join.{message}"))
            if isinstance(message, Answer):
                self._answered(message)
            else:
                self._take(message)
        was_online, self._online = self._online, self._wire.online
        if self._online and not was_online:
            self._news.append(News(self._say("join.online")))
        news, self._news = self._news, []
        return news

    def scene(self) -> Scene:
        state, view = self._state, self._view
        seat = state["you"] and state["you"]["seat"]
        mine = () if seat is None else (seat,)
        may_jump = view and self._rules.jump_in and seat not in (None, view.turn, *view.out)
        deadline = state["deadline"]
        return Scene(
            status=state["status"],
            rules=self._rules,
            players=self._players,
            round_number=state["round"],
            view=view,
            mine=mine,
            prompt=printable(state["prompt"]),
            offers=self._offers,
            result=RoundResult.from_dict(state["result"]) if state["result"] else None,
            jump_ins={
                seat: tuple(move for move in view.legal_moves if move.cards)
                for seat in mine
                if view and may_jump
            },
            sending=self._unanswered > 0,
            warning=self._warning(),
            link=printable(state.get("link") or str(self._wire.link)),
            seconds_left=max(0, ceil(deadline - self._server_time())) if deadline else None,
        )

    def play(self, seat: int, move: Move) -> None:
        self._send("move", move=str(move), seq=self._state["seq"])

    def hold(self, held: bool) -> None:
        """The others play on."""

    def _warning(self) -> str | None:
        if not self._online or self._cheated:
            return self._say("join.bad_shuffle" if self._online else "join.offline")
        if self._seat_code and self._server_time() < self._seat_code["expires_at"]:
            code = printable(self._seat_code["seat_code"])
            return self._say("join.seat_code", code=code, link=self._wire.link)
        return None

    def _server_time(self) -> float:
        return self._state["now"] + self._clock() - self._taken_at

    def _send(self, command: str, **fields: Any) -> None:
        self._unanswered += 1
        self._wire.send(command, fields)

    def _take(self, state: State) -> None:
        self._state, self._taken_at = state, self._clock()
        self._view, self._rules = view_of(state), Rules.from_dict(state["rules"])
        self._players = tuple(
            Player(
                printable(seat["name"]),
                seat["score"],
                seat["bot"] and printable(seat["bot"]),
                away=not seat["bot"] and (seat["stand_in"] or not seat["present"]),
            )
            for seat in state["seats"]
        )
        self._offers = tuple(
            Offer(label, partial(self._send, command, **fields), main)
            for label, command, fields, main in offers(state, self._say)
        )
        for told in state["events"]:
            self._news.append(News(told["text"] and printable(told["text"]), _event(told)))
            if told.get("notice") == "claimed":
                self._seat_code = None
        if contribution := self._shuffles.contribution(state):
            self._wire.send("contribute", contribution)
        self._cheated |= not self._shuffles.holds(state)

    def _answered(self, answer: Answer) -> None:
        if answer.command == "contribute":  # one that comes too late is recorded as missing
            if isinstance(answer.result, Refused):
                self._shuffles.withdraw(answer.fields)
            return
        self._unanswered -= 1
        if isinstance(answer.result, Refused):
            self._news.append(News(printable(answer.result.message), aside=True))
        elif answer.result and "seat_code" in answer.result:
            self._seat_code = answer.result


def _event(told: dict[str, Any]) -> Event | None:
    try:
        return Event.from_dict(told)
    except KeyError:  # a notice, a reaction, or something that a later version added
        return None
