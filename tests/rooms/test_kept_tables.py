"""A kept table from one week to the next, and its league."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.rooms import WEEK, Evening
from unomesa.records import parse_record, verify
from unomesa.rooms import record_of
from unomesa.rooms.results.league import league


@pytest.fixture
def next_week():
    evening = Evening("Ana", "Beto", "Cruz", "Dani", hand_size=2, target=0)
    evening.send(0, "configure", title="Los Pérez")
    evening.finish_match()
    evening.send(3, "aids", aids=["large_cards"])
    evening.send(3, "leave")
    evening.drop(0, 1, 2)
    evening.now += WEEK
    evening.restart()
    return evening


def names(people):
    return [one["name"] for one in people]


def test_people_tap_their_face_and_the_absent_are_not_dealt_in(next_week):
    next_week.come_back(0)
    next_week.send(0, "rematch")
    assert next_week.state()["problem"]["code"] == "cannot_deal"
    next_week.room.entrance.come_back_as(3, "new phone", next_week.now)
    state = next_week.deal().state()
    assert (names(state["seats"]), names(state["watchers"])) == (["Ana", "Dani"], ["Beto", "Cruz"])
    assert state["seats"][1]["aids"] == ["large_cards"]
    next_week.finish_match()
    verify(parse_record(record_of(next_week.log).encode()))
    next_week.come_back(1)
    next_week.send(0, "rematch")
    assert names(next_week.deal().state()["seats"]) == ["Ana", "Dani", "Beto"]


def test_the_hosts_face_needs_the_owner_and_an_evening_without_them_changes_no_host(next_week):
    with next_week.refused("ask_owner"):
        next_week.room.entrance.come_back_as(0, "anyone", next_week.now)
    next_week.come_back(1, 2)
    next_week.wait(61)
    next_week.send(1, "rematch")
    next_week.send(1, "deal")
    state = next_week.state()
    assert (names(state["seats"]), state["host"], state["lasting_host"]) == (["Beto", "Cruz"], 1, 0)


def test_the_host_renames_and_retires_and_wins_stay(next_week):
    next_week.come_back(0, 1)
    with next_week.refused("not_host"):
        next_week.send(1, "rename", name="Pepa", player=2)
    next_week.send(0, "rename", name="Mari Cruz", player=2)
    next_week.send(0, "rematch")
    next_week.send(0, "remove", player=2)
    assert "Mari Cruz" not in names(next_week.state()["seats"] + next_week.state()["watchers"])
    report = next_week.league()
    lines = {one["name"]: (one["matches"], one["retired"]) for one in report["players"]}
    assert (lines["Mari Cruz"], lines["Dani"]) == ((1, True), (1, False))


def book(zone=UTC):
    return Evening("Ana", "Beto", "Cruz").room.reports.book(zone)


def at(day):
    return datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()


def matches(*played):
    """Each is its day, its players and its winner. Player 9 is a bot."""
    return [
        {"number": number, "ended_at": at(day), "players": players}
        | {"target": 0, "scoring": "winner"}
        | {"rounds": [{"winners": [players.index(winner)], "scores": [0] * len(players)}]}
        | {"names": [["Ana", "Beto", "Cruz"][p] if p < 9 else "Chispa" for p in players]}
        | {"winners": [players.index(winner)], "feats": {"stack": {str(winner): 2 * number}}}
        for number, (day, players, winner) in enumerate(played, 1)
    ]


def test_the_league_is_fair_to_whoever_plays_less_but_not_to_one_lucky_night():
    often = [("2026-11-01", [0, 1], winner) for winner in (0, 0, 0, 1, 1) * 4]
    for visits, first in ((0, "Ana"), (4, "Cruz")):
        seldom = [("2026-11-02", [2, 9], 2)] * visits + [("2026-11-02", [2, 9], 9)]
        report = league(book(), matches(*often, *seldom), "", at("2026-12-25"))
        assert report["players"][0]["name"] == first
    ana = next(one for one in report["players"] if one["name"] == "Ana")
    assert (ana["rating"], ana["wins"], ana["streak"], ana["best_streak"]) == (1.17, 12, 0, 3)
    assert report["champions"] == [2]
    assert {"player": 0, "other": 1, "matches": 20, "wins": 12} in report["head_to_head"]
    assert report["records"] == [{"record": "stack", "count": 48, "player": 2, "match": 24}]


@pytest.mark.parametrize(
    ("ended", "zone", "month"),
    [
        ("2026-11-30 23:30", "UTC", "2026-11"),
        ("2026-11-30 23:30", "Europe/Madrid", "2026-12"),
        ("2026-06-30 22:30", "Europe/Madrid", "2026-07"),  # summer time, read in winter
    ],
)
def test_a_month_ends_at_the_readers_midnight(ended, zone, month):
    report = league(book(ZoneInfo(zone)), matches((ended, [0, 1], 1)), "2026", at("2026-12-25"))
    assert (report["months"], report["champions"]) == ([month], [1] * (month == "2026-11"))


def test_a_long_list_of_matches_comes_in_pages():
    played = matches(*[("2026-11-01", [0, 1], 0)] * 70)
    first, second = league(book(), played, "", 1e9), league(book(), played, "", 1e9, before=21)
    listed = [one["number"] for one in first["matches"] + second["matches"]]
    assert (listed, first["more"], second["more"]) == (list(range(70, 0, -1)), True, False)
