"""Each seat's view of a round, ready to send. This is the server's hottest path.

Most moves leave most seats merely waiting with the same cards. Their view is then the spectator's,
with the part that they were last shown added to it.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from unomesa.engine import Code, Event, Refusal, Round, View, events
from unomesa.text import explain

_OWN = ("seat", "hand", "why_not", "followers")
_TOUCH_ONE_HAND = (events.Played, events.Drew)
_TOUCH_NO_HAND = (events.Passed, events.Skipped, events.Reversed, events.PenaltyFaced)


class Shown(NamedTuple):
    """For a seat that is merely waiting, `view` is the spectator's: it has no move either."""

    view: View
    data: dict[str, Any]
    why_not: list[str | None]


class Views:
    """Tell it of every move's events."""

    __slots__ = ("_public", "_waiting")

    def __init__(self) -> None:
        self._public: Shown | None = None
        self._waiting: dict[int, tuple[str, dict[str, Any], list[str | None]]] = {}

    def follow(self, happened: Iterable[Event]) -> None:
        """Forget whatever these events may have changed."""
        self._public = None
        for event in happened:
            if isinstance(event, _TOUCH_ONE_HAND):
                self._waiting.pop(event.seat, None)
            elif not isinstance(event, _TOUCH_NO_HAND):
                self._waiting.clear()

    def of(self, round_: Round, seat: int | None, lang: str, *, full: bool) -> Shown:
        """A seat's view, or a spectator's. Do not change what it returns."""
        if full:
            return _build(round_, seat, lang, full=True)
        if seat is None:
            self._public = self._public or _build(round_, None, lang, full=False)
            return self._public
        if seat == round_.turn or round_.exposed or round_.rules.jump_in:
            return _build(round_, seat, lang, full=False)
        if (kept := self._waiting.get(seat)) and kept[0] == lang:
            public = self.of(round_, None, lang, full=False)
            return Shown(public.view, public.data | kept[1], kept[2])
        shown = _build(round_, seat, lang, full=False)
        if round_.turn is not None:
            self._waiting[seat] = lang, {key: shown.data[key] for key in _OWN}, shown.why_not
        return shown


def _build(round_: Round, seat: int | None, lang: str, *, full: bool) -> Shown:
    view = round_.view(seat, history=full)
    top, color, penalty = view.top, view.color, view.penalty
    off_turn = _explained(lang, Code.NOT_YOUR_TURN)  # the usual answer, and it names no card
    why_not = [
        off_turn
        if code is Code.NOT_YOUR_TURN
        else code and _explained(lang, code, card, top, color, penalty)
        for card, code in zip(view.hand, view.why_not, strict=True)
    ]
    return Shown(view, view.to_dict(brief=not full), why_not)


@lru_cache(maxsize=8192)
def _explained(lang: str, *refusal: Any) -> str:
    return explain(Refusal(*refusal), lang)
