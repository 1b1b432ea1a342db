"""The part of a view that needs no judging, for the environment, which looks at every move."""

from __future__ import annotations

from typing import NamedTuple

from unomesa.engine.cards import Card, Cards, Color
from unomesa.engine.state import Phase, RoundState


class Glance(NamedTuple):
    """Each field means what it does in `View`."""

    hand: Cards  # unsorted, and the order can tell when a card arrived: only count them
    drawn: Card | None
    counts: tuple[int, ...]
    top: Card
    pile_count: int
    color: Color | None
    turn: int | None
    direction: int
    phase: Phase
    penalty: int
    penalty_rank: str | None


def build_glance(state: RoundState, seat: int) -> Glance:
    """What the seat sees at a glance."""
    fields = (
        tuple(state.hands[seat]),
        state.drawn if seat == state.turn else None,
        state.counts(),
        state.discards[-1],
        len(state.draw_pile),
        state.color,
        None if state.phase == "over" else state.turn,
        state.direction,
        state.phase,
        state.penalty,
        state.penalty_card.rank if state.penalty_card else None,
    )
    return tuple.__new__(Glance, fields)  # twice as fast as Glance(*fields)
