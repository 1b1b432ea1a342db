"""Faces, awards, the length of a match, and ways to cut it short."""

import pytest

from tests.support.rooms import Evening, LastSeatDeals
from unomesa.engine import PRESETS
from unomesa.records import parse_record, verify
from unomesa.rooms import record_of
from unomesa.rooms.seating.faces import COLORS, FACES


def verified(evening):
    text = record_of(evening.log)
    verify(parse_record(text.encode()))
    return text


def after_a_round(**rules):
    evening = Evening("Ana", "Beto", "Cruz", **rules).deal()
    evening.finish_round()
    return evening


@pytest.mark.parametrize("in_a_round", [True, False])
def test_the_host_can_stop_and_crown_the_leader(in_a_round):
    evening = after_a_round()
    leader = evening.state()["ranking"][0]
    if in_a_round:
        evening.deal().take_turn()
    with evening.refused("not_host"):
        evening.send(1, "crown")
    evening.send(0, "crown")
    evening.room.write_bookkeeping(checkpoint=True)
    evening.restart()
    state = evening.state(leader)
    assert (state["status"], state["winners"], state["view"]) == ("finished", [leader], None)
    assert state["prompt"].startswith("You win the match")
    assert evening.standings()["players"][0]["player"] == leader
    assert evening.standings()["players"][0]["matches_won"] == 1
    assert verified(evening).endswith(f'{{"call": "stop", "winners": [{leader}]}}\n')


def test_nobody_is_crowned_before_a_round_is_scored_or_by_a_plain_end():
    evening = Evening("Ana", "Beto").deal()
    with evening.refused("not_now"):
        evening.send(0, "crown")
    evening.finish_round()
    evening.send(0, "end")
    assert evening.state()["winners"] == evening.state()["awards"] == []


@pytest.mark.parametrize("in_a_round", [True, False])
def test_the_last_round_ends_the_match_even_after_a_restart(in_a_round):
    evening = after_a_round()
    if in_a_round:
        evening.deal()
    evening.send(0, "last_round")
    evening.room.write_bookkeeping(checkpoint=True)
    evening.restart()
    assert evening.state()["last_round"]
    assert "last_round" not in evening.state(0)["can"]
    evening.finish_match()
    state = evening.state()
    assert (state["round"], state["winners"]) == (2, state["ranking"][:1])
    assert '{"call": "last_round"}' in verified(evening)
    evening.send(0, "rematch")
    assert not evening.deal().state()["last_round"]


def test_awards_are_counted_from_what_happened():
    evening = Evening("Ana", "Beto", hand_size=2, target=0, last_card_draws=False)
    evening.chance = evening.room._ledger.chance = LastSeatDeals(0)
    evening.deal("R+2 G7", "G+2 G1", pile="B1 B2 B3 B4 B5 B6")
    evening.move(0, "play R+2 uno")
    evening.move(1, "play G+2")
    evening.wait(1)
    evening.move(0, "catch 1")
    evening.move(0, "draw")
    evening.finish_round()
    happened = evening.state(full=True)["view"]["history"]
    taken = [0, 0]
    for event in happened:
        if event["type"] == "drew" and event["reason"] != "turn":
            taken[event["seat"]] += event["count"]
    awards = {one["award"]: (one["seats"], one["count"]) for one in evening.state()["awards"]}
    assert awards["stack"] == ([1], 4)
    assert awards["catches"] == ([0], 1)
    assert awards["swallowed"] == ([s for s in (0, 1) if taken[s] == max(taken)], max(taken))
    assert "comeback" not in awards


def test_a_comeback_is_how_far_behind_the_winner_once_was():
    for seed in range(20):
        evening = Evening("Ana", "Beto", seed=seed, hand_size=3, target=100)
        evening.finish_match()
        state, [match] = evening.state(), evening.standings()["matches"]
        [winner] = state["winners"]
        if behind := max(max(one["scores"]) - one["scores"][winner] for one in match["rounds"]):
            assert state["awards"][-1] == {
                "award": "comeback",
                "seats": [winner],
                "players": [winner],
                "count": behind,
            }
            return
    pytest.fail("no seed gave a comeback")


def test_no_two_at_a_full_table_look_alike():
    evening = Evening(*["Ana"] * 20, hand_size=2).deal()
    for _ in range(20):
        evening.join("Ana")
    state = evening.state()
    assert len({seat["face"] for seat in state["seats"]}) == 20
    looks = {(one["face"], one["color"]) for one in state["seats"] + state["watchers"]}
    assert len(looks) == 40
    assert all(face in range(FACES) and color in range(COLORS) for face, color in looks)


def test_a_face_and_a_name_can_change_in_a_round_but_not_to_someone_elses():
    evening = Evening("Ana", "Beto", target=0).deal()
    ana, beto = evening.state()["seats"]
    with evening.refused("face_taken"):
        evening.send(1, "face", face=ana["face"], color=9)
    free = next(face for face in range(FACES) if face not in (ana["face"], beto["face"]))
    seq = evening.room.seq
    evening.send(1, "face", face=free, color=FACES % COLORS)
    evening.send(1, "rename", name="Alberto")
    assert evening.state(after=seq)["events"][0]["text"] == "Beto is now called Alberto."
    evening.finish_match()
    verified(evening)
    evening.send(1, "leave")
    evening.send(0, "rematch")
    evening.join("Alberto")
    assert evening.state()["seats"][1]["face"] == free


def test_bots_react_now_and_then_and_people_never_by_themselves():
    evening, heard = Evening("Ana", bots=["normal"] * 3, preset="party"), []
    for _ in range(4):
        seq = evening.room.seq
        evening.deal()
        while evening.room.status == "playing":
            evening.take_turn()
            events, seq = evening.state(after=seq)["events"], evening.room.seq
            heard += [event["player"] for event in events if event["type"] == "reaction"]
    assert 0 < len(heard) < evening.room.seq / 15
    assert 0 not in heard


@pytest.mark.parametrize("preset", PRESETS)
def test_the_lobby_offers_lengths_from_one_round_to_the_whole_match(preset):
    evening = Evening("Ana", "Beto", "Cruz", "Dani", preset=preset)
    length = evening.state()["length"]
    rounds, minutes = zip(*(one.values() for one in length["choices"]), strict=True)
    assert (rounds[0], rounds[-1], length["minutes"]) == (1, 0, minutes[-1])
    assert list(minutes) == sorted(minutes)
    evening.send(0, "configure", rules={"preset": preset, "rounds": 1})
    assert evening.state()["length"]["minutes"] == minutes[0]


def test_four_people_are_offered_a_quarter_and_a_half_of_an_hour():
    length = Evening("Ana", "Beto", "Cruz", "Dani").state()["length"]
    assert [one["minutes"] for one in length["choices"]][1:3] == [15, 30]
    assert 35 <= length["minutes"] <= 70
