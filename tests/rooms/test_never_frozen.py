"""Each of these has frozen or broken a table somewhere."""

import pytest

from tests.support.rooms import WEEK, Evening, evening_when
from unomesa import Move

THREE = ("Ana", "Beto", "Cruz")


def playing(*names, **options):
    evening = Evening(*names, **options)
    evening.send(0, "deal")
    return evening


def moves_since(evening, seq):
    return [entry for entry in evening.log[seq:] if entry["type"] == "moved"]


def view(evening):
    return evening.state()["view"]


def can_challenge(evening):
    return "challenge" in evening.state(evening.on_turn)["legal_moves"]


@pytest.mark.parametrize(
    "moment",
    [
        pytest.param(lambda evening: view(evening)["phase"] == "play", id="on turn"),
        pytest.param(lambda evening: view(evening)["phase"] == "color", id="owing a colour"),
        pytest.param(lambda evening: view(evening)["phase"] == "drawn", id="after drawing"),
        pytest.param(can_challenge, id="facing a +4"),
    ],
)
def test_a_stand_in_takes_any_decision_after_the_grace(moment):
    evening = evening_when(moment, *THREE, preset="official", hand_size=3)
    absent, seq = evening.on_turn, evening.room.seq
    evening.drop(absent)
    assert evening.state()["seats"][absent]["stand_in_at"] == evening.now + 60
    evening.wait(59.9)
    assert not moves_since(evening, seq)
    evening.wait(0.2)
    assert moves_since(evening, seq)[0]["step"]["seat"] == absent
    assert ("stand_in", absent) in evening.notices(seq)
    evening.finish_round()


def test_a_draw4_can_be_challenged_after_its_player_has_gone():
    evening = evening_when(can_challenge, *THREE, preset="official")
    victim = evening.on_turn
    evening.drop((victim - view(evening)["direction"]) % 3)
    seq = evening.room.seq
    evening.move(victim, "challenge")
    assert evening.state(victim, after=seq)["events"][0]["hand"]
    assert evening.state(after=seq)["events"][0]["hand"] is None
    evening.finish_round()


def test_the_player_gets_the_seat_back_on_return():
    evening = playing(*THREE)
    absent = evening.on_turn
    evening.drop(absent)
    evening.wait(70)
    assert evening.state()["seats"][absent]["stand_in"]
    seq = evening.room.seq
    evening.come_back(absent)
    assert ("back", absent) in evening.notices(seq)
    while evening.on_turn != absent:
        evening.take_turn()
    seq = evening.room.seq
    evening.wait(WEEK)
    assert not moves_since(evening, seq)


def test_the_turn_timer_plays_one_whole_turn_and_spares_who_needs_time():
    evening = playing("Ana", "Beto", seed=1)
    slow = evening.on_turn
    evening.send(0, "aids", aids=["no_timer"], player=1 - slow)
    evening.wait(500)
    evening.send(0, "configure", turn_seconds=20)
    seq = evening.room.seq
    assert evening.state()["deadline"] == evening.now + 20
    evening.wait(19.9)
    assert not moves_since(evening, seq)
    evening.wait(5)
    assert evening.notices(seq) == [("timed_out", slow)]
    evening.wait(WEEK)
    assert evening.on_turn == 1 - slow
    assert evening.state()["deadline"] is None


def test_the_host_calls_a_stand_in_for_someone_idle():
    evening = evening_when(lambda evening: evening.on_turn == 1, *THREE)
    with evening.refused("not_host"):
        evening.send(2, "stand_in", player=1)
    with evening.refused("not_now"):
        evening.send(0, "stand_in", player=2)
    seq = evening.room.seq
    evening.send(0, "stand_in", player=1)
    evening.wait(5)
    assert moves_since(evening, seq)
    evening.send(1, "back")
    assert not evening.state()["seats"][1]["stand_in"]


def test_anyone_calls_a_stand_in_for_an_idle_host():
    evening = evening_when(lambda evening: evening.on_turn == 0, *THREE)
    evening.wait(59)
    with evening.refused("not_host"):
        evening.send(1, "stand_in", player=0)
    evening.wait(1)
    assert evening.state(1)["can"]["stand_in"] == [0, 1]
    evening.send(1, "stand_in", player=0)
    while evening.on_turn == 0:
        evening.step()
    assert all(evening.state(player)["can"]["stand_in"] == [player] for player in (1, 2))


def test_making_a_move_sends_the_stand_in_away():
    evening = playing(*THREE)
    player = evening.on_turn
    evening.send(player, "stand_in")
    evening.take_turn()
    assert not evening.state()["seats"][player]["stand_in"]


def test_a_removed_player_leaves_a_bot_with_their_hand():
    evening = evening_when(lambda evening: evening.on_turn == 1, *THREE)
    counts = view(evening)["counts"]
    evening.send(0, "remove", player=1)
    assert evening.state()["seats"][1]["bot"] == "normal"
    assert view(evening)["counts"] == counts
    with evening.refused("bad_token"):
        evening.send(1, "react", reaction="wow")
    evening.finish_round()


def test_the_host_can_end_a_match_and_nothing_of_its_round_is_revealed():
    evening = playing("Ana", bots=["normal"])
    evening.send(0, "end")
    state = evening.state(0)
    assert (state["status"], state["winners"], state["view"]) == ("finished", [], None)
    assert state["shuffle"]["reveal"] is None
    assert evening.room.due_at() is None
    evening.send(0, "rematch")
    evening.send(0, "deal")


@pytest.mark.parametrize(("rounds", "seconds"), [(0, 120), (1, 30)])
def test_anyone_may_deal_if_the_host_does_not(rounds, seconds):
    evening = Evening("Ana", "Beto", hand_size=2)
    for _ in range(rounds):
        evening.send(0, "deal")
        evening.finish_round()
    evening.wait(seconds - 1)
    with evening.refused("not_host"):
        evening.send(1, "deal")
    evening.wait(1)
    assert evening.state(1)["can"]["deal"]
    evening.send(1, "deal")


def test_another_person_is_host_until_the_host_returns():
    evening = playing(*THREE)
    evening.drop(0, 1)
    evening.wait(59)
    assert evening.state()["host"] == 0
    evening.wait(1)
    assert evening.state()["host"] == 2
    evening.come_back(1)
    assert evening.state()["host"] == 2
    evening.come_back(0)
    assert evening.state()["host"] == 0


def test_a_host_who_leaves_for_good_is_replaced_at_once():
    evening = Evening(*THREE)
    evening.drop(1)
    evening.send(0, "leave")
    assert evening.state()["host"] == 2


def test_a_watcher_cannot_become_host_of_absent_players():
    evening = playing("Ana", "Beto")
    stranger = evening.join("Zoe")
    evening.drop(0, 1)
    evening.wait(WEEK)
    with evening.refused("not_host"):
        evening.send(stranger, "seat_code", player=0)


def test_a_watcher_inherits_a_table_that_everyone_has_left():
    evening = playing("Ana", bots=["easy"], hand_size=2)
    watcher = evening.join("Zoe")
    evening.send(0, "pause")
    evening.send(0, "leave")
    state = evening.state(watcher)
    assert (state["host"], state["paused"], state["you"]["seat"]) == (watcher, True, None)
    evening.send(watcher, "resume")
    evening.finish_round()
    assert evening.state()["result"]["number"] == 1, "the bots play the round out"
    evening.send(watcher, "take_seat", player=1)
    evening.send(watcher, "deal")
    state = evening.state(watcher)
    assert (state["round"], state["you"]["seat"], len(state["view"]["hand"])) == (2, 1, 2)


def test_when_everyone_drops_the_table_waits_a_week_and_gives_fresh_grace():
    evening = evening_when(lambda evening: evening.on_turn == 2, "Ana", "Beto", bots=["normal"])
    evening.drop(0, 1)
    assert evening.room.due_at() is None
    evening.wait(WEEK)
    evening.restart()
    seq = evening.room.seq
    evening.come_back(1)
    assert evening.state()["seats"][0]["stand_in_at"] == evening.now + 60
    assert evening.state()["host"] == 0
    evening.wait(3)
    assert moves_since(evening, seq)[0]["step"]["seat"] == 2
    evening.finish_round()


def test_a_newer_connection_takes_over_without_the_player_ever_being_away():
    evening = playing("Ana", "Beto")
    first = evening.room.attendance.connect(1, evening.now)
    second = evening.room.attendance.connect(1, evening.now)
    evening.restart()
    assert first < second == evening.room.attendance.generation(1)
    assert evening.room.attendance.present == {0, 1}


def test_the_host_hands_an_absent_players_seat_back_once():
    evening = playing("Ana", "Beto")
    old_token = next(entry["token"] for entry in evening.log if entry.get("name") == "Beto")
    with evening.refused("not_now"):
        evening.send(0, "seat_code", player=1)
    evening.drop(1)
    seq = evening.room.seq
    code = evening.send(0, "seat_code", player=1)["seat_code"]
    assert code not in str(evening.log)
    assert evening.room.entrance.claim(f"{code[:4]} {code[4:]}", "new", evening.now) == 1
    assert (evening.room.player_of("new"), evening.room.player_of(old_token)) == (1, None)
    assert evening.notices(seq) == [("seat_code", 1), ("claimed", 1)]
    with evening.refused("bad_seat_code"):
        evening.room.entrance.claim(code, "newer", evening.now)


@pytest.mark.parametrize(
    "meanwhile", [lambda evening: evening.wait(300), lambda evening: evening.come_back(1)]
)
def test_a_seat_code_lapses_with_time_or_when_the_player_returns(meanwhile):
    evening = Evening("Ana", "Beto")
    evening.drop(1)
    code = evening.send(0, "seat_code", player=1)["seat_code"]
    meanwhile(evening)
    for attempt in (code, "", "None"):
        with evening.refused("bad_seat_code"):
            evening.room.entrance.claim(attempt, "new", evening.now)


def test_the_operator_lets_the_host_back_in_when_every_token_is_lost():
    evening = playing("Ana", "Beto")
    evening.drop(0)
    evening.wait(61)
    evening.drop(1)
    code = evening.room.entrance.rescue(evening.now)["seat_code"]
    assert evening.room.entrance.claim(code, "new", evening.now) == 0
    assert 1 in evening.state(0)["can"]["seat_code"]


def test_a_double_tap_deals_once():
    evening = playing("Ana", "Beto")
    with evening.refused("round_in_play"):
        evening.send(0, "deal")


def test_a_double_tap_plays_one_card_even_when_the_turn_comes_straight_back():
    def two_skips(evening):
        state = evening.state(evening.on_turn)
        skips = [move for move in state["legal_moves"] if move.endswith("S")]
        return (
            skips
            and state["view"]["hand"].count(skips[0][5:]) == 2
            and not view(evening)["exposed"]
        )

    evening = evening_when(two_skips, "Ana", "Beto", hand_size=15)
    player, seq = evening.on_turn, evening.room.seq
    skip = next(move for move in evening.state(player)["legal_moves"] if move.endswith("S"))
    evening.move(player, f"{skip} uno", seq)
    assert skip in evening.state(player)["legal_moves"]
    with evening.refused("stale"):
        evening.move(player, skip, seq)


@pytest.mark.parametrize(
    "meanwhile",
    [
        pytest.param(lambda evening: evening.come_back(1), id="the player returns"),
        pytest.param(lambda evening: evening.drop(0), id="everyone drops"),
        pytest.param(lambda evening: evening.send(0, "pause"), id="a pause"),
        pytest.param(lambda evening: evening.send(0, "end"), id="the match ends"),
        pytest.param(lambda evening: evening.step(), id="another node got there first"),
    ],
)
def test_a_stand_ins_move_is_dropped_if_its_decision_has_gone(meanwhile):
    evening = evening_when(lambda evening: evening.on_turn == 1, "Ana", "Beto")
    evening.drop(1)
    evening.now += 60
    request = evening.room.advance(evening.now)
    meanwhile(evening)
    seq = evening.room.seq
    evening.room.answer(request, request.choose(), evening.now + 5)
    assert evening.room.seq == seq


def test_a_bots_move_for_one_match_is_not_played_in_the_next():
    evening = evening_when(lambda e: e.on_turn == 1 and e.room.seq == 4, "Ana", bots=["normal"])
    request = evening.room.advance(evening.now + 10)
    for _ in range(10):
        for command in ("end", "rematch", "deal"):
            evening.send(0, command)
        seq = evening.room.seq
        evening.room.answer(request, request.choose(), evening.now + 10)
        assert evening.room.seq == seq


@pytest.mark.parametrize("move", [None, Move.parse("catch 9")])
def test_a_faulty_bot_does_not_stop_the_table(move):
    evening = evening_when(lambda evening: evening.on_turn == 1, "Ana", bots=["normal"])
    seq, later = evening.room.seq, evening.now + 10
    evening.room.answer(evening.room.advance(later), move, later)
    assert moves_since(evening, seq)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("add_bot", {}),
        ("set_bot", {"player": 1, "level": "easy"}),
        ("remove", {"player": 1}),
        ("order", {"players": [1, 0]}),
        ("configure", {"rules": {"preset": "party"}, "hints": False}),
    ],
)
def test_a_lobby_command_during_play_is_refused(command, fields):
    evening = playing("Ana", bots=["normal"])
    with evening.refused("lobby_only"):
        evening.send(0, command, **fields)


def test_two_players_with_one_name_are_told_apart():
    evening = Evening("Ana", "ANA", " ana\u200b", "x" * 24, "x" * 24)
    assert evening.room.names == ["Ana", "ANA 2", "ana 3", "x" * 24, "x" * 21 + " 2"]
