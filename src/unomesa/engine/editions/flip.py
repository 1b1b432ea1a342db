"""The deck of 112 cards with two faces each, a light one and a dark one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Self

from unomesa.engine.cards import (
    DARK,
    LIGHT,
    NO_EFFECT,
    REVERSE,
    SKIP,
    WILD,
    Card,
    Cards,
    Effect,
    Shuffle,
    Side,
    TwoFaced,
    in_order,
    other_side,
)
from unomesa.engine.editions.base import Kind, deck_of, listed
from unomesa.engine.editions.classic import Classic
from unomesa.engine.events import Flipped
from unomesa.engine.play.state import RoundState


class FlipState(RoundState):
    """The rules read `hands` and `discards`, which hold faces. Whole cards are kept beside them.

    Nothing reads a face in the draw pile or among the cards set aside, so those are whole.
    """

    def __init__(self, **fields: Any) -> None:
        super().__init__(**fields, side=LIGHT)
        self._held: list[list[Card]] = [[] for _ in self.hands]
        self._played: list[Card] = []

    def copy(self, shuffle: Shuffle) -> Self:
        twin = super().copy(shuffle)
        twin._held, twin._played = [hand.copy() for hand in self._held], self._played.copy()
        return twin

    def whole_hands(self) -> list[list[Card]]:
        return self._held

    def whole_discards(self) -> list[Card]:
        return self._played

    def lay_out(self, hands: list[list[Card]], discards: list[Card]) -> None:
        self._held, self._played = hands, discards
        super().lay_out([_fronts(hand) for hand in hands], _fronts(discards))

    def backs_seen_by(self, seat: int | None) -> tuple[tuple[Cards, ...], Card | None]:
        hands = tuple(
            () if seat in (None, holder) else in_order(_fronts(_turned(hand)))
            for holder, hand in enumerate(self._held)
        )
        return hands, _two_faced(self.draw_pile[-1]).back if self.draw_pile else None

    def turn_up(self) -> Card:
        self._played.append(super().turn_up())
        self.discards[-1:] = _fronts(self._played[-1:])
        return self.discards[-1]

    def put_back(self) -> None:
        self.discards[-1] = self._played.pop()
        super().put_back()

    def take(self, seat: int) -> Card | None:
        if (card := super().take(seat)) is None:
            return None
        del self._played[: -len(self.discards)]  # they may have become the pile
        self._held[seat].append(card)
        self.hands[seat][-1] = front = _two_faced(card).front
        return front

    def discard(self, seat: int, cards: Cards) -> None:
        super().discard(seat, cards)
        for face in cards:
            alike = (card for card in self._held[seat] if _two_faced(card).front is face)
            self._played.append(min(alike, key=lambda card: _two_faced(card).back.text))
            self._held[seat].remove(self._played[-1])

    def move_hands(self, givers: Mapping[int, int]) -> None:
        super().move_hands(givers)
        self._held = [self._held[givers.get(seat, seat)] for seat in range(len(self._held))]

    def put_aside(self, seat: int) -> None:
        super().put_aside(seat)
        self._held[seat] = []

    def turn_over(self) -> None:
        """Every card, and each pile as a whole. The card that then shows sets the colour."""
        self.side = other_side(self.side)
        self.draw_pile, self.set_aside = _turned(self.draw_pile[::-1]), _turned(self.set_aside)
        self.lay_out([_turned(hand) for hand in self._held], _turned(self._played[::-1]))
        self.color = self.discards[-1].color
        self.events.append(
            Flipped(self.side, self.discards[-1], self.counts(), self.sorted_hands())
        )


def _two_faced(card: Card) -> TwoFaced:
    assert isinstance(card, TwoFaced)
    return card


def _fronts(cards: Iterable[Card]) -> list[Card]:
    return [_two_faced(card).front for card in cards]


def _turned(cards: Iterable[Card]) -> list[Card]:
    return [TwoFaced.of(card.back, card.front) for card in map(_two_faced, cards)]


_NUMBERS = tuple(Kind(str(number), copies=2, points=number) for number in range(1, 10))
_REVERSE = Kind(REVERSE, copies=2, points=20, effect=Effect(reverses=True))
_FLIP = Kind("F", copies=2, points=20, effect=Effect(flips=True))
_WILD = Kind(WILD, copies=4, points=40, effect=Effect(names_color=True))

_SKIP = Kind(SKIP, copies=2, points=20, effect=Effect(skips=1))
_DRAW1 = Kind("+1", copies=2, points=10, effect=Effect(draws=1))
_WILD_DRAW2 = Kind("+2", copies=4, points=50, effect=Effect(names_color=True, draws=2))

_SKIP_ALL = Kind("E", copies=2, points=30, effect=Effect(again=True))
_DRAW5 = Kind("+5", copies=2, points=20, effect=Effect(draws=5))
_DRAW_COLOR = Kind(
    "C", copies=4, points=60, effect=Effect(names_color=True, draws=1, until_color=True)
)


class Flip(Classic):
    """The order of each side's kinds is frozen: it says which face is behind which."""

    colored = (*_NUMBERS, _SKIP, _REVERSE, _DRAW1, _FLIP)
    wilds = (_WILD, _WILD_DRAW2)
    state = FlipState

    def __init__(self) -> None:
        super().__init__()
        dark_kinds = listed((*_NUMBERS, _SKIP_ALL, _REVERSE, _DRAW5, _FLIP), (_WILD, _DRAW_COLOR))
        light, dark = self.deck, deck_of(dark_kinds)
        self.kinds |= dark_kinds
        self.sides: dict[Side | None, Cards] = {LIGHT: light, DARK: dark}
        self.deck = tuple(
            TwoFaced.of(face, dark[(29 * place + 8) % len(dark)])
            for place, face in enumerate(light)
        )

    def after_effect(self, state: RoundState, seat: int, card: Card) -> None:
        if not card.effect.flips:
            return
        assert isinstance(state, FlipState)
        state.turn_over()
        if state.color is None:
            state.phase = "color"
            if state.hands[seat]:  # or else the next player names it, and takes their turn
                state.turn, state.color_ends_turn = seat, True

    def turn_up(self, state: RoundState) -> Effect:
        """As in the classic game, but a Flip flips at once, and what then shows has no effect."""
        assert isinstance(state, FlipState)
        if not (effect := super().turn_up(state)).flips:
            return effect
        state.turn_over()
        return NO_EFFECT
