"""Wins that need no luck: the engine plays them through against any cards that it has not seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from unomesa.bots.base import whole_moves
from unomesa.engine import COLORS, Card, Cards, Move, Rules, Side, View
from unomesa.engine.play.legality import legal_moves
from unomesa.engine.play.playable import may_jump_in, why_not_card
from unomesa.engine.play.state import RoundState
from unomesa.engine.play.turns import make_move
from unomesa.engine.rulebook import Rulebook
from unomesa.engine.setup.hypothetical import Situation, state_from_view
from unomesa.engine.view import build_view

MOST_STEPS = 2_000  # moves tried: a huge hand of Skips must not hold a table up
_NUMBER = {color: Card.parse(f"{color}1") for color in COLORS}  # every deck has these


def forced_wins(view: View, moves: Sequence[Move], known: Sequence[Sequence[Card]]) -> list[Move]:
    """Those that win whatever the others hold or do. `known` has the cards seen in each hand."""
    return list(each_forced_win(view, moves, known))


def each_forced_win(
    view: View, moves: Sequence[Move], known: Sequence[Sequence[Card]]
) -> Iterator[Move]:
    """As `forced_wins`, but a move is tried only when the next win is asked for."""
    if out := [move for move in moves if _is_last_play(view.hand, move.cards)]:
        return iter(out)
    book, duel = view.rules.book, len(view.counts) - len(view.out) == 2
    cards = _keeping_turn(book, duel)
    if not _could_win(view, cards):
        return iter(())
    # Finding out which cards can be answered costs a little, and spares most searches.
    chain = _Chain(cards)
    if duel and not (book.following or book.forbidding):
        chain = _unanswered(view, known, cards.intersection(view.hand))
        if not chain.could_win(view):
            return iter(())
    proof = _Proof(view, known, chain)
    return (move for move in moves if proof.wins_by(proof.start, move))


def _is_last_play(hand: Sequence[Card], cards: Cards) -> bool:
    if cards and cards[0].effect.buries:
        return all(card.color is cards[0].color for card in hand)
    return len(cards) == len(hand)


class _Chain(NamedTuple):
    """The cards after which the turn may come back."""

    always: frozenset[Card]
    # A hand that is known cannot answer these, but it might once it has drawn for one of them.
    once: frozenset[Card] = frozenset()

    def could_win(self, view: View) -> bool:
        if not self.once:
            return _could_win(view, self.always)
        return any(_could_win(view, self.always | {card}) for card in self.once)


@lru_cache(maxsize=256)
def _keeping_turn(book: Rulebook, duel: bool) -> frozenset[Card]:
    stops_count = duel or book.following
    return frozenset(
        card
        for card, effect in book.effects.items()
        if effect.again or (stops_count and (effect.stops_next or effect.reverses))
    )


def _unanswered(view: View, known: Sequence[Sequence[Card]], cards: frozenset[Card]) -> _Chain:
    """Between two: the cards, less those whose penalty the other seat may pass back."""
    assert view.seat is not None  # a spectator has no moves
    rival, seen = view.next_seat(view.seat), view.hand + view.discards
    copies = _copies(view.rules, view.side, view.players)
    answers = _answers(view.rules, view.side, view.players)
    risky = {card for card in cards if any(seen.count(a) < copies[a] for a in answers[card])}
    if len(known[rival]) != view.counts[rival]:
        return _Chain(cards - risky)
    return _Chain(cards - risky, frozenset(c for c in risky if answers[c].isdisjoint(known[rival])))


@lru_cache(maxsize=256)
def _answers(rules: Rules, side: Side | None, players: int) -> dict[Card, set[Card]]:
    """For each face, those that pass its penalty back, whatever colour is named."""
    faces = _copies(rules, side, players)
    answers: dict[Card, set[Card]] = {card: set() for card in faces}
    draw_cards = [card for card in faces if card.effect.draws]
    for card in draw_cards:
        if not card.effect.reverses:  # which may fall on its own player
            tables = [Situation(rules, card, c, card) for c in COLORS if card.color in (c, None)]
            answers[card] = {
                face for face in faces if all(t.allows(face, _NUMBER[t.color]) for t in tables)
            }
    return answers


def _could_win(view: View, chain: frozenset[Card]) -> bool:
    """`chain` has the cards after which the turn may come back."""
    return _could_go_out(view, chain) or _could_knock_out(view, chain)


def _could_go_out(view: View, chain: frozenset[Card]) -> bool:
    """Every card that hands the turn over would have to go in the last play."""
    last = [card for card in view.hand if card not in chain]
    if len(last) < 2:
        return True
    if view.rules.book.following and len({card.rank for card in last}) == 1:
        return True
    if any(card.color is not last[0].color for card in last):
        return False
    return bool(view.rules.book.following) or any(card.effect.buries for card in last)


def _could_knock_out(view: View, chain: frozenset[Card]) -> bool:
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
    def __init__(self, view: View, known: Sequence[Sequence[Card]], chain: _Chain) -> None:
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
            if _is_last_play(state.hands[self._seat], move.cards):
                return True
            effect = state.book.effects[move.cards[-1]]
            if effect.flips or effect.moves_hands:
                return False
            if not any(move.cards[-1] in cards for cards in self._chain_in(state)):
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
            view = build_view(self._view.rules, state, self._seat)
            moves = whole_moves(view) if self._chain_in(state).could_win(view) else ()
            self._verdicts[key] = any(self.wins_by(state, move) for move in moves)
        return self._verdicts[key]

    def _chain_in(self, state: RoundState) -> _Chain:
        return _Chain(self._chain.always) if self._drawn(state) else self._chain

    def _drawn(self, state: RoundState) -> int:
        """How many cards the others have taken since the start."""
        return sum(state.counts()) - len(state.hands[self._seat]) - self._others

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
        return self._faces if self._drawn(state) > self._view.pile_count else self._unseen


def _after(state: RoundState, seat: int, move: Move) -> RoundState:
    state = state.copy(state.shuffle)
    # Whoever draws until a colour comes is as lucky as can be.
    lucky = _NUMBER[move.color or state.color or COLORS[0]]
    state.draw_pile = [lucky] * (state.penalty + 3)
    make_move(state, seat, move.saying_uno())
    return state
