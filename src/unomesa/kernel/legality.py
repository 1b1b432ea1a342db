"""The legal turn moves, as bits. The engine's playable.py and legality.py are the reference."""

from __future__ import annotations

from unomesa.kernel.jit import inlined
from unomesa.kernel.state import (
    DRAWN,
    LAST_RESORT,
    NAMING,
    NO_COLOR_HELD,
    NO_STACKING,
    NOBODY,
    STACK_DRAW2,
    STACK_SAME,
    Struct,
)
from unomesa.policy.bits import (
    CHALLENGE,
    COLORED,
    DRAW,
    DRAW2,
    DRAW4S,
    EACH_COLOR,
    PASS,
    WILDS,
    bits_of,
    suit,
)

_DRAW2S = EACH_COLOR << DRAW2


@inlined
def legal_moves(state: Struct) -> int:
    """The moves of the seat on turn."""
    held = state.held[state.turn]
    if state.penalty:
        plays = held & answers(state)
        may_draw = (plays == 0) | (state.draw_at_will != 0)
        return int(plays | may_draw << DRAW | (state.suspect != NOBODY) << CHALLENGE)
    if state.phase == NAMING:
        return WILDS
    plays = playable(state, held)
    if state.phase == DRAWN:
        plays &= bits_of(state.drawn)
        return int(plays | ((plays == 0) | (state.must_play_drawn == 0)) << PASS)
    at_will = state.draw_at_will != 0 and state.pile_size + state.discard_size > 1
    return int(plays | ((plays == 0) | at_will) << DRAW)


@inlined
def playable(state: Struct, held: int) -> int:
    """On an ordinary turn: the colour, the number or symbol, a Wild, or a permitted +4."""
    follows = held & suit(state.color)
    matches = held & COLORED & EACH_COLOR << (state.top & 15)
    if state.color_first and follows:
        matches = 0
    plays = follows | matches | held & WILDS
    bars_draw4 = follows * (state.draw4 == NO_COLOR_HELD) | plays * (state.draw4 == LAST_RESORT)
    return int(plays | held & DRAW4S * (bars_draw4 == 0))


@inlined
def answers(state: Struct) -> int:
    """The cards that pass the pending penalty on."""
    on_draw2 = state.top & 15 == DRAW2
    if state.stacking == NO_STACKING:
        return 0
    if state.stacking == STACK_DRAW2:
        return _DRAW2S if on_draw2 else 0
    if state.stacking == STACK_SAME:
        return _DRAW2S if on_draw2 else DRAW4S
    return DRAW4S | (_DRAW2S if on_draw2 else _DRAW2S & suit(state.color))
