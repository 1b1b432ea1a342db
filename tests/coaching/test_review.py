import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.coach import finish, first_legal
from harness.invariants import random_moves
from tests.support.positions import position
from tests.support.strategies import tables
from unomesa import Move, Round, Rules, bots
from unomesa.coaching.review import Decision, is_choice, review
from unomesa.coaching.words import advice_words
from unomesa.text import LANGUAGES

PILE = "Y1 Y2 Y3 Y4 Y6 Y7 " * 10
NAMES = [f"P{seat}" for seat in range(20)]


def decision(hands, move, step=1, pile=PILE):
    return Decision(step, position(hands, "R5", pile).view(0), Move.parse(move))


def said(moment):
    return advice_words(moment.advice, NAMES, "en")


def test_throwing_away_a_sure_win_comes_first():
    # With two players a Skip gives another turn, so Skip first wins whatever is hidden.
    wasteful = decision(["W R1 G2 B3", "B1 B2 B3"], "play W:Y", 1)
    (moment,) = review([wasteful, decision(["RS R1", "B1"], "play R1 uno", 2)])
    assert (moment.verdict, moment.certain, moment.decision.step) == ("costly", True, 2)
    assert said(moment) == "Play red Skip: from there you win, whatever the others hold."


def test_taking_it_is_praised_but_playing_a_last_card_is_not():
    (moment,) = review([decision(["RS R1", "B1"], "play RS uno")])
    assert (moment.verdict, str(moment.rival)) == ("good", "play R1")
    assert review([decision(["W", "B1"], "play W:G")]) == []


def test_a_wasted_wild_is_told_with_the_card_that_would_have_done():
    (moment,) = review([decision(["W R1", "B1 B2 B3"], "play W:R uno")])
    assert said(moment) == "Play red 1: it saves your Wild for when nothing else fits."


def test_of_moves_that_are_as_good_as_each_other_it_says_nothing():
    for move in ("play R1", "play R2"):
        assert review([decision(["R1 R2 G7", "B1 B2 B3"], move)]) == []
    assert not is_choice(position(["R1 G2", "B1"], "R5").view(0))
    assert review([]) == []


def test_the_cards_that_were_really_hidden_change_nothing():
    lucky = decision(["W R1 G7", "B1 B2"], "play W:Y")
    unlucky = decision(["W R1 G7", "R+2 W+4"], "play W:Y", pile="W B9 G0 " * 20)
    assert review([lucky]) == review([unlucky]) != []


@pytest.mark.parametrize(("preset", "players"), [("family", 2), ("party", 4)])
def test_a_careless_player_hears_of_a_mistake_in_most_rounds_and_hard_in_none(preset, players):
    def heard(player):
        for seed in range(30):
            round_ = Round.deal(Rules.preset(preset), players, 0, random.Random(seed).shuffle)
            yield any(moment.verdict == "costly" for moment in review(finish(round_, player, seed)))

    assert sum(heard(first_legal)) > 15
    assert not any(heard(bots.create("hard").choose))


@settings(max_examples=15, deadline=None)
@given(tables(), st.integers(0, 2**32))
def test_under_any_rules_the_rival_is_another_legal_move_and_has_words(table, seed):
    rng = random.Random(seed)
    round_ = Round.deal(*table, shuffle=rng.shuffle)
    for step, (seat, move) in zip(range(40), random_moves(round_, rng), strict=False):
        if move.is_turn_move and is_choice(view := round_.view(seat)):
            for moment in review([Decision(step, view, move)]):
                round_.check(seat, moment.rival)
                assert moment.rival.saying_uno() != move.saying_uno()
                assert all("None" not in advice_words(moment.advice, NAMES, x) for x in LANGUAGES)
        round_.apply(seat, move)


@settings(max_examples=12, deadline=None)
@given(tables())
def test_under_any_rules_drawing_instead_of_going_out_is_costly(table):
    rules, players = table[0].with_switches(draw_at_will=True), min(table[1], 4)
    back = "/G1" if rules.edition == "flip" else ""
    cards = {
        "hands": [[f"R1{back}"]] + [[f"B1{back}"]] * (players - 1),
        "discards": [f"R5{back}"],
        "draw_pile": [card + back for card in PILE.split()],
    }
    (moment,) = review([Decision(1, Round.from_position(rules, cards).view(0), Move.parse("draw"))])
    assert (moment.verdict, said(moment)) == ("costly", "Play red 1: it wins the round.")


def test_it_needs_no_extra_and_no_web_framework():
    program = (
        "import sys; sys.modules.update(numba=None, numpy=None, fastapi=None)\n"
        "import unomesa.coaching.replays, unomesa.server.runtime.workers\n"
        "from unomesa import *; from unomesa.coaching.review import *\n"
        "cards = {'hands': [['RS', 'R1'], ['B1']], 'draw_pile': [], 'discards': ['R5']}\n"
        "view = Round.from_position(Rules(), cards).view(0)\n"
        "print(review([Decision(1, view, Move.parse('play RS'))])[0].verdict)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "good"
