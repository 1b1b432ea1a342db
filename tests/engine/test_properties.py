import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from harness import invariants
from tests.support.strategies import tables
from unomesa import Round, View, events

SEEDS = st.integers(0, 2**32)
MOST_MOVES = 400


def moments(table, seed, share):
    """A round, stopped after about this share of its moves, and at its end."""
    rng = random.Random(seed)
    rules, players = table
    round_ = Round.deal(rules, players, rng.randrange(players), rng.shuffle)
    for _, (seat, move) in zip(range(MOST_MOVES), invariants.random_moves(round_, rng)):  # noqa: B905
        round_.apply(seat, move)
        if rng.random() < share or round_.turn is None:
            yield round_, rng


@settings(max_examples=80)
@given(tables(), SEEDS)
def test_no_card_is_lost_and_whoever_is_on_turn_has_a_move(table, seed):
    for round_, _ in moments(table, seed, 0.3):
        invariants.check_cards(round_)


@settings(max_examples=60)
@given(tables(), SEEDS)
def test_every_listed_move_applies_and_every_other_changes_nothing(table, seed):
    for round_, rng in moments(table, seed, 0.03):
        invariants.check_listed_moves(round_)
        invariants.check_refusals(round_, round_.turn or 0)
        invariants.check_refusals(round_, rng.randrange(round_.players))


@settings(max_examples=80)
@given(tables(), SEEDS)
def test_a_view_does_not_depend_on_hidden_cards(table, seed):
    for round_, rng in moments(table, seed, 0.1):
        seat = rng.choice([None, round_.turn, *range(round_.players)])
        invariants.check_view(round_, seat, rng)
        invariants.check_history(round_, seat)


@settings(max_examples=60)
@given(tables(), SEEDS)
def test_a_position_gives_a_round_that_plays_on_the_same(table, seed):
    for round_, rng in moments(table, seed, 0.1):
        copy = invariants.copy_of(round_)
        for seat in range(round_.players):
            assert copy.legal_moves(seat) == round_.legal_moves(seat)
        if round_.turn is not None:
            move = rng.choice(round_.legal_moves(round_.turn))
            seat, told = round_.turn, copy.apply(round_.turn, move)
            if not any(
                isinstance(event, events.Reshuffled | events.HandsShuffled) for event in told
            ):
                assert round_.apply(seat, move) == told
                assert round_.position() == copy.position()


@settings(max_examples=40)
@given(tables(), SEEDS)
def test_a_view_survives_json_and_its_hints_agree_with_its_moves(table, seed):
    for round_, rng in moments(table, seed, 0.03):
        view = round_.view(rng.choice([round_.turn, *range(round_.players)]))
        assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
        playable = {card for card in view.hand if view.refusal(card) is None}
        assert playable == {move.card for move in view.legal_moves if move.card}
