"""The deck of 112 cards: the classic one, with Swap Hands and Shuffle Hands."""

from __future__ import annotations

from itertools import chain, cycle

from unomesa.engine.cards import Effect
from unomesa.engine.editions.base import Kind
from unomesa.engine.editions.classic import Classic
from unomesa.engine.effects import swap_hands
from unomesa.engine.events import HandsShuffled
from unomesa.engine.moves import Move
from unomesa.engine.state import RoundState


def _shuffle_hands(state: RoundState, seat: int, move: Move) -> None:
    pool = list(chain(*state.hands))
    state.shuffle(pool)
    state.hands = [[] for _ in state.hands]
    for card, taker in zip(pool, cycle(state.seats_after(seat))):
        state.hands[taker].append(card)
    state.events.append(HandsShuffled(state.counts(), state.sorted_hands()))


_SWAP = Effect(names_color=True, names_seat=True, moves_hands=True, then=swap_hands)
_SHUFFLE = Effect(names_color=True, moves_hands=True, pools_hands=True, then=_shuffle_hands)


class Modern(Classic):
    wilds = (
        *Classic.wilds,
        Kind("X", copies=2, points=40, effect=_SWAP),
        Kind("M", copies=2, points=40, effect=_SHUFFLE),
    )
