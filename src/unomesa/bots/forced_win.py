"""Wins that need no luck: the engine plays them through against any cards that it has not seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from unomesa.bots.base import whole_moves
from unomesa.engine import COLORS, Card, Move, Rules, Side, View
from unomesa.engine.play.legality import legal_moves
from unomesa.engine.play.playable import may_jump_in, why_not_card
from unomesa.engine.play.state import RoundState
from unomesa.engine.play.turns import make_move
from unomesa.engine.setup.hypothetical import state_from_view
from unomesa.engine.view import build_view

MOST_STEPS = 2_000  # moves tried: a huge hand of Skips must not hold a table up
_NUMBER = {color: Card.parse(f"{color}1") for color in COLORS}  # every deck has these


def forced_wins(view: View, moves: Sequence[Move], known: Sequence[Sequence[Card]]) -> list[Move]:
    """Those that win whatever the others hold or do. `known` has the cards seen in each hand."""
    if out := [move for move in moves if move.cards and not view.left_after(move)]:
        return out
    if not (_could_go_out(view) or _could_knock_out(view)):
        return []
    proof = _Proof(view, known)
    return [move for move in moves if proof.wins_by(proof.start, move)]


def _keeps_turn(rules: Rules, card: Card, duel: bool) -> bool:
    effect = rules.effect(card)
    return effect.again or (
        (duel or bool(rules.book.following)) and (effect.stops_next or effect.reverses)
    )


def _could_go_out(view: View) -> bool:
    """Every card that hands the turn over would have to go in the last play."""
    rules, duel = view.rules, view.players - len(view.out) == 2
    last = [card for card in view.hand if not _keeps_turn(rules, card, duel)]
    if len(last) < 2:
        return True
    together = rules.book.following or any(card.effect.buries for card in last)
    alike = len({card.color for card in last}) == 1 or len({card.rank for card in last}) == 1
    return bool(together) and alike


def _could_knock_out(view: View) -> bool:
    most = view.rules.book.most_cards
    if not most or view.players - len(view.out) > 2:
        return False
    attacks = [card for card in view.hand if card.effect.draws or card.effect.roulette]
    other = sum(view.counts) - len(view.hand)
    return other + view.penalty + sum(card.effect.draws or 1 for card in attacks) >= most


@lru_cache(maxsize=256)
def _copies(rules: Rules, side: Side | None, players: int) -> Counter[Card]:
    return Counter(rules.book.edition.faces_for(players, side))


class _Proof:
    def __init__(self, view: View, known: Sequence[Sequence[Card]]) -> None:
        assert view.seat is not None  # a spectator has no moves
        self._view, self._seat, self._known = view, view.seat, known
        self._faces = _copies(view.rules, view.side, view.players)
        self._unseen = self._faces - Counter(view.hand + view.discards)
        self._others = sum(view.counts) - len(view.hand)
        self._verdicts: dict[tuple[object, ...], bool] = {}
        self._steps = 0
        self.start = state_from_view(view, _NUMBER[COLORS[0]])

    def wins_by(self, state: RoundState, move: Move) -> bool:
        """Whether the seat is sure to win if it makes this move."""
        if move.cards:
            rules, effect = self._view.rules, state.book.effects[move.cards[-1]]
            hand = state.hands[self._seat]
            if len(move.cards) == len(hand) or (
                effect.buries and all(card.color is move.cards[0].color for card in hand)
            ):
                return True
            if effect.flips or effect.moves_hands:
                return False
            if not _keeps_turn(rules, move.cards[-1], len(state.seats()) == 2):
                return False
        elif not move.color or state.color_ends_turn:
            return False
        self._steps += 1
        return self._steps <= MOST_STEPS and self._wins(_after(state, self._seat, move))

    def _wins(self, state: RoundState) -> bool:
        if state.phase == "over":
            return state.winner == self._seat
        others = [seat for seat in state.seats() if seat != self._seat]
        top = state.discards[-1]
        if may_jump_in(state) and any(top in self._possible(state, seat) for seat in others):
            return False
        if state.turn != self._seat:
            return self._wins_whatever(state, state.turn)
        hand = tuple(sorted(state.hands[self._seat]))
        key = hand, top, state.color, state.direction, state.penalty, state.counts()
        if key not in self._verdicts:
            moves = whole_moves(build_view(self._view.rules, state, self._seat))
            self._verdicts[key] = any(self.wins_by(state, move) for move in moves)
        return self._verdicts[key]

    def _wins_whatever(self, state: RoundState, seat: int) -> bool:
        """Another seat is on turn. It must have no card to play, and no turn after its draw."""
        if not (state.penalty or state.color_ends_turn):
            return False
        if any(why_not_card(state, seat, face) is None for face in self._possible(state, seat)):
            return False
        moves = [move for move in legal_moves(state, seat) if move.is_turn_move and not move.cards]
        return all(self._wins(_after(state, seat, move)) for move in moves)

    def _possible(self, state: RoundState, seat: int) -> Sequence[Card] | Counter[Card]:
        if len(state.hands[seat]) == len(self._known[seat]) == self._view.counts[seat]:
            return self._known[seat]
        drawn = sum(state.counts()) - len(state.hands[self._seat]) - self._others
        return self._faces if drawn > self._view.pile_count else self._unseen


def _after(state: RoundState, seat: int, move: Move) -> RoundState:
    state = state.copy(state.shuffle)
    # Whoever draws until a colour comes is as lucky as can be.
    lucky = _NUMBER[move.color or state.color or COLORS[0]]
    state.draw_pile = [lucky] * (state.penalty + 3)
    make_move(state, seat, move.saying_uno())
    return state
