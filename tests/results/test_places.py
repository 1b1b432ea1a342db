"""Who played a match, who won it, in what place and on what day."""

import pytest

from tests.rooms.test_scorepad import Pad
from tests.support.rooms import WEEK, Evening


def places(evening):
    return [(one["place"], one["name"]) for one in evening.state()["places"]]


def lines(evening):
    return {one["name"]: (one["wins"], one["matches"]) for one in evening.league()["players"]}


def test_equal_scores_are_split_by_what_is_left_in_hand():
    pad = Pad("Beto", "Cruz", "Dani", target=0)
    pad.score(2, {0: 30, 1: 5, 3: 30})
    assert places(pad) == [(1, "Cruz"), (2, "Beto"), (3, "Ana"), (3, "Dani")]
    assert pad.state()["ranking"] == [2, 1, 0, 3]


def test_partners_share_a_place():
    pad = Pad("Beto", "Cruz", "Dani", target=0, teams=True)
    pad.score(1, {0: 30, 2: 5})
    assert places(pad) == [(1, "Beto"), (1, "Dani"), (2, "Ana"), (2, "Cruz")]


@pytest.mark.parametrize("seed", range(3))
def test_play_on_goes_by_the_order_of_going_out(seed):
    evening = Evening("Ana", "Beto", "Cruz", "Dani", seed=seed, target=0, hand_size=2, play_on=True)
    evening.finish_match()
    state = evening.state()
    assert [one["seat"] for one in state["places"]][:3] == state["result"]["finished"][:3]
    assert [one["place"] for one in state["places"]] == [1, 2, 3, 4]


def test_elimination_goes_by_who_lasted():
    pad = Pad("Beto", "Cruz", target=100, scoring="elimination")
    pad.score(0, {1: 100, 2: 90})
    pad.score(0, {2: 90})
    assert places(pad) == [(1, "Ana"), (2, "Cruz"), (3, "Beto")]


@pytest.mark.parametrize("finished_rounds", [0, 1])
def test_leaving_does_not_escape_a_loss(finished_rounds):
    evening = Evening("Ana", "Beto", "Cruz", hand_size=2, rounds=finished_rounds + 1)
    for _ in range(finished_rounds):
        evening.deal().finish_round()
    evening.deal().send(2, "leave")
    evening.restart()
    evening.finish_match()
    assert lines(evening)["Cruz"][1] == 1


def test_a_leader_who_has_left_is_still_the_one_crowned():
    evening = Evening("Ana", "Beto", "Cruz", hand_size=2, seed=1)
    while evening.deal().finish_round() or evening.state()["ranking"][0] == 0:
        pass
    leader = evening.state()["seats"][evening.state()["ranking"][0]]
    evening.send(leader["player"], "leave")
    assert leader["name"] in evening.state()["result"]["names"]
    evening.send(0, "crown")
    assert places(evening)[0] == (1, leader["name"])
    assert len(places(evening)) == 3
    assert evening.state()["prompt"].startswith(leader["name"])
    assert lines(evening)[leader["name"]] == (1, 1)


def test_on_a_scorepad_too_and_nobody_has_made_a_comeback():
    pad = Pad("Beto", "Cruz")
    pad.score(1, {0: 200})
    pad.send(0, "sit", player=1, seated=False)
    pad.score(2, {0: 50})
    pad.send(0, "crown")
    assert places(pad) == [(1, "Beto"), (2, "Cruz"), (3, "Ana")]
    assert (pad.state()["awards"], lines(pad)["Beto"]) == ([], (1, 1))


def test_where_the_lowest_score_wins_leaving_early_does_not():
    pad = Pad("Beto", "Cruz", scoring="lowest")
    pad.score(1, {0: 20, 2: 30})
    pad.send(0, "sit", player=1, seated=False)
    pad.score(0, {2: 5})
    pad.send(0, "crown")
    assert places(pad) == [(1, "Ana"), (2, "Cruz"), (3, "Beto")]


def test_a_correction_leaves_a_match_on_its_day_and_the_host_can_change_that():
    pad = Pad("Beto", target=100)
    pad.score(0, {1: 100})
    [before] = pad.league()["matches"]
    pad.now += 5 * WEEK
    pad.score(1, {0: 120}, 1)
    [after] = pad.league()["matches"]
    assert (after["day"], after["winners"], pad.league()["champions"]) == (before["day"], [1], [1])
    pad.send(0, "date", match=1, day="2020-02-29")
    assert pad.league()["months"] == ["2020-02"]
    with pad.refused("bad_request"):
        pad.send(0, "date", match=1, day="2021-02-29")
    with pad.refused("no_record"):
        pad.send(0, "date", match=2, day="2021-02-28")


def test_a_result_holds_its_rules_and_its_bots_levels():
    evening = Evening("Ana", bots=["easy", "normal"], hand_size=2, target=0)
    evening.finish_match()
    [result] = evening.filed()
    assert (result["rules"], result["bots"]) == (evening.state()["rules"], [None, "easy", "normal"])


@pytest.fixture
def twins():
    """Beto plays a match, and another from a new phone as "Beto 2"."""
    evening = Evening("Ana", "Beto", hand_size=2, target=0)
    evening.send(0, "configure", title="Home")
    evening.finish_match()
    evening.drop(1)
    evening.send(0, "rematch")
    evening.join("Beto")
    evening.finish_match()
    return evening


@pytest.mark.parametrize("rematch_first", [False, True])
def test_two_people_become_one_on_the_phone_that_is_here(twins, rematch_first):
    before, token = lines(twins), twins.room._state.roster[2].token
    if rematch_first:
        twins.send(0, "rematch")
    twins.send(0, "merge", player=2, into=1)
    assert lines(twins) == {"Ana": before["Ana"], "Beto": (2 - before["Ana"][0], 2)}
    assert twins.room.player_of(token) == 1
    if not rematch_first:
        assert sorted(name for _, name in places(twins)) == ["Ana", "Beto"]
        twins.send(0, "rematch")
    assert (twins.room.names, twins.state()["watchers"]) == (["Ana", "Beto"], [])


def test_merging_is_for_the_host_and_not_during_a_match(twins):
    with twins.refused("not_host"):
        twins.send(2, "merge", player=2, into=1)
    for player, into in ((1, 1), (1, 9), (9, 1)):
        with twins.refused("no_such_player"):
            twins.send(0, "merge", player=player, into=into)
    twins.send(0, "rematch")
    with twins.deal().refused("match_not_over"):
        twins.send(0, "merge", player=2, into=1)


def test_someone_retires_from_a_finished_scorepad_at_once():
    pad = Pad("Beto", target=0)
    pad.score(1, {0: 5})
    pad.send(0, "remove", player=1)
    assert (pad.state()["seats"][1]["gone"], pad.league()["players"][0]["retired"]) == (True, True)


def test_someone_who_retired_comes_back_from_another_home_on_the_hosts_word(twins):
    twins.send(0, "remove", player=1)
    twins.send(0, "rematch")
    claimant = twins.room.entrance.join("beto", "afar", twins.now, invited=False)
    assert twins.state(claimant)["watchers"][0]["claims"] == 1
    twins.send(0, "confirm", player=claimant)
    assert twins.room.player_of("afar") == 1
    assert not any(one["retired"] for one in twins.league()["players"])
