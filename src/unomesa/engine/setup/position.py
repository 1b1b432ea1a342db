"""A round at one moment, as JSON-ready data. It holds no history."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar

from unomesa.engine.cards import (
    Card,
    Color,
    Shuffle,
    TwoFaced,
    in_order,
    notation,
    whole_card,
)
from unomesa.engine.editions import EDITIONS
from unomesa.engine.errors import native, quoted
from unomesa.engine.play.ending import MAX_TURN_MOVES
from unomesa.engine.play.state import Phase, RoundState, Suspect
from unomesa.engine.rules import Rules

T = TypeVar("T")

_PHASES: tuple[Phase, ...] = ("color", "play", "drawn", "over")
_BOOL = (False, True)
_COUNT = range(100_000)
_MOST_CARDS = 2 * max(len(edition.deck) for edition in EDITIONS.values())


def write_position(rules: Rules, state: RoundState) -> dict[str, Any]:
    """Everything that `read_position` needs to give the same round."""
    suspect, left = state.suspect, state.finished + state.knocked_out
    position = {
        "hands": [notation(in_order(hand)) for hand in state.whole_hands()],
        "draw_pile": notation(reversed(state.draw_pile)),
        "discards": notation(reversed(state.whole_discards())),
        "color": state.color and state.color.value,
        "turn": None if state.phase == "over" else state.turn,
        "direction": state.direction,
        "phase": state.phase,
        "penalty": state.penalty,
        "exposed": sorted(state.exposed),
        "winner": state.winner,
        "points": state.points,
        "out": [seat for seat in state.out if seat not in left],
        "drawn": state.drawn and state.drawn.text,
        "penalty_rank": state.penalty_card.rank if state.penalty_card else None,
        "suspect": suspect and {**suspect._asdict(), "hand": notation(suspect.hand)},
        "jump_in_open": state.jump_in_open,
        "turn_moves": state.turn_moves,
        "blocked": state.blocked,
    }
    if state.side:
        position |= {"side": state.side, "color_ends_turn": state.color_ends_turn}
    if rules.book.seats_leave:
        position["finished"] = list(state.finished)
        position["knocked_out"] = list(state.knocked_out)
        position["set_aside"] = notation(in_order(state.set_aside))
    return position


def read_position(rules: Rules, position: Mapping[str, Any], shuffle: Shuffle) -> RoundState:
    """The state that a position describes. Raises ValueError if there can be none."""
    if not isinstance(position, Mapping):
        raise ValueError("a position is a mapping with hands, draw_pile and discards")
    hands = _items(position.get("hands"), "hands")
    rules.check_seats(len(hands))
    state = rules.book.new_state(shuffle, [])
    state.draw_pile = _cards(position.get("draw_pile"), "draw_pile")[::-1]
    state.set_aside = _cards(position.get("set_aside", ()), "set_aside")
    held = [_cards(hand, "a hand") for hand in hands]
    discards = _cards(position.get("discards"), "discards")[::-1]
    _check_deck(rules, state, [*chain(*held), *state.draw_pile, *discards, *state.set_aside])
    _require(bool(discards), "discards needs a top card")
    state.lay_out(held, discards)
    state.side = state.side and _pick(position, "side", tuple(rules.book.edition.sides), state.side)
    _read_seats(state, position)
    _read_turn(state, position)
    _read_penalty(rules, state, position)
    _read_result(state, position)
    _check_hands(state)
    return state


def _read_seats(state: RoundState, position: Mapping[str, Any]) -> None:
    seats = range(len(state.hands))
    state.finished = _seats(position, "finished", seats)
    state.knocked_out = _seats(position, "knocked_out", seats)
    left = state.finished + state.knocked_out
    state.out = tuple(sorted(_seats(position, "out", seats) + left))
    _require(len(set(state.out)) == len(state.out), "a seat leaves only once")
    _require(state.book.plays_on or not state.finished, "seats are finished only under play_on")
    emptied = bool(state.knocked_out or state.set_aside)
    _require(state.book.most_cards > 0 or not emptied, "seats are knocked out only under mercy")
    playing = len(state.seats()) + len(left) * (position.get("phase") == "over")
    _require(playing >= 2, "at least two seats must be in play")


def _read_turn(state: RoundState, position: Mapping[str, Any]) -> None:
    seats = state.seats() or list(state.finished + state.knocked_out)
    state.turn = _pick(position, "turn", seats, seats[0])
    state.direction = _pick(position, "direction", (1, -1), 1)
    state.exposed = set(_seats(position, "exposed", seats))
    state.jump_in_open = _pick(position, "jump_in_open", _BOOL, False) and bool(state.book.off_turn)
    state.turn_moves = _pick(position, "turn_moves", range(MAX_TURN_MOVES + 1), 0)
    color = position.get("color")
    state.color = state.discards[-1].color if color is None else Color.parse(color)
    state.phase = _pick(position, "phase", _PHASES, "play" if state.color else "color")
    _require(
        (state.color is None) == (state.phase == "color") or state.phase == "over",
        "color is null in phase color, on a Wild, and at no other time in play",
    )
    if state.phase == "color":
        roulette = state.discards[-1].effect.roulette
        state.color_ends_turn = roulette or _pick(position, "color_ends_turn", _BOOL, False)
    if state.phase == "drawn":
        state.drawn = Card.parse(position.get("drawn"))
        _require(state.drawn in state.hands[state.turn], "drawn must be in the hand on turn")


def _read_penalty(rules: Rules, state: RoundState, position: Mapping[str, Any]) -> None:
    state.penalty = _pick(position, "penalty", _COUNT, 0)
    if not state.penalty:
        return
    _require(state.phase == "play", "a penalty is pending only in phase play")
    ranks = tuple(rules.book.draw_cards)
    last = next((card.rank for card in reversed(state.discards) if card.rank in ranks), ranks[0])
    state.penalty_card = rules.book.draw_cards[_pick(position, "penalty_rank", ranks, last)]
    if (suspect := position.get("suspect")) is not None:
        _require(isinstance(suspect, Mapping), "suspect is a mapping with seat, bluff and hand")
        state.suspect = Suspect(
            _one_of(suspect.get("seat"), state.seats(), "the suspect's seat"),
            _one_of(suspect.get("bluff"), _BOOL, "the suspect's bluff"),
            tuple(_cards(suspect.get("hand"), "the suspect's hand")),
        )


def _read_result(state: RoundState, position: Mapping[str, Any]) -> None:
    if state.phase == "over":
        state.winner = _one_of(position.get("winner"), [*state.seats(), *state.finished], "winner")
        state.points = _one_of(position.get("points"), _COUNT, "points")
        state.blocked = _pick(position, "blocked", _BOOL, False)


def _check_hands(state: RoundState) -> None:
    for seat, hand in enumerate(state.hands):
        if seat in state.out:
            _require(not hand, f"seat {seat} is out and cannot hold cards")
        else:
            _require(bool(hand) or state.phase == "over", f"seat {seat} has no cards")
    _require(all(len(state.hands[s]) == 1 for s in state.exposed), "an exposed seat holds one card")


def _check_deck(rules: Rules, state: RoundState, cards: list[Card]) -> None:
    most = 2 * len(rules.book.edition.deck)
    _require(len(cards) <= most, f"two decks have only {most} cards")
    faces = set(cards)
    if state.side:
        pairs = [(card.front, card.back) for card in cards if isinstance(card, TwoFaced)]
        _require(len(pairs) == len(cards), "each card needs both its faces, such as R7/G3")
        faces = set(chain(*pairs))
    _require(faces <= state.book.effects.keys(), "a card is of another edition")


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise ValueError(f"cannot read the position: {rule}")


def _items(value: object, what: str) -> Sequence[object]:
    if not isinstance(value, list | tuple) or len(value) > _MOST_CARDS:
        raise ValueError(f"cannot read the position: {what} must be a list, {_MOST_CARDS} at most")
    return value


def _cards(value: object, what: str) -> list[Card]:
    return [item if isinstance(item, Card) else whole_card(item) for item in _items(value, what)]


def _seats(position: Mapping[str, Any], key: str, seats: Sequence[int]) -> tuple[int, ...]:
    return tuple({_one_of(seat, seats, key): 0 for seat in _items(position.get(key, ()), key)})


def _pick(position: Mapping[str, Any], key: str, allowed: Sequence[T], default: T) -> T:
    value = position.get(key)
    return default if value is None else _one_of(value, allowed, key)


def _one_of(value: Any, allowed: Sequence[T], what: str) -> T:
    known = len(allowed) > 0 and type(native(value)) is type(allowed[0]) and value in allowed
    _require(known, f"{what} cannot be {quoted(value)}")
    return allowed[allowed.index(value)]
