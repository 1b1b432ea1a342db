"""Which moves are legal. `why_not` judges one, and `legal_moves` lists those it would accept."""

from __future__ import annotations

from functools import cache

from unomesa.engine.cards import COLORS, Card, in_order
from unomesa.engine.moves import CHALLENGE, DRAW, PASS, UNO, Move, Verb
from unomesa.engine.play.playable import playable_cards, why_not_card
from unomesa.engine.play.state import RoundState
from unomesa.engine.refusals import Code, Refusal

# Moves are immutable, so the common ones are made once.
_NAME_A_COLOR = [Move(Verb.COLOR, color=color) for color in COLORS]
_catching = cache(lambda seat: Move(Verb.CATCH, target=seat))


@cache
def _plays_of(card: Card, target: int | None = None) -> tuple[Move, ...]:
    colors = COLORS if card.effect.names_color else [None]
    return tuple(Move(Verb.PLAY, (card,), color, target) for color in colors)


def legal_moves(state: RoundState, seat: int) -> list[Move]:
    """Each legal move once, without the "Uno" or the further cards that a play may have."""
    if why_not_seat(state, seat):
        return []
    moves = _plays(state, seat) if seat == state.turn or state.jump_in_open else []
    if seat == state.turn:
        can_play = bool(moves)
        if state.phase == "color":
            moves += _NAME_A_COLOR
        elif state.phase == "play" and not _why_not_draw(state, can_play):
            moves.append(DRAW)
        elif state.phase == "drawn" and not _why_not_pass(state, can_play):
            moves.append(PASS)
        if state.suspect:
            moves.append(CHALLENGE)
    if state.exposed:
        moves += [UNO if other == seat else _catching(other) for other in sorted(state.exposed)]
    return moves


def why_not(state: RoundState, seat: int, move: Move) -> Code | None:
    """None if the seat may make this move now, or the reason why not."""
    if reason := why_not_seat(state, seat):
        return reason
    if move.cards:
        return _why_not_play(state, seat, move)
    if move.is_turn_move:
        return _why_not_turn_move(state, seat, move.verb)
    if move.verb is Verb.UNO:
        return None if seat in state.exposed else Code.NO_UNO_TO_SAY
    catchable = move.target != seat and move.target in state.exposed
    return None if catchable else Code.NOTHING_TO_CATCH


def why_not_seat(state: RoundState, seat: int) -> Code | None:
    """Why this seat can do nothing at all."""
    if not 0 <= seat < len(state.hands) or seat in state.out:
        has_left = seat in state.finished + state.knocked_out
        return Code.OUT_OF_ROUND if has_left else Code.NO_SUCH_SEAT
    return Code.ROUND_OVER if state.phase == "over" else None


def refusal(state: RoundState, code: Code, card: Card | None) -> Refusal:
    """The reason, with the public facts that explain it."""
    return Refusal(code, card, state.discards[-1], state.color, state.penalty, state.side)


def _plays(state: RoundState, seat: int) -> list[Move]:
    playable, effects = playable_cards(state, seat), state.book.effects
    moves: list[Move] = []
    for card in in_order(set(playable)) if len(playable) > 1 else playable:
        if effects[card].names_seat and not _is_last_card(state, seat):
            moves += [move for s in state.seats() if s != seat for move in _plays_of(card, s)]
        else:
            moves += _plays_of(card)
    return moves


def _is_last_card(state: RoundState, seat: int) -> bool:
    """A last card swaps no hands, so it names no seat."""
    return len(state.hands[seat]) == 1


def _why_not_turn_move(state: RoundState, seat: int, verb: Verb) -> Code | None:
    if seat != state.turn:
        return Code.NOT_YOUR_TURN
    if verb is DRAW.verb:
        return _why_not_draw(state, bool(playable_cards(state, seat)))
    if verb is PASS.verb:
        return _why_not_pass(state, bool(playable_cards(state, seat)))
    if verb is Verb.COLOR:
        return None if state.phase == "color" else Code.NO_COLOR_TO_NAME
    return None if state.suspect else Code.NOTHING_TO_CHALLENGE


def _why_not_draw(state: RoundState, can_play: bool) -> Code | None:
    if state.phase != "play":
        return Code.ALREADY_DREW if state.phase == "drawn" else Code.NAME_COLOR_FIRST
    if not can_play:
        return None
    if state.penalty:
        return None if state.rules.draw_at_will else Code.MUST_ANSWER
    if state.rules.draw_at_will and (state.draw_pile or state.can_give()):
        return None
    return Code.MUST_PLAY


def _why_not_pass(state: RoundState, can_play: bool) -> Code | None:
    if state.phase != "drawn":
        return Code.DRAW_BEFORE_PASSING if state.phase == "play" else Code.NAME_COLOR_FIRST
    return Code.MUST_PLAY_DRAWN if can_play and state.rules.must_play_drawn else None


def _why_not_play(state: RoundState, seat: int, move: Move) -> Code | None:
    card = move.cards[0]
    if card not in state.hands[seat]:
        return Code.CARD_NOT_HELD
    if reason := why_not_card(state, seat, card):
        return reason
    if len(move.cards) > 1 and (reason := _why_not_several(state, seat, move)):
        return reason
    if card.effect.names_color and move.color is None:
        return Code.WILD_NEEDS_COLOR
    if state.book.effects[card].names_seat and not _is_last_card(state, seat):
        names_another = move.target != seat and move.target in state.seats()
        return None if names_another else Code.SWAP_NEEDS_SEAT
    return None if move.target is None else Code.NO_SWAP


def _why_not_several(state: RoundState, seat: int, move: Move) -> Code | None:
    if seat != state.turn or state.phase != "play":
        return Code.ONE_CARD_ONLY
    return state.book.why_not_several(state.hands[seat], move.cards, state.penalty > 0)
