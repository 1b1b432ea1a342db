"""How a round ends, and what it is worth."""

from __future__ import annotations

from unomesa.engine.events import RoundEnded
from unomesa.engine.play.drawing import draw_penalty
from unomesa.engine.play.state import RoundState

MAX_TURN_MOVES = 5_000  # a few combinations of rules can loop for ever
KNOCK_OUT_POINTS = 250


def settle(state: RoundState, seat: int) -> None:
    """End the round, if this seat's turn move has brought it to an end."""
    left = state.seats()
    went_out = not state.hands[seat] and seat in left
    if went_out or len(left) == 1:
        if state.penalty and state.rules.last_card_draws and state.turn != seat:
            draw_penalty(state, state.turn, "penalty")
            for hook in state.book.after_last_draw:
                hook(state)
        _end(state, seat if went_out else left[0])
    elif state.turn_moves >= MAX_TURN_MOVES:
        state.blocked = True  # the cheapest hand wins, and on a tie the lowest seat
        _end(state, min(left, key=lambda other: worth(state, other)))


def worth(state: RoundState, seat: int) -> int:
    """What the seat counts for, if it loses."""
    if seat in state.knocked_out:
        return KNOCK_OUT_POINTS
    return sum(map(state.book.points.__getitem__, state.hands[seat]))


def _end(state: RoundState, winner: int) -> None:
    state.winner = winner = state.finished[0] if state.finished else winner
    seats = range(len(state.hands))
    winners = state.book.team_of(winner, len(seats))
    state.points = sum(worth(state, seat) for seat in seats if seat not in winners)
    state.phase, state.drawn, state.suspect, state.jump_in_open = "over", None, None, False
    state.penalty, state.penalty_card, state.color_ends_turn = 0, None, False
    state.exposed.clear()
    state.events.append(RoundEnded(winner, state.points, state.sorted_hands(), state.blocked))
