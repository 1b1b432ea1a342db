"""What must hold at every moment of every round. The property tests and the soak run share it."""

from __future__ import annotations

import json
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from unomesa import IllegalMove, Move, Round, Verb, events
from unomesa.engine import COLORS, FACES
from unomesa.engine.cards import notation
from unomesa.engine.moves import can_name_seat

_PILES = ("draw_pile", "set_aside", "discards")


def random_moves(round_: Round, rng: random.Random) -> Iterator[tuple[int, Move]]:
    """Legal moves until the round ends: off turn too, with and without "Uno" and further cards."""
    while (turn := round_.turn) is not None:
        assert any(m.is_turn_move for m in round_.legal_moves(turn)), "the table is stuck"
        seat = rng.randrange(round_.players)
        if not round_.legal_moves(seat):
            seat = turn
        moves = round_.legal_moves(seat)
        plays = [move for move in moves if move.cards]
        # People mostly play when they can; uniform play would make nearly endless rounds.
        move = rng.choice(plays if plays and rng.random() < 0.8 else moves)
        if move.card and round_.rules.book.following:
            view = round_.view(seat, history=False)
            while (more := view.may_follow(move.cards)) and rng.random() < 0.7:
                move = move.followed_by(rng.choice(more))
        yield seat, move.saying_uno() if rng.random() < 0.5 else move


def check_cards(round_: Round, *, paired: bool = True) -> None:
    """No card is created or lost. Unless `paired`, any face may be behind any other."""
    position = round_.position()
    way = -1 if round_.side == "dark" else 1
    heaps = [*position["hands"], *(position.get(name, []) for name in _PILES)]
    found = [card.split("/")[::way] for card in chain(*heaps)]
    deck = [card.split("/") for card in notation(round_.rules.deck(round_.players))]
    if not paired:
        found, deck = (
            [sorted(side) for side in zip(*cards, strict=True)] for cards in (found, deck)
        )
    assert sorted(found) == sorted(deck), "a card is lost or made"


def copy_of(round_: Round) -> Round:
    """The same round, through its position and JSON."""
    position = json.loads(json.dumps(round_.position()))
    copy = Round.from_position(round_.rules, position, random.Random(0).shuffle)
    assert copy.position() == position, "a position does not round-trip"
    return copy


def check_listed_moves(round_: Round) -> None:
    """Every listed move is listed once, reads back from its notation, and applies."""
    for seat in range(round_.players):
        moves = round_.legal_moves(seat)
        assert len(set(moves)) == len(moves)
        for move in moves:
            assert Move.parse(str(move)) == move
            copy_of(round_).apply(seat, move)


def check_refusals(round_: Round, seat: int) -> None:
    """Every move that is not listed is refused, and changes nothing."""
    before = round_.position(), round_.events
    seats = range(round_.players + 1)
    moves = [Move(verb) for verb in (Verb.DRAW, Verb.PASS, Verb.CHALLENGE, Verb.UNO)]
    moves += [Move(Verb.COLOR, color=color) for color in COLORS]
    moves += [Move(Verb.CATCH, target=other) for other in seats]
    moves += [Move(Verb.PLAY, (card,)) for card in FACES]
    naming = [card for card in FACES if card.effect.names_color]
    moves += [Move(Verb.PLAY, (card,), color) for card in naming for color in COLORS]
    swapping = [move for move in moves if move.card and can_name_seat(move.card)]
    moves += [replace(move, target=other) for move in swapping for other in seats]
    for move in set(moves) - set(round_.legal_moves(seat)):
        try:
            round_.apply(seat, move)
        except IllegalMove:
            continue
        raise AssertionError(f"{move} was not listed, and was accepted")
    assert (round_.position(), round_.events) == before, "a refusal changed the round"


def check_view(round_: Round, seat: int | None, rng: random.Random) -> None:
    """Dealing the hidden faces afresh leaves the view as it was."""
    position = round_.position()
    heaps = [*position["hands"], *(position.get(name, []) for name in _PILES)]
    for heap in heaps:
        heap[:] = [card.split("/") for card in heap]
    *hands, pile, aside, discards = heaps
    own = [] if seat is None else hands[seat]
    others = [card for hand in hands if hand is not own for card in hand]
    _redeal(others + pile + aside, 0, rng)
    if round_.side:
        _redeal(own + (others if seat is None else []) + pile[1:] + aside + discards, 1, rng)
    for heap in heaps:
        heap[:] = map("/".join, heap)
    fronts = [[card.partition("/")[0] for card in hand] for hand in hands]
    if position["drawn"] and position["turn"] != seat:
        position["drawn"] = fronts[position["turn"]][0]
    if suspect := position["suspect"]:
        suspect |= {"bluff": not suspect["bluff"], "hand": fronts[suspect["seat"]]}
    twin = Round.from_position(round_.rules, position)
    assert twin.view(seat) == round_.view(seat, history=False), "a view depends on hidden cards"


def _redeal(cards: list[list[str]], face: int, rng: random.Random) -> None:
    for card, other in zip(
        cards, rng.sample([card[face] for card in cards], len(cards)), strict=True
    ):
        card[face] = other


def check_history(round_: Round, seat: int | None) -> None:
    """Of cards not laid on the table, a seat's history holds only those it was shown."""
    for event in round_.view(seat).history:
        match event:
            case (
                events.Dealt()
                | events.HandsSwapped()
                | events.HandsPassed()
                | events.HandsShuffled()
                | events.Flipped()
            ):
                shown_to = {holder for holder, hand in enumerate(event.hands) if hand is not None}
            case events.Drew(reason="roulette"):
                continue  # face up
            case events.Drew(cards=cards) | events.Challenged(hand=cards):
                shown_to = set() if cards is None else {event.seat}
            case _:
                continue
        assert shown_to <= {seat}, "an event leaks cards"
