"""The moves that lead up to the moment of an argument, made in the engine one by one.

Hands are hidden, so each player is handed the cards that they need just before they move. All that
the table can see, such as the turn, the phase and the penalty, comes from the moves alone.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from unomesa.engine import Card, Cards, Color, IllegalMove, Move, Round, Rules, Side
from unomesa.engine.cards import COLORS, other_side
from unomesa.engine.moves import DRAW, Verb

Position = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Pile:
    """What everyone at the table can see."""

    rules: Rules
    players: int
    top: Card
    color: Color  # in force
    penalty: int  # still to be drawn; 1 for a draw that goes on until a colour comes
    side: Side | None

    @property
    def deck(self) -> Counter[Card]:
        """How many there are of each face of the side in play."""
        edition = self.rules.book.edition
        return Counter(edition.sides[self.side] * edition.decks_for(self.players))

    def number(self, color: Color | None) -> Card:
        """A plain card of this colour, which does not match the top card's number."""
        return next(
            card
            for card in self.rules.book.edition.sides[self.side]
            if card.is_number and card.color is color and card.rank != self.top.rank
            if not self.rules.effect(card).moves_hands
        )

    def idle(self, unlike: Color | None = None) -> Card:
        """A card that matches nothing, and is not of this colour either."""
        return self.number(next(color for color in COLORS if color not in (self.color, unlike)))

    def deal(self, position: Position, hand: Cards, draw_pile: Cards = ()) -> Round:
        """Seat 0 holds this hand. Every card that nobody has named makes no difference."""
        idle = self.idle()

        def whole(*cards: Card) -> list[str]:
            return [f"{card}/{idle}" if self.side else card.text for card in cards]

        hidden = {
            "hands": [whole(*hand), *[whole(idle, idle)] * (self.players - 1)],
            "draw_pile": whole(*draw_pile),
        }
        return Round.from_position(self.rules, position | hidden, shuffle=lambda cards: None)

    def play(self, cards: Cards, *, last: bool = False) -> Move:
        """Seat 0's play of these cards, with whatever choice they ask for."""
        effect = self.rules.effect(cards[0])
        color = self.color if effect.names_color else None
        return Move(Verb.PLAY, cards, color, 1 if effect.names_seat and not last else None)


def reach(pile: Pile) -> tuple[Position, Card | None] | None:
    """The moment, with seat 0 on turn, and the last draw card. None if no play leads to it."""
    top, does = pile.top, pile.rules.effect(pile.top)
    if not pile.penalty:
        return _served(pile), None
    if does.roulette:
        return (_played(pile, top), None) if pile.penalty == 1 else None
    for drawing in [top] if does.draws else _draw_cards(pile):
        for stack in _stacks(pile, drawing):
            with suppress(IllegalMove):
                position = _played(pile, *stack, *([] if does.draws else [top]))
                if position["penalty"] == pile.penalty:
                    return position, drawing
    return None


def _served(pile: Pile) -> Position:
    """The top card has been played, and whoever had to draw for it has done so."""
    position = _played(pile, pile.top)
    if position["penalty"]:
        return _after(pile, position, DRAW)
    if position["phase"] == "color":
        return _after(pile, position, Move(Verb.COLOR, color=pile.color))
    return position


def _draw_cards(pile: Pile) -> list[Card]:
    """One of each kind, in the colour in force, from the lightest up."""
    cards = (card for card in pile.deck if card.color in (None, pile.color))
    drawing = (card for card in cards if pile.rules.effect(card).draws)
    return sorted(drawing, key=lambda card: (pile.rules.effect(card).draws, card.is_wild))


def _stacks(pile: Pile, last: Card) -> Iterator[Cards]:
    """Cards of the deck that `last` may go on, if any come to the penalty with it."""
    draws, ranks = pile.rules.effect, Counter(card.rank for card in pile.deck.elements())
    ranks[last.rank] -= 1
    by_sum: dict[int, Cards] = {draws(last).draws: ()}
    for card in _draw_cards(pile):
        with suppress(IllegalMove):
            if _played(pile, card, last)["penalty"] == draws(card).draws + draws(last).draws:
                for _ in range(ranks[card.rank]):
                    for total, stack in list(by_sum.items()):
                        if total < pile.penalty:
                            by_sum.setdefault(total + draws(card).draws, (*stack, card))
    if pile.penalty in by_sum:
        yield (*by_sum[pile.penalty], last)


def _played(pile: Pile, *cards: Card) -> Position:
    """From a plain turn. Cards of a kind go together, where they cannot go one by one."""
    first, side = replace(pile, top=pile.idle()).number(pile.color), pile.side  # unlike the idle
    if side and pile.top.effect.flips:  # one shows only when another has turned the pile over
        position: Position = {"discards": [f"{first}/{pile.top}"], "side": other_side(side)}
    else:
        position = {"discards": [f"{first}/{first}" if side else first.text], "side": side}
    for card, alike in groupby(cards):
        together, before = tuple(alike), position
        try:
            for _ in together:
                position = _after(pile, position, pile.play((card,)))
        except IllegalMove:
            position = _after(pile, before, pile.play(together))
    return position


def _after(pile: Pile, position: Position, move: Move) -> Position:
    """Seat 0 moves. The seats are then numbered again, in order of play from the one on turn."""
    idle = pile.idle()
    round_ = pile.deal(position, (*move.cards, idle, idle))
    round_.apply(0, move)
    after = round_.position()
    seen = ("color", "side", "phase", "color_ends_turn", "penalty", "penalty_rank", "jump_in_open")
    return {key: after.get(key) for key in seen} | {"discards": after["discards"][:1]}
