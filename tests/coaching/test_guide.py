import re

import pytest

from unomesa import IllegalMove, Move
from unomesa.coaching.guide import MOST_MOVES, guide
from unomesa.text import LANGUAGES


@pytest.mark.parametrize("lang", LANGUAGES)
def test_following_the_coach_meets_every_lesson_and_wins(lang):
    moves, topics = [], []
    while (lesson := guide(moves, lang)[-1]["lesson"])["move"]:
        topics.append(lesson["topic"])
        moves.append(Move.parse(lesson["move"]))
    lessons = "color number draw drawn penalty skip wild uno last_card won"
    assert [*topics, lesson["topic"]] == lessons.split()


def test_whatever_the_learner_does_there_is_a_next_step_and_an_end():
    paths, endings, topics = [[]], 0, set()
    while paths:
        moves = paths.pop()
        assert len(moves) <= MOST_MOVES
        state = guide(moves, "es")[-1]
        topics.add(state["lesson"]["topic"])
        if state["lesson"]["move"] is None:
            assert state["view"]["winner"] is not None or len(moves) == MOST_MOVES
            endings += 1
            continue
        assert state["lesson"]["move"].removesuffix(" uno") in state["legal_moves"]
        paths += [[*moves, Move.parse(move)] for move in state["legal_moves"]]
    assert endings > 10
    assert {"forgot_uno", "pass", None} <= topics


def test_the_tutor_s_hand_is_not_shown():
    assert not re.search("G1|B9|Y9|R4|G7", str(guide([Move.parse("play R3")], "en")))


def test_the_engine_refuses_a_wrong_card():
    with pytest.raises(IllegalMove, match="no_match"):
        guide([Move.parse("play G8")], "en")
