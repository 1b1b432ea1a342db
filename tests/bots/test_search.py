"""What a search is built from: `clone`, `sample` and `playouts`."""

import copy
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.invariants import random_moves
from tests.support.positions import dealt, play
from tests.support.strategies import tables
from unomesa import Match, Move, Round, Rules, View, bots

PILE = "Y9 Y8 Y7 Y6 Y4 Y3 Y2 Y1 " * 2


def everything(round_):
    return round_.position(), round_.events, list(map(round_.view, [None, *range(round_.players)]))


@settings(max_examples=25)
@given(tables(), st.integers(0, 999))
def test_a_clone_is_equal_shares_nothing_and_plays_on_alike(table, seed):
    (rules, players), rng = table, random.Random(seed)
    round_ = Match(rules, players, 0, random.Random(seed).shuffle).deal()
    for _, (seat, move) in zip(range(20), random_moves(round_, rng), strict=False):
        round_.apply(seat, move)
    before, twin, moves = everything(round_), round_.clone().clone(), []
    assert everything(twin) == before
    for _, step in zip(range(300), random_moves(twin, rng), strict=False):
        twin.apply(*step)
        moves.append(step)
    assert everything(round_) == before
    for step in moves:  # through any reshuffle, which the clone's must not have used up
        round_.apply(*step)
    assert everything(round_) == everything(twin)


def test_a_clone_never_calls_the_shuffle_of_its_round():
    calls = []
    round_ = dealt(["G1", "G2"], "R5 R6 R7", shuffle=calls.append)
    for twin in (round_.clone(), copy.copy(round_)):
        play(twin, "0 draw")
    assert (calls, round_.counts) == ([], (1, 1))
    play(round_.clone(calls.append), "0 draw")
    assert len(calls) == 1


def test_a_view_has_the_match_which_no_move_changes():
    match = Match(Rules(), 2, 0, random.Random(1).shuffle)
    for number in (1, 2):
        scores, round_ = match.scores, match.deal()
        while (seat := match.turn) is not None:
            match.apply(seat, bots.create("normal", 1).choose(round_.view(seat)))
            seen = round_.view(None).match
            assert (seen.round, seen.scores, seen.last) == (number, scores, False)
    round_ = match.deal()
    match.call_last_round()
    view = round_.view(0)
    assert view.to_dict()["match"] == {"round": 3, "scores": list(match.scores), "last": True}
    assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
    assert "match" not in view.to_dict(brief=True)
    assert Round.deal(Rules(), 2).view(0).match is None


@settings(max_examples=25)
@given(tables(), st.integers(0, 999))
def test_a_sample_gives_any_seat_the_same_view_and_can_be_played_out(table, seed):
    (rules, players), rng = table, random.Random(seed)
    round_ = Match(rules, players, 0, rng.shuffle).deal()
    for step, (seat, move) in zip(range(90), random_moves(round_, rng), strict=False):
        if step % 15 == 9:
            view = round_.view(rng.randrange(players))
            world = bots.sample(view, random.Random(1))
            assert world.view(view.seat) == view
            assert world.position() == bots.sample(view, random.Random(1)).position()
            for name in ("normal", "hard", "expert" if step == 9 else "easy"):
                world.check(world.turn, bots.create(name, 1).choose(world.view(world.turn)))
        round_.apply(seat, move)


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_every_seat_imagines_a_challenge_that_is_pending(seat):
    round_ = dealt(["W+4 R1 G2", "B1 B2", "B3 B4"], "R5", PILE, Rules.preset("official"))
    play(round_, "0 play W+4:G")
    verdicts, rng = set(), random.Random(1)
    for _ in range(40):
        world = bots.sample(round_.view(seat), rng)
        had_red = any(card.color == "R" for card in world.view(0).hand)
        verdicts.add(bluff := world.apply(1, Move.parse("challenge"))[0].bluff)
        assert bluff == had_red
    assert verdicts == ({True} if seat == 0 else {True, False})


def test_a_spectator_has_nothing_to_sample():
    with pytest.raises(ValueError, match="spectator"):
        bots.sample(Round.deal(Rules(), 2).view(None), random.Random(1))


def test_playouts_go_on_the_kernel_as_they_do_on_the_engine():
    """No seat can jump in, so that switch only keeps the second round off the kernel."""
    rounds = []
    for jump_in in (False, True):
        rules = Rules.preset("official", scoring="elimination", jump_in=jump_in)
        pile = "Y9 Y8 Y7 Y6 G4 G6 B7 B8 R9 R8 Y1 B9"
        round_ = dealt(["R1 G2 B3", "", "W+4 R2 B2"], "R5", pile, rules, out=[1])
        play(round_, "0 play R1", "2 play W+4:G")
        rounds.append(round_)
    before = list(map(everything, rounds))
    (compiled,) = bots.playouts(rounds[:1], 20_000, ["easy", "easy", "baseline"], seed=1)
    (reference,) = bots.playouts(rounds[1:], 500, ["easy", "easy", "baseline"], seed=1)
    assert compiled == pytest.approx(reference, abs=0.07)
    assert (sum(compiled), compiled[1]) == (pytest.approx(1), 0)
    assert list(map(everything, rounds)) == before


@pytest.mark.parametrize("rules", [Rules(), Rules(teams=True)])
def test_playouts_repeat_with_a_seed_and_know_a_round_that_is_over(rules):
    round_ = Round.deal(rules, 4, 0, random.Random(1).shuffle)
    one, again = bots.playouts([round_, round_], 30, "normal", seed=1)
    assert one == again != bots.playouts([round_], 30, "normal", seed=2)[0]
    over = dealt(["R1", "G1", "G2", "G3"], "R5", PILE, rules)
    play(over, "0 play R1")
    assert bots.playouts([over], 3) == [[1, 0, rules.teams, 0]]


@pytest.mark.parametrize(
    ("more", "cause"),
    [({"times": 0}, "times"), ({"bots": "best"}, "no bot 'best'"), ({"bots": ["hard"]}, "2 seats")],
)
def test_bad_playouts_are_refused(more, cause):
    with pytest.raises(ValueError, match=cause):
        bots.playouts([Round.deal(Rules(), 2)], **more)
