import copy
import dataclasses
import pickle
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.positions import play, position
from unomesa import Card, IllegalMove, Move, Round, Rules, Verb, events
from unomesa.engine import SWITCHES

PRESET_TABLE = """
stacking draw2 draw2 none mixed
draw4 no_color last_resort challenge free
draw4_skips True False True True
color_first False True False False
draw_at_will False False True True
two_player_reverse_skips True False True True
last_card_draws True False True True
catch_window next_move open next_move next_move
uno_penalty 2 2 2 2
draw2_points 10 10 20 20
hand_size 7 7 7 7
target 500 500 500 500
clockwise False False True True
seven_zero False False False True
jump_in False False False True
scoring winner winner winner winner
rounds 0 0 0 0
mercy 0 0 0 0
edition classic classic classic classic
"""


@pytest.mark.parametrize(
    ("column", "name"), [*enumerate(["family", "strict", "official", "party"])]
)
def test_presets(column, name):
    rows = {row[0]: row[1 + column] for row in map(str.split, PRESET_TABLE.strip().splitlines())}
    found = {switch: str(value) for switch, value in Rules.preset(name).to_dict().items()}
    assert found == dict.fromkeys(SWITCHES, "False") | rows


@pytest.mark.parametrize(
    ("name", "switches", "named"),
    [
        ("famly", {}, "did you mean 'family'"),
        ("family", {"stackin": "none"}, "did you mean 'stacking'"),
        ("family", {"name": "x", "self": 1}, "'name'"),
        ("family", {"stacking": "all"}, "'all'"),
        ("family", {"hand_size": 16}, "hand_size"),
        ("family", {"uno_penalty": True}, "uno_penalty"),
        ("family", {"teams": 1}, "teams"),
        ("family", {"target": 500.0}, "target"),
    ],
)
def test_a_bad_name_or_value_is_named(name, switches, named):
    with pytest.raises(ValueError, match=named):
        Rules.preset(name, **switches)


@pytest.mark.parametrize(
    ("switches", "players", "reason"),
    [
        ({}, 1, "2 to 20"),
        ({}, 21, "2 to 20"),
        ({"teams": True}, 5, "even number"),
        ({"teams": True}, 2, "four or more"),
        ({"hand_size": 9}, 10, "at most 8"),
        ({"hand_size": 10}, 20, "at most 9"),
    ],
)
def test_a_deal_that_cannot_work_is_refused(switches, players, reason):
    with pytest.raises(ValueError, match=reason):
        Round.deal(Rules(**switches), players)


def test_a_deal_may_leave_exactly_twenty_cards():
    assert Round.deal(Rules(hand_size=11), 8).view(None).pile_count == 19


@pytest.mark.parametrize(
    "text", ["play R7:0", "play W+4:B uno", "play R5 G5", "catch 0", "color G"]
)
def test_notation_round_trips_in_any_case(text):
    assert str(Move.parse(text)) == str(Move.parse(f" {text.swapcase()} ")) == text


@pytest.mark.parametrize(
    "text",
    ["", "play", "play uno", "play R1:G", "play W:2", "catch -1", "catch ²", "draw uno", None],
)
def test_what_is_not_notation_is_refused(text):
    with pytest.raises(ValueError, match="cannot read the move"):
        Move.parse(text)


def test_a_move_that_the_notation_cannot_write_does_not_exist():
    with pytest.raises(ValueError, match="do not make a move"):
        Move(Verb.DRAW, (Card.parse("R1"),))


WORDS = st.sampled_from(["play", "uno", "catch", "color", "R7", "W", ":", "+4", " ", "2", "G"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | WORDS | st.sampled_from(["drawn", "over"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.lists(WORDS | st.text(max_size=2), max_size=7).map("".join))
def test_any_text_is_a_move_or_a_value_error(text):
    try:
        move = Move.parse(text)
    except ValueError:
        return
    assert Move.parse(str(move)) == move


VALID = position(["R1 R7", "G1"], "R+2", "B1", penalty=2).position()


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(list(VALID)), JSON, max_size=2))
def test_any_position_can_be_played_or_is_a_value_error(changes):
    try:
        round_ = Round.from_position(Rules(), VALID | changes)
    except ValueError:
        return
    assert round_.turn is None or round_.apply(round_.turn, round_.legal_moves(round_.turn)[0])


def test_only_the_challenger_sees_the_hand_as_it_was_after_the_draw4():
    round_ = position(["W+4 R1", "G1", "B1"], "R5", "Y1 Y2 Y3", Rules.preset("official"))
    play(round_, "0 play W+4:G", "2 catch 0", "1 challenge")
    shown = [
        next(e.hand for e in round_.view(seat).history if isinstance(e, events.Challenged))
        for seat in (0, 1, 2, None)
    ]
    assert shown == [None, (Card.parse("R1"),), None, None]


def test_a_round_that_loops_ends_blocked():
    round_ = position(["B1 B2", "G1"], "R5")
    for _ in range(5000):
        last = play(round_, f"{round_.turn} draw")[-1]
    assert (last.blocked, last.winner, round_.turn) == (True, 1, None)


def test_a_shuffle_that_moves_nothing_still_gets_past_an_opening_draw4():
    def draw4s_first(cards):
        if len(cards) == 108:
            cards[14:] = sorted(cards[14:], reverse=True)

    assert str(Round.deal(Rules(), 2, shuffle=draw4s_first).view(None).top) == "W"


def test_nothing_handed_out_can_change_the_round():
    round_ = Round.deal(Rules(), 2, shuffle=random.Random(1).shuffle)
    before = copy.deepcopy((round_.position(), round_.legal_moves(round_.turn), round_.view(0)))
    round_.position()["hands"][0].clear()
    round_.legal_moves(round_.turn).clear()
    round_.view(0).to_dict()["hand"].clear()
    with pytest.raises(dataclasses.FrozenInstanceError):
        round_.events[0].dealer = 1
    with pytest.raises(AttributeError):
        round_.view(0).top.rank = "1"
    assert (round_.position(), round_.legal_moves(round_.turn), round_.view(0)) == before


def test_views_and_refusals_cross_process_boundaries():
    round_ = position(["R1", "G1"], "R5")
    with pytest.raises(IllegalMove) as refused:
        play(round_, "0 draw")
    assert pickle.loads(pickle.dumps(refused.value)).code == "must_play"
    assert pickle.loads(pickle.dumps(round_.view(0))) == round_.view(0)


def test_importing_and_help_load_nothing_heavy():
    script = "import sys, unomesa.cli; unomesa.cli.run(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"fastapi", "textual", "numba", "numpy", "pydantic", "uvicorn"} & set(loaded)
