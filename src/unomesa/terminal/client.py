"""A room's states, as one keyboard sees them. The room may be here, or on a server."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any, NamedTuple, Protocol

from unomesa import text
from unomesa.coaching.hints import advise
from unomesa.coaching.words import advice_words
from unomesa.engine import Event, Move, RoundResult, Rules, events
from unomesa.engine.moves import UNO
from unomesa.protocol import Close, Closed, Refused, State, view_of
from unomesa.terminal import choices
from unomesa.terminal.offers import MenuItem, offers
from unomesa.terminal.scene import GameOver, News, Offer, PlayerInfo, Scene
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.shuffle_watch import ShuffleWatch
from unomesa.text import printable


class Answer(NamedTuple):
    """What came of a command: its reply, if it has one, or its refusal."""

    command: str
    fields: dict[str, Any]
    result: dict[str, Any] | Refused | None


Message = list[State] | Answer | News | Closed
"""States come one for each person at the keyboard; if there are several, a spectator's first."""


class Host(Protocol):
    """Where the room is. No method waits for a bot or a network."""

    @property
    def online(self) -> bool:
        """False while it is reconnecting."""

    @property
    def failure(self) -> text.UserError | None:
        """Why the match is not being saved."""

    def send(self, player: int | None, command: str, fields: dict[str, Any]) -> None:
        """Its Answer is received after the states that show it. `record` fetches a server's."""

    def received(self) -> Iterator[Message]:
        """Whatever has arrived, in order. The first call has the first states."""

    def hold(self, held: bool) -> None:
        """Stop or restart the clock while someone reads, unless others depend on it."""


class Client:
    """Both front ends draw from it. What a server says is cleaned like a typed name."""

    def __init__(
        self, host: Host, say: Sentences, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.host, self._say, self._clock = host, say, clock
        self._news: list[News] = []
        self._unanswered = 0
        self._shuffles = ShuffleWatch()
        self._cheated, self._unchecked = False, 0
        self._online = True
        self._seat_code: dict[str, Any] | None = None  # on show until it is used or expires
        self._holder: int | None = None  # whose hand is on show
        self._history: list[Event] = []  # what everyone has seen of this round, for hints
        self._armed: set[int] = set()  # seats whose "Uno" waits for the play that needs it
        self._secrets: dict[int, list[News]] = defaultdict(list)  # until that seat is uncovered
        self._receive()

    def poll(self) -> list[News]:
        """Do what has fallen due, and return what has happened since the last call."""
        self._receive()
        was_online, self._online = self._online, self.host.online
        if self._online and not was_online:
            self._news.append(News(self._say("join.online")))
        news, self._news = self._news, []
        return news

    def scene(self) -> Scene:
        """The table as of the last `poll`."""
        state, view = self._own.get(self._holder, self._state), self._views[self._holder]
        mine = tuple(seat for seat in self._own if seat is not None)
        prompt, offered, covered_for = _sentence(state["prompt"]), self._offers, None
        if view and view.turn in mine and view.turn != self._holder:
            covered_for, name = view.turn, self._players[view.turn].name
            prompt, label = (
                self._say("prompt.cover", name=name),
                self._say("offer.uncover", name=name),
            )
            offered = (Offer(label, partial(self._uncover, view.turn), main=True),)
        deadline = state["deadline"]
        return Scene(
            status=state["status"],
            rules=self._rules,
            players=self._players,
            round_number=state["round"],
            view=view,
            mine=mine,
            prompt=prompt,
            offers=offered,
            result=RoundResult.from_dict(state["result"]) if state["result"] else None,
            jump_ins={
                seat: tuple(move for move in own.legal_moves if move.cards)
                for seat in mine
                if self._rules.book.off_turn and (own := self._views[seat])
                if seat not in (own.turn, *own.out)
            },
            sending=self._unanswered > 0,
            checking=self._unchecked > 0,
            last_events=tuple(self._history[-2:]),
            armed=self._holder in self._armed,
            covered_for=covered_for,
            warning=self._warning(),
            link=printable(state.get("link", "")) or None,
            seconds_left=max(0, ceil(deadline - self._host_time())) if deadline else None,
        )

    def play(self, seat: int, move: Move) -> None:
        """Make a move for one of the keyboard's seats. A refusal comes back as news."""
        view = self._views[seat]
        if seat in self._armed and view and move.card in view.hand and view.left_after(move) == 1:
            move = move.saying_uno()
        player = self._state["seats"][seat]["player"]
        self._send(player, "move", {"move": str(move), "seq": self._state["seq"]})

    def say_uno(self, seat: int | None = None) -> bool:
        """Say it now if it is owed. Otherwise it waits for the play that needs it: then True."""
        if seat is None and (owing := choices.owes_uno(self.scene())) is not None:
            self.play(owing, UNO)
            return False
        if (seat := self._holder if seat is None else seat) is not None:
            self._armed.add(seat)
        return seat is not None

    def catch(self, target: int | None = None) -> None:
        """Catch that seat, or whoever can be caught."""
        scene = self.scene()
        if attempt := choices.catch(scene, target):
            self.play(*attempt)
        elif scene.view and scene.rules.teams and target is not None:
            self._news.append(News(self._say("catch.partner"), aside=True))

    def hint(self) -> None:
        """A move for the hand on show, and why, as news. A server's table is told of the help."""
        scene, state = self.scene(), self._own.get(self._holder, self._state)
        view = scene.view and replace(scene.view, history=tuple(self._history))
        if not state["hints"]:
            words = text.say(self._say.lang, "server.refused.hints_off")
        elif not (view and scene.my_turn and (advice := advise(view))):
            words = text.say(self._say.lang, "features.hint.wait")
        else:
            words, me = (
                advice_words(advice, scene.names, self._say.lang, auto_uno=scene.armed),
                state["seats"][view.turn or 0],
            )
            if scene.link and "hints" not in me["aids"]:
                self._send(me["player"], "aids", {"aids": [*me["aids"], "hints"]})
        self._news.append(News(words, aside=True))

    def _send(self, player: int | None, command: str, fields: dict[str, Any]) -> None:
        self._unanswered += 1
        self.host.send(player, command, fields)

    def _receive(self) -> None:
        for message in self.host.received():
            if isinstance(message, Closed):
                raise GameOver(self._say(f"join.{self._why_closed(message)}"))
            if isinstance(message, Answer):
                self._answered(message)
            elif isinstance(message, News):
                self._news.append(message)
            else:
                self._take(message)

    def _why_closed(self, closed: Closed) -> str:
        if closed.code is not Close.BAD_TOKEN:
            return str(closed)
        if not (you := self._state["you"]):
            return "sent_away"
        own = [one for one in self._state["watchers"] if one["player"] == you["player"]]
        return "declined" if own and own[0].get("claims") is not None else str(closed)

    def _take(self, states: list[State]) -> None:
        self._state, self._taken_at = state, _ = states[0], self._clock()
        self._own = {one["you"]["seat"]: one for one in states if one["you"]}
        self._views = {seat: view_of(one) for seat, one in ({None: state} | self._own).items()}
        self._rules = Rules.from_wire(state["rules"])
        self._players = tuple(
            PlayerInfo(
                printable(seat["name"]),
                seat["score"],
                seat["bot"] and printable(seat["bot"]),
                away=not seat["bot"] and (seat["stand_in"] or not seat["present"]),
                slow=bool(seat.get("delay")),
            )
            for seat in state["seats"]
        )
        acting = next((one for one in states if one["can"]), state)
        player = acting["you"]["player"] if acting["you"] else None
        self._offers = tuple(self._offer(player, item) for item in offers(acting, self._say))
        self._cover()
        self._tell(states)
        self._say_waiting_unos()
        if contribution := self._shuffles.contribution(state):
            self.host.send(player, "contribute", contribution)
        self._cheated |= not self._shuffles.holds(state)
        if "link" in state and (receipt := self._shuffles.witness(state)):
            self._unchecked += 1
            self.host.send(player, "record", {"receipt": receipt})

    def _offer(self, player: int | None, item: MenuItem) -> Offer:
        more = tuple(self._offer(player, one) for one in item.choices)
        send = partial(self._send, player, item.type, item.fields)
        return Offer(item.label, send, item.main, more)

    def _say_waiting_unos(self) -> None:
        """For one that was pressed while its play was on its way."""
        for seat in self._armed & set(view.exposed if (view := self._views[None]) else ()):
            self._armed.remove(seat)
            self.play(seat, UNO)

    def _cover(self) -> None:
        """A hand stays on show for its owner's turn, or for good if nobody else plays here."""
        view = self._views[None]
        playing = [seat for seat in self._own if not (view and seat in view.out)] or list(self._own)
        if len(playing) == 1:
            self._holder = playing[0]
        elif not view or self._holder != view.turn:
            self._holder = None

    def _uncover(self, seat: int) -> None:
        if (view := self._views[None]) and view.turn == seat:
            self._holder = seat
            self._news += self._secrets.pop(seat, ())

    def _tell(self, states: list[State]) -> None:
        if states[0]["recap"]:
            self._history.clear()
        narrator = text.Narrator(self._say.lang, [player.name for player in self._players])
        for public, *own in zip(*(state["events"] for state in states), strict=True):
            event = Event.from_dict(public)
            known = None if isinstance(event, events.Unknown) else event
            words = public["text"] and _sentence(public["text"])
            self._news.append(News(words, known, side=public.get("side")))
            if isinstance(event, events.Dealt):
                self._secrets.clear()
                self._armed.clear()
                self._history.clear()
            self._history += [known] if known else []
            if isinstance(event, events.Played) and event.uno:
                self._armed.discard(event.seat)
            if public.get("notice") == "claimed":
                self._seat_code = None
            for seat, told in zip(self._own, own, strict=False):
                if (
                    known
                    and seat is not None
                    and narrator.on(told.get("side")).tell(Event.from_dict(told)) != public["text"]
                ):
                    secrets = self._news if seat == self._holder else self._secrets[seat]
                    secrets.append(News(_sentence(told["text"] or ""), aside=True))

    def _answered(self, answer: Answer) -> None:
        if answer.command == "contribute":  # one that comes too late is recorded as missing
            if isinstance(answer.result, Refused):
                self._shuffles.withdraw(answer.fields)
            return
        if answer.command == "record":
            self._unchecked -= 1
            if isinstance(answer.result, dict):
                self._cheated |= not answer.fields["receipt"].borne_out_by(answer.result["text"])
            else:
                self._news.append(News(self._say("join.unchecked")))
            return
        self._unanswered -= 1
        if isinstance(answer.result, Refused):
            self._news.append(News(_sentence(answer.result.message), aside=True))
        elif answer.result and "seat_code" in answer.result:
            self._seat_code = answer.result

    def _warning(self) -> str | None:
        if failure := self.host.failure:
            return self._say("save.failing", cause=text.describe(failure, self._say.lang))
        if not self._online or self._cheated:
            return self._say("join.bad_shuffle" if self._online else "join.offline")
        asking = self._state["can"].get("confirm")
        for one in self._state["watchers"]:
            if isinstance(asking, list) and one["player"] in asking:
                return self._say("join.claimed", name=printable(one["name"]))
        if self._seat_code and self._host_time() < self._seat_code["expires_at"]:
            code, link = printable(self._seat_code["seat_code"]), printable(self._state["link"])
            return self._say("join.seat_code", code=code, link=link)
        return None

    def _host_time(self) -> float:
        return self._state["now"] + self._clock() - self._taken_at


def _sentence(words: str) -> str:
    return printable(words, keep=text.ISOLATES)
