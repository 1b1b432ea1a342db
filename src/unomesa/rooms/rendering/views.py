"""Each seat's view of a round, ready to send. This is the server's hottest path.

Most moves leave most seats merely waiting with the same cards. Their own part of the view is then
the one that they were last shown.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from unomesa.engine import Code, Event, Refusal, Round, View, events
from unomesa.engine.view import bulky_part, common_part, own_part, waiting_part
from unomesa.rooms.data import Json
from unomesa.rooms.rendering.shown import Common
from unomesa.text import explain

_TOUCH_ONE_HAND = (events.Played, events.Drew)
_TOUCH_NO_HAND = (events.Passed, events.Skipped, events.Reversed, events.PenaltyFaced)


class Views:
    """Tell it of every move's events."""

    __slots__ = ("_common", "_on_turn", "_waiting")

    def __init__(self) -> None:
        self._on_turn: View | None = None
        self._common = Common({})
        self._waiting: dict[int | None, dict[str, tuple[Json, list[str | None]]]]
        self._waiting = defaultdict(dict)  # by seat and language

    def follow(self, happened: Iterable[Event]) -> None:
        """Forget whatever these events may have changed."""
        self._on_turn = None
        for event in happened:
            if isinstance(event, _TOUCH_ONE_HAND):
                self._waiting.pop(event.seat, None)
            elif not isinstance(event, _TOUCH_NO_HAND):
                self._waiting.clear()

    def of(
        self, round_: Round, seat: int | None, lang: str, *, full: bool
    ) -> tuple[View | None, Common, Json, list[str | None]]:
        """A seat's View, unless it is merely waiting; its two parts; and a state's `why_not`."""
        if (view := self._on_turn) is None:
            view = self._on_turn = round_.view(round_.turn, history=False)
            self._common = Common(common_part(view))
        if full:
            view = round_.view(seat)
            return view, self._common, own_part(view) | bulky_part(view), _why_not(view, lang)
        if seat != view.seat and _merely_waits(view, seat):
            if lang not in (kept := self._waiting[seat]):
                kept[lang] = _waiting(round_, seat, lang)
            return None, self._common, *kept[lang]
        if seat != view.seat:
            view = round_.view(seat, history=False)
        return view, self._common, own_part(view), _why_not(view, lang)


def _merely_waits(view: View, seat: int | None) -> bool:
    """Not with two-sided cards, where each seat sees other backs, nor once it has left."""
    may_act = view.turn is None or view.exposed or view.rules.book.off_turn
    return not (may_act or view.side or seat in view.out)


def _waiting(round_: Round, seat: int | None, lang: str) -> tuple[Json, list[str | None]]:
    if seat is None:
        view = round_.view(seat, history=False)
        return own_part(view), _why_not(view, lang)
    hand = round_.hand(seat)
    return waiting_part(seat, hand), [_explained(lang, Code.NOT_YOUR_TURN)] * len(hand)


def _why_not(view: View, lang: str) -> list[str | None]:
    table = view.top, view.color, view.penalty, view.side
    usual = Code.NOT_YOUR_TURN
    off_turn = _explained(lang, usual)  # it names no card
    return [
        off_turn if code is usual else code and _explained(lang, code, card, *table)
        for card, code in zip(view.hand, view.why_not, strict=True)
    ]


@lru_cache(maxsize=8192)
def _explained(lang: str, *refusal: Any) -> str:
    return explain(Refusal(*refusal), lang)
