import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.invariants import random_moves
from tests.support.positions import play, position
from tests.support.strategies import tables
from unomesa import Move, Round, Rules
from unomesa.bots.memory import Memory
from unomesa.coaching.hints import Advice, advise
from unomesa.coaching.reasons import reason_for
from unomesa.coaching.words import advice_words
from unomesa.engine import Verb
from unomesa.text import LANGUAGES

NAMES = ["Ana", "Luis", "Eva", "José"]
MANY = "B1 B2 B3 B4"


def said(round_, move, lang="en"):
    move = Move.parse(move)
    round_.check(0, move)
    view = round_.view(0)
    return advice_words(Advice(move, reason_for(view, Memory(view), move)), NAMES, lang)


@pytest.mark.parametrize(
    ("hands", "rules", "move", "sentence"),
    [
        (["R1", MANY], {}, "play R1", "Play red 1: it wins the round."),
        (["G1 G2", MANY], {}, "draw", "Draw: none of your cards can be played."),
        (["R1 G2 G3", MANY], {}, "play R1", "Play red 1: it is the only card you can play."),
        (["R1 W G3", MANY], {}, "play R1", "saves your Wild for when nothing else fits."),
        (["R1 G5 G3 G4", MANY], {}, "play G5", "you have 2 more green cards to play later."),
        (["R1 R9 G3", MANY], {}, "play R9", "you have another red card to play later."),
        (["R1 RS G3", MANY, MANY, "B1"], {}, "play RS", "and this one would cost you 20 points."),
        (["R1 RS G3", MANY, MANY], {}, "play R1", "it saves your special cards for later."),
        (["RS R1 G3", MANY], {}, "play RS", "Play red Skip: you get another turn."),
        (["RS R1 G3", "B1", MANY], {}, "play RS", "it slows down Luis, who has one card left."),
        (["R+2 R1 G3", MANY], {}, "play R+2", "Luis will face 2 cards."),
        (["W G1 G2 B3", MANY], {}, "play W:G", "2 cards of that colour, and no colour has more."),
        (["W G1 G2 B3", MANY], {}, "play W:B", "you have another blue card to play later."),
        (["R1 G1 B1 Y2 Y3", MANY], {"multi_play": True}, "play R1 G1 B1", "3 cards at once."),
        (
            ["R7 G1 G2", MANY, "Y1"],
            {"seven_zero": True},
            "play R7:2",
            "Eva’s hand, which has just one card.",
        ),
        (
            ["R0 G1 G2", MANY, "Y1"],
            {"seven_zero": True},
            "play R0",
            "Eva’s hand, which has just one card.",
        ),
        # A Reverse that skips nobody slows nobody down.
        (
            ["RR G1 G2", "B1"],
            {"two_player_reverse_skips": False},
            "play RR",
            "only card you can play.",
        ),
    ],
)
def test_the_reason_is_true_of_the_move(hands, rules, move, sentence):
    assert said(position(hands, "R5", "Y1 Y2", Rules(**rules)), move).endswith(sentence)


def test_a_penalty_is_passed_on_or_taken():
    round_ = position(["G+2 G1 G2", "R+2 B1 B2"], "R5", "Y1 Y2", turn=1)
    play(round_, "1 play R+2")
    assert said(round_, "play G+2", "es") == ("Tirar +2 verde: pasas el castigo en vez de robarlo.")


def test_it_remembers_who_drew_on_a_colour():
    round_ = position(["R5 R1 G5 G2", MANY], "R4", "Y1 Y2")
    play(round_, "0 play R5", "1 draw", "1 pass")
    assert said(round_, "play R1") == "Play red 1: Luis seemed to have no red earlier."


@pytest.mark.parametrize(
    ("hand", "sentence"),
    [
        (
            "RS R1",
            "Play red Skip: from there you win, whatever the others hold. Press “Uno” first!",
        ),
        ("R1 G5 G3 G4 G7", "Play green 5: you have 3 more green cards to play later."),
        ("R1 W G3", "Play red 1: it saves your Wild for when nothing else fits."),
    ],
)
def test_a_hint_says_what_the_next_best_move_lacks(hand, sentence):
    advice = advise(position([hand, MANY], "R5", "Y1 Y2").view(0))
    assert advice_words(advice, NAMES, "en").endswith(sentence)


def test_it_reminds_you_of_uno_before_and_after():
    round_ = position(["R1 G2", MANY], "R5", "Y1")
    assert advice_words(advise(round_.view(0)), NAMES, "en").endswith("Press “Uno” first!")
    play(round_, "0 play R1")
    assert str(advise(round_.view(0)).move) == "uno"


def test_it_never_points_out_a_forgotten_uno():
    round_ = position(["R1 G2", "R3 B2 B3", MANY], "R5", "Y1")
    play(round_, "0 play R1")
    assert str(advise(round_.view(1)).move) == "play R3"
    assert advise(round_.view(2)) is None
    assert advise(round_.view(None)) is None


@settings(max_examples=25, deadline=None)
@given(tables(), st.integers(0, 2**32))
def test_under_any_rules_a_hint_is_legal_and_has_words(table, seed):
    rules, players = table
    rng, names = random.Random(seed), [f"P{seat}" for seat in range(players)]
    round_ = Round.deal(rules, players, shuffle=rng.shuffle)
    for _, (seat, move) in zip(range(80), random_moves(round_, rng), strict=False):
        advice = advise(round_.view(seat))
        assert advice or seat != round_.turn
        if advice:
            round_.check(seat, advice.move)
            assert advice.move.verb is not Verb.CATCH
            for lang in LANGUAGES:
                assert "None" not in advice_words(advice, names, lang)
        round_.apply(seat, move)
