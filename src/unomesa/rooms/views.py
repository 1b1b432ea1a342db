"""Each seat's view of a round, ready to send. This is the server's hottest path.

Most moves leave most seats merely waiting with the same cards. Their view is then the spectator's,
with the part that they were last shown added to it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from unomesa.engine import Code, Event, Refusal, Round, View, events
from unomesa.text import explain

Json = dict[str, Any]

_OWN = ("seat", "hand", "why_not", "followers", "buries")
_TOUCH_ONE_HAND = (events.Played, events.Drew)
_TOUCH_NO_HAND = (events.Passed, events.Skipped, events.Reversed, events.PenaltyFaced)


class Views:
    """Tell it of every move's events."""

    __slots__ = ("_public", "_waiting")

    def __init__(self) -> None:
        self._public: tuple[View, Json] | None = None
        self._waiting: dict[int | None, dict[str, tuple[Json, list[str | None]]]]
        self._waiting = defaultdict(dict)  # by seat and language

    def follow(self, happened: Iterable[Event]) -> None:
        """Forget whatever these events may have changed."""
        self._public = None
        for event in happened:
            if isinstance(event, _TOUCH_ONE_HAND):
                self._waiting.pop(event.seat, None)
            elif not isinstance(event, _TOUCH_NO_HAND):
                self._waiting.clear()

    def of(
        self, round_: Round, seat: int | None, lang: str, *, full: bool
    ) -> tuple[View, Json, list[str | None]]:
        """A seat's view, or a spectator's, with a state's `view` and `why_not`.

        For a seat that is merely waiting, the View is the spectator's: it has no move either.
        """
        if full or (seat is not None and not _merely_waits(round_, seat)):
            view = round_.view(seat, history=full)
            return view, view.to_dict(brief=not full), _why_not(view, lang)
        if self._public is None:
            view = round_.view(None, history=False)
            self._public = view, view.to_dict(brief=True)
        if (kept := self._waiting[seat]).get(lang) is None:
            view = round_.view(seat, history=False)
            data = view.to_dict(brief=True)
            kept[lang] = {key: data[key] for key in _OWN if key in data}, _why_not(view, lang)
        (view, public), (own, why_not) = self._public, kept[lang]
        return view, public | own, why_not


def _merely_waits(round_: Round, seat: int) -> bool:
    """Not with two-sided cards, where each seat sees other backs, nor once it has left."""
    may_act = round_.turn in (seat, None) or round_.exposed or round_.rules.book.off_turn
    return not (may_act or round_.side or seat in round_.finished + round_.knocked_out)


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
