"""How the match stands before a round, and the round's score sheet."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from unomesa.engine.cards import Cards, Side
from unomesa.engine.plain import from_plain, to_plain


@dataclass(frozen=True, slots=True)
class RoundResult:
    """Everything in it is public; the tuples go by seat."""

    number: int  # from 1
    winner: int
    points: int
    blocked: bool
    hands: tuple[Cards, ...]
    counted: tuple[int, ...]  # what each hand counted for: 0 for the winner and a partner
    gained: tuple[int, ...]
    scores: tuple[int, ...]
    eliminated: tuple[int, ...]  # the seats that left with this round
    match_winners: tuple[int, ...]  # a seat or a team, if this round settled the match
    finished: tuple[int, ...] = ()  # under `play_on`, in the order that they went out
    knocked_out: tuple[int, ...] = ()
    side: Side | None = None  # on which it ended, if the cards have two

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        return to_plain(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> RoundResult:
        """The result that `to_dict` wrote."""
        return from_plain(cls, data)


@dataclass(frozen=True, slots=True)
class Standing:
    """The scores at the deal. It is public, and no move changes it."""

    round: int  # the number of this one, from 1
    scores: tuple[int, ...]  # by seat, before this round
    last: bool  # this round ends the match, unless the best score is then shared
    head_starts: tuple[int, ...] = ()  # by seat, how many cards fewer were dealt, if any

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        return to_plain(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Standing:
        """The standing that `to_dict` wrote."""
        return from_plain(cls, data)
