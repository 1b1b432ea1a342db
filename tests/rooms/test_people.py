"""A person is not a seat or a device: the table remembers them, and lets them back in."""

import pytest

from tests.support.rooms import Evening, evening_when
from unomesa.records import BadFile, WrongRecord, parse_record, verify
from unomesa.rooms import record_of


def totals(evening):
    players = evening.standings()["players"]
    return {one["name"]: (one["player"], one["matches_won"], one["rounds_won"]) for one in players}


def won_by(name, **options):
    """A first round that this guest of Ana's has won."""
    for seed in range(50):
        evening = Evening("Ana", name, hand_size=2, seed=seed, **options)
        evening.send(0, "deal")
        evening.finish_round()
        if evening.state()["result"]["winner"] == 1:
            return evening
    raise AssertionError("Ana always won")


@pytest.mark.parametrize("rematch_first", [False, True])
def test_a_winner_who_leaves_and_joins_again_is_the_same_person(rematch_first):
    evening = won_by("José", target=0)
    evening.send(1, "leave")
    if rematch_first:
        evening.send(0, "rematch")
    assert totals(evening)["José"] == (1, 1, 1)
    evening.restart()
    assert evening.join("JOSÉ") == 1
    assert evening.room.names == ["Ana", "JOSÉ"]
    assert totals(evening) == {"JOSÉ": (1, 1, 1), "Ana": (0, 0, 0)}


def test_nobody_takes_the_name_of_someone_who_left_by_renaming():
    evening = won_by("José", target=0)
    evening.send(1, "leave")
    evening.send(0, "rematch")
    evening.send(0, "rename", name="José")
    assert totals(evening) == {"José": (1, 1, 1), "José 2": (0, 0, 0)}


def test_a_round_stays_with_whoever_won_it_and_not_with_the_bot_in_their_seat():
    evening = won_by("José", target=200)
    evening.send(1, "leave")
    assert evening.state()["result"]["names"] == ["Ana", "José"]
    evening.send(0, "deal")
    evening.restart()
    evening.finish_match()
    (match,) = evening.standings()["matches"]
    first, second = match["rounds"][:2]
    assert (first["names"], first["players"], first["winners"]) == (["Ana", "José"], [0, 1], [1])
    assert (second["names"], match["names"]) == (["Ana", "Chispa"], ["Ana", "Chispa", "José"])
    assert totals(evening)["José"] == (1, 0, 1)
    assert sum(rounds for _, _, rounds in totals(evening).values()) == len(match["rounds"])


def test_with_no_hand_in_play_an_absent_guest_just_says_who_they_are():
    evening = Evening("Ana", "Luis")
    with evening.refused("not_away"):
        evening.room.entrance.come_back_as(1, "new", evening.now)
    evening.drop(0, 1)
    with evening.refused("ask_owner"):
        evening.room.entrance.come_back_as(0, "new", evening.now)
    seq = evening.room.seq
    evening.room.entrance.come_back_as(1, "new", evening.now)
    assert (evening.room.player_of("new"), evening.notices(seq)) == (1, [("claimed", 1)])


@pytest.fixture
def claimed():
    """In mid-round, someone says that they are the absent Luis: the evening, and the claimant."""
    evening = Evening("Ana", "Luis", "Eva", hand_size=3)
    evening.send(0, "deal")
    evening.drop(1)
    evening.room.entrance.come_back_as(1, "new", evening.now)
    return evening, evening.room.player_of("new")


def test_a_hand_in_play_takes_the_hosts_word_and_everyone_is_told(claimed):
    evening, claimant = claimed
    waiting, hand = evening.state(claimant), evening.state(1)["view"]["hand"]
    assert (waiting["view"]["hand"], waiting["can"]) == ([], {"leave": True})
    assert waiting["prompt"] == "Waiting for Ana to confirm that you are Luis."
    assert evening.state(0)["can"]["confirm"] == [claimant]
    with evening.refused("not_host"):
        evening.send(2, "confirm", player=claimant)
    generation = evening.room.attendance.connect(claimant, evening.now)
    evening.restart()
    evening.send(0, "confirm", player=claimant)
    assert (evening.room.player_of("new"), evening.room.attendance.generation(1)) == (1, generation)
    assert (evening.state(1)["view"]["hand"], evening.state()["watchers"]) == (hand, [])
    told = [notice for notice, _ in evening.notices(waiting["seq"] - 1, 2)]
    assert told == ["claim_made", "claimed"]


@pytest.mark.parametrize(
    "answer",
    [
        lambda evening, claimant: evening.send(0, "decline", player=claimant),
        lambda evening, claimant: evening.send(claimant, "leave"),
        lambda evening, claimant: evening.come_back(1),
        lambda evening, claimant: evening.send(0, "remove", player=1),
    ],
)
def test_a_claim_that_comes_to_nothing_leaves_no_ghost(claimed, answer):
    evening, claimant = claimed
    answer(evening, claimant)
    assert (evening.room.player_of("new"), evening.state()["watchers"]) == (None, [])


def test_a_claim_is_granted_once_the_hand_is_no_longer_in_play(claimed):
    evening, _ = claimed
    evening.send(0, "end")
    evening.send(0, "rematch")
    evening.wait(0)
    assert (evening.room.names, evening.room.player_of("new")) == (["Ana", "Luis", "Eva"], 1)


@pytest.mark.parametrize(("scoring", "last"), [("winner", min), ("lowest", max)])
def test_a_latecomer_is_dealt_in_level_with_whoever_is_last(scoring, last):
    evening = Evening("Ana", "Luis", hand_size=3, scoring=scoring, target=300)
    evening.send(0, "deal")
    zoe = evening.join("Zoe")
    assert "Ask for a seat" in evening.state(zoe)["events"][-1]["text"]
    evening.send(zoe, "ask_seat")
    assert evening.state(0)["watchers"][0]["wants_seat"]
    evening.finish_round()
    scores = evening.state()["result"]["scores"]
    assert evening.state()["starting_score"] == last(scores)
    assert '"version": 1' in record_of(evening.log)
    evening.send(0, "deal")
    evening.restart()
    state = evening.state(zoe)
    assert [seat["score"] for seat in state["seats"]] == [*scores, last(scores)]
    assert (state["you"]["seat"], len(state["view"]["hand"])) == (2, 3)
    evening.finish_match()
    text = record_of(evening.log)
    assert verify(parse_record(text.encode())).match.scores == evening.room._state.scores
    with pytest.raises(BadFile, match="joined"):
        parse_record(text.replace('"version": 2', '"version": 1').encode())
    with pytest.raises(WrongRecord, match="latecomer"):
        verify(
            parse_record(
                text.replace('"joined": [', '"joined": [1000, ')
                .replace(', {"name": "Zoe"}', ', {"name": "Zoe"}' * 2)
                .encode()
            )
        )


@pytest.mark.parametrize("rules", [{"teams": True}, {"hand_size": 15}])
def test_a_match_that_cannot_grow_says_so_and_promises_nothing(rules):
    evening = Evening(*"ABCDE"[: 4 if "teams" in rules else 5], **rules)
    evening.send(0, "deal")
    zoe = evening.join("Zoe")
    assert "in the next one" in evening.state(zoe)["events"][-1]["text"]
    assert evening.state()["starting_score"] is None
    with evening.refused("no_new_seats"):
        evening.send(zoe, "ask_seat")


def test_the_host_can_turn_a_latecomer_down():
    evening = Evening("Ana", "Luis", hand_size=2)
    evening.send(0, "deal")
    zoe = evening.join("Zoe")
    evening.send(zoe, "ask_seat")
    evening.send(0, "decline", player=zoe)
    evening.finish_round()
    evening.send(0, "deal")
    assert evening.room.names == ["Ana", "Luis"]


def test_the_host_hands_the_role_over_for_good():
    evening = Evening("Ana", "Luis", bots=["easy"])
    with evening.refused("not_now"):
        evening.send(0, "make_host", player=2)
    evening.send(0, "make_host", player=1)
    evening.drop(0)
    evening.restart()
    evening.come_back(0)
    assert (evening.state()["host"], evening.state()["lasting_host"]) == (1, 1)


def test_a_lock_keeps_out_whoever_was_removed_and_lets_the_seated_back():
    evening = Evening("Ana", "Luis", "Troll")
    evening.send(0, "configure", locked=True)
    known_to_troll = evening.state(2)["watch_code"]
    evening.send(0, "remove", player=2)
    evening.drop(1)
    for attempt in (
        lambda: evening.join("Troll"),
        lambda: evening.room.entrance.come_back_as(1, "x", 0),
    ):
        with evening.refused("locked"):
            attempt()
    evening.restart()
    codes = (None, "", "ñ", known_to_troll, evening.state(0)["watch_code"])
    assert [evening.room.entrance.lets_watch(code) for code in codes] == [False] * 4 + [True]
    assert evening.room.entrance.claim(
        evening.send(0, "seat_code", player=1)["seat_code"], "x", evening.now
    )
    evening.send(0, "configure", locked=False)
    evening.join("Zoe")


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("remove", {"player": 0}),
        ("remove", {"player": 2}),
        ("seat_code", {"player": 0}),
        ("make_host", {"player": 2}),
        ("aids", {"player": 0, "aids": ["hints"]}),
        ("configure", {"locked": True}),
        ("send_away", {}),
        ("end", {}),
    ],
)
def test_whoever_acts_for_an_absent_host_can_do_nothing_that_lasts(command, fields):
    evening = evening_when(lambda evening: evening.on_turn == 2, "Ana", "Luis", "Eva")
    evening.drop(0)
    evening.wait(60)
    assert evening.state()["host"] == 1
    with evening.refused("not_host"):
        evening.send(1, command, **fields)
    evening.send(1, "stand_in", player=2)


def test_the_host_can_forbid_guests_to_drop_their_timer():
    evening = Evening("Ana", "Luis")
    evening.send(1, "aids", aids=["no_timer"])
    evening.send(0, "configure", timer_opt_out=False)
    assert evening.state()["seats"][1]["aids"] == []
    with evening.refused("timer_for_all"):
        evening.send(1, "aids", aids=["no_timer"])
    evening.send(0, "aids", aids=["no_timer"], player=1)
    evening.send(1, "aids", aids=["no_timer", "hints"])
    assert evening.state()["seats"][1]["aids"] == ["hints", "no_timer"]
