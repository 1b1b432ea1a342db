"""Turns a room's states into scenes and news, and a keyboard's choices into commands."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any

from unomesa import text
from unomesa.coaching.hints import advise
from unomesa.coaching.words import advice_words
from unomesa.engine import PRESETS, Event, Move, RoundResult, Rules, events
from unomesa.engine.moves import UNO
from unomesa.protocol import Closed, Refused, State, view_of
from unomesa.protocol.state import Seated
from unomesa.terminal import choices
from unomesa.terminal.client import warnings
from unomesa.terminal.client.cover import Cover
from unomesa.terminal.client.messages import Answer, Host
from unomesa.terminal.client.offers import MenuItem, offers
from unomesa.terminal.client.shuffle_check import ShuffleCheck
from unomesa.terminal.scene import GameOver, News, Offer, PlayerInfo, Scene
from unomesa.terminal.sentences import Sentences
from unomesa.text import printable


class Client:
    """Both front ends draw from it. What a server says is cleaned like a typed name."""

    def __init__(
        self, host: Host, say: Sentences, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.host, self._say, self._clock = host, say, clock
        self._news: list[News] = []
        self._unanswered = 0
        self._cover, self._shuffles = Cover(), ShuffleCheck(host)
        self._online = True
        self._seat_code: dict[str, Any] | None = None  # on show until it is used or expires
        self._history: list[Event] = []  # what everyone has seen of this round, for hints
        self._armed: set[int] = set()  # seats whose "Uno" waits for the play that needs it
        self._forced_since: float | None = None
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
        state, covered_for = self._on_show, self._cover.waits_for
        mine = tuple(seat for seat in self._own if seat is not None)
        prompt, offered = _sentence(state["prompt"]), self._offers
        if "link" not in state and state["status"] != "playing":
            prompt = ""  # nobody else is being waited for, and the offers say the rest
        if covered_for is not None:
            name = self._players[covered_for].name
            prompt, label = (self._say(key, name=name) for key in ("prompt.cover", "offer.uncover"))
            offered = (Offer(label, partial(self._uncover, covered_for), main=True),)
        deadline = state["deadline"]
        return Scene(
            status=state["status"],
            rules=self._rules,
            players=self._players,
            round_number=state["round"],
            view=self._views[self._cover.holder],
            mine=mine,
            prompt=prompt,
            preset=state["preset"] if state["preset"] in PRESETS else None,
            ranking=tuple(state["ranking"]),
            offers=offered,
            result=RoundResult.from_dict(state["result"]) if state["result"] else None,
            jump_ins={
                seat: tuple(move for move in own.legal_moves if move.cards)
                for seat in mine
                if self._rules.book.off_turn and (own := self._views[seat])
                if seat not in (own.turn, *own.out)
            },
            sending=self._unanswered > 0,
            checking=self._shuffles.pending > 0,
            last_events=tuple(self._history[-2:]),
            armed=self._cover.holder in self._armed,
            forced=state["forced"] is not None,
            covered_for=covered_for,
            warning=self._warning(),
            link=printable(state.get("link", "")) or None,
            seconds_left=max(0, ceil(deadline - self._host_time())) if deadline else None,
        )

    def play(self, seat: int, move: Move) -> None:
        """Make a move for one of the keyboard's seats. A refusal comes back as news."""
        if seat in self._armed and move.cards:
            move = move.saying_uno()  # the room drops it from a play that does not need it
        player = self._state["seats"][seat]["player"]
        self._send(player, "move", {"move": str(move), "seq": self._state["seq"]})

    def make_forced_move(self, *, at_once: bool = False) -> None:
        """Call it often: it makes a move that has no alternative, after the room's delay."""
        forced, seat = self._on_show["forced"], self._cover.holder
        if forced is None or seat is None or self._unanswered:
            self._forced_since = None
            return
        if self._forced_since is None:
            self._forced_since = self._clock()
        if at_once or self._clock() >= self._forced_since + forced["seconds"]:
            self.play(seat, Move.parse(forced["move"]))

    def say_uno(self, seat: int | None = None) -> bool:
        """Say it now if it is owed. Otherwise it waits for the play that needs it: then True."""
        if seat is None and (owing := choices.owes_uno(self.scene())) is not None:
            self.play(owing, UNO)
        elif (seat := self._cover.holder if seat is None else seat) is not None:
            if self._own[seat]["uno_near"]:
                self._armed.add(seat)
            elif (view := self._views[seat]) and len(view.hand) > 1:
                self._news.append(News(text.say(self._say.lang, "table.uno_too_soon"), aside=True))
        return seat in self._armed

    def catch(self, target: int | None = None) -> None:
        """Catch that seat, or whoever can be caught."""
        scene = self.scene()
        if attempt := choices.catch(scene, target):
            self.play(*attempt)
        elif scene.view and scene.rules.teams and target is not None:
            self._news.append(News(self._say("catch.partner"), aside=True))

    def hint(self) -> None:
        """A move for the hand on show, and why, as news. A server's table is told of the help."""
        scene, state, lang = self.scene(), self._on_show, self._say.lang
        view = scene.view and replace(scene.view, history=tuple(self._history))
        if not state["hints"]:
            words = text.say(lang, "server.refused.hints_off")
        elif not (view and scene.my_turn and (advice := advise(view))):
            words = text.say(lang, "features.hint.wait")
        else:
            words = advice_words(advice, scene.names, lang, auto_uno=scene.armed)
            me = state["seats"][view.turn or 0]
            if scene.link and "hints" not in me["aids"]:
                self._send(me["player"], "aids", {"aids": [*me["aids"], "hints"]})
        self._news.append(News(words, aside=True))

    @property
    def _on_show(self) -> State:
        return self._own.get(self._cover.holder, self._state)

    def _send(self, player: int | None, command: str, fields: dict[str, Any]) -> None:
        self._unanswered += 1
        self._forced_since = None
        self.host.send(player, command, fields)

    def _receive(self) -> None:
        for message in self.host.received():
            if isinstance(message, Closed):
                raise GameOver(warnings.why_closed(message, self._state, self._say))
            if isinstance(message, Answer):
                self._answered(message)
            elif isinstance(message, News):
                self._news.append(message)
            else:
                self._take(message)

    def _take(self, states: list[State]) -> None:
        state = self._state = states[0]
        self._taken_at = self._clock()
        self._own = {one["you"]["seat"]: one for one in states if one["you"]}
        self._views = {seat: view_of(one) for seat, one in ({None: state} | self._own).items()}
        self._rules = Rules.from_wire(state["rules"])
        self._players = tuple(map(_player_info, state["seats"]))
        acting = next((one for one in states if one["can"]), state)
        player = acting["you"]["player"] if acting["you"] else None
        self._offers = tuple(self._offer(player, item) for item in offers(acting, self._say))
        view = self._views[None]
        mine = [seat for seat in self._own if seat is not None]
        self._cover.follow(mine, view.turn if view else None)
        self._tell(states)
        for seat in self._armed & set(view.exposed if view else ()):
            self.play(seat, UNO)  # it was pressed while the play was on its way
        self._armed &= {seat for seat, own in self._own.items() if own["uno_near"]}
        self._shuffles.see(state)

    def _offer(self, player: int | None, item: MenuItem) -> Offer:
        more = tuple(self._offer(player, one) for one in item.choices)
        send = partial(self._send, player, item.type, item.fields)
        return Offer(item.label, send, item.main, more)

    def _uncover(self, seat: int) -> None:
        self._news += self._cover.lift(seat)

    def _tell(self, states: list[State]) -> None:
        if states[0]["recap"]:
            self._history.clear()
        for public, *own in zip(*(state["events"] for state in states), strict=True):
            event = Event.from_dict(public)
            known = None if isinstance(event, events.Unknown) else event
            words = public["text"] and _sentence(public["text"])
            self._news.append(News(words, known, side=public.get("side")))
            if isinstance(event, events.Dealt):
                self._history.clear()
            self._history += [known] if known else []
            if public.get("notice") == "claimed":
                self._seat_code = None
            for seat, told in zip(self._own, own, strict=False):
                if seat is not None and "public_text" in told:
                    self._news += self._cover.tell(seat, News(_sentence(told["text"]), aside=True))

    def _answered(self, answer: Answer) -> None:
        if answer.command in ("contribute", "record"):
            if not self._shuffles.answered(answer):
                self._news.append(News(self._say("join.unchecked")))
            return
        self._unanswered -= 1
        if isinstance(answer.result, Refused):
            self._news.append(News(_sentence(answer.result.message), aside=True))
        elif answer.result and "seat_code" in answer.result:
            self._seat_code = answer.result

    def _warning(self) -> str | None:
        say, state = self._say, self._state
        if failure := self.host.failure:
            return say("save.failing", cause=text.describe(failure, say.lang))
        if not self._online or self._shuffles.failed:
            return say("join.bad_shuffle" if self._online else "join.offline")
        code = warnings.seat_code(self._seat_code, state.get("link", ""), self._host_time(), say)
        return warnings.claim_to_answer(state, say) or code

    def _host_time(self) -> float:
        return self._state["now"] + self._clock() - self._taken_at


def _player_info(seat: Seated) -> PlayerInfo:
    return PlayerInfo(
        printable(seat["name"]),
        seat["score"],
        seat["bot"] and printable(seat["bot"]),
        away=not seat["bot"] and (seat["stand_in"] or not seat["present"]),
        slow=bool(seat["delay"]),
        head_start=seat.get("head_start", 0),
    )


def _sentence(words: str) -> str:
    return printable(words, keep=text.ISOLATES)
