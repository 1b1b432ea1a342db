"""What must hold at every moment of every round. The property tests and the soak run share it."""

from __future__ import annotations

import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from unomesa import IllegalMove, Move, Round, Verb, events
from unomesa.engine import COLORS, FACES
from unomesa.engine.cards import notation


def random_moves(round_: Round, rng: random.Random) -> Iterator[tuple[int, Move]]:
    """Legal moves until the round ends: off turn too, with and without their tails."""
    while (turn := round_.turn) is not None:
        assert any(m.is_turn_move for m in round_.legal_moves(turn)), "the table is stuck"
        seat = rng.randrange(round_.players)
        if not round_.legal_moves(seat):
            seat = turn
        moves = round_.legal_moves(seat)
        plays = [move for move in moves if move.cards]
        # People mostly play when they can; uniform play would make nearly endless rounds.
        move = rng.choice(plays if plays and rng.random() < 0.8 else moves)
        if move.card and round_.rules.multi_play:
            view = round_.view(seat, history=False)
            more = view.followers[view.hand.index(move.card)]
            move = move.followed_by(*rng.sample(more, rng.randint(0, len(more))))
        yield seat, move.saying_uno() if rng.random() < 0.5 else move


def check_cards(round_: Round) -> None:
    """No card is created or lost."""
    position = round_.position()
    cards = Counter(chain(*position["hands"], position["draw_pile"], position["discards"]))
    assert cards == Counter(notation(round_.rules.deck(round_.players))), "a card is lost or made"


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
    moves += [Move(Verb.PLAY, (card,), color) for card in FACES if card.is_wild for color in COLORS]
    moves += [Move(Verb.PLAY, (c,), target=s) for c in FACES if c.rank == "7" for s in seats]
    for move in set(moves) - set(round_.legal_moves(seat)):
        try:
            round_.apply(seat, move)
        except IllegalMove:
            continue
        raise AssertionError(f"{move} was not listed, and was accepted")
    assert (round_.position(), round_.events) == before, "a refusal changed the round"


def check_view(round_: Round, seat: int | None, rng: random.Random) -> None:
    """Dealing the hidden cards afresh leaves the view as it was."""
    position = round_.position()
    others = [hand for holder, hand in enumerate(position["hands"]) if holder != seat]
    hidden = list(chain(*others, position["draw_pile"]))
    rng.shuffle(hidden)
    for cards in (*others, position["draw_pile"]):
        cards[:] = [hidden.pop() for _ in cards]
    if position["drawn"] and position["turn"] != seat:
        position["drawn"] = position["hands"][position["turn"]][0]
    if suspect := position["suspect"]:
        suspect |= {"bluff": not suspect["bluff"], "hand": position["hands"][suspect["seat"]]}
    twin = Round.from_position(round_.rules, position)
    assert twin.view(seat) == round_.view(seat, history=False), "a view depends on hidden cards"


def check_history(round_: Round, seat: int | None) -> None:
    """Of cards not laid on the table, a seat's history holds only those it was shown."""
    for event in round_.view(seat).history:
        match event:
            case events.Dealt() | events.HandsSwapped() | events.HandsPassed():
                shown_to = {holder for holder, hand in enumerate(event.hands) if hand is not None}
            case events.Drew(cards=cards) | events.Challenged(hand=cards):
                shown_to = set() if cards is None else {event.seat}
            case _:
                continue
        assert shown_to <= {seat}, "an event leaks cards"
