import json
from collections import Counter

import pytest

from scripts.mine_puzzles import FILE, graded
from tests.support.positions import position
from unomesa import Move, bots
from unomesa.bots.base import whole_moves, with_uno
from unomesa.coaching.puzzles import attempt, lay_out, puzzle_of, winning_moves
from unomesa.hosting import routes
from unomesa.hosting.shapes import checked
from unomesa.rooms import CommandRefused, coach
from unomesa.text import LANGUAGES

SHIPPED = json.loads(FILE.read_bytes())
SKIPS = {"rules": {}, "hand": ["RS", "GS", "G1", "R+2"], "top": "R5", "color": "R", "others": [1]}


def lesson(*moves, puzzle=SKIPS, lang="en"):
    return attempt(puzzle, list(map(Move.parse, moves)), lang)[-1]["lesson"]


def test_there_are_enough_and_of_every_box_and_grade():
    assert len({one["id"] for one in SHIPPED}) == len(SHIPPED) >= 200
    boxes = {lay_out(one["puzzle"]).rules.edition for one in SHIPPED}
    assert boxes == {"classic", "modern", "flip", "no_mercy"}
    grades = [one["grade"] for one in SHIPPED]
    assert grades == sorted(grades)
    assert min(Counter(grades).values()) >= 10


@pytest.mark.parametrize("about", sorted({one["about"] for one in SHIPPED}))
def test_every_puzzle_is_won_on_the_engine_whatever_is_dealt_to_the_others(about):
    shape = routes.find("POST", "/guide")[0].body
    for one in (one for one in SHIPPED if one["about"] == about):
        checked(shape, {"puzzle": one["puzzle"]})
        assert graded(one["puzzle"]) == {key: one[key] for key in ("grade", "length", "wrong")}
        for seed in range(4):
            round_, rival = lay_out(one["puzzle"], seed), bots.create("normal", seed)
            while (seat := round_.turn) is not None:
                view = round_.view(seat)
                move = rival.choose(view) if seat else with_uno(view, winning_moves(view)[0])
                assert seat == 0 or not move.cards, one["id"]
                round_.apply(seat, move)
            assert round_.winner == 0, one["id"]


@pytest.mark.parametrize("one", SHIPPED[::20], ids=lambda one: one["id"])
def test_the_hints_lead_to_the_end_and_any_other_first_move_is_answered(one):
    puzzle, moves = one["puzzle"], []
    while (now := lesson(*moves, puzzle=puzzle))["topic"] == "solving":
        moves.append(now["move"])
    assert now["topic"] == "solved"
    view = lay_out(puzzle).view(0)
    for wrong in set(whole_moves(view)) - set(winning_moves(view)):
        assert lesson(str(wrong), puzzle=puzzle)["topic"] == "wrong"


@pytest.mark.parametrize(
    ("hand", "move", "text"),
    [
        ("RS GS G1 R1", "play R1", "That gives Chispa a turn, and Chispa goes out first."),
        ("RS R+2", "play R+2", "That gives Chispa a turn, and Chispa goes out first."),
        ("RS G5 GS RR", "play RS", None),
    ],
)
def test_a_wrong_move_is_played_out_against_the_worst_cards(hand, move, text):
    puzzle = SKIPS | {"hand": hand.split()}
    states = attempt(puzzle, [Move.parse(move)], "en")
    if text:
        assert (states[-1]["lesson"]["text"], states[-1]["view"]["winner"]) == (text, 1)
    else:
        assert states[-1]["lesson"]["topic"] == "wrong"
        assert len(states) > 1
    assert all("None" not in lesson(move, puzzle=puzzle, lang=lang)["text"] for lang in LANGUAGES)


def test_a_win_that_rests_on_counting_cards_is_no_puzzle():
    hands = ["R+2 R1", "B1"]
    assert puzzle_of(position(hands, "R5").view(0)) is None
    assert puzzle_of(position(["RS R1", "B1"], "R5").view(0))["hand"] == ["R1", "RS"]


@pytest.mark.parametrize(
    ("change", "moves"),
    [
        ({"top": "nonsense"}, []),
        ({"side": "dark"}, []),
        ({"rules": {"preset": "flip"}}, []),
        ({"rules": {"no_such": 1}}, []),
        ({"hand": ["W+10"]}, []),
        ({"others": [0]}, []),
        ({"others": [200, 200]}, []),
        ({"penalty": 2, "penalty_rank": "x"}, []),
        ({}, ["play B9"]),
        ({}, ["play R+2", "play RS"]),
    ],
)
def test_nonsense_is_refused_by_name(change, moves):
    with pytest.raises(CommandRefused) as refused:
        coach.lesson(moves, "en", SKIPS | change)
    assert 400 <= refused.value.status < 500
