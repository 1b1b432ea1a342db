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
from unomesa.engine.setup.hypothetical import Situation, state_from_view
from unomesa.engine.view import build_view

MOST_STEPS = 2_000  # moves tried: a huge hand of Skips must not hold a table up
_NUMBER = {color: Card.parse(f"{color}1") for color in COLORS}  # every deck has these


def forced_wins(view: View, moves: Sequence[Move], known: Sequence[Sequence[Card]]) -> list[Move]:
    """Those that win whatever the others hold or do. `known` has the cards seen in each hand."""
    if out := [move for move in moves if move.cards and not view.left_after(move)]:
        return out
    rules, duel = view.rules, view.players - len(view.out) == 2
    chain = {card for card in view.hand if _keeps_turn(rules, card, duel)}
    if not _could_win(view, chain):
        return []
    # Finding out which cards can be answered costs a little, and spares most searches.
    if duel and not (rules.book.following or rules.book.forbidding or _sees_all(view, known)):
        chain = {card for card in chain if not _may_be_answered(view, card)}
        if not _could_win(view, chain):
            return []
    proof = _Proof(view, known, chain)
    return [move for move in moves if proof.wins_by(proof.start, move)]


def _keeps_turn(rules: Rules, card: Card, duel: bool) -> bool:
    effect = rules.effect(card)
    return effect.again or (
        (duel or bool(rules.book.following)) and (effect.stops_next or effect.reverses)
    )


def _sees_all(view: View, known: Sequence[Sequence[Card]]) -> bool:
    return any(0 < n == len(known[s]) for s, n in enumerate(view.counts) if s != view.seat)


def _may_be_answered(view: View, card: Card) -> bool:
    copies = _copies(view.rules, view.side, view.players)
    answers = _answers(view.rules, view.side, view.players, card)
    return any(view.hand.count(a) + view.discards.count(a) < copies[a] for a in answers)


@lru_cache(maxsize=4096)
def _answers(rules: Rules, side: Side | None, players: int, card: Card) -> list[Card]:
    """The faces that pass this card's penalty back, whatever colour is named."""
    if not card.effect.draws or card.effect.reverses:  # which may fall on its own player
        return []
    colors = [card.color] if card.color else COLORS
    tables = [Situation(rules, card, color, card) for color in colors]
    faces = _copies(rules, side, players)
    return [face for face in faces if all(t.allows(face, _NUMBER[t.color]) for t in tables)]


def _could_win(view: View, chain: set[Card]) -> bool:
    """`chain` has the cards after which the turn may come back."""
    return _could_go_out(view, chain) or _could_knock_out(view, chain)


def _could_go_out(view: View, chain: set[Card]) -> bool:
    """Every card that hands the turn over would have to go in the last play."""
    last = [card for card in view.hand if card not in chain]
    if len(last) < 2:
        return True
    together = view.rules.book.following or any(card.effect.buries for card in last)
    alike = len({card.color for card in last}) == 1 or len({card.rank for card in last}) == 1
    return bool(together) and alike


def _could_knock_out(view: View, chain: set[Card]) -> bool:
    most = view.rules.book.most_cards
    if not most or view.players - len(view.out) > 2:
        return False
    effects = [card.effect for card in view.hand if card in chain]
    drawn = sum(effect.roulette for effect in effects)
    if any(effect.draws and not effect.reverses for effect in effects) or not _comes_back(view):
        drawn += view.penalty + sum(effect.draws for effect in effects)
    return sum(view.counts) - len(view.hand) + drawn >= most


def _comes_back(view: View) -> bool:
    """Whether, between two, a draw card that reverses falls on whoever played it."""
    return view.rules.two_player_reverse_skips and not view.rules.book.answering


@lru_cache(maxsize=256)
def _copies(rules: Rules, side: Side | None, players: int) -> Counter[Card]:
    return Counter(rules.book.edition.faces_for(players, side))


class _Proof:
    def __init__(self, view: View, known: Sequence[Sequence[Card]], chain: set[Card]) -> None:
        assert view.seat is not None  # a spectator has no moves
        self._view, self._seat, self._known, self._chain = view, view.seat, known, chain
        self._faces = _copies(view.rules, view.side, view.players)
        self._unseen = self._faces - Counter(view.hand + view.discards)
        self._others = sum(view.counts) - len(view.hand)
        self._verdicts: dict[tuple[object, ...], bool] = {}
        self._steps = 0
        self.start = state_from_view(view, _NUMBER[COLORS[0]])

    def wins_by(self, state: RoundState, move: Move) -> bool:
        """Whether the seat is sure to win if it makes this move."""
        if move.cards:
            effect = state.book.effects[move.cards[-1]]
            hand = state.hands[self._seat]
            if len(move.cards) == len(hand) or (
                effect.buries and all(card.color is move.cards[0].color for card in hand)
            ):
                return True
            if effect.flips or effect.moves_hands or move.cards[-1] not in self._chain:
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
