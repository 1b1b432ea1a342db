"""Positions in which any person would say what to play, or what not to."""

import dataclasses
import random

import pytest

from tests.support.positions import dealt, play
from unomesa import Match, Round, Rules, bots
from unomesa.bots.base import whole_moves
from unomesa.bots.forced_win import forced_wins
from unomesa.coaching.hints import advise
from unomesa.engine.results import Standing

PILE = "Y9 Y8 Y7 Y6 Y4 Y3 Y2 Y1 " * 2
MANY = "B1 B2 B3 B4 B6 B8"
FAMILY, OFFICIAL, NO_MERCY = Rules(), Rules.preset("official"), Rules.preset("no_mercy")
PAIRS = Rules(teams=True, seven_zero=True)


def choices(name, round_):
    """What it does with each of several seeds, without "Uno"."""
    seeds = range(12 if name == "normal" else 2 if name == "expert" else 1)
    return {
        str(bots.create(name, seed).choose(round_.view(0))).removesuffix(" uno") for seed in seeds
    }


SURE_WINS = [
    (FAMILY, ["R4 W+4", MANY], "Y4", {"play W+4:R"}),
    (OFFICIAL, ["Y5 Y+2", MANY], "Y5", {"play Y+2"}),
    (FAMILY, ["RS RR BS B1", "G1"], "R5", {"play RR"}),
    (FAMILY, ["RS W", MANY], "R5", {"play RS"}),
    # It holds a +2, and has seen the other seven.
    (FAMILY, ["R+2 R1", MANY], "R5 R+2 G+2 G+2 B+2 B+2 Y+2 Y+2", {"play R+2"}),
    # With no red the +4 is honest, so a challenge only costs the other more.
    (OFFICIAL, ["W+4 G5", MANY], "R5", {"play W+4:G"}),
    (NO_MERCY, ["RE GE G1", MANY, MANY], "R5", {"play RE"}),
    (NO_MERCY, ["RE RD R1 R2", MANY, MANY], "R5", {"play RD"}),
    (NO_MERCY, ["WL W+6", MANY], "R5", {"play WL"}),
    # Nothing that is left answers a +10, and it brings the other hand to 25.
    (NO_MERCY, ["W+10 R1 G2", f"{MANY} {MANY} G1 G2 G3"], "R5 W+10 W+10 W+10", {"play W+10"}),
    (Rules(multi_play=True), ["RS R1 G1 B1", MANY], "R5", {"play RS"}),
    (Rules(multi_action=True), ["RR GR G1", MANY, MANY], "R5", {"play RR GR"}),
]


@pytest.mark.parametrize(("rules", "hands", "top", "wanted"), SURE_WINS)
def test_a_win_that_needs_no_luck_is_never_missed(rules, hands, top, wanted):
    round_ = dealt(hands, top, PILE, rules)
    hint = str(advise(round_.view(0)).move).removesuffix(" uno")
    for move in choices("hard", round_) | choices("expert", round_) | {hint}:
        assert move in wanted or move.partition(":")[0] in wanted


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        (FAMILY, ["R+2 R1", MANY]),  # it may be answered
        (OFFICIAL, ["W+4 R1", MANY]),  # it would be a bluff
        (FAMILY, ["RS R1", MANY, MANY]),  # a third seat plays
        (Rules(jump_in=True), ["RS R1", MANY]),  # the other Skip may jump in
        (Rules.preset("strict"), ["RR R1", MANY]),  # here a Reverse skips nobody
        (Rules(finish_on_number=True), ["RS W", MANY]),
    ],
)
def test_what_needs_luck_is_not_called_sure(rules, hands):
    view = dealt(hands, "R5", PILE, rules).view(0)
    assert forced_wins(view, view.legal_moves, [()] * len(hands)) == []


def goes_out(round_, seat):
    """By brute force, for rules under which nothing answers and nobody jumps in."""
    if round_.turn is None:
        return round_.winner == seat
    view = round_.view(round_.turn, history=False)
    if view.seat != seat:
        return view.penalty > 0 and all(goes_out(after(round_, m), seat) for m in view.legal_moves)
    return any(goes_out(after(round_, move), seat) for move in whole_moves(view) if move.cards)


def after(round_, move):
    (twin := round_.clone()).apply(round_.turn, move.saying_uno())
    return twin


@pytest.mark.parametrize("rules", [OFFICIAL, Rules(stacking="none", multi_play=True)])
def test_no_forced_win_is_missed_in_real_rounds(rules):
    found, hard, rng = 0, bots.create("hard"), random.Random(1)
    for _ in range(250):
        round_ = Round.deal(rules.with_switches(hand_size=3), 2, 0, rng.shuffle)
        for _ in range(8):
            if (seat := round_.turn) is None:
                break
            was_sure, cards = goes_out(round_, seat), round_.counts[seat]
            round_.apply(seat, hard.choose(round_.view(seat)))
            assert not was_sure or goes_out(round_, seat)
            found += was_sure and cards > 1
    assert found > 40


OBVIOUS = {
    "stop the last card": (FAMILY, ["R1 R+2 G2 G3 B4", "B1", MANY], {"play R+2"}),
    "skip the last card": (FAMILY, ["R1 RS G2 G3 B4", "B1", MANY, MANY], {"play RS"}),
    "turn from the last card": (FAMILY, ["R1 RR G2 G3 B4", "B1", MANY, MANY], {"play RR"}),
    "do not skip to the last card": (FAMILY, ["R1 RS G2 G3 B4", MANY, "B1", MANY], {"play R1"}),
    "do not turn to the last card": (FAMILY, ["R1 RR G2 G3 B4", MANY, MANY, "B1"], {"play R1"}),
    "keep the Wild for last": (FAMILY, ["R1 W", MANY, MANY], {"play R1"}),
    "name the colour held": (FAMILY, ["W G1 G2 G3", MANY], {"play W:G"}),
    "do not draw for nothing": (OFFICIAL, ["R1 G2 G3", MANY], {"play R1"}),
    "take the last card": (Rules(seven_zero=True), [f"R7 R1 {MANY}", MANY, "G1"], {"play R7:2"}),
    "keep a small hand": (Rules(seven_zero=True), ["R7 R0 R1", MANY, MANY], {"play R1"}),
    "leave a partner's last card": (PAIRS, ["R7 R1 G2 G3 G4", MANY, "G1", MANY], {"play R1"}),
    "swap, but not with the partner": (
        PAIRS,
        ["R7 G2 G3 G4 G6", MANY, "G1", "G8 G9"],
        {"play R7:3"},
    ),
    "do not pass a partner's last card on": (
        PAIRS,
        ["R0 R1 G2 G3 G4", MANY, "G1", MANY],
        {"play R1"},
    ),
    "skip to a partner's last card": (PAIRS, ["R1 RS G2 G3 B4", MANY, "G1", MANY], {"play RS"}),
    "keep a number to finish on": (Rules(finish_on_number=True), ["R1 W", MANY], {"play W:R"}),
    "discard all": (NO_MERCY, ["RD R1 R2 R3 G4 G6", MANY], {"play RD"}),
}


@pytest.mark.parametrize("name", ["normal", "hard", "expert"])
@pytest.mark.parametrize("case", OBVIOUS)
def test_the_obvious_move(case, name):
    rules, hands, wanted = OBVIOUS[case]
    assert choices(name, dealt(hands, "R5", PILE, rules)) <= wanted


@pytest.mark.parametrize("name", ["normal", "hard", "expert"])
def test_a_penalty_is_passed_on(name):
    round_ = dealt(["G+2 B1 B2", "R+2 G1 G2 G3"], "R5", PILE, Rules(draw_at_will=True), turn=1)
    play(round_, "1 play R+2")
    assert choices(name, round_) == {"play G+2"}


@pytest.mark.parametrize("name", ["hard", "expert"])
def test_a_dear_card_is_shed_in_time_only_if_points_count_against_it(name):
    def choice(rules, standing):
        round_ = dealt(["R1 W G2 G3 B4", MANY, MANY, "B1"], "R5", PILE, rules)
        round_.place_in(standing)
        return {move.partition(":")[0] for move in choices(name, round_)}

    standing = Standing(3, (100, 100, 100, 100), last=False)
    assert choice(Rules(scoring="lowest"), standing) == {"play W"}
    assert choice(Rules(scoring="lowest", target=0), standing) == {"play R1"}


def test_hard_plays_a_match_better_than_it_plays_without_the_score():
    """Where the lowest score wins. The same deals are played both ways."""

    def points(blind):
        total, hard = 0, bots.create("hard")
        for seed in range(120):
            match = Match(Rules(scoring="lowest"), 4, seed % 4, random.Random(seed).shuffle)
            round_ = match.deal()
            while (seat := match.turn) is not None:
                view = round_.view(seat)
                match.apply(
                    seat, hard.choose(dataclasses.replace(view, match=None) if blind else view)
                )
            total += sum(match.scores)
        return total

    assert points(blind=False) < 0.85 * points(blind=True)
