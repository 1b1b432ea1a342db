"""The kernel one step at a time, beside a reference round that gets the same cards."""

import numpy as np

from unomesa import Match, Move, Rules, Verb
from unomesa.engine.cards import notation
from unomesa.engine.editions import CLASSIC
from unomesa.kernel import BOTS, SWITCHES
from unomesa.kernel.games import choose
from unomesa.kernel.hard import make_watched_move
from unomesa.kernel.jit import entry
from unomesa.kernel.legality import legal_moves
from unomesa.kernel.piles import off_the_pile
from unomesa.kernel.rng import FOR_CARDS, key_for, seed_game
from unomesa.kernel.state import NAMING, OVER, SCRATCH, new_states, weights_for
from unomesa.kernel.turns import catch, deal, forget_uno, round_points, set_stakes
from unomesa.policy.bits import NUMBER_OF, move_number

SEED, DEAL, LEGAL, MOVE, FORGET, CATCH, POINTS, CHOOSE, TAKE = range(9)
CARD_OF = {NUMBER_OF[card]: card for card in CLASSIC.deck}


def any_base_rules(rng, players):
    switches = {switch: rng.choice(values) for switch, values in SWITCHES.items()}
    most = (88 if players <= 10 else 196) // players
    return Rules(**switches | {"hand_size": min(switches["hand_size"], most)})


@entry
def _step(states, scratches, weights, scores, key, step, number):
    """All the steps share one compiled function, since each one takes seconds to compile."""
    state = states[0]
    if step == SEED:
        seed_game(state, key, number)
    elif step == DEAL:
        deal(state, number)
        set_stakes(state, scores)
    elif step == MOVE:
        make_watched_move(state, number)
    elif step == FORGET:
        forget_uno(state, number)
    elif step == CATCH:
        catch(state, number)
    elif step == LEGAL:
        return legal_moves(state)
    elif step == POINTS:
        return round_points(state)
    elif step == CHOOSE:
        return choose(state, number, scratches[0], weights)
    elif step == TAKE:
        return off_the_pile(state)
    return 0


class Twins:
    """One match, in the kernel (`state`) and in the reference engine (`match`, `round`)."""

    def __init__(self, rules, players, seed, game=0):
        self._states = new_states(rules, players)
        self.state = self._states[0]
        self._scores = np.zeros(players, np.int64)
        self._fixed = np.zeros(1, SCRATCH), weights_for(players), self._scores, key_for(seed)
        self._future = None
        self.match = Match(rules, players, game % players, self._shuffle)
        self.step(SEED, game)
        self.deal()

    def step(self, step, number=0, states=None):
        return _step(self._states if states is None else states, *self._fixed, step, number)

    def deal(self):
        self._scores[:] = self.match.scores
        self.step(DEAL, self.match.dealer)
        self._future = None
        self.round = self.match.deal()

    def _shuffle(self, cards):
        """Put the cards in the order in which the kernel is going to draw them."""
        dealt = []
        if self._future is None:
            self._future = self._states.copy()
            whole = len(self.match.rules.deck(self.match.players))
            dealt = self.state["pile"][self.state["pile_size"] : whole].tolist()[::-1]
        else:
            # The pile is used up, so the generator of `_future` is where the kernel's will be.
            self._future["pile"][0, : len(cards)] = [NUMBER_OF[card] for card in cards]
            self._future["pile_size"] = len(cards)
        rest = [self.step(TAKE, states=self._future) for _ in range(len(cards) - len(dealt))]
        order = [CARD_OF[number] for number in dealt + rest]
        assert sorted(order) == sorted(cards)
        cards[:] = order

    def apply(self, seat, move):
        self.match.apply(seat, move)
        if move.verb is Verb.UNO:
            self.state["exposed"] &= ~(1 << seat)
        elif move.verb is Verb.CATCH:
            self.step(CATCH, move.target)
        else:
            self.step(MOVE, move_number(move))
            lapse = move.cards and not move.uno and self.state["size"][seat] == 1
            if lapse and self.state["phase"] != OVER:
                self.step(FORGET, seat)

    def choice(self, bot) -> Move:
        """What the kernel's version of the bot would play now."""
        cards = self.state["rng"][FOR_CARDS]
        number = self.step(CHOOSE, BOTS.index(bot))
        assert self.state["rng"][FOR_CARDS] == cards, "a choice moved the cards"
        moves = [move for move in self.round.legal_moves(self.round.turn) if move.is_turn_move]
        return next(move for move in moves if move_number(move) == number).saying_uno()

    def position(self):
        """The kernel's state, in the reference's words."""
        state, seats = self.state, range(self.match.players)
        over = state["phase"] == OVER
        copies = state["copies"].tolist()
        hands = [[c for c in CLASSIC.faces for _ in range(copies[s][NUMBER_OF[c]])] for s in seats]
        discards = state["discards"][: state["discard_size"]].tolist()[::-1]
        return {
            "hands": [notation(hand) for hand in hands],
            "discards": notation(CARD_OF[number] for number in discards),
            "color": None if state["phase"] == NAMING else "RGBY"[state["color"]],
            "turn": None if over else state["turn"],
            "direction": state["direction"],
            "phase": ("color", "play", "drawn", "over")[state["phase"]],
            "penalty": state["penalty"],
            "exposed": [seat for seat in seats if state["exposed"] >> seat & 1],
            "winner": state["winner"] if over else None,
            "points": self.step(POINTS) if over else None,
            "turn_moves": state["turn_moves"],
            "blocked": bool(state["blocked"]),
        }
