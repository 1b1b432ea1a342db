"""The yardstick: RLCard's rule policy, written from its description."""

from __future__ import annotations

from collections import Counter

from unomesa.bots.base import Seeded, turn_moves, with_uno
from unomesa.engine import Move, Verb, View


class BaselineBot(Seeded):
    """A legal +4 at once, naming its commonest colour; otherwise any card, a Wild last."""

    def choose(self, view: View) -> Move | None:
        """It always says "Uno", and never challenges or acts off turn."""
        if view.seat is None or view.seat != view.turn:
            return None
        moves = [move for move in turn_moves(view) if move.verb is not Verb.CHALLENGE]
        plays = [move for move in moves if move.card]
        held = Counter(card.color for card in view.hand if card.color)
        most = max(held.values(), default=0)
        draw4s = [m for m in plays if m.cards[0].is_wild_draw and m.color and held[m.color] == most]
        colored = [move for move in plays if not move.cards[0].is_wild]
        return with_uno(view, self._random.choice(draw4s or colored or plays or moves))
