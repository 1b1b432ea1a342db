"""The worlds that a seat imagines fit what it has seen."""

import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from harness.invariants import check_cards, random_moves
from tests.support.positions import dealt, play
from tests.support.strategies import tables
from unomesa import Round, Rules
from unomesa.bots.beliefs import Beliefs
from unomesa.bots.inference import read_hands

PILE = "Y9 Y8 Y7 Y6 Y4 Y3 Y2 Y1"


def imagined(round_, seat, worlds=300):
    beliefs, rng = Beliefs(round_.view(0)), random.Random(1)
    return [beliefs.sample(rng)["hands"][seat] for _ in range(worlds)]


@settings(max_examples=30)
@given(tables(), st.integers(0, 999))
def test_a_sample_gives_the_same_view_and_the_truth_is_never_ruled_out(table, seed):
    (rules, players), rng = table, random.Random(seed)
    round_, places = Round.deal(rules, players, 0, rng.shuffle), rules.book.edition.places
    for step, (seat, move) in zip(range(250), random_moves(round_, rng), strict=False):
        if step % 40 == 9:
            view = round_.view(seat)
            world = Round.from_position(rules, Beliefs(view).sample(rng))
            check_cards(world, paired=False)
            assert world.view(seat) == round_.view(seat, history=False)
            for other, groups in enumerate(read_hands(view)):
                for card in round_.view(other, history=False).hand * (other != seat):
                    assert max(group.likelihood[places[card]] for group in groups) > 1e-9 * 1.001
        round_.apply(seat, move)


def test_a_seat_that_had_to_draw_held_nothing_playable():
    round_ = dealt(["R1 R2", "G1 G2 G3"], "R5", PILE, Rules(must_play_drawn=True), turn=1)
    play(round_, "1 draw", "1 pass")
    cards = {card for hand in imagined(round_, 1) for card in hand}
    assert len(cards) == 36
    assert not any(card[0] in "RW" or card[1] == "5" for card in cards)


def test_only_the_cards_taken_since_can_be_of_the_colour():
    rules = Rules(must_play_drawn=True)
    round_ = dealt(["R+2 R1 R2", "G1 G2 G3"], "R5", PILE, rules, turn=1)
    play(round_, "1 draw", "1 pass", "0 play R+2", "1 draw")
    assert {sum(card[0] == "R" for card in hand) for hand in imagined(round_, 1)} == {0, 1, 2}


def test_a_named_colour_is_likelier():
    round_ = dealt(["R1 Y2", "W G1 G2 G3"], "R5", PILE, turn=1)
    play(round_, "1 play W:B")
    colors = Counter(card[0] for hand in imagined(round_, 1) for card in hand)
    assert colors["B"] > 1.3 * colors["G"] > 3 * colors["R"]


def test_a_hand_that_was_shown_or_given_away_is_known():
    round_ = dealt(["B1 B2", "W+4 G1 G2"], "R5", PILE, Rules.preset("official"), turn=1)
    play(round_, "1 play W+4:G", "0 challenge")
    assert all(sorted(hand) == ["G1", "G2"] for hand in imagined(round_, 1))
    round_ = dealt(["R7 B1", "G7 G1 G2"], "R5", PILE, Rules(seven_zero=True))
    play(round_, "0 play R7:1", "1 draw", "1 pass", "0 play G7:1")
    assert all(sorted(hand) == ["G1", "G2"] for hand in imagined(round_, 1))
