"""The deck of 112 cards: the classic one, with Swap Hands and Shuffle Hands."""

from __future__ import annotations

from unomesa.engine.cards import Effect
from unomesa.engine.editions.base import Kind
from unomesa.engine.editions.classic import Classic

_SWAP = Effect(names_color=True, names_seat=True, moves_hands=True)
_SHUFFLE = Effect(names_color=True, moves_hands=True, pools_hands=True)


class Modern(Classic):
    wilds = (
        *Classic.wilds,
        Kind("X", copies=2, points=40, effect=_SWAP),
        Kind("M", copies=2, points=40, effect=_SHUFFLE),
    )
