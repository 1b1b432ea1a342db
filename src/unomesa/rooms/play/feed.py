"""The last few things that happened, told to each viewer as they may see them."""

from __future__ import annotations

from collections import deque
from functools import lru_cache
from typing import Any, NamedTuple

from unomesa.coaching.following import BigMoment
from unomesa.engine import Event, RoundResult, Side, events
from unomesa.engine.cards import DARK
from unomesa.text import Narrator, has, say

KEPT = 60
RECAP = 12

# Everyone else is told these as a spectator is, so they are put into words once for all of them.
_ABOUT_ONE_SEAT = (events.Played, events.Drew, events.Passed, events.Skipped, events.PenaltyFaced)


class Seating(NamedTuple):
    """Who sat where when it happened: seats can change hands afterwards."""

    players: tuple[int, ...]
    names: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        return {"players": list(self.players), "names": list(self.names)}


class Notice(NamedTuple):
    """Something about the table, not the cards."""

    notice: str
    player: int
    name: str
    other: str = ""  # a second name, or a number, that the sentence needs
    case: str = ""  # chooses among the notice's sentences


class Reaction(NamedTuple):
    """Table talk."""

    reaction: str
    player: int
    name: str


News = Event | Notice | Reaction | RoundResult


class Feed:
    """It is bounded, so a viewer who is far behind gets a recap instead."""

    __slots__ = ("_items", "_whole_after", "side")

    def __init__(self, seq: int) -> None:
        self._items: deque[tuple[dict[str, Any], News, Seating, Side | None]] = deque()
        self._whole_after = seq
        self.side: Side | None = None  # of the cards, which names their colours

    def add(self, seq: int, news: News, seating: Seating, moment: BigMoment | None = None) -> None:
        """Events go in as the whole truth, and are filtered on the way out."""
        label = {"seq": seq, **(moment.keys_for(news) if moment else {})}
        self._items.append((label, news, seating, self.side))
        self.side = events.side_after(news, self.side)
        if len(self._items) > KEPT:
            self._whole_after = self._items.popleft()[0]["seq"]

    def reaches(self, after: int) -> bool:
        """Whether everything since that seq is still here."""
        return after >= self._whole_after

    def told(
        self,
        player: int | None,
        lang: str,
        after: int | None,
        shared: dict[tuple[int, str], dict[str, Any]],
    ) -> list[dict[str, Any]]:
        """What followed `after`, oldest first; without it, the last few.

        `shared` keeps what onlookers are told, and must be emptied whenever news is added.
        """
        told: list[dict[str, Any]] = []
        for label, news, seating, side in reversed(self._items):
            if len(told) == RECAP if after is None else label["seq"] <= after:
                break
            if isinstance(news, _ABOUT_ONE_SEAT) and seating.players[news.seat] != player:
                key = len(told), lang
                if key not in shared:
                    shared[key] = label | _tell(news, seating, None, lang, side)
                told.append(shared[key])
            else:
                told.append(label | _tell(news, seating, player, lang, side))
        return told[::-1]


def _tell(
    news: News, seating: Seating, player: int | None, lang: str, side: Side | None
) -> dict[str, Any]:
    seat = _seat(seating, player)
    if isinstance(news, Event):
        return _tell_event(news, Narrator(lang, seating.names, seat), side)
    if isinstance(news, Reaction):
        return {
            "type": "reaction",
            "reaction": news.reaction,
            "player": news.player,
            "seat": _seat(seating, news.player),
            "text": _said(news, lang),
        }
    if isinstance(news, RoundResult):
        notice = "won" if news.match_winners else "eliminated"
        about = seating.players[(news.match_winners or news.eliminated)[0]]
        sentence = " ".join(Narrator(lang, seating.names, seat).outcome(news))
    else:
        notice, about, key = news.notice, news.player, f"server.notice.{news.notice}{news.case}"
        if about == player and has(f"{key}.you"):
            key += ".you"
        sentence = say(lang, key, name=news.name, other=news.other)
    return {"type": "notice", "notice": notice, "player": about, "text": sentence}


def _tell_event(event: Event, narrator: Narrator, side: Side | None) -> dict[str, Any]:
    seen = event.seen_by(narrator.you)
    told = dict(_plain(seen))
    if side == DARK and not isinstance(seen, events.Dealt):
        told.setdefault("side", side)  # a flip has its own: the side that it turns to
        narrator = narrator.on(side)
    told["text"] = narrator.tell(seen)
    if seen != (public := event.seen_by(None)) and (text := narrator.tell(public)) != told["text"]:
        told["public_text"] = text
    return told


def _said(news: Reaction, lang: str) -> str:
    if has(phrase := f"server.phrase.{news.reaction}"):
        return say(lang, "server.says", name=news.name, phrase=say(lang, phrase))
    return say(lang, f"server.reaction.{news.reaction}", name=news.name)


@lru_cache(maxsize=2048)
def _plain(seen: Event) -> dict[str, Any]:
    return seen.to_dict()


def _seat(seating: Seating, player: int | None) -> int | None:
    return seating.players.index(player) if player in seating.players else None
