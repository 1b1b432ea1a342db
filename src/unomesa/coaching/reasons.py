"""Why a move is good, and why it is better than another, in terms that a player would use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from unomesa.bots import new_cards
from unomesa.bots.features import left_by
from unomesa.bots.memory import Memory
from unomesa.engine import Card, Color, Move, Verb, View

_COSTLY = 20  # points: less is no reason to play a card
_LEGAL = ("only_card", "wild", "same_color", "same_rank", "any_color")  # no reason to prefer it
CLOSE_TO_WINNING = 2  # cards


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move is good: a sentence of the catalogue, `features.why.CODE`, and its blanks."""

    code: str
    seat: int | None = None
    color: Color | None = None
    count: int = 0


def reason_for(
    view: View, memory: Memory, move: Move, rival: Move | None = None, *, wins: bool = False
) -> Reason:
    """The strongest true reason for a turn move: what its rival lacks, if there is such a thing."""
    if wins and rival and view.left_after(move):
        return Reason("certain_win")
    telling = rival and reason_against(view, memory, move, rival)
    return telling or next(_reasons(view, memory, move))


def reason_against(view: View, memory: Memory, better: Move, worse: Move) -> Reason | None:
    """Something that one move does and the other does not. None if nothing can be named."""
    shared = {reason.code: reason for reason in _reasons(view, memory, worse)}
    colors = (shared.get("best_color"), shared.get("more_of_color"))
    most_held = max((reason.count for reason in colors if reason), default=0)
    for reason in (*_kept(view, better, worse), *_reasons(view, memory, better)):
        other = shared.get(reason.code)
        if reason.code in ("best_color", "more_of_color"):
            if reason.count > most_held:
                return reason
        elif reason.code not in _LEGAL and (other is None or _outdoes(reason, other)):
            return reason
    return _leaves_more_ways(view, better, worse)


def _outdoes(reason: Reason, other: Reason) -> bool:
    if reason.code == "smaller_hand":
        return reason.count < other.count
    return reason.count > other.count


def _kept(view: View, better: Move, worse: Move) -> Iterator[Reason]:
    """What the worse move would have thrown away."""
    if not better.cards or view.penalty:
        return
    if not worse.cards:
        yield Reason("one_fewer")
    elif worse.cards[0].is_wild and not better.cards[0].is_wild:
        yield Reason("save_wild")
    elif worse.cards[0].is_wild_draw and not better.cards[0].effect.stops_next:
        yield Reason("save_strongest")
    elif _takes_larger_hand(view, worse) and not view.rules.effect(better.cards[0]).moves_hands:
        yield Reason("keep_hand")


def _takes_larger_hand(view: View, move: Move) -> bool:
    assert view.seat is not None
    moves_hands = view.rules.effect(move.cards[0]).moves_hands
    return moves_hands and view.counts[_giver(view, view.seat, move)] >= len(view.hand)


def _leaves_more_ways(view: View, better: Move, worse: Move) -> Reason | None:
    """With more colours in hand, or else more numbers, more cards on the pile can be followed."""
    if not (better.cards and worse.cards):
        return None
    hands = left_by(view, better), left_by(view, worse)
    colors = [len({card.color for card in hand}) for hand in hands]
    ranks = [len({card.rank for card in hand}) for hand in hands]
    if colors[0] > colors[1]:
        return Reason("more_colors")
    return Reason("more_ranks") if colors[0] == colors[1] and ranks[0] > ranks[1] else None


def _reasons(view: View, memory: Memory, move: Move) -> Iterator[Reason]:
    """Every true reason for a turn move, strongest first."""
    could_play = any(other.cards for other in view.legal_moves)
    if move.cards:
        yield from _for_playing(view, memory, move)
    elif move.color and view.top.effect.roulette:
        yield Reason("roulette", color=move.color)
    elif move.color:
        yield from _for_naming(view, memory, move.color, view.hand)
    elif move.verb is Verb.CHALLENGE:
        yield Reason("challenge")
    elif move.verb is Verb.PASS:
        yield Reason("keep_drawn" if could_play else "drawn_does_not_fit")
    elif view.penalty_color:
        yield Reason("take_until_color", color=view.penalty_color)
    elif view.penalty:
        yield Reason("keep_answer" if could_play else "take_penalty", count=view.penalty)
    else:
        yield Reason("draw_to_keep" if could_play else "nothing_fits")


def _for_playing(view: View, memory: Memory, move: Move) -> Iterator[Reason]:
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
            yield from _for_naming(view, memory, move.color, kept)
        yield from _for_choosing(view, memory, top, kept)
    if len({other.card for other in view.legal_moves if other.card}) == 1:
        yield Reason("only_card")
    if top.is_wild:
        yield Reason("wild")
    yield Reason("same_color" if top.color is view.color else "same_rank")


def _giver(view: View, seat: int, move: Move) -> int:
    return view.next_seat(seat, -view.direction) if move.target is None else move.target


def _for_changing_hands(view: View, seat: int, move: Move) -> Iterator[Reason]:
    giver = _giver(view, seat, move)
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


def _for_naming(view: View, memory: Memory, color: Color, kept: Sequence[Card]) -> Iterator[Reason]:
    held = _held(kept, color)
    if held and held == max(_held(kept, other) for other in Color):
        yield Reason("best_color", color=color, count=held)
    yield from _for_lacking(view, memory, color)
    yield Reason("more_of_color", color=color, count=held) if held else Reason("any_color")


def _for_lacking(view: View, memory: Memory, color: Color) -> Iterator[Reason]:
    assert view.seat is not None
    following = view.next_seat(view.seat)
    if following != view.partner and memory.lacks(following, color):
        yield Reason("lacks_color", following, color)


def _for_choosing(view: View, memory: Memory, card: Card, kept: list[Card]) -> Iterator[Reason]:
    others = {move.card for move in view.legal_moves if move.card} - {card}
    if not others:
        return
    rivals = [s for s, n in enumerate(view.counts) if n and s not in (view.seat, view.partner)]
    leader, points = min(rivals, key=view.counts.__getitem__), view.rules.points(card)
    if view.counts[leader] == 1 and points >= _COSTLY and view.rules.target:
        yield Reason("shed_points", leader, count=points)
    if card.color is None:
        return
    if card.is_number:
        yield from _for_lacking(view, memory, card.color)
    if all(other.is_wild for other in others):
        yield Reason("save_wild")
    held = _held(kept, card.color)
    elsewhere = [other.color for other in others if other.color not in (None, card.color)]
    if elsewhere and all(held >= _held(kept, color) for color in elsewhere if color) and held:
        yield Reason("more_of_color", color=card.color, count=held)
    if card.is_number and any(not other.is_number for other in others):
        yield Reason("save_action")
    if held:
        yield Reason("more_of_color", color=card.color, count=held)


def _held(cards: Sequence[Card], color: Color) -> int:
    return sum(card.color is color for card in cards)
