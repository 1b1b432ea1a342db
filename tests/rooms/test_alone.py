"""A lone player's own table: its line-ups, the ladder, the daily deal and their progress."""

from pathlib import Path

import pytest

from tests.support.homes import Home
from tests.support.rooms import Evening
from unomesa import bots
from unomesa.records import parse_record, verify
from unomesa.rooms import Room
from unomesa.rooms.alone.ladder import STEPS
from unomesa.text import LANGUAGES, catalogue
from unomesa.text.bot_names import BOT_NAMES

pytestmark = pytest.mark.anyio

DAY = "2027-01-15"
QUICK = {"bots": ["easy"], "rules": {"rounds": 1, "hand_size": 2}}


class Alone(Evening):
    def __init__(self, seed=0):
        super().__init__("Ana", seed=seed)
        self.room = Room.create(
            "123456", "Ana", "token-0", self.now, self.venue, alone=True, chance=self.chance
        )


def begin(evening, **line_up):
    evening.come_back(0)
    evening.now += 600
    evening.send(0, "line_up", **line_up)
    evening.send(0, "deal")


def play(evening, level="normal", **line_up):
    """Returns whether the match was won."""
    begin(evening, **line_up)
    while evening.room.status != "finished":
        if evening.room.status == "between_rounds":
            evening.send(0, "deal")
        elif evening.on_turn == 0 and not evening.room._state.live.round.exposed:
            view = evening.room._state.live.round.view(0)
            evening.move(0, bots.create(level, evening.room.seq).choose(view))
        else:
            evening.take_turn()
    return 0 in evening.room._state.winners


async def progress(home, day=DAY):
    return await home.ask("/progress", day=day)


def test_it_is_locked_for_good_and_has_no_place_for_company():
    evening = Alone()
    evening.send(0, "line_up", **QUICK)
    state = evening.state(0)
    assert (state["alone"], state["locked"], state["title"]) == (True, True, "Ana")
    assert not {"leave", "add_bot", "head_start", "send_away"} & state["can"].keys()
    with evening.refused("locked"):
        evening.join("Luis")
    with evening.refused("not_now"):
        evening.send(0, "configure", locked=False)
    family = Evening("Ana", "Luis")
    with family.refused("not_now"):
        family.send(0, "line_up", **QUICK)


def test_asking_for_the_match_in_play_resumes_it_and_another_must_wait():
    begin(evening := Alone(), day=DAY)
    seq = evening.room.seq
    evening.send(0, "line_up", day=DAY)
    assert evening.room.seq == seq
    for other in (QUICK, {"step": "first"}, {"day": "2027-01-16"}):
        with evening.refused("match_not_over"):
            evening.send(0, "line_up", **other)


@pytest.mark.parametrize(
    ("line_up", "code"),
    [
        ({}, "bad_request"),
        ({"step": "first", "day": DAY}, "bad_request"),
        ({"step": "first", "rules": {"hand_size": 2}}, "bad_request"),
        ({"step": "last"}, "bad_request"),
        ({"day": "2027-02-30"}, "bad_request"),
        ({"bots": ["wizard"]}, "bad_bot"),
        ({"bots": ["easy"] * 2, "rules": {"teams": True}}, "cannot_deal"),
    ],
)
def test_a_line_up_that_makes_no_sense_is_refused(line_up, code):
    with (evening := Alone()).refused(code):
        evening.send(0, "line_up", **line_up)


async def test_wins_and_streaks_are_read_from_the_results_by_level_and_box():
    home = Home(evening := Alone())
    won = [play(evening, **QUICK) for _ in range(6)]
    flip = play(evening, bots=["easy", "hard"], rules={"preset": "flip", "rounds": 1})
    told = await progress(home)
    runs = "".join("w" if one else " " for one in [*won, flip]).split(" ")
    assert (told["wins"], told["matches"]) == (sum(won) + flip, 7)
    assert (told["streak"], told["best_streak"]) == (len(runs[-1]), max(map(len, runs)))
    for key, names in (("by_level", ["easy", "hard"]), ("by_box", ["classic", "flip"])):
        totals = [(one["name"], one["wins"], one["matches"]) for one in told[key]]
        assert totals == [(names[0], sum(won), 6), (names[1], flip, 1)]
    assert len(evening.room._state.roster.everyone()) == 3  # the bots are the same ones each time


async def test_a_step_is_passed_by_winning_it():
    home = Home(Alone())
    while True:
        won = play(home.evening, step="first")
        assert [one["passed"] for one in (await progress(home))["ladder"]] == [won] + [False] * 14
        if won:
            break


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_each_step_seats_its_opponent_and_deals(step):
    begin(evening := Alone(), step=step.id)
    evening.restart()
    state = evening.state(0)
    assert [seat["bot"] for seat in state["seats"]] == [None, *step.bots]
    assert (state["seats"][1]["name"], state["seats"][1]["face"]) == (step.name, STEPS.index(step))
    assert state["seats"][0]["head_start"] == step.head_start
    assert step.name not in BOT_NAMES
    for lang in LANGUAGES:
        assert {f"alone.who.{step.id}", f"alone.look.{step.reward or 'plain'}"} <= catalogue(
            lang
        ).keys()


async def test_the_daily_deal_is_the_same_everywhere_and_hard_does_as_it_is_said_to():
    records = []
    for seed in (1, 2):
        home = Home(evening := Alone(seed))
        for _ in range(seed):
            play(evening, **QUICK)
        assert (await progress(home))["daily"]["hard"] is None  # it would spoil the deal
        play(evening, "hard", day=DAY)
        assert evening.state(0)["shuffle"]["reveal"] is None
        daily = (await progress(home))["daily"]
        assert daily["result"] == daily["hard"]
        records.append(await home.ask("/record"))
    assert records[0] == records[1]
    assert b"fair" not in records[0]
    assert verify(parse_record(records[0])).match.winners


async def test_only_the_first_try_counts_even_if_it_was_given_up():
    home = Home(evening := Alone())
    play(evening, "random", day=DAY)
    first = await progress(home)
    play(evening, "hard", day=DAY)
    assert await progress(home) == first
    assert [one["matches"] for one in (await home.ask("/league"))["players"]] == [1]

    begin(evening, day="2027-01-16")
    evening.send(0, "end")
    play(evening, day="2027-01-16")
    daily = (await progress(home, "2027-01-16"))["daily"]
    assert (daily["tried"], daily["result"], daily["streak"]) == (True, None, 1)


async def test_a_wrong_clock_costs_no_streak():
    home = Home(evening := Alone())
    for day in ("2026-12-31", "2027-01-01", "2037-06-01", "2001-01-01", "2027-01-02"):
        play(evening, day=day)
    days = ("2027-01-02", "2027-01-03", "2027-01-04")
    told = [(await progress(home, day))["daily"] for day in days]
    assert [(one["streak"], one["best_streak"]) for one in told] == [(3, 3), (3, 3), (0, 3)]


async def test_two_copies_merge_their_matches_and_puzzles_and_one_first_try():
    home = Home(Alone())
    home.evening.send(0, "solved", puzzle="0000000a")
    away = await home.copy()
    play(home.evening, "random", day=DAY)
    mine = (await progress(home))["daily"]["result"]
    away.evening.now += 6000
    play(away.evening, "hard", day=DAY)
    play(away.evening, **QUICK)
    for puzzle in ("0000000b", "0000000b"):
        away.evening.send(0, "solved", puzzle=puzzle)
    await home.ask("/owner/import", await away.ask("/export"))
    told = await progress(home)
    assert (told["matches"], told["solved"]) == (2, ["0000000a", "0000000b"])
    assert told["daily"]["result"] == mine


async def test_a_saved_own_table_opens_with_its_progress():
    file = Path(__file__).parents[1] / "fixtures" / "table-v1-alone.unotable"
    await (home := Home()).ask("/owner/import", file.read_bytes())
    told = await progress(home)
    assert home.evening.state(0)["locked"]
    assert (told["matches"], told["solved"], told["daily"]["streak"]) == (3, ["0000000a"], 1)
    assert told["ladder"][0]["passed"]
