"""The fair "Uno", jumping in, and moves that answer an older state."""

import pytest

from tests.support.rooms import Evening, evening_when
from unomesa.rooms import Held

THREE = ("Ana", "Beto", "Cruz")


def number_play(state):
    plays = (move for move in state["legal_moves"] if move.startswith("play"))
    return next((move for move in plays if move[6:].isdigit()), None)


def about_to_have_one_card(evening):
    state = evening.state(evening.on_turn)
    return len(state["view"]["hand"]) == 2 and number_play(state)


@pytest.fixture
def lapse():
    """Someone has just forgotten "Uno": the evening, who forgot, who is next, and the third."""
    evening = evening_when(about_to_have_one_card, *THREE, hand_size=3)
    forgetful = evening.on_turn
    evening.move(forgetful, number_play(evening.state(forgetful)))
    return evening, forgetful, evening.on_turn, 3 - forgetful - evening.on_turn


def test_a_catch_is_refused_and_unlisted_for_a_second_and_nobody_is_told(lapse):
    evening, forgetful, _, third = lapse
    seq, catch = evening.room.seq, f"catch {forgetful}"
    assert "Uno" not in str([event["text"] for event in evening.state(after=seq - 1)["events"]])
    evening.wait(0.9)
    assert catch not in evening.state(third)["legal_moves"]
    with evening.refused("too_soon"):
        evening.move(third, catch)
    evening.wait(0.2)
    state = evening.state(third, after=seq)
    assert state["seq"] > seq, "whoever waits for a change must learn that the catch is open"
    assert (catch in state["legal_moves"], state["events"]) == (True, [])
    evening.move(third, catch, seq)
    assert evening.state()["view"]["counts"][forgetful] == 3


def test_a_quick_neighbour_waits_three_seconds(lapse):
    evening, _, neighbour, _ = lapse
    state = evening.state(neighbour)
    with pytest.raises(Held) as held:
        evening.move(neighbour, state["legal_moves"][0], state["seq"])
    assert held.value.until == evening.now + 3
    assert evening.state(neighbour) == state
    evening.wait(3)
    evening.move(neighbour, state["legal_moves"][0], state["seq"])


def test_uno_may_chase_its_play_and_neither_holds_nor_outdates_the_next_move(lapse):
    evening, forgetful, neighbour, third = lapse
    state = evening.state(neighbour)
    assert state["view"]["exposed"] == [forgetful]
    evening.move(forgetful, "uno", state["seq"] - 1)
    assert evening.state()["view"]["exposed"] == []
    evening.send(third, "react", reaction="wow")
    evening.join("Zoe")
    evening.move(neighbour, state["legal_moves"][0], state["seq"])
    moves = [entry for entry in evening.log if entry["type"] == "moved"][-3:]
    assert [entry["step"]["seat"] for entry in moves] == [forgetful, forgetful, neighbour]
    assert moves[-1]["step"]["move"] == state["legal_moves"][0]
    assert moves[-1]["at"] == moves[0]["at"], "it did not wait"


def test_a_catch_sent_before_the_play_is_stale(lapse):
    evening, forgetful, _, third = lapse
    before = evening.room.seq - 1
    evening.wait(2)
    with evening.refused("stale"):
        evening.move(third, f"catch {forgetful}", before)


def test_the_wait_survives_a_restart(lapse):
    evening, forgetful, _, third = lapse
    evening.restart()
    with evening.refused("too_soon"):
        evening.move(third, f"catch {forgetful}")


def test_automatic_uno_says_it_for_you():
    evening = evening_when(about_to_have_one_card, *THREE, hand_size=3)
    player = evening.on_turn
    evening.send(player, "aids", aids=["auto_uno"])
    evening.move(player, number_play(evening.state(player)))
    assert evening.state()["view"]["exposed"] == []


def test_a_seq_from_the_future_is_refused():
    evening = Evening(*THREE)
    evening.send(0, "deal")
    state = evening.state(evening.on_turn)
    with evening.refused("stale"):
        evening.move(evening.on_turn, state["legal_moves"][0], state["seq"] + 1)


def jumper(evening):
    others = (player for player in range(3) if player != evening.on_turn)
    return next((player for player in others if number_play(evening.state(player))), None)


@pytest.mark.parametrize("jumper_wins", [True, False])
def test_the_loser_of_a_race_to_jump_in_is_told_kindly_and_loses_nothing(jumper_wins):
    evening = evening_when(lambda evening: jumper(evening) is not None, *THREE, jump_in=True)
    racers = [evening.state(jumper(evening)), evening.state(evening.on_turn)]
    winner, loser = racers if jumper_wins else racers[::-1]
    evening.move(winner["you"]["player"], winner["legal_moves"][0], winner["seq"])
    with evening.refused("beaten") as refusal:
        evening.move(loser["you"]["player"], loser["legal_moves"][0], loser["seq"])
    assert refusal.value.message("es").startswith(f"¡Por poco! {THREE[winner['you']['player']]} ")
    assert evening.state(loser["you"]["player"])["view"]["hand"] == loser["view"]["hand"]
