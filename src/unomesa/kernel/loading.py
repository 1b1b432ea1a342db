"""Putting a moment of the engine's into the kernel."""

from __future__ import annotations

from collections.abc import Sequence

from unomesa.engine import Card, Color, View
from unomesa.kernel.state import DRAWN, NAMING, NOBODY, PLAYING, Struct
from unomesa.policy.bits import NUMBER_OF, color_number, once_and_twice
from unomesa.policy.clues import Rival

_PHASES = {"color": NAMING, "play": PLAYING, "drawn": DRAWN}


def seats_in_play(view: View) -> list[int]:
    """The kernel has no empty seats, so its seat n is the nth of these."""
    return [seat for seat in range(view.players) if seat not in view.out]


def load_table(state: Struct, view: View, pile: Sequence[Card], rivals: Sequence[Rival]) -> None:
    """All but the hands, from the view of the seat on turn. `rivals` go by seat."""
    seats = seats_in_play(view)
    state["phase"], state["turn"] = _PHASES[view.phase], seats.index(view.seat or 0)
    state["direction"], state["penalty"], state["suspect"] = view.direction, view.penalty, NOBODY
    state["color"], state["top"] = color_number(view.color), NUMBER_OF[view.top]
    state["drawn"] = NUMBER_OF[view.drawn] if view.drawn else 0
    discards = [NUMBER_OF[card] for card in view.discards[::-1]]
    state["gone"], state["gone_twice"] = once_and_twice(discards)
    state["pile_size"], state["discard_size"] = len(pile), len(discards)
    state["pile"][: len(pile)] = [NUMBER_OF[card] for card in pile]
    state["discards"][: len(discards)], state["discarded"] = discards, _counted(discards)
    state["clues"][: len(seats)] = [rivals[seat][:-1] for seat in seats]
    state["apart"] = max(len(pile), 1)


def load_hand(state: Struct, place: int, hand: Sequence[Card]) -> None:
    """The hand of one of the kernel's seats."""
    cards = [NUMBER_OF[card] for card in hand]
    state["held"][place], state["held_twice"][place] = once_and_twice(cards)
    state["size"][place], state["copies"][place] = len(cards), _counted(cards)


def load_suspect(state: Struct, place: int, color_before: Color | None) -> None:
    """That seat's +4 can be challenged."""
    state["suspect"], state["color_before"] = place, color_number(color_before)


def _counted(cards: list[int]) -> bytearray:
    copies = bytearray(64)
    for card in cards:
        copies[card] += 1
    return copies
