"""How a round ends, and what it is worth."""

from __future__ import annotations

from unomesa.engine.drawing import draw_owed
from unomesa.engine.events import RoundEnded
from unomesa.engine.state import RoundState

MAX_TURN_MOVES = 5_000  # a few combinations of rules can loop for ever


def go_out(state: RoundState, seat: int) -> None:
    """The seat has played its last card."""
    if state.penalty and state.rules.last_card_draws:
        draw_owed(state, state.turn, state.penalty, "penalty")
    _end(state, seat)


def block(state: RoundState) -> None:
    """Nobody went out in time: the cheapest hand wins, and on a tie the lowest seat."""
    state.blocked = True
    _end(state, min(state.seats(), key=lambda seat: _hand_points(state, seat)))


def _hand_points(state: RoundState, seat: int) -> int:
    return sum(map(state.book.points.__getitem__, state.hands[seat]))


def _end(state: RoundState, winner: int) -> None:
    winners = state.rules.team_of(winner, len(state.hands))
    state.winner = winner
    state.points = sum(_hand_points(state, seat) for seat in state.seats() if seat not in winners)
    state.phase, state.drawn, state.suspect, state.jump_in_open = "over", None, None, False
    state.penalty, state.penalty_card = 0, None
    state.exposed.clear()
    state.events.append(RoundEnded(winner, state.points, state.sorted_hands(), state.blocked))
