"""A few cards fewer, from the host's command to the record and the league."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.rooms import Evening, state_of
from unomesa import Match, Round, Rules, View, bots, records
from unomesa.coaching.hints import advise
from unomesa.engine import PRESETS
from unomesa.rooms.log import archive
from unomesa.terminal.client.offers import offers
from unomesa.terminal.lineup import read_head_starts
from unomesa.terminal.saved_match import SavedMatch
from unomesa.terminal.saves import Saves
from unomesa.terminal.sentences import Sentences
from unomesa.text import UserError

FIXTURE = Path(__file__).parents[1] / "fixtures" / "record-v3.jsonl"


def leo_ahead(cards=2, **rules):
    evening = Evening("Ana", "Leo", bots=["normal"], **rules)
    evening.send(0, "head_start", player=1, cards=cards)
    return evening


def deals(evening):
    record = records.parse_record(archive.record_of(evening.log).encode())
    records.verify(record)
    return record.header.version, [e.head_starts for e in record.entries if hasattr(e, "dealer")]


def test_the_deal_goes_round_and_passes_over_a_seat_that_has_its_cards():
    deck = []

    def shuffle(cards):
        random.Random(0).shuffle(cards)
        deck.extend(cards)

    dealt = Round.deal(Rules(hand_size=4), 3, 0, shuffle, head_starts=[0, 9, 1]).events[0]
    places = [(2, 5, 7, 8), (0, 3), (1, 4, 6)]
    assert [sorted(map(str, hand)) for hand in dealt.hands] == [
        sorted(str(deck[place]) for place in own) for own in places
    ]


@pytest.mark.parametrize("wrong", [[1], [1, -1], [1, "2"], [1, True], [1, 1.0]])
def test_the_engine_refuses_what_is_no_head_start(wrong):
    with pytest.raises(ValueError, match="each of 2 seats"):
        Round.deal(Rules(), 2, head_starts=wrong)


@pytest.mark.parametrize("preset", PRESETS)
def test_views_bots_and_hints_know_of_it(preset):
    round_ = Match(PRESETS[preset], 3, 0, random.Random(1).shuffle).deal([0, 3, 9])
    view = round_.view(round_.turn)
    assert View.from_dict(view.to_dict()).match.head_starts == (0, 3, 5)
    assert view.history[0].counts == (7, 4, 2)
    round_.check(view.seat, advise(view).move)
    for level in ("easy", "normal", "hard"):
        round_.check(view.seat, bots.create(level, 0).choose(view))


def test_only_the_host_gives_one_and_only_in_the_lobby():
    evening = leo_ahead()
    with evening.refused("not_host"):
        evening.send(1, "head_start", player=1, cards=4)
    evening.deal()
    with evening.refused("lobby_only"):
        evening.send(0, "head_start", player=1, cards=0)
    state = evening.state(0, after=evening.room.seq - 1)
    assert [seat["head_start"] for seat in state["seats"]] == [0, 2, 0]
    assert state["events"][0]["text"].endswith("Leo starts with 5 cards.")


def test_two_cards_are_always_dealt_whatever_the_rules_become():
    evening = leo_ahead(40)
    assert evening.state()["seats"][1]["head_start"] == 5
    evening.send(0, "configure", rules={"hand_size": 3})
    assert evening.deal().state(0, full=True)["view"]["history"][0]["counts"] == [3, 2, 3]


def test_it_is_recorded_marked_remembered_and_taken_away():
    evening = leo_ahead(rounds=1)
    evening.send(0, "configure", title="Home")
    evening.finish_match()
    assert deals(evening) == (3, [(0, 2, 0)])
    evening.send(0, "rematch")
    evening.send(1, "leave")
    evening.restart()
    evening.room.entrance.come_back_as(1, "again", evening.now, invited=True)
    assert {s["name"]: s["head_start"] for s in evening.state()["seats"]}["Leo"] == 2
    evening.send(0, "head_start", player=1, cards=0)
    evening.finish_match()
    assert deals(evening) == (1, [()])
    marks = [match.get("head_starts") for match in evening.league()["matches"]]
    assert marks == [None, [0, 2, 0]]


def test_the_bot_that_takes_a_seat_over_does_not_inherit_it():
    evening = leo_ahead(rounds=2, target=5000).deal()
    evening.send(1, "leave")
    evening.restart()
    evening.finish_match()
    assert deals(evening) == (3, [(0, 2, 0), ()])
    [match] = evening.league()["matches"]
    assert match["head_starts"][match["players"].index(1)] == 2


def test_the_stored_record_verifies_and_an_altered_head_start_does_not():
    record = records.read_record(FIXTURE)
    assert records.verify(record).match.winners
    first, *rest = record.entries
    for fewer, why in [((0, 2), "3 numbers"), ((0, 6, 0), "0 to 5"), ((0, 1, 0), "line")]:
        with pytest.raises(records.WrongRecord, match=why):
            records.verify(replace(record, entries=(replace(first, head_starts=fewer), *rest)))
    with pytest.raises(records.BadFile, match="head_starts"):
        records.parse_record(FIXTURE.read_bytes().replace(b'"version": 3', b'"version": 2'))


def test_a_file_takes_version_3_with_its_first_head_start(tmp_path):
    record = records.read_record(FIXTURE)
    file = records.RecordFile.create(tmp_path / "match.jsonl", replace(record.header, version=1))
    versions = []
    for entry in (records.Call("last_round"), record.entries[0], records.Call("last_round")):
        file.append(entry)
        versions.append(json.loads(file.path.read_text().splitlines()[0])["version"])
    assert versions == [2, 3, 3]


def test_a_match_resumed_in_the_terminal_keeps_it(tmp_path):
    path = tmp_path / "match.jsonl"
    path.write_text("".join(FIXTURE.read_text().splitlines(keepends=True)[:5]))
    room = SavedMatch.resume(path, 0.0, Saves(tmp_path, "en")).room()
    assert [seat["head_start"] for seat in state_of(room, 0, "en", 0.0)["seats"]] == [0, 2, 0]


def test_the_terminal_gives_one_by_name(tmp_path):
    players = (records.Player("Ana"), records.Player("León"))
    fewer = read_head_starts(["leon = 3"], players)
    saved = SavedMatch.start(
        records.Header(Rules(), players), Saves(tmp_path, "en"), 0, None, fewer
    )
    assert [seat["head_start"] for seat in state_of(saved.room(), 0, "en", 0.0)["seats"]] == [0, 3]
    for wrong in ("Eva=2", "Ana", "Ana=-1", "Ana=two", "=2"):
        with pytest.raises(UserError):
            read_head_starts([wrong], players)


def test_a_host_in_the_terminal_is_offered_it_and_no_random_bot():
    items = {item.label: item for item in offers(leo_ahead().state(0), Sentences("en"))}
    chosen = items["Give Leo a head start"].choices[-1]
    assert (chosen.label, chosen.fields) == ("Deal Leo 2 cards", {"player": 1, "cards": 5})
    assert "Add a bot: easy" in items
    assert "Add a bot: random" not in items


@pytest.mark.parametrize(("bots_", "size", "fewer"), [(1, 7, 4), (5, 7, 3), (1, 3, 1), (1, 2, 0)])
def test_the_lobby_suggests_one_that_can_be_dealt(bots_, size, fewer):
    evening = Evening("Ana", bots=["normal"] * bots_, hand_size=size)
    assert evening.state()["suggested_head_start"] == fewer
