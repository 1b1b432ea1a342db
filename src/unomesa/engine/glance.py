"""The part of a view that needs no judging, for the environment, which looks at every move."""

from __future__ import annotations

from typing import NamedTuple

from unomesa.engine.cards import Card, Cards, Color, in_order
from unomesa.engine.state import Phase, State


class Glance(NamedTuple):
    """Each field means what it does in `View`."""

    seat: int
    hand: Cards
    drawn: Card | None
    counts: tuple[int, ...]
    discards: Cards
    pile_count: int
    color: Color | None
    turn: int | None
    direction: int
    phase: Phase
    penalty: int
    penalty_rank: str | None


def build_glance(state: State, seat: int) -> Glance:
    """What the seat sees at a glance."""
    return Glance(
        seat,
        in_order(state.hands[seat]),
        state.drawn if seat == state.turn else None,
        state.counts(),
        tuple(state.discards[::-1]),
        len(state.draw_pile),
        state.color,
        None if state.phase == "over" else state.turn,
        state.direction,
        state.phase,
        state.penalty,
        state.penalty_rank,
    )
