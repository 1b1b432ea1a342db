"""Cards moving between the piles and the hands."""

from __future__ import annotations

from unomesa.kernel.jit import compiled, inlined, lowest
from unomesa.kernel.rng import FOR_CARDS, FOR_SEATS, roll
from unomesa.kernel.state import Struct
from unomesa.policy.bits import DRAW2, SKIP, WILD, bits_of

NO_CARD = -1


@inlined
def off_the_pile(state: Struct) -> int:
    """One step of a Fisher-Yates shuffle: only the cards that get drawn are ever shuffled."""
    return out_of_the_pile(state, roll(state, FOR_CARDS, state.pile_size))


@inlined
def out_of_the_pile(state: Struct, place: int) -> int:
    """The card at this place. The last one fills the gap."""
    card, last = state.pile[place], state.pile_size - 1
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
    state.discarded[card] += 1
    state.top = card


@inlined
def take(state: Struct, seat: int) -> int:
    """Draw a card into a hand. NO_CARD if neither pile has one."""
    if state.pile_size == 0:
        if state.discard_size == 1:
            return NO_CARD
        reshuffle(state)
    card = for_seat(state, seat) if state.apart else off_the_pile(state)
    give(state, seat, card)
    state.exposed &= ~(1 << seat)
    return card


@compiled
def for_seat(state: Struct, seat: int) -> int:
    """Any card of the pile, by the seat's own luck. `apart` is the size that the pile had.

    Two playouts that start with different moves then mostly give each seat the same cards, so far
    fewer are needed to tell which move is better.
    """
    place = roll(state, FOR_SEATS + seat, max(state.apart, state.pile_size))
    while place >= state.pile_size:
        place = roll(state, FOR_SEATS + seat, state.apart)
    return out_of_the_pile(state, place)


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
    clear_discards(state)
    discard(state, state.top)


@inlined
def clear_discards(state: Struct) -> None:
    """Leave no card on the discards, not even a top one."""
    state.discard_size = state.gone = state.gone_twice = 0
    for card in range(64):
        state.discarded[card] = 0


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
