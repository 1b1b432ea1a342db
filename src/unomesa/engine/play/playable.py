"""Whether one held card may go on the pile now: None if it may, or the reason why not."""

from __future__ import annotations

from collections.abc import Iterable

from unomesa.engine.cards import Card, Color
from unomesa.engine.play.state import RoundState
from unomesa.engine.refusals import Code


def why_not_card(state: RoundState, seat: int, card: Card) -> Code | None:
    """The judgement that every list of moves, every refusal and every hint rests on."""
    if seat != state.turn:
        reason = why_not_off_turn(state, card) if state.jump_in_open else Code.NOT_YOUR_TURN
    elif state.penalty:
        reason = None if is_answer(state, card) else Code.NOT_AN_ANSWER
    elif state.phase == "play" or card is state.drawn:
        reason = why_not_ordinary(state, state.hands[seat], card)
    else:
        reason = Code.NAME_COLOR_FIRST if state.phase == "color" else Code.ONLY_DRAWN_CARD
    if reason is None and state.book.forbidding:
        for forbids in state.book.forbidding:
            reason = reason or forbids(state, seat, card)
    return reason


def playable_cards(state: RoundState, seat: int) -> list[Card]:
    """The cards in this hand that may go on the pile now."""
    color, rank, penalty = state.color, state.discards[-1].rank, state.penalty
    playable = []
    for card in (state.drawn,) if state.drawn and seat == state.turn else state.hands[seat]:
        # Most cards match nothing, and passing over them is most of the engine's speed.
        may_fit = card.color is color or card.rank == rank or card.is_wild or penalty
        if may_fit and why_not_card(state, seat, card) is None:
            playable.append(card)
    return playable


def why_not_ordinary(state: RoundState, hand: list[Card], card: Card) -> Code | None:
    """On an ordinary turn: the colour, the number or symbol, a Wild, or a permitted +4."""
    if card.color is state.color:
        return None
    if card.is_wild:
        return _why_not_draw4(state, hand) if card.is_wild_draw else None
    if card.rank != state.discards[-1].rank:
        return Code.NO_MATCH
    if state.rules.color_first and holds_color(hand, state.color):
        return Code.COLOR_FIRST
    return None


def holds_color(hand: Iterable[Card], color: Color | None) -> bool:
    """Whether the hand could follow this colour, which makes its +4 a bluff."""
    return color in [card.color for card in hand]


def _why_not_draw4(state: RoundState, hand: list[Card]) -> Code | None:
    if state.rules.draw4 == "no_color" and holds_color(hand, state.color):
        return Code.DRAW4_HAS_COLOR
    if state.rules.draw4 == "last_resort" and any(
        not card.is_wild_draw and why_not_ordinary(state, hand, card) is None for card in hand
    ):
        return Code.DRAW4_NOT_LAST_RESORT
    return None


def is_answer(state: RoundState, card: Card) -> bool:
    """Whether the card passes a pending penalty on."""
    if state.book.effects[card].draws:
        return _stacks(state, card)
    for answers in state.book.answering:  # noqa: SIM110 (`any` is slower, and this is a hot path)
        if answers(state, card):
            return True
    return False


def _stacks(state: RoundState, card: Card) -> bool:
    last = state.penalty_card
    assert last is not None  # a penalty is pending
    if last.effect.until_color or card.effect.until_color:
        return False
    match state.rules.stacking:
        case "none":
            return False
        case "draw2":
            return card.rank == last.rank and not card.is_wild
        case "same":
            return card.rank == last.rank
        case "mixed":
            return card.is_wild or not last.is_wild or card.color is state.color
        case "upwards":
            return state.book.effects[card].draws >= state.book.effects[last].draws


def why_not_off_turn(state: RoundState, card: Card) -> Code | None:
    """Only a house rule lets a seat play when it is not on turn."""
    reason: Code | None = Code.NOT_YOUR_TURN
    for why_not in state.book.off_turn:
        reason = reason and why_not(state, card)
    return reason


def may_jump_in(state: RoundState) -> bool:
    """Whether a seat that held the top card's twin could play it now."""
    return state.jump_in_open and why_not_off_turn(state, state.discards[-1]) is None
