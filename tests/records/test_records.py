import codecs
import errno
import json
import os
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.support.matches import recorded_match
from tests.support.strategies import tables
from unomesa import records, text
from unomesa.records import BadFile, Player, RecordFile, SaveFailed, WrongRecord

HEADER, ENTRIES, MATCH = recorded_match(seed=4)
TEXT = records.record_text(HEADER, ENTRIES)
LINES = TEXT.splitlines()
SECOND_DEAL = next(n for n, line in enumerate(LINES) if line.startswith('{"round": 2'))

AS_SAVED = {
    "plain": TEXT.encode(),
    "windows": codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode(),
    "old mac": TEXT.replace("\n", "\r").encode(),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "windows-1252": TEXT.encode("cp1252"),
    "blank lines": TEXT.replace("\n", " \n\n").encode(),
    "no last newline": TEXT.rstrip().encode(),
    "zeros after a power cut": TEXT.encode() + bytes(100),
    "other case": TEXT.replace("play", "PLAY").replace('"seat"', '"Seat"').encode(),
}


@settings(max_examples=40)
@given(tables(target=60), st.integers(0, 2**32))
def test_a_record_replays_to_the_same_state(table, seed):
    rules, players = table
    header, entries, match = recorded_match(rules, [f"P{n}" for n in range(players)], seed, 400)
    again = records.verify(
        records.parse_record(records.record_text(header, entries).encode())
    ).match
    assert again.round.position() == match.round.position()
    assert again.round.events == match.round.events
    assert (again.results, again.dealer) == (match.results, match.dealer)


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_file_as_people_save_it_reads_and_resumes_like_a_clean_one(how, tmp_path):
    path = tmp_path / "match.jsonl"
    path.write_bytes(AS_SAVED[how])
    file, record = RecordFile.resume(path)
    assert (record.header, record.entries, record.torn_line) == (HEADER, tuple(ENTRIES), None)
    file.append(ENTRIES[1])
    after = records.read_record(path)
    assert (after.header, after.entries) == (HEADER, (*ENTRIES, ENTRIES[1]))


def test_a_line_torn_at_any_byte_is_reported_and_dropped_on_resuming(tmp_path):
    path, whole = tmp_path / "match.jsonl", TEXT.encode()
    for cut in range(2, len(LINES[-1]) + 1):
        path.write_bytes(whole[:-cut])
        file, record = RecordFile.resume(path)
        assert (record.torn_line, record.entries) == (len(LINES), tuple(ENTRIES[:-1]))
        with pytest.raises(WrongRecord, match=f"line {len(LINES)}: the last line is cut short"):
            records.verify(record)
        file.append(ENTRIES[-1])
        assert path.read_bytes() == whole


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_line_torn_inside_a_character_leaves_the_names_whole(encoding, tmp_path):
    header = replace(HEADER, players=tuple(Player(f"Íñigo {n}") for n in range(MATCH.players)))
    start = "\ufeff" * encoding.startswith("utf-16") + records.record_text(header, ENTRIES[:2])
    path, last = tmp_path / "match.jsonl", '{"round": 2, "players": [{"name": "Inés"}, {"na'
    for kept in range(2, len(last.encode(encoding))):
        path.write_bytes(start.encode(encoding) + last.encode(encoding)[:kept])
        file, record = RecordFile.resume(path)
        assert (record.header, record.entries, record.torn_line) == (header, tuple(ENTRIES[:2]), 4)
        file.append(ENTRIES[2])
        assert path.read_bytes() == (start + LINES[3] + "\n").encode(encoding)


@settings(max_examples=300)
@given(st.text(st.characters(categories=["L", "So", "Sc"]), min_size=1, max_size=8))
def test_any_name_that_we_wrote_reads_back(name):
    assume(text.printable(name) == name)
    header = replace(HEADER, players=(Player(name), Player("Ana")))
    assert records.parse_record(records.record_text(header).encode()).header == header


def edited(index, **changes):
    data = {key: v for key, v in (json.loads(LINES[index]) | changes).items() if v is not None}
    return "\n".join([*LINES[:index], json.dumps(data), *LINES[index + 1 :]]).encode()


DECK = json.loads(LINES[1])["shuffles"][0]
SCORE = json.loads(LINES[SECOND_DEAL - 1])["score"]


@pytest.mark.parametrize(
    ("index", "changes", "cause"),
    [
        (5, {"move": "challenge"}, 'cannot make the move "challenge"'),
        (5, {"seat": 7}, "no_such_seat"),
        (5, {"shuffles": ["R1"]}, "do not call for"),
        (5, {"score": SCORE}, "should be null"),
        (1, {"shuffles": None}, "a shuffle is missing"),
        (1, {"shuffles": [DECK.replace("R0", "W")]}, "missing: R0; extra: W"),
        (1, {"dealer": 2}, "not seat 2"),
        (SECOND_DEAL, {"dealer": ENTRIES[0].dealer}, "the dealer is seat"),
        (SECOND_DEAL, {"round": 3}, "this is round 2"),
        (SECOND_DEAL, {"players": [{"name": "Ana"}]}, "does not name 2 players"),
        (SECOND_DEAL - 1, {"score": SCORE | {"points": 999}}, "score should be"),
        (SECOND_DEAL - 1, {"score": None}, "score should be"),
    ],
)
def test_verify_names_the_first_thing_that_is_wrong(index, changes, cause):
    with pytest.raises(WrongRecord, match=f"^line {index + 1}: .*{cause}"):
        records.verify(records.parse_record(edited(index, **changes)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\0\0\0\rIHDR", "not a text file"),
        (b'{"a": 1}', "line 1: it is not the first line"),
        (edited(0, version=4), "version 4 record"),
        (edited(0, rules={"stakcing": "none"}), "did you mean stacking"),
        (edited(0, players=[{"name": "Ana"}]), "2 to 20 players"),
        (edited(3, move="fly"), "line 4: 'fly' is not a move"),
        (edited(3, seat=True), 'line 4: "seat"'),
        (edited(3, note="x"), "line 4: 'note' does not belong"),
        (edited(1, shuffles=["R1 X9"]), "'X9' is not a card"),
        (TEXT.replace(LINES[3], LINES[3][:-3], 1).encode(), "not a JSON object"),
        (TEXT.encode() + b'{"seat": 0, "SEAT": 1}', "set twice"),
        (TEXT.encode() + b"[" * 50_000, "nested more than 8"),
        (TEXT.encode() + b"9" * 70_000, "64 KB"),
        (b" " * (17 << 20), "16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        records.parse_record(data)


@settings(max_examples=200)
@given(st.integers(0, 1500), st.integers(0, 8), st.binary(max_size=3) | st.text(max_size=3))
def test_any_damage_is_a_refusal_or_a_record(at, length, junk):
    whole = "\n".join(LINES[:15]).encode()
    data = whole[:at] + (junk.encode() if isinstance(junk, str) else junk) + whole[at + length :]
    try:
        match = records.verify(records.parse_record(data)).match
    except (BadFile, WrongRecord) as problem:
        message = str(problem)
    else:
        message = str(match.scores)
    assert message.isprintable()


def test_an_existing_file_is_never_overwritten(tmp_path):
    (path := tmp_path / "mine.txt").write_text("keep me")
    with pytest.raises(SaveFailed, match="already exists"):
        RecordFile.create(path, HEADER)
    assert path.read_text() == "keep me"


def test_what_a_full_disk_refused_is_saved_with_the_next_move(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = RecordFile.create(tmp_path / "new" / "match.jsonl", HEADER)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(SaveFailed, match="No space left"):
            file.append(ENTRIES[0])
    file.append(ENTRIES[1])
    assert file.path.read_text(encoding="utf-8").splitlines() == LINES[:3]


def test_two_programs_never_write_one_record(tmp_path):
    first = RecordFile.create(tmp_path / "match.jsonl", HEADER)
    second, _ = RecordFile.resume(first.path)
    first.append(ENTRIES[0])
    with pytest.raises(SaveFailed, match="another program"):
        second.append(ENTRIES[0])
    assert records.read_record(first.path).entries == (ENTRIES[0],)
