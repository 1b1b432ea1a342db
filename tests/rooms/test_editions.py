"""Tables of the other decks."""

import pytest

from tests.support.rooms import Evening
from unomesa import records
from unomesa.coaching.replays import replay_of
from unomesa.rooms import record_of

LIGHT, DARK = ("red", "green", "blue", "yellow"), ("pink", "teal", "purple", "orange")


def words(sentence):
    return set(sentence.replace(".", " ").replace(",", " ").replace(":", " ").split())


def test_each_side_is_told_in_its_own_colours():
    evening, sides = Evening("Ana", "Beto", "Cruz", preset="flip", hand_size=15, target=0), set()
    evening.send(0, "deal")
    while (state := evening.state(0, "en"))["status"] == "playing":
        sides.add(side := state["view"]["side"])
        said = " ".join([state["prompt"], *filter(None, state["why_not"])])
        assert not words(said) & set(LIGHT if side == "dark" else DARK), said
        for event in state["events"]:
            dark = event.get("side") == "dark"
            assert not words(event["text"]) & set(LIGHT if dark else DARK), event
        assert [len(backs) for backs in state["view"]["backs"]] == [0, *state["view"]["counts"][1:]]
        assert evening.state(None)["view"]["backs"] == [[], [], []]
        evening.take_turn()
    assert sides == {"light", "dark"}
    result = evening.state(0)["result"]
    assert sum(map(sum, result["values"])) == result["points"]


def test_whoever_has_left_the_round_watches_and_reacts():
    evening = Evening("Ana", "Beto", "Cruz", "Dani", preset="no_mercy", play_on=True, mercy=16)
    evening.send(0, "deal")
    while not (left := evening.state(0)["view"]["out"]):
        evening.take_turn()
    state = evening.state(left[0], "en")
    assert (state["status"], state["legal_moves"]) == ("playing", [])
    assert "You are out of this round" in state["prompt"]
    evening.send(left[0], "react", reaction="wow")
    assert evening.state(None)["events"][-1]["reaction"] == "wow"


@pytest.mark.parametrize("preset", ["modern", "flip", "no_mercy"])
def test_a_match_verifies_with_its_commitments_and_replays(preset):
    evening = Evening("Ana", "Beto", "Cruz", preset=preset, rounds=2)
    evening.finish_match()
    data = record_of(evening.log).encode()
    record = records.parse_record(data)
    assert record.entries[0].fair
    assert list(records.verify(record).match.winners) == evening.state(0)["winners"]
    assert "/" not in str(replay_of(data, 1, "es")["steps"])
