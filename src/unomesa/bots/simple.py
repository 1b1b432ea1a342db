"""The two bots that do not think."""

from __future__ import annotations

from unomesa.bots.base import Seeded, longest, turn_moves, uno_or_catch, with_uno
from unomesa.engine import Move, View


class RandomBot(Seeded):
    """Uniform over its legal turn moves. It always says "Uno", and never acts off turn."""

    def choose(self, view: View) -> Move | None:
        """Any legal turn move."""
        if view.seat is None or view.seat != view.turn:
            return None
        return with_uno(view, self._random.choice(turn_moves(view)))


class EasyBot(Seeded):
    """Plays the first thing it sees, and is not always paying attention."""

    FORGETS_UNO = 0.25
    NOTICES = 0.4  # a chance to catch, to jump in, or to mend its own lapse

    def choose(self, view: View) -> Move | None:
        """Any card that fits, naming a colour that it holds."""
        notices = self._random.random() < self.NOTICES
        if notices and (call := uno_or_catch(view)):
            return call
        moves = turn_moves(view)
        if not moves or not (notices or view.seat == view.turn):
            return None
        plays = [move for move in moves if move.cards] or moves
        card = self._random.choice(list(dict.fromkeys(move.card for move in plays)))
        ways = [move for move in plays if move.card is card]
        held = {card.color for card in view.hand if card.color}
        move = self._random.choice([move for move in ways if move.color in held] or ways)
        if notices:
            move = longest(view, move)
        return move if self._random.random() < self.FORGETS_UNO else with_uno(view, move)
