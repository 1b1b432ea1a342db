"""Cards moving between the piles and the hands."""

from __future__ import annotations

from unomesa.kernel.bits import DRAW2, SKIP, WILD, bits_of
from unomesa.kernel.jit import compiled, inlined, lowest
from unomesa.kernel.rng import FOR_CARDS, roll
from unomesa.kernel.state import Struct

NO_CARD = -1


@inlined
def off_the_pile(state: Struct) -> int:
    """One step of a Fisher-Yates shuffle: only the cards that get drawn are ever shuffled."""
    place, last = roll(state, FOR_CARDS, state.pile_size), state.pile_size - 1
    card = state.pile[place]
    state.pile[place], state.pile[last] = state.pile[last], card
    state.pile_size = last
    return int(card) & 63  # the mask makes it a signed 64-bit number, like every other card


@inlined
def give(state: Struct, seat: int, card: int) -> None:
    """Put a card in a hand."""
    bits = bits_of(card)
    state.held_twice[seat] |= state.held[seat] & bits
    state.held[seat] |= bits
    state.copies[seat, card] += 1
    state.size[seat] += 1


@inlined
def remove(state: Struct, seat: int, card: int) -> None:
    """Take a card out of a hand."""
    bits, left = bits_of(card), state.copies[seat, card] - 1
    state.copies[seat, card] = left
    state.held[seat] &= ~(bits * (left < 1))
    state.held_twice[seat] &= ~(bits * (left < 2))
    state.size[seat] -= 1


@inlined
def discard(state: Struct, card: int) -> None:
    """Make this the top card."""
    bits = bits_of(card)
    state.gone_twice |= state.gone & bits
    state.gone |= bits
    state.discards[state.discard_size] = card
    state.discard_size += 1
    state.top = card


@inlined
def take(state: Struct, seat: int) -> int:
    """Draw a card into a hand. NO_CARD if neither pile has one."""
    if state.pile_size == 0:
        if state.discard_size == 1:
            return NO_CARD
        reshuffle(state)
    card = off_the_pile(state)
    give(state, seat, card)
    state.exposed &= ~(1 << seat)
    return card


@compiled
def take_owed(state: Struct, seat: int, owed: int) -> None:
    """Draw a set number of cards. What the piles cannot give is forgiven."""
    for _ in range(owed):
        take(state, seat)


@compiled
def reshuffle(state: Struct) -> None:
    """The discards under the top card become the pile."""
    state.pile_size = state.discard_size - 1
    for place in range(state.pile_size):
        state.pile[place] = state.discards[place]
    state.discard_size = state.gone = state.gone_twice = 0
    discard(state, state.top)


@compiled
def hand_points(state: Struct, seat: int) -> int:
    """What a hand is worth."""
    points, cards = 0, state.held[seat]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        rank = card & 15
        action = 50 if rank >= WILD else state.draw2_points if rank == DRAW2 else 20
        # A Wild's three other bits have no copies, and so add nothing.
        points += state.copies[seat, card] * (rank if rank < SKIP else action)
    return points
