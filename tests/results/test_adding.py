"""Matches come in from a sheet, or from another copy of the table, each at most once."""

import time
from pathlib import Path

import pytest

from tests.rooms.test_alone import QUICK, Alone, begin, progress
from tests.rooms.test_scorepad import Pad
from tests.support.homes import Home
from tests.support.rooms import WEEK, Evening
from unomesa.records import parse_record, verify
from unomesa.rooms import CommandRefused
from unomesa.server.runtime.journal import Journal
from unomesa.server.runtime.logs import SqlLogs
from unomesa.server.runtime.metrics import Metrics
from unomesa.server.store import open_store

pytestmark = pytest.mark.anyio
FIXTURES = Path(__file__).parents[1] / "fixtures"

PLAIN = "date,Ana,Luis,Inés\n2024-01-07,512,340,120\n2024-01-14,210,505,\n2024-02-04,530,95,410\n"
SHEETS = [
    PLAIN.encode(),
    PLAIN.replace("Inés\n", "Inés\n,pts,pts,pts\n").replace("512", "5.12E+02").encode(),
    PLAIN.replace(",", "\t").encode("utf-16"),
    ("sep=,\n" + PLAIN + ",1252,940,530\nKept by Ana\n").encode("utf-8-sig"),
    "Liga;;;\r\n;;;\r\nFecha;ANA;Luis ;Inés\r\n07/01/2024;512;340;120\r\n14/01/2024;210;505;-\r\n"
    ";;;\r\n04/02/2024;530;95;410\r\nTotal;1.252;940;530\r\n".encode("cp1252"),
    "#,When,Ana,Luis,Inés,Winner,Notes\n1,1/7/24,512,340,120,ana,rain\n2,1/14/24,210,505,,Luis,\n"
    '3,"Sunday, February 4, 2024",530.0,95,410,,\n'.encode(),
    "Datum;Ana;Luis;Inés\n7. Jän. 2024;512;340;120\n"
    "45305;210;505;–\n4 févr. 2024;530;95;410".encode(),
]
WON = {"Ana": (2, 3), "Luis": (1, 3), "Inés": (0, 2)}


@pytest.fixture
def home():
    evening = Evening("Ana", "Luis", hand_size=2, target=0)
    evening.send(0, "configure", title="Home")
    return Home(evening)


def play(home, matches=1):
    for _ in range(matches):
        evening = home.evening
        evening.come_back(*range(20))
        if evening.room.status == "finished":
            evening.send(evening.room.host, "rematch")
        evening.now += 600
        evening.finish_match()


@pytest.mark.parametrize("sheet", SHEETS, ids=range(len(SHEETS)))
async def test_a_sheet_reads_like_a_clean_one_and_comes_in_once(home, sheet):
    preview = await home.ask("/league/import", sheet, preview="true")
    assert (preview["added"], preview["new_people"], await home.wins()) == (3, ["Inés"], {})
    assert await home.ask("/league/import", sheet) == preview
    assert (await home.ask("/league/import", PLAIN.encode()))["skipped"] == 3
    league = await home.ask("/league")
    assert [one["day"] for one in league["matches"]] == ["2024-02-04", "2024-01-14", "2024-01-07"]
    assert await home.wins() == WON
    assert not any(one["retired"] for one in league["players"])


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("2024-01-07,5,lots", "Line 2: 'lots' is not a score"),
        ("2024-01-07,5,3\nsoon,1,2", "Line 3: 'soon' is not a date"),
        ("13/01/2024,5,3\n01/13/2024,5,3", "Line 3: '01/13/2024' is not a date"),
        ("2024-01-07,5,", "Line 2 has only one score"),
        ("2024-01-07,5,3,Eva", "the winner, 'Eva', has no score"),
        ("03/04/2024,5,3", "does the day or the month come first?"),
    ],
)
async def test_what_cannot_be_read_is_named_and_nothing_comes_in(home, rows, said):
    sheet = f"date,Ana,Luis,winner\n{rows}\n2024-05-05,1,2".encode()
    with pytest.raises(CommandRefused) as caught:
        await home.ask("/league/import", sheet)
    assert said in caught.value.message("en").replace('"', "'")
    assert (caught.value.status, await home.wins()) == (422, {})


@pytest.mark.parametrize(("order", "day"), [("dmy", "2024-04-03"), ("mdy", "2024-03-04")])
async def test_the_host_says_how_to_read_the_dates(home, order, day):
    read = await home.ask("/league/import", b"date,Ana,Luis\n03/04/2024,5,3", dates=order)
    assert read["matches"][0]["day"] == day


async def test_the_tables_scoring_says_who_won_and_equal_rows_are_two_matches(home):
    home.evening.send(0, "configure", rules={"scoring": "lowest"})
    await home.ask("/league/import", b"date,Ana,Luis" + b"\n2024-01-07,500,3" * 2)
    assert await home.wins() == {"Luis": (2, 2), "Ana": (0, 2)}


async def test_a_sheet_is_known_after_a_rename_and_a_new_date_and_its_people_can_come(home):
    await home.ask("/league/import", PLAIN.encode())
    home.evening.send(0, "rename", name="Anita")
    home.evening.send(0, "date", match=2, day="2023-01-01")
    read = await home.ask("/league/import", (PLAIN + "2024-03-03,500,1,2").encode())
    assert (read["added"], read["new_people"]) == (1, [])
    home.evening.join("inés")
    play(home)
    assert {name: played for name, (_, played) in (await home.wins()).items()} == {
        "Anita": 5,
        "Luis": 5,
        "inés": 4,
    }
    assert (await home.ask("/replay"))["players"][0]["name"] == "Anita"


async def test_our_own_spreadsheet_reads_back_in(home):
    home.evening.send(0, "add_bot", level="easy")
    home.evening.send(0, "rename", name="=Ana")
    play(home, 3)
    home.evening.send(0, "strike", match=2)
    await home.ask("/league/import", PLAIN.encode())
    sheet, other = await home.ask("/standings.csv"), Home(Evening("Luis", seed=5))
    assert (await home.ask("/league/import", sheet))["added"] == 0
    assert (await other.ask("/league/import", sheet))["added"] == 6
    assert await other.wins() == await home.wins()
    older = b"\n".join(b",".join(line.split(b",")[:7]) for line in sheet.splitlines()[:10])
    assert (await home.ask("/league/import", older))["skipped"] >= 1


@pytest.mark.parametrize("version", [1, 2])
async def test_a_spreadsheet_of_each_version_opens(home, version):
    await home.ask("/league/import", (FIXTURES / f"spreadsheet-v{version}.csv").read_bytes())
    assert await home.wins() == {"Ana": (1, 2), "Luis": (1, 2)}


async def test_a_table_goes_away_is_played_on_both_sides_and_comes_home(home):
    play(home, 2)
    away = await home.copy()
    home.evening.join("Eva"), home.evening.join("Zoe")
    play(home)
    away.evening.join("zoe"), away.evening.join("Tom")
    away.evening.send(0, "rename", player=1, name="Luisito")
    away.evening.send(0, "strike", match=1)
    away.evening.send(0, "make_host", player=1)
    play(away, 2)
    tokens, file = set(home.evening.room._state.tokens), await away.ask("/export")
    for added in (2, 0):
        answer = await home.ask("/owner/import", file)
        assert answer == {"code": "123456", "added": added, "differing": [1]}
    played = {name: matches for name, (_, matches) in (await home.wins()).items()}
    assert played == {"Ana": 5, "Luis": 5, "Eva": 1, "Zoe": 3, "Tom": 2}
    assert (set(home.evening.room._state.tokens), home.evening.room.host) == (tokens, 0)
    records = await home.ask("/record", match=5), await away.ask("/record", match=4)
    assert parse_record(records[0]) == parse_record(records[1])
    names = [one["name"] for one in (await home.ask("/replay", match=5))["players"]]
    assert names == ["Ana", "Luis", "Zoe", "Tom"]
    # And back again, with the matches that came from there known for what they are.
    assert (await away.ask("/owner/import", await home.ask("/export")))["added"] == 1


async def test_matches_added_during_a_round_are_in_the_file_with_their_replays(home):
    away = await home.copy()
    play(away)
    home.evening.come_back(0, 1)
    home.evening.deal().send(0, "pause")
    await home.ask("/owner/import", await away.ask("/export"))
    third = await home.copy()
    assert verify(parse_record(await third.ask("/record", match=2))).match.winners


async def test_a_scorepads_match_does_not_have_the_record_of_one_added_meanwhile(home, tmp_path):
    journal = Journal(open_store(str(tmp_path / "tables.db")), metrics := Metrics(), time.time)
    home.logs = SqlLogs(journal, metrics, time.time)
    play(away := await home.copy())
    home.evening.send(0, "configure", real_cards=True)
    home.evening.deal()
    await home.ask("/owner/import", await away.ask("/export"))
    home.evening.send(0, "score", round=1, winner=0, hands=[{"player": 1, "total": 9}])
    home.evening.send(0, "rematch")
    with pytest.raises(CommandRefused, match="no_record"):
        await home.ask("/record", match=1)
    await journal.close()


async def test_on_another_phone_a_table_has_a_code_that_does_not_lead_back_to_the_first(home):
    away = await home.copy()
    assert away.evening.room.code == away.code != home.code


async def test_a_puzzle_solved_during_a_round_is_in_the_file():
    home = Home(Alone())
    begin(home.evening, **QUICK)
    home.evening.send(0, "solved", puzzle="0000000a")
    assert (await progress(await home.copy()))["solved"] == ["0000000a"]


async def test_another_table_with_the_same_code_is_not_taken_for_this_one(home):
    stranger = Home(Evening("Ana", "Luis", seed=7, hand_size=2, target=0))
    play(stranger)
    file = await stranger.ask("/export")
    code = (await home.ask("/owner/import", file))["code"]
    assert (code != "123456", await home.wins()) == (True, {})
    assert await home.ask("/owner/import", file) == {"code": code, "added": 0, "differing": []}


async def test_any_past_scorepad_is_corrected_and_keeps_its_day():
    home = Home(pad := Pad("Beto", target=100))
    pad.score(0, {1: 60})
    pad.score(0, {1: 50})
    pad.send(0, "rematch")
    pad.now += 9 * WEEK
    [before] = (await home.ask("/league"))["matches"]
    hands = [{"player": 0, "total": 70}]
    sheet = await home.ask("/league/pad", {"match": 1, "round": 2, "winner": 1, "hands": hands})
    assert sheet["rounds"][1]["scores"] == [60, 70]
    [after] = (await home.ask("/league"))["matches"]
    assert (after["day"], after["winners"], after["scores"]) == (before["day"], [1], [60, 70])
