"""Whether one held card may go on the pile now: None if it may, or the reason why not."""

from __future__ import annotations

from unomesa.engine.cards import DRAW2, DRAW4, REVERSE, SKIP, WILD, Card, Color
from unomesa.engine.errors import Code
from unomesa.engine.state import RoundState


def why_not_card(state: RoundState, seat: int, card: Card) -> Code | None:
    """The judgement that every list of moves, every refusal and every hint rests on."""
    hand = state.hands[seat]
    if seat != state.turn:
        reason = _why_not_jump_in(state, card)
    elif state.penalty:
        reason = None if is_answer(state, card) else Code.NOT_AN_ANSWER
    elif state.phase == "play" or card is state.drawn:
        reason = why_not_ordinary(state, hand, card)
    else:
        reason = Code.NAME_COLOR_FIRST if state.phase == "color" else Code.ONLY_DRAWN_CARD
    if reason is None and state.rules.finish_on_number and len(hand) == 1 and not card.is_number:
        return Code.FINISH_ON_NUMBER
    return reason


def playable_cards(state: RoundState, seat: int) -> list[Card]:
    """The cards in this hand that may go on the pile now."""
    color, rank = state.color, state.discards[-1].rank
    playable = []
    for card in (state.drawn,) if state.drawn and seat == state.turn else state.hands[seat]:
        # Most cards match nothing, and passing over them is most of the engine's speed.
        may_fit = card.color is color or card.rank == rank or card.is_wild or state.penalty
        if may_fit and why_not_card(state, seat, card) is None:
            playable.append(card)
    return playable


def why_not_ordinary(state: RoundState, hand: list[Card], card: Card) -> Code | None:
    """On an ordinary turn: the colour, the number or symbol, a Wild, or a permitted +4."""
    if card.color is state.color or card.rank == WILD:
        return None
    if card.rank == DRAW4:
        return _why_not_draw4(state, hand)
    if card.rank != state.discards[-1].rank:
        return Code.NO_MATCH
    if state.rules.color_first and holds_color(hand, state.color):
        return Code.COLOR_FIRST
    return None


def holds_color(hand: list[Card], color: Color | None) -> bool:
    """Whether the hand could follow this colour."""
    return any(card.color is color for card in hand)


def _why_not_draw4(state: RoundState, hand: list[Card]) -> Code | None:
    if state.rules.draw4 == "no_color" and holds_color(hand, state.color):
        return Code.DRAW4_HAS_COLOR
    if state.rules.draw4 == "last_resort" and any(
        card.rank != DRAW4 and why_not_ordinary(state, hand, card) is None for card in hand
    ):
        return Code.DRAW4_NOT_LAST_RESORT
    return None


def is_answer(state: RoundState, card: Card) -> bool:
    """Whether the card passes a pending penalty on."""
    if card.rank in (SKIP, REVERSE):
        return state.rules.deflect and card.color is state.color
    match state.rules.stacking:
        case "none":
            return False
        case "draw2":
            return card.rank == DRAW2 == state.penalty_rank
        case "same":
            return card.rank == state.penalty_rank
        case "mixed":
            follows = state.penalty_rank == DRAW2 or card.color is state.color
            return card.rank == DRAW4 or (card.rank == DRAW2 and follows)


def may_jump_in(state: RoundState) -> bool:
    """Whether a seat that held the top card's twin could play it now."""
    return state.jump_in_open and _why_not_jump_in(state, state.discards[-1]) is None


def _why_not_jump_in(state: RoundState, card: Card) -> Code | None:
    if not state.jump_in_open or state.discards[-1].is_wild:
        return Code.NOT_YOUR_TURN
    if card is not state.discards[-1]:
        return Code.NOT_IDENTICAL
    if state.penalty and not is_answer(state, card):
        return Code.NOT_AN_ANSWER
    return None


def swaps_hands(state: RoundState, seat: int, card: Card) -> bool:
    """Under `seven_zero` a 7 names a seat to swap with, unless it just wins."""
    return state.rules.seven_zero and card.rank == "7" and len(state.hands[seat]) > 1


def may_be_followed(state: RoundState, seat: int, card: Card) -> bool:
    """Under `multi_play`, whether more cards of its number may follow this playable card."""
    ordinary_turn = seat == state.turn and state.phase == "play"
    moves_hands = state.rules.seven_zero and card.rank in ("7", "0")
    return state.rules.multi_play and card.is_number and ordinary_turn and not moves_hands
