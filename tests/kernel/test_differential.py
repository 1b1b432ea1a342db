"""The kernel against the reference engine, move for move."""

import random
from collections import Counter

import pytest

from tests.support.kernel import LEGAL, Twins, any_base_rules
from unomesa import Rules, Verb, events
from unomesa.engine.play.ending import MAX_TURN_MOVES
from unomesa.policy.bits import move_number


def check_same(twins):
    ours, reference = twins.position(), twins.round.position()
    assert ours == {key: reference[key] for key in ours}
    assert twins.state["pile_size"] == len(reference["draw_pile"])
    assert twins.state["size"][: twins.round.players].tolist() == list(map(len, ours["hands"]))
    if (turn := twins.round.turn) is not None:
        moves = [move for move in twins.round.legal_moves(turn) if move.is_turn_move]
        assert twins.step(LEGAL) == sum(1 << move_number(move) for move in moves)


def any_move(round_, rng, eagerness):
    """Off turn too. With little eagerness to play, the piles run dry."""
    seat = rng.randrange(round_.players)
    seat = seat if round_.legal_moves(seat) else round_.turn
    moves = round_.legal_moves(seat)
    plays = [move for move in moves if move.cards or move.verb is Verb.CHALLENGE]
    others = [move for move in moves if not move.cards]
    move = rng.choice((plays if rng.random() < eagerness else others) or moves)
    return seat, move.saying_uno() if rng.random() < 0.5 else move


def test_random_switches_with_2_to_20_players():
    seen = Counter()
    for seed in range(247):
        rng, players = random.Random(seed), 2 + seed % 19 if seed % 2 else 2 + seed % 3
        twins = Twins(any_base_rules(rng, players), players, seed, game=seed)
        eagerness = 0.1 if seed % 10 == 0 else 0.9
        check_same(twins)
        for _ in range(300):
            twins.apply(*any_move(twins.round, rng, eagerness))
            check_same(twins)
            if twins.round.turn is None:
                break
        for event in twins.round.events:
            seen[event.kind] += 1
            if isinstance(event, events.Drew):
                seen[event.reason] += 1
                seen["short"] += event.count < event.owed
    # The comparison is worth nothing unless the rare things happened.
    rare = ("reshuffled", "short", "bluff", "challenge", "caught", "said_uno", "color_named")
    assert all(seen[kind] >= 3 for kind in rare), seen
    assert seen["round_ended"] > 150


@pytest.mark.parametrize("seed", range(6))
def test_a_blocked_round_goes_to_the_cheapest_hand(seed):
    rng, twins = random.Random(seed), Twins(Rules(hand_size=4), 5, seed)
    twins.state["turn_moves"] = twins.round._state.turn_moves = MAX_TURN_MOVES - 8
    while twins.round.turn is not None:
        twins.apply(*any_move(twins.round, rng, 0.9))
        check_same(twins)
    assert twins.round.blocked


def test_the_opening_card_is_any_but_a_draw4():
    tops = Counter(Twins(Rules(), 2, seed).round.view(0).top.rank for seed in range(1040))
    assert "+4" not in tops
    assert all(50 < tops[rank] < 115 for rank in (*"123456789SR", "+2")), tops
    assert all(20 < tops[rank] < 65 for rank in "0W"), tops
