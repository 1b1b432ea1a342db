"""A first bot. Measure it: uno arena --seats examples/first_bot.py:FirstBot,random"""

from collections import Counter

from unomesa import Move, Verb, View


class FirstBot:
    """Keeps its Wilds for last, and steers play towards the colour it holds most of."""

    def choose(self, view: View) -> Move | None:
        """Called on our turn, and off turn when we could catch, say "Uno" or jump in."""
        held = Counter(card.color for card in view.hand)

        def worth(move: Move) -> int:
            if move.verb is Verb.CATCH:
                return -100 if move.target == view.partner else 100
            if move.card is None:  # draw, pass, challenge, "Uno", or an opening Wild's colour
                return held[move.color] if move.color else 0
            return (20 if move.card.is_wild else 50) + held[move.color or move.card.color]

        best = max(view.legal_moves, key=worth, default=None)
        if best is None or worth(best) < 0:
            return None
        return best.saying_uno()  # allowed on any play; it counts when one card is left
