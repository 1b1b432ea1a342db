"""A hint: the move that `hard` would make, and a true reason for it, from one seat's view."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from unomesa.bots import new_cards
from unomesa.bots.features import left_by
from unomesa.bots.hard import HardBot
from unomesa.bots.memory import Memory
from unomesa.engine import Card, Color, Move, Side, Verb, View

CLOSE_TO_WINNING = 2  # cards


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move is good: a sentence of the catalogue, `features.why.CODE`, and its blanks."""

    code: str
    seat: int | None = None
    color: Color | None = None
    count: int = 0


@dataclass(frozen=True, slots=True)
class Advice:
    """What to do, and why."""

    move: Move
    reason: Reason
    side: Side | None = None  # which names the colours


def advise(view: View) -> Advice | None:
    """None when there is nothing to decide. It never points out a catch: noticing is the game."""
    legal = tuple(move for move in view.legal_moves if move.verb is not Verb.CATCH)
    move = HardBot().choose(replace(view, legal_moves=legal))
    return Advice(move, reason_for(view, move), view.side) if move else None


def reason_for(view: View, move: Move) -> Reason:
    """The strongest true reason for a legal move, other than a catch."""
    if move.verb is Verb.UNO:
        return Reason("say_uno")
    if move.cards:
        return next(_for_playing(view, move))
    if move.color and view.top.effect.roulette:
        return Reason("roulette", color=move.color)
    if move.color:
        return _for_naming(view, move.color, view.hand)
    could_play = any(other.cards for other in view.legal_moves)
    if move.verb is Verb.CHALLENGE:
        return Reason("challenge")
    if move.verb is Verb.PASS:
        return Reason("keep_drawn" if could_play else "drawn_does_not_fit")
    if view.penalty_color:
        return Reason("take_until_color", color=view.penalty_color)
    if view.penalty:
        code = "keep_answer" if could_play else "take_penalty"
        return Reason(code, count=view.penalty)
    return Reason("draw_to_keep" if could_play else "nothing_fits")


def _for_playing(view: View, move: Move) -> Iterator[Reason]:
    assert view.seat is not None  # a spectator has no moves
    top, kept = move.cards[-1], left_by(view, move)
    if not kept:
        yield Reason("take_place" if view.finished else "go_out")
    if view.turn != view.seat:
        yield Reason("jump_in")
    if view.penalty:
        yield Reason("pass_penalty_on", count=view.penalty)
    if (shed := len(view.hand) - len(kept)) > 1:
        yield Reason("several", count=shed)
    if top.effect.flips and new_cards.gain_from_flipping(view) > 0:
        yield Reason("flip", view.next_seat(view.seat))
    if view.rules.effect(top).moves_hands:
        yield from _for_changing_hands(view, view.seat, move)
    else:
        yield from _for_stopping(view, view.seat, top)
        if move.color:
            yield _for_naming(view, move.color, kept)
        yield from _for_choosing(view, view.seat, top, kept)
    if len({other.card for other in view.legal_moves if other.card}) == 1:
        yield Reason("only_card")
    if top.is_wild:
        yield Reason("wild")
    yield Reason("same_color" if top.color is view.color else "same_rank")


def _for_changing_hands(view: View, seat: int, move: Move) -> Iterator[Reason]:
    giver = view.next_seat(seat, -view.direction) if move.target is None else move.target
    if move.cards[0].effect.pools_hands:
        if (share := new_cards.share_of_pool(view)) < len(view.hand) - 1:
            yield Reason("fair_share", count=share)
    elif view.counts[giver] < len(view.hand) - 1:
        yield Reason("smaller_hand", giver, count=view.counts[giver])


def _for_stopping(view: View, seat: int, card: Card) -> Iterator[Reason]:
    following, effect = view.next_seat(seat), view.rules.effect(card)
    alone = view.next_seat(following) == seat
    turns_away = effect.reverses and (not alone or view.rules.two_player_reverse_skips)
    if effect.again:
        yield Reason("go_again")
    if effect.reverses and effect.draws and alone:
        return  # it may come back on its own player
    if following == view.partner or not (turns_away or effect.stops_next):
        return
    if view.counts[following] <= CLOSE_TO_WINNING:
        yield Reason("stop", following, count=view.counts[following])
    if effect.draws and not card.is_wild:
        yield Reason("makes_draw", following, count=effect.draws)
    elif effect.roulette:
        yield Reason("spins", following)
    elif alone and not card.is_wild:
        yield Reason("go_again")


def _for_naming(view: View, color: Color, kept: Sequence[Card]) -> Reason:
    assert view.seat is not None
    following, held = view.next_seat(view.seat), _held(kept, color)
    if held and held == max(_held(kept, other) for other in Color):
        return Reason("best_color", color=color, count=held)
    if following != view.partner and Memory(view).lacks(following, color):
        return Reason("lacks_color", following, color)
    return Reason("more_of_color", color=color, count=held) if held else Reason("any_color")


def _for_choosing(view: View, seat: int, card: Card, kept: list[Card]) -> Iterator[Reason]:
    others = {move.card for move in view.legal_moves if move.card} - {card}
    if not others or card.color is None:
        return
    following, held = view.next_seat(seat), _held(kept, card.color)
    if card.is_number and following != view.partner and Memory(view).lacks(following, card.color):
        yield Reason("lacks_color", following, card.color)
    if all(other.is_wild for other in others):
        yield Reason("save_wild")
    elsewhere = [other.color for other in others if other.color not in (None, card.color)]
    if elsewhere and all(held >= _held(kept, color) for color in elsewhere if color) and held:
        yield Reason("more_of_color", color=card.color, count=held)
    points = view.rules.points
    if all(points(card) > points(other) for other in others if not other.is_wild):
        yield Reason("shed_points", count=points(card))
    if card.is_number and any(not other.is_number for other in others):
        yield Reason("save_action")
    if held:
        yield Reason("more_of_color", color=card.color, count=held)


def _held(cards: Sequence[Card], color: Color) -> int:
    return sum(card.color is color for card in cards)
