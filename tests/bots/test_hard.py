"""`hard` at the table, with the house rules too."""

import random

import pytest

from tests.support.positions import dealt, play
from unomesa import Color, Round, Rules, bots
from unomesa.bots.features import as_one_card, sight_of
from unomesa.bots.forced_win import forced_wins
from unomesa.bots.hard import options, scores
from unomesa.bots.memory import Memory
from unomesa.lab import arena
from unomesa.policy import traits, weights
from unomesa.policy.stakes import ONE

PILE = "Y9 Y8 Y7 Y6 Y4 Y3 Y2 Y1 " * 2


def choice(round_, seat=0):
    return str(bots.create("hard").choose(round_.view(seat)))


def test_it_saves_a_wild():
    assert choice(dealt(["R1 W G2 G3 B4", "B1 B2 B3 B5 B6"], "R5", PILE)) == "play R1"


def test_it_attacks_whoever_is_about_to_go_out():
    assert choice(dealt(["R1 R+2 G2 G3 B4", "B1", "G7 G8 G9"], "R5", PILE)) == "play R+2"


@pytest.mark.parametrize(("lacking", "other"), ["GB", "BG"])
def test_it_names_the_colour_that_the_other_drew_on(lacking, other):
    round_ = dealt(["W G1 B1 R5 Y5", "R2 R3"], f"{lacking}8", PILE, turn=1)
    play(round_, "1 draw", "1 pass")
    memory = Memory(round_.view(0))
    assert memory.lacks(1, Color(lacking))
    assert not memory.lacks(1, Color(other))
    worths = {str(move): worth for move, worth in scores(round_.view(0)).items()}
    assert max("GBRY", key=lambda color: worths[f"play W:{color}"]) == lacking


def test_it_passes_a_penalty_on():
    rules = Rules(draw_at_will=True, deflect=True)
    for answer in ("G+2", "RS", "RR"):
        round_ = dealt([f"{answer} B1 B2", "G1 G2 G3"], "R+2", PILE, rules, penalty=2)
        assert choice(round_) == f"play {answer}"


def test_it_challenges_a_big_hand_but_not_one_that_has_just_drawn_on_the_colour():
    hands, rules = ["R1 R2 B1 B2", "W+4 G1 G2 G3 G4 B3 B4 B6 B7 B8"], Rules.preset("official")
    round_ = dealt(hands, "R5", PILE, rules, turn=0)
    play(round_, "0 play R1", "1 play W+4:G")
    assert choice(round_) == "challenge"
    round_ = dealt(hands, "R5", PILE, rules, turn=0)
    play(round_, "0 play R1", "1 draw", "1 pass", "0 play R2", "1 play W+4:G")
    assert choice(round_) == "draw"


def test_it_bluffs_only_to_stop_someone_going_out():
    rules, hand = Rules.preset("official"), "W+4 R1"
    assert choice(dealt([hand, "B1 B2 B3 B5 B6 B7"], "R5", PILE, rules)) == "play R1 uno"
    assert choice(dealt([hand, "B1"], "R5", PILE, rules)) == "play W+4:R uno"


def test_a_seven_takes_the_smallest_hand_and_waits_otherwise():
    rules = Rules(seven_zero=True)
    hands = ["R7 R1 G2 G3 B4", "B1 B2 B3 B5 B6", "G1 G4", "G6 G7 G8"]
    assert choice(dealt(hands, "R5", PILE, rules)) == "play R7:2"
    assert choice(dealt(["R7 R0 R1", hands[1]], "R5", PILE, rules)) == "play R1"


def test_what_it_knows_of_a_hand_follows_the_hand():
    round_ = dealt(["B1 B2", "R0 G1 G2", "G3 G4"], "R5", PILE, Rules(seven_zero=True))
    play(round_, "0 draw", "0 pass", "1 play R0")
    assert [Memory(round_.view(2)).lacks(seat, Color.RED) for seat in range(3)] == [0, 1, 0]


def test_it_jumps_in_unless_that_brings_a_bigger_hand():
    rules = Rules.preset("party")
    round_ = dealt(["R1 R0 G1 G2 G3 G4", "B1 B2 B3 B4 B5", "R1 R0 B6"], "R5", PILE, rules)
    play(round_, "0 play R1")
    assert choice(round_, 2) == "play R1"
    round_ = dealt(["G1 G2 G3 G4", "R0 B6", "B1"], "R0", PILE, rules, jump_in_open=True)
    assert round_.legal_moves(1)
    assert choice(round_, 1) == "None"


def test_it_plays_every_card_of_a_number_and_ends_on_its_colour():
    round_ = dealt(["R3 G3 B3 G1 G2 R9", "B1 B2 B4"], "R5", PILE, Rules(multi_play=True))
    assert choice(round_) == "play R3 B3 G3"


def test_it_keeps_a_number_to_finish_on():
    rules = Rules(finish_on_number=True)
    assert choice(dealt(["R1 W", "B1 B2 B4"], "R5", PILE, rules)) == "play W:R uno"


def test_it_skips_to_a_partner_who_is_about_to_go_out():
    hands = ["R1 RS G2 G3 B4", "B1 B2 B3 B5 B6", "G1", "G6 G7 G8 G9"]
    assert choice(dealt(hands, "R5", PILE, Rules(teams=True))) == "play RS"
    assert choice(dealt(hands, "R5", PILE)) == "play R1"


@pytest.mark.parametrize("preset", ["party", "flip", "no_mercy"])
def test_it_does_not_drag_a_round_out(preset):
    result = arena.run(["hard", "expert", "hard"], preset, rounds=20, seed=1, rows=True)
    assert max(row["decisions"] for row in result.rows()) < 600


def test_a_known_hand_is_known_only_until_it_draws():
    """It holds nothing that answers, but a +2 might bring it something that does."""
    rules, theirs = Rules.preset("no_mercy"), "B1 B2 B3 B4 B5 B6 G1 G2 G3 G4 " * 2
    for more, wins in (("", []), ("G5", ["play R+4"])):
        round_ = dealt(["R+2 R+4 Y1 G9", theirs + more], "R5", PILE, rules)
        view = round_.view(0)
        found = forced_wins(view, view.legal_moves, [view.hand, round_.hand(1)])
        assert list(map(str, found)) == wins


def plain_score(network, values):
    columns = zip(
        *([values.get(name, 0) * w for w in row] for name, row in network.items()), strict=True
    )
    units = [max(sum(column), 0) for column in columns]
    return (sum(units[::2]) - sum(units[1::2])) / weights.SCORE_ONE


def test_packed_networks_score_as_plain_arithmetic_does():
    names, rng = ("house", "table"), random.Random(0)
    packed, shipped = weights.networks(*names), weights.shipped()
    for _ in range(20):
        values = {name: rng.randint(-2 * ONE, 4 * ONE) for name in shipped["house"]}
        for place, name in enumerate(names):
            assert packed.score(packed.sums(values), place) == plain_score(shipped[name], values)


def test_no_packed_sum_overflows_even_if_every_trait_is_five_times_full():
    for network in weights.shipped().values():
        heaviest = max(sum(map(abs, unit)) for unit in zip(*network.values(), strict=True))
        assert 5 * ONE * heaviest < 1 << weights.UNIT_BITS - 1


def real_choices(rules, players):
    """Each view with a choice in a few rounds, and the memory that has followed that seat."""
    for seed in range(3):
        round_ = Round.deal(rules, players, 0, random.Random(seed).shuffle)
        memories = [Memory(round_.view(seat)) for seat in range(players)]
        while (seat := round_.turn) is not None:
            view = round_.view(seat)
            if len(options(view)) > 1:
                yield view, memories[seat].follow(view)
            round_.apply(seat, bots.create("normal", seed).choose(view))


@pytest.mark.parametrize("players", [2, 4])
def test_moves_that_share_work_score_as_each_does_alone(players):
    for view, memory in real_choices(Rules.preset("official"), players):
        sight, network = sight_of(view, memory), weights.shipped()[weights.name_for(players)]
        lacks = traits.describe_scene(sight, scene := traits.Scene())
        for move, worth in scores(view, memory).items():
            traits.describe(sight, lacks, as_one_card(view, sight, move)[1], own := traits.Traits())
            assert worth == plain_score(network, vars(scene) | vars(own))


@pytest.mark.parametrize("preset", ["flip", "no_mercy"])
def test_a_memory_that_follows_scores_as_a_fresh_one_does(preset):
    for view, memory in real_choices(Rules.preset(preset), 4):
        assert scores(view, memory) == scores(view)
