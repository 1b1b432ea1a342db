"""What holds for every bot under any rules."""

import dataclasses
import json
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.invariants import random_moves
from tests.support.positions import play, position
from tests.support.strategies import tables
from unomesa import Round, Rules, View, bots, kernel
from unomesa.bots import expert
from unomesa.bots.beliefs import Beliefs
from unomesa.coaching import review
from unomesa.coaching.hints import advise

THINKERS = ("normal", "hard", "expert")


@settings(max_examples=40)
@given(tables(), st.integers(0, 999), st.booleans())
def test_every_choice_is_legal_with_or_without_a_history(table, seed, elimination):
    (rules, players), rng = table, random.Random(seed)
    out = rules.team_of(1, players) if elimination and players > 4 else ()
    round_ = Round.deal(rules, players, 0, rng.shuffle, out=out)
    for step, (seat, move) in zip(range(60), random_moves(round_, rng), strict=False):
        view = round_.view(seat, history=step % 3 > 0)
        for name in set(bots.NAMES) - ({"expert"} if step % 30 else set()):
            choice = bots.create(name, seed).choose(view)
            assert choice is not None or seat != round_.turn
            if choice is not None:
                round_.check(seat, choice)
        round_.apply(seat, move)


@pytest.mark.parametrize("name", bots.NAMES)
def test_a_seed_and_a_view_decide_the_move(name):
    round_ = Round.deal(Rules(), 3, 0, random.Random(4).shuffle)
    for _ in range(8):
        view = round_.view(round_.turn)
        twin = View.from_dict(json.loads(json.dumps(view.to_dict())))
        move = bots.create(name, 5).choose(view)
        assert bots.create(name, 5).choose(twin) == move
        round_.apply(round_.turn, move)


@pytest.mark.parametrize("name", bots.NAMES)
def test_nothing_to_do_is_none(name):
    round_ = position(["R1", "G1 G2"], "R5")
    assert bots.create(name).choose(round_.view(1)) is None
    assert bots.create(name).choose(round_.view(None)) is None
    play(round_, "0 play R1")
    assert bots.create(name).choose(round_.view(0)) is None


@pytest.mark.parametrize("name", THINKERS)
def test_it_says_uno_and_catches_anyone_but_its_partner(name):
    round_ = position(["R1 R2", "G1 G2", "B1 B2", "Y1 Y2"], "R5", "Y9 " * 9, Rules(teams=True))
    assert bots.create(name).choose(round_.view(0)).uno
    play(round_, "0 play R1")
    choices = [str(bots.create(name).choose(round_.view(seat))) for seat in range(4)]
    assert choices == ["uno", "catch 0", "None", "catch 0"]


@pytest.mark.parametrize("name", THINKERS)
@pytest.mark.parametrize("card", ["R1", "RS", "R+2", "W", "W+4"])
def test_it_goes_out_when_it_could_draw_instead(name, card):
    round_ = position([card, "G1"], "R5", "Y9", Rules.preset("official"))
    assert str(bots.create(name).choose(round_.view(0)).card) == card


@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        ("W+4 G5 B1 B2 W", {"play W+4:B"}),
        ("W+4 R1 G5 W", {"play R1", "play G5"}),
        ("W G1 G2", {f"play W:{color}" for color in "RGBY"}),
        ("G1 G2", {"draw"}),
    ],
)
def test_the_baseline_is_as_described(hand, moves):
    view = position([hand, "G1 G2"], "R5", "Y9").view(0)
    assert {str(bots.create("baseline", seed).choose(view)) for seed in range(40)} == moves


@pytest.mark.parametrize(
    ("names", "matches", "floor"),
    [
        ("hard,random", False, 0.72),
        ("hard,baseline", False, 0.675),
        ("hard,baseline", True, 0.80),
        ("hard,baseline,baseline,baseline", False, 0.295),
        ("easy,random", False, 0.52),
        ("normal,easy", False, 0.52),
        ("hard,normal", False, 0.615),
        ("hard,normal,normal,normal", False, 0.288),
    ],
)
def test_the_ladder(names, matches, floor):
    games = 2000 if matches else 20_000
    tally = kernel.play(Rules(), names.split(","), 2026, range(games), matches=matches)
    assert tally.wins[0] / games > floor


@pytest.mark.parametrize("preset", ["strict", "official"])
def test_hard_beats_normal_under_other_rules(preset):
    for players in (2, 4):
        names = ["hard", *["normal"] * (players - 1)]
        tally = kernel.play(Rules.preset(preset), names, 2026, range(20_000))
        assert tally.wins[0] / 20_000 > 1 / players + 0.015
        assert tally.blocked == 0


def test_hard_and_expert_play_without_the_ai_extra():
    code = """
import random, sys
sys.modules["numpy"] = sys.modules["numba"] = None
from unomesa import Round, Rules, bots
round_ = Round.deal(Rules(), 2, 0, random.Random(1).shuffle)
while (seat := round_.turn) is not None:
    view = round_.view(seat)
    assert (move := bots.create("expert").choose(view)) == bots.create("hard").choose(view)
    round_.apply(seat, move)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_history_that_does_not_add_up_is_set_aside():
    round_ = position(["R1 R2 W", "G1"], "R5", "Y9")
    dealt = Round.deal(Rules(hand_size=15), 2, 0, random.Random(1).shuffle).view(0).history
    view = dataclasses.replace(round_.view(0), history=dealt)
    assert expert.search(view, 1).keys() == set(view.legal_moves)


def chosen(name, hands, top, preset, **keys):
    round_ = position(hands, top, rules=Rules.preset(preset), **keys)
    return str(bots.create(name, 1).choose(round_.view(0)))


@pytest.mark.parametrize("name", THINKERS)
def test_it_plays_the_new_cards_with_sense(name):
    many = "B1 B2 B3 B4 B6 B8"
    assert chosen(name, ["RD R1 R2 R3 G4", many], "R5", "no_mercy") == "play RD uno"
    assert chosen(name, ["RE R1 G4 G6", many], "R5", "no_mercy") == "play RE"
    # Between two, Reverse +4 would fall on its own player.
    assert chosen(name, ["WR+4 R1 G4", "B1"], "R5", "no_mercy") == "play R1"
    assert chosen(name, ["R1 R2 G1 G2 B1 B2", many], "WL", "no_mercy") == "color Y"
    assert chosen(name, [f"WX R1 {many}", many, "G1"], "R5", "modern").endswith(":2")
    assert chosen(name, ["WM R1 G1", f"{many} {many}"], "R5", "modern") == "play R1"
    strong, weak = "B1/WC B2/WC", "B1/G1 B2/G2"
    hand = "RF/G1 R1/G2 G1/G3 G2/G4"
    assert chosen(name, [hand, strong], "R5/G5", "flip") == "play R1"
    assert chosen(name, [hand, weak], "R5/G5", "flip") == "play RF"


def test_no_bot_hint_or_review_can_know_which_face_is_behind_which(monkeypatch):
    rules, rng = Rules.preset("flip"), random.Random(1)
    round_, views = Round.deal(rules, 3, 0, rng.shuffle), []
    for _, (seat, move) in zip(range(60), random_moves(round_, rng), strict=False):
        views += [round_.view(seat)] * (seat == round_.turn)
        round_.apply(seat, move)

    def thoughts():
        choices = [bots.create(name, 1).choose(view) for name in bots.NAMES for view in views]
        worlds = [Beliefs(view).sample(random.Random(2)) for view in views]
        chosen = filter(review.is_choice, views)
        reviewed = [review.review([review.Decision(1, v, v.legal_moves[0])]) for v in chosen]
        return choices, list(map(advise, views)), worlds, reviewed

    before = thoughts()
    # The deck is the only place that holds the pairing.
    monkeypatch.setattr(rules.book.edition, "deck", (None,) * 112)
    assert thoughts() == before
