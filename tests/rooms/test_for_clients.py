"""What the room works out so that no client has to."""

import pytest

from tests.support.rooms import Evening, LastSeatDeals
from unomesa.records.fair import commit

PARTY_LIKE = {"stacking": "mixed", "draw4": "free", "seven_zero": True, "jump_in": True}


def dealt(*hands, pile="Y1 Y2 Y3", **rules):
    evening = Evening("Ana", "Luis", hand_size=len(hands[0].split()), **rules)
    evening.room._ledger.chance = LastSeatDeals(0)
    return evening.deal(*hands, pile=pile)


def forced(evening, player):
    return (evening.state(player)["forced"] or {}).get("move")


def test_only_its_own_seat_is_told_of_a_forced_move():
    evening = dealt("R+2 G1 G2", "B1 B2 B3")
    evening.move(0, "play R+2")
    assert [forced(evening, player) for player in (0, 1, None)] == [None, "draw", None]
    assert 0.45 <= evening.state(1)["forced"]["seconds"] <= 1.5
    evening.send(0, "pause")
    assert forced(evening, 1) is None
    evening.send(0, "resume")
    evening.move(1, "draw")
    assert forced(evening, 0) is None, "a plain draw is the player's to make"
    evening.move(0, "draw")
    assert forced(evening, 0) == "pass"


@pytest.mark.parametrize(("window", "move"), [("next_move", None), ("open", "draw")])
def test_no_move_is_forced_that_would_end_the_moment_to_catch(window, move):
    evening = dealt("R+2 G1", "B1 B2", catch_window=window)
    evening.move(0, "play R+2")
    assert forced(evening, 1) == move


def test_uno_is_near_for_a_play_that_takes_several_cards():
    evening = dealt("RD R1 R2 R3 G1", "B1 B2 B3 B4 B5", preset="no_mercy")
    assert [evening.state(player)["uno_near"] for player in (0, 1, None)] == [True, False, False]
    evening.send(0, "aids", aids=["auto_uno"])
    evening.move(0, "play RD")
    view = evening.state()["view"]
    assert (view["counts"][0], view["exposed"]) == (1, [])


def test_uno_is_dropped_from_a_play_that_does_not_need_it():
    evening = dealt("R1 G1 G2", "B1 B2 B3")
    with evening.refused("card_not_held"):
        evening.move(0, "play B1 uno")
    evening.move(0, "play R1 uno")
    assert "uno" not in str(evening.log[-1])


def test_a_sentence_with_hidden_cards_comes_with_one_without():
    evening = dealt("G1 G2", "B1 B2")
    evening.move(0, "draw")
    own, other = (evening.state(player)["events"][-1] for player in (0, 1))
    assert (own["text"], own["public_text"]) == ("You draw yellow 1.", "You draw a card.")
    assert "public_text" not in other


def contribute(evening, player, entropy):
    commitment = evening.state()["shuffle"]["next"]
    evening.send(player, "contribute", commitment=commitment, entropy=entropy)
    return commitment


@pytest.mark.parametrize("comes_back", [True, False])
def test_whoever_is_dealt_in_late_or_again_has_a_part_in_the_shuffle(comes_back):
    evening = Evening("Ana", "Luis", hand_size=2).deal()
    evening.finish_round()
    if comes_back:
        commitment = contribute(evening, 1, "ab" * 32)
        evening.send(1, "leave")
        evening.send(evening.join("Luis"), "ask_seat")
    else:
        eva = evening.join("Eva")
        assert "contribute" not in evening.state(eva)["can"]
        evening.send(eva, "ask_seat")
        commitment = contribute(evening, eva, "ab" * 32)
    evening.restart()
    evening.deal().finish_round()
    reveal = evening.state()["shuffle"]["reveal"]
    assert (commit(reveal["secret"]), reveal["contributions"][2]) == (commitment, "ab" * 32)


@pytest.mark.parametrize("length", [{"rounds": 1}, {"target": 0}])
def test_a_latecomer_to_the_last_round_is_promised_only_the_next_match(length):
    evening = Evening("Ana", bots=["easy"], **length).deal()
    state = evening.state(evening.join("Eva"))
    assert (state["next_round"], state["starting_score"]) == (False, None)
    assert "ask_seat" not in state["can"]
    assert state["events"][-1]["text"].endswith("You will have a seat in the next one.")


def test_rules_are_told_from_the_preset_that_they_were_built_from():
    evening = Evening("Ana", "Luis")
    evening.send(0, "configure", rules={"preset": "family", **PARTY_LIKE})
    evening.deal().restart()
    assert evening.state(1)["preset"] == "family"
    assert evening.room.reports.rule_set("en")["page"]["title"] == "Family with 4 changes"
    assert Evening("Ana", preset="family", **PARTY_LIKE).state()["preset"] == "family"
    assert Evening("Ana", **PARTY_LIKE).state()["preset"] == "party"
    outright = {"preset": "party", "stacking": "none", "draw4": "challenge", "rounds": 1}
    assert (
        Evening("Ana", **outright, seven_zero=False, jump_in=False).state()["preset"] == "official"
    )
