import random
import subprocess
import sys

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from harness.invariants import random_moves
from tests.support.positions import position
from tests.support.strategies import tables
from unomesa import Move, Round
from unomesa.coaching.review import MOMENTS, Decision, is_choice, margin, review

PILE = "Y1 Y2 Y3 Y4 Y6 Y7 " * 10


def decision(hands, move, step=1, pile=PILE):
    return Decision(step, position(hands, "R5", pile).view(0), Move.parse(move))


def test_throwing_away_a_sure_win_is_costly():
    # With two players a Skip gives another turn, so Skip first wins whatever is hidden.
    (moment,) = review([decision(["RS R1", "B1"], "play R1 uno")], effort=10_000)
    assert (moment.verdict, str(moment.rival), moment.rival_chance) == ("costly", "play RS", 100)


def test_taking_it_is_good():
    (moment,) = review([decision(["RS R1", "B1"], "play RS uno")], effort=10_000)
    assert (moment.verdict, moment.chance) == ("good", 100)


def test_moves_that_are_as_good_as_each_other_are_too_close_to_call():
    even = decision(["R1 R2 G7", "B1 B2 B3"], "play R1")
    verdicts = [review([even], seed, effort=3_000)[0].verdict for seed in range(10)]
    assert verdicts.count("close") >= 9


def test_the_cards_that_were_really_hidden_change_nothing():
    lucky = decision(["R1 G5 G7", "B1 B2"], "play R1")
    unlucky = decision(["R1 G5 G7", "R+2 W+4"], "play R1", pile="W B9 G0 " * 20)
    assert review([lucky], effort=3_000) == review([unlucky], effort=3_000)


def test_it_finds_the_decision_that_mattered_among_many_that_did_not():
    decisions = [decision(["R1 R2 G7", "B1 B2 B3"], "play R1", step) for step in range(8)]
    decisions[5] = decision(["RS R1", "B1"], "play R1 uno", 5)
    moments = review(decisions, effort=30_000)
    steps = [moment.decision.step for moment in moments]
    assert (len(steps), steps) == (MOMENTS, sorted(steps))
    assert moments[steps.index(5)].verdict == "costly"


def test_a_round_without_a_choice_has_nothing_to_review():
    assert not is_choice(position(["R1 G2", "B1"], "R5").view(0))
    assert review([]) == []


def test_the_interval_holds_the_true_difference_95_times_in_100():
    rng = random.Random(1)
    for deals in (10, 300):
        held = 0
        for _ in range(1000):
            luck = [rng.random() for _ in range(deals)]
            one, other = [x < 0.4 for x in luck], [0.1 < x < 0.43 for x in luck]
            held += abs((sum(one) - sum(other)) / deals - 0.07) <= margin(one, other)
        assert 935 <= held <= (970 if deals > 10 else 1000)


@settings(max_examples=12, deadline=None)
@given(tables(), st.integers(0, 2**32))
def test_under_any_rules_the_rival_is_another_move_that_was_legal(table, seed):
    rng = random.Random(seed)
    round_ = Round.deal(*table, shuffle=rng.shuffle)
    for step, (seat, move) in enumerate(random_moves(round_, rng)):
        if move.is_turn_move and is_choice(view := round_.view(seat)):
            (moment,) = review([Decision(step, view, move)], effort=1)
            round_.check(seat, moment.rival)
            assert moment.rival.saying_uno() != move.saying_uno()
            return
        round_.apply(seat, move)
    reject()  # nobody had a choice


@settings(max_examples=12, deadline=None)
@given(tables())
def test_under_any_rules_drawing_instead_of_going_out_is_costly(table):
    # The card drawn cannot win at once, and everyone else is about to go out.
    rules, players = table[0].with_switches(draw_at_will=True), min(table[1], 4)
    back = "/G1" if rules.edition == "flip" else ""
    cards = {
        "hands": [[f"R1{back}"]] + [[f"B1{back}"]] * (players - 1),
        "discards": [f"R5{back}"],
        "draw_pile": [card + back for card in PILE.split()],
    }
    view = Round.from_position(rules, cards).view(0)
    (moment,) = review([Decision(1, view, Move.parse("draw"))], effort=30_000)
    assert (moment.verdict, str(moment.rival), moment.rival_chance) == ("costly", "play R1", 100)


def test_it_needs_no_extra_and_no_web_framework():
    program = (
        "import sys; sys.modules.update(numba=None, numpy=None, fastapi=None)\n"
        "import unomesa.coaching.replays, unomesa.server.runtime.workers\n"
        "from unomesa import *; from unomesa.coaching.review import *\n"
        "cards = {'hands': [['RS', 'R1'], ['B1']], 'draw_pile': [], 'discards': ['R5']}\n"
        "view = Round.from_position(Rules(), cards).view(0)\n"
        "print(review([Decision(1, view, Move.parse('play RS'))], effort=500)[0].chance)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "100"
