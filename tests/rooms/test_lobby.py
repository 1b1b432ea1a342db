"""Seats, names, rules and latecomers."""

from dataclasses import replace
from itertools import product

import pytest

from tests.support.rooms import Evening
from unomesa.engine import PRESETS
from unomesa.records import parse_record, verify
from unomesa.rooms import CommandRefused, coach, describe_rules, new_code, read_code, record_of
from unomesa.rooms.play.lengths import lengths
from unomesa.rooms.play.pace import SPEEDS


def test_the_host_arranges_the_seats():
    evening = Evening("Ana", "Beto", bots=["easy", "easy"])
    evening.send(0, "set_bot", player=2, level="Normal")
    evening.send(0, "remove", player=3)
    evening.send(0, "order", players=[2, 1, 0])
    evening.send(1, "rename", name="Berto")
    seats = [(seat["player"], seat["name"], seat["bot"]) for seat in evening.state()["seats"]]
    assert seats == [(2, "Chispa", "normal"), (1, "Berto", None), (0, "Ana", None)]
    assert evening.state(0)["you"] == {"player": 0, "seat": 2}


def test_the_lobby_says_where_expert_is_no_better_than_hard():
    evening, said = Evening("Ana", bots=["expert"]), []
    for preset in ("family", "party", "flip"):
        evening.send(0, "configure", rules={"preset": preset})
        said.append("expert_as_hard" in evening.state())
    evening.send(0, "set_bot", player=1, level="hard")
    assert [*said, "expert_as_hard" in evening.state()] == [False, False, True, False]


@pytest.mark.parametrize(
    ("sender", "command", "fields", "code"),
    [
        (1, "add_bot", {}, "not_host"),
        (1, "remove", {"player": 0}, "not_host"),
        (1, "aids", {"aids": [], "player": 0}, "not_host"),
        (0, "add_bot", {"level": "psychic"}, "bad_bot"),
        (0, "set_bot", {"player": 1, "level": "easy"}, "not_now"),
        (0, "remove", {"player": 7}, "no_such_player"),
        (0, "order", {"players": [0, 0]}, "stale"),
        (0, "rename", {"name": "\u202e\x1b"}, "bad_name"),
        (0, "rename", {"name": "x" * 25}, "bad_name"),
        (0, "configure", {"rules": {"stackin": "none"}}, "bad_rules"),
        (0, "configure", {"rules": {"preset": ["family"]}}, "bad_rules"),
        (0, "move", {"move": "draw"}, "not_started"),
        (0, "move", {"move": "play Z9"}, "bad_move"),
        (0, "rematch", {}, "match_not_over"),
    ],
)
def test_refusals_in_the_lobby(sender, command, fields, code):
    evening = Evening("Ana", "Beto")
    with evening.refused(code):
        evening.send(sender, command, **fields)


def test_names_lose_escapes_and_keep_accents_emoji_and_braces():
    evening = Evening("Jose\u0301 🎉", "\x1b[2J\u202e<b>{name}")
    assert evening.room.names == ["José 🎉", "[2J<b>{name}"]
    assert evening.state()["events"][-1]["text"] == "[2J<b>{name} joins the table."


def test_twenty_seats_and_twenty_watchers():
    evening = Evening("Ana", bots=["easy"] * 19)
    assert len(set(evening.room.names)) == 20
    for attempt in (lambda: evening.join("Zoe"), lambda: evening.send(0, "add_bot")):
        with evening.refused("table_full"):
            attempt()
    evening.send(0, "deal")
    for _ in range(20):
        evening.join("Zoe")
    with evening.refused("table_full"):
        evening.join("Zoe")


@pytest.mark.parametrize(
    ("bots", "rules", "reason"),
    [(0, {}, "not 1"), (4, {"teams": True}, "even number"), (9, {"hand_size": 15}, "8 at most")],
)
def test_rules_that_cannot_work_are_refused_before_the_deal_with_the_reason(bots, rules, reason):
    evening = Evening("Ana", bots=["easy"] * bots, **rules)
    assert "deal" not in evening.state(0)["can"]
    with evening.refused("cannot_deal") as refusal:
        evening.send(0, "deal")
    assert reason in refusal.value.message("en")
    assert evening.state(0)["problem"] == refusal.value.body("en")


def test_a_named_rule_set_goes_out_as_a_file_and_comes_back():
    evening = Evening("Ana", "Beto")
    evening.send(0, "configure", rules={"preset": "party", "deflect": True}, rules_name="La abuela")
    shared = evening.room.reports.rule_set("es")
    assert (shared["preset"], shared["changes"]) == ("party", {"deflect": True})
    from_windows = "\ufeff" + shared["toml"].replace("\n", "\r\n")
    assert describe_rules("es", toml=from_windows, players=2) == shared
    with pytest.raises(CommandRefused) as refusal:
        describe_rules("en", toml="jumpin = true")
    assert "jump_in" in refusal.value.message("en")


def test_partners_share_a_team_and_a_score():
    evening = Evening("Ana", bots=["easy"] * 3, teams=True, target=0, hand_size=3)
    evening.finish_match()
    state = evening.state()
    assert [seat["team"] for seat in state["seats"]] == [0, 1, 0, 1]
    assert state["winners"] in ([0, 2], [1, 3])
    assert {state["seats"][seat]["score"] for seat in state["winners"]} == {
        state["result"]["points"]
    }


def test_a_latecomer_watches_then_takes_a_bots_seat_and_the_record_says_so():
    evening = Evening("Ana", bots=["normal"], hand_size=3)
    evening.send(0, "deal")
    zoe = evening.join("Zoe")
    assert evening.state(zoe)["you"] == {"player": zoe, "seat": None}
    assert evening.state(zoe)["view"] == evening.state()["view"]
    with evening.refused("not_seated"):
        evening.move(zoe, "draw")
    with evening.refused("round_in_play"):
        evening.send(zoe, "take_seat", player=1)
    evening.finish_round()
    scores = [seat["score"] for seat in evening.state()["seats"]]
    with evening.refused("not_now"):
        evening.send(zoe, "take_seat", player=0)
    evening.send(zoe, "take_seat", player=1)
    evening.send(0, "deal")
    assert [seat["score"] for seat in evening.state()["seats"]] == scores
    evening.finish_round()
    record = parse_record(record_of(evening.log).encode())
    assert [player.name for player in record.header.players] == ["Ana", "Chispa"]
    assert [player.name for player in verify(record).players] == ["Ana", "Zoe"]


def test_a_rematch_seats_the_watchers_as_they_turn_up():
    evening = Evening("Ana", bots=["easy"], target=0, hand_size=2)
    evening.send(0, "deal")
    zoe, leo = evening.join("Zoe"), evening.join("Leo")
    evening.drop(leo)
    evening.finish_round()
    with evening.refused("match_over"):
        evening.send(0, "deal")
    evening.send(0, "rematch")
    state = evening.state()
    assert (state["status"], state["match"], state["round"]) == ("lobby", 2, 0)
    assert (evening.room.seat_of(zoe), evening.room.seat_of(leo)) == (2, None)
    evening.come_back(leo)
    assert evening.room.seat_of(leo) == 3


def test_a_winner_who_leaves_is_still_the_winner_until_the_rematch():
    evening = Evening("Ana", "Beto", target=0, hand_size=2)
    evening.finish_match()
    (winner,) = evening.state()["winners"]
    before, loser = evening.state()["prompt"], 1 - winner
    evening.send(winner, "leave")
    assert (evening.state()["prompt"], evening.state()["host"]) == (before, loser)
    with evening.refused("not_now"):
        evening.send(loser, "seat_code", player=winner)
    evening.send(loser, "rematch")
    assert [seat["player"] for seat in evening.state()["seats"]] == [loser]


def test_codes_are_digits_however_they_are_spaced():
    assert [len(new_code(attempt)) for attempt in (0, 1, 2, 99)] == [6, 6, 7, 12]
    assert {read_code(text) for text in ("482913", " 482 913", "482-913", "４８２９１３")} == {
        "482913"
    }
    assert {read_code(text) for text in ("", "48291", "48291x", "٤٨٢٩١٣", "1" * 999)} == {None}


def test_can_lists_whom_each_may_rename():
    evening = Evening("Ana", "Luis", bots=["easy"])
    assert [evening.state(player)["can"]["rename"] for player in (0, 1)] == [[0, 1], [1]]


def test_a_refused_hint_says_whether_it_is_the_tables_setting_or_the_seats():
    evening, said = Evening("Ana", "Luis").deal(), []
    for hints in (True, False):
        evening.send(0, "configure", hints=hints)
        with pytest.raises(CommandRefused, match="hints_off") as refused:
            coach.hint(evening.room, 0, "en")
        said.append((refused.value.code, "your seat" in refused.value.message("en")))
    assert said == [("hints_off", True), ("hints_off", False)]


def test_a_kept_table_says_that_it_waits_for_people_and_not_that_it_has_one():
    evening = Evening("Ana", "Luis", "Eva", "Leo")
    evening.send(0, "configure", title="Casa")
    evening.drop(1, 2, 3)
    with evening.refused("cannot_deal") as caught:
        evening.send(0, "deal")
    assert evening.state(0)["problem"]["message"] == caught.value.message("en")
    assert "we are waiting for more" in caught.value.message("en")


@pytest.mark.parametrize("preset", PRESETS)
def test_no_two_lengths_on_offer_take_as_long(preset):
    for people, bots, speed in product(range(1, 11), range(6), SPEEDS):
        for rounds in (0, 1, 3):
            offered = lengths(replace(PRESETS[preset], rounds=rounds), people, bots, speed)
            minutes = {one["rounds"]: one["minutes"] for one in offered["choices"]}
            assert {0, rounds} <= minutes.keys()
            if rounds and minutes[rounds] == minutes[0]:
                del minutes[rounds]  # what was chosen stays, and the page gives it no minutes
            assert len(set(minutes.values())) == len(minutes)
