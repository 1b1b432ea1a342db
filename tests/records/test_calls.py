"""A match that its host cut short."""

import json
import random

import pytest

from harness.invariants import random_moves
from unomesa import Rules, records
from unomesa.coaching.replays import replay_of
from unomesa.records import Call, Header, Player, RecordedMatch
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.story import story

HEADER = Header(Rules(target=10_000), (Player("Ana"), Player("Bo")))


def cut_short(call):
    """One whole round, and a second with the call after its first move."""
    rng = random.Random(1)
    recorded, entries = RecordedMatch(HEADER, dealer=0, shuffle=rng.shuffle), []
    for number in (1, 2):
        entries.append(recorded.deal().entry)
        for made, (seat, move) in enumerate(random_moves(recorded.match.round, rng)):
            entries.append(recorded.apply(seat, move).entry)
            if (number, made) == (2, 0):
                entries.append(call(recorded))
            if recorded.match.winners:
                break
    return entries, recorded.match


def read(entries):
    return records.parse_record(records.record_text(HEADER, entries).encode())


@pytest.mark.parametrize(
    ("call", "rounds", "told"),
    [(RecordedMatch.call_last_round, 2, "Last round!"), (RecordedMatch.stop, 1, "stops here")],
)
def test_a_call_is_verified_told_and_replayed(call, rounds, told):
    entries, match = cut_short(call)
    record = read(entries)
    assert (record.header.version, list(record.entries), len(match.results)) == (2, entries, rounds)
    assert records.verify(record).match.winners == match.winners != ()
    lines = list(story(record, Sentences("en")))
    assert any(told in line for line in lines)
    assert lines[-1].endswith("wins the match!")
    assert replay_of(records.record_text(HEADER, entries).encode(), None, "en")["round"] == rounds


def test_a_call_that_cannot_have_been_made_is_wrong():
    entries, match = cut_short(RecordedMatch.stop)
    for wrong, why in [
        ([*entries[:-1], Call("stop", (1 - match.winners[0],))], "that lead are"),
        ([*entries, Call("last_round")], "after the match"),
        ([entries[0], entries[-1]], "before any round"),
    ]:
        with pytest.raises(records.WrongRecord, match=why):
            records.verify(read(wrong))


def test_a_saved_file_takes_version_2_with_its_first_call(tmp_path):
    entries, _ = cut_short(RecordedMatch.call_last_round)
    file = records.RecordFile.create(path := tmp_path / "match.jsonl", HEADER)
    file.append(entries[0])
    assert json.loads(path.read_text().splitlines()[0])["version"] == 1
    file.append(Call("last_round"))
    file.append(entries[1])
    assert records.read_record(path) == read([entries[0], Call("last_round"), entries[1]])
