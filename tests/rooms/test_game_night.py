"""Shared devices, aids, pauses, checkable shuffles, standings and table talk."""

import pytest

from tests.support.rooms import WEEK, Evening, evening_when
from unomesa.records import parse_record, verify
from unomesa.records.fair import commit
from unomesa.rooms import CommandRefused, finished_rounds, record_of


def test_a_child_shares_a_parents_device_until_their_seat_moves():
    evening = Evening("Ana")
    child = evening.join("Leo", beside=0)
    evening.join("Mia", beside=child)
    assert [seat["beside"] for seat in evening.state()["seats"]] == [None, 0, 0]
    evening.room.entrance.claim(
        evening.send(child, "seat_code")["seat_code"], "tablet", evening.now
    )
    assert [seat["beside"] for seat in evening.state()["seats"]] == [None, None, 0]


def test_a_hint_needs_the_hosts_leave_and_an_aid_that_everyone_sees():
    evening = evening_when(lambda evening: evening.on_turn == 1, "Ana", "Beto")
    with evening.refused("hints_off"):
        evening.room.reports.hint_view(1)
    evening.send(1, "aids", aids=["large_cards", "hints", "hints"])
    assert evening.state()["seats"][1]["aids"] == ["hints", "large_cards"]
    assert evening.state(1)["can"]["hint"]
    assert evening.room.reports.hint_view(1).to_dict() == evening.state(1, full=True)["view"]
    evening.send(0, "configure", hints=False)
    with evening.refused("hints_off"):
        evening.room.reports.hint_view(1)


def test_a_pause_stops_everything_and_anyone_resumes_it_next_week():
    evening = Evening("Ana", "Beto", bots=["normal"])
    evening.send(0, "configure", turn_seconds=10)
    evening.send(0, "deal")
    evening.send(0, "pause")
    before = evening.state(0)["view"]
    evening.wait(WEEK)
    evening.restart()
    state = evening.state(0)
    assert (state["view"], state["legal_moves"], state["deadline"]) == (before, [], None)
    with evening.refused("paused"):
        evening.move(0, "draw")
    evening.send(1, "resume")
    assert evening.room.due_at() > evening.now
    evening.finish_round()


def test_a_shuffle_is_committed_to_then_added_to_then_revealed():
    evening = Evening("Ana", "Beto", hand_size=2)
    commitment, entropy = evening.state()["shuffle"]["next"], "AB" * 32
    with evening.refused("stale"):
        evening.send(0, "contribute", commitment="0" * 64, entropy=entropy)
    evening.send(0, "contribute", commitment=commitment, entropy=entropy)
    with evening.refused("not_now"):
        evening.send(0, "contribute", commitment=commitment, entropy="0" * 64)
    evening.send(0, "order", players=[1, 0])
    evening.send(0, "deal")
    assert evening.state()["shuffle"] == {"next": None, "current": commitment, "reveal": None}
    evening.finish_round()
    shuffle = evening.state()["shuffle"]
    assert commit(shuffle["reveal"]["secret"]) == commitment != shuffle["next"]
    assert shuffle["reveal"]["contributions"] == [None, entropy.lower()]
    assert finished_rounds(evening.log)[1][0].fair == shuffle["reveal"]


def test_reshuffles_stay_checkable_across_a_restart():
    evening = Evening(*"ABCDEFGHIJ", hand_size=8, draw_at_will=True, draw_until_playable=True)
    evening.send(0, "deal")
    while sum("shuffles" in entry.get("step", ()) for entry in evening.log) < 2:
        evening.restart()
        for _ in range(8):
            moves = evening.state(evening.on_turn)["legal_moves"]
            evening.move(evening.on_turn, ("draw" if "draw" in moves else moves[0]))
    evening.finish_round()
    verify(parse_record(record_of(evening.log).encode()))


def test_a_record_never_holds_a_round_in_play():
    evening = Evening("Ana", "Beto", hand_size=2)
    with pytest.raises(CommandRefused, match="no_record"):
        record_of(evening.log)
    evening.send(0, "deal")
    evening.take_turn()
    assert finished_rounds(evening.log)[1] == []
    evening.finish_round()
    first_round = record_of(evening.log)
    evening.send(0, "deal")
    evening.take_turn()
    assert record_of(evening.log) == first_round
    for command in ("end", "rematch", "deal"):
        evening.send(0, command)
    assert record_of(evening.log, 1) == first_round
    assert finished_rounds(evening.log)[1] == []


def test_standings_add_up_over_rematches_and_restarts():
    evening = Evening("Ana", "Beto", target=60, hand_size=3)
    for order in ([1, 0], [0, 1], [1, 0]):
        evening.finish_match()
        evening.restart()
        evening.send(0, "rematch")
        evening.send(0, "order", players=order)
    standings = evening.standings()
    won = []
    for number, match in enumerate(standings["matches"], 1):
        results = verify(parse_record(record_of(evening.log, number).encode())).match.results
        assert [one["scores"] for one in match["rounds"]] == [list(one.scores) for one in results]
        won += [(match["players"][one.winner], bool(one.match_winners)) for one in results]
    for row in standings["players"]:
        mine = [settled for player, settled in won if player == row["player"]]
        assert (row["matches"], row["rounds_won"], row["matches_won"]) == (3, len(mine), sum(mine))


def test_an_eliminated_player_watches():
    evening = Evening("Ana", "Beto", "Cruz", scoring="elimination", target=60, hand_size=2, seed=2)
    while not (out := [seat["player"] for seat in evening.state()["seats"] if seat["out"]]):
        evening.send(0, "deal")
        evening.finish_round()
    assert evening.notices(evening.room.seq - 1) == [("eliminated", out[0])]
    evening.send(0, "deal")
    state = evening.state(out[0])
    assert (state["view"]["hand"], state["legal_moves"]) == ([], [])
    evening.finish_match()


def test_reactions_are_three_in_ten_seconds_for_each_person():
    evening = Evening("Ana", "Beto")
    for _ in range(3):
        evening.send(0, "react", reaction="clap")
    with evening.refused("slow_down"):
        evening.send(0, "react", reaction="clap")
    evening.send(1, "react", reaction="ouch")
    event = evening.state(lang="es")["events"][-1]
    assert (event["reaction"], event["seat"], event["text"]) == ("ouch", 1, "Beto: ¡Ay!")
    evening.wait(10)
    evening.send(0, "react", reaction="clap")
