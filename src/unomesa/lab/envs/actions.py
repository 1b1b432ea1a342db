"""The environment's actions: a number for each move, which depends on the edition alone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from unomesa.engine import COLORS, Card, Cards, Color, Move, Verb
from unomesa.engine.editions import EDITIONS
from unomesa.engine.moves import can_name_seat


class Actions:
    """Get one from `actions_of`. The classic edition's numbers are frozen."""

    def __init__(self, edition: str) -> None:
        faces = sorted(EDITIONS[edition].faces, key=lambda card: card.is_wild)
        plays = [Move(Verb.PLAY, (card,), color) for card in faces for color in _colors(card)]
        self._moves = (
            *plays,
            *map(Move, (Verb.DRAW, Verb.PASS, Verb.CHALLENGE)),
            *(Move(Verb.COLOR, color=color) for color in COLORS),
        )
        self._numbers = {(m.verb, m.cards, m.color): n for n, m in enumerate(self._moves)}
        self._saying_uno = [move.saying_uno() for move in self._moves]
        self._swaps = [(m.cards[0], m.color) for m in plays if can_name_seat(m.cards[0])]
        self.of_card = {card: number for number, card in enumerate(faces) if card.color}
        self.decline = len(self._moves)  # do not jump in, or add no more cards to a play

    def names(self, players: int) -> tuple[str, ...]:
        """Each action in the notation. `play R7:+2` swaps with the seat two above one's own."""
        plays = [Move(Verb.PLAY, (card,), color) for card, color in self._swaps]
        swaps = (f"{play}:+{away}" for away in range(1, players) for play in plays)
        return (*map(str, self._moves), "decline", *swaps)

    def count(self, players: int) -> int:
        """How many actions there are."""
        return self.decline + 1 + len(self._swaps) * (players - 1)

    def to_follow(self, move: Move, followers: Cards) -> dict[int, Move | None]:
        """The play with each card that could come next, or as it is."""
        longer = {self.of_card[card]: move.followed_by(card) for card in followers}
        return {**longer, self.decline: move}

    def by_action(self, moves: Iterable[Move], seat: int, players: int) -> dict[int, Move | None]:
        """Turn moves, by the action that makes each, or that starts it if it has several cards."""
        actions: dict[int, Move | None] = {}
        for move in moves:
            if move.target is not None:
                before = ((move.target - seat) % players - 1) * len(self._swaps)
                swap = self._swaps.index((move.cards[0], move.color))
                actions[self.decline + 1 + before + swap] = move
            elif move.cards and move.cards[0].color:
                actions[self.of_card[move.cards[0]]] = move
            else:
                actions[self._numbers[move.verb, move.cards, move.color]] = move
        return actions

    def saying_uno(self, action: int, move: Move) -> Move:
        """The action's move with "Uno" said. Building one is slow, so the usual ones are ready."""
        ready = action < self.decline and len(move.cards) < 2
        return self._saying_uno[action] if ready else move.saying_uno()


actions_of = cache(Actions)


def _colors(card: Card) -> Iterable[Color | None]:
    return COLORS if card.effect.names_color else [None]
