"""Records from a table's log, and back. A round that has not ended is never put in a record."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from unomesa import records
from unomesa.engine.cards import notation
from unomesa.rooms.log import (
    LogEntry,
    Stored,
    alone,
    bookkeeping,
    checkpoints,
    play,
    presence,
    results,
    seats,
)
from unomesa.rooms.play.pace import Venue
from unomesa.rooms.refusals import CommandRefused
from unomesa.rooms.state import RoomState

# What can happen during a round, and is no part of it.
_OF_THE_TABLE = {
    entry.kind
    for entry in (
        *(seats.Joined, seats.Removed, seats.Renamed, seats.FaceChosen, seats.Aided),
        *(seats.SeatWanted, seats.HostChosen, seats.Shared, seats.SentAway),
        *(presence.Attended, presence.Connected, presence.HostChanged, presence.Claimed),
        *(presence.ClaimMade, presence.Recognised, presence.ClaimDropped),
        *(play.Configured, bookkeeping.Kept, bookkeeping.Filed, alone.Solved),
        *(results.Struck, results.Dated, results.Recorded, results.Added),
    )
}


def without_round(log: Iterable[Stored], first: int) -> list[Stored]:
    """What a round in play leaves if it is taken back, numbered from the seq of its deal."""
    lasting = [entry for entry in log if entry["type"] in _OF_THE_TABLE]
    moved = {entry["seq"]: seq for seq, entry in enumerate(lasting, first)}
    return [
        entry
        | {"seq": moved[entry["seq"]]}
        | ({"span": [moved.get(seq, seq) for seq in entry["span"]]} if "span" in entry else {})
        for entry in lasting
    ]


def record_line(entry: Stored) -> records.RecordEntry | None:
    """The deal or the move that an entry holds, if any."""
    line = entry.get("deal") or entry.get("step") or entry.get("call")
    return records.entry_from_dict(line) if line else None


def log_of(
    code: str,
    header: records.Header,
    lines: Sequence[records.RecordEntry],
    tokens: Mapping[int, str],
    now: float,
    chance: random.Random,
    head_starts: Sequence[int] = (),
) -> list[Stored]:
    """A log that leads to where a checked record ends. The header has its last round's players.

    Each player is their seat. A token for the number after the last seat is a watcher's.
    """
    deals = [line for line in lines if isinstance(line, records.Deal)]
    room = RoomState.opened(code, Venue(), header.rules, chance)
    for seat, player in enumerate(header.players):
        room.roster.add(player.name, bot=player.bot, token=tokens.get(seat))
    for seat, cards in enumerate(deals[-1].head_starts if deals else head_starts):
        room.roster[seat].head_start = cards
    if watcher := tokens.get(len(header.players)):
        room.roster.add("", token=watcher)
    seated = len(header.players) - sum(len(deal.joined) for deal in deals)
    room.roster.seats = list(range(seated))
    room.roster.settle_host()
    opening = checkpoints.write(room)
    entries: list[LogEntry] = [bookkeeping.Opened(opening)]
    for line in lines:
        if isinstance(line, records.Deal):
            late, seated = range(seated, seated + len(line.joined)), seated + len(line.joined)
            checkpoint = opening if line is deals[0] else {}  # the record's header comes from it
            entries.append(play.Dealt(checkpoint, line, room.secret, late))
        elif isinstance(line, records.Step):
            entries.append(play.Moved(line))
        else:
            entries.append(play.Called(min(tokens), line))
    return [entry.stored(seq, now) for seq, entry in enumerate(entries, 1)]


def _header(dealt: Stored) -> records.Header:
    return checkpoints.read(dealt["checkpoint"], 0, Venue()).header()


def finished_rounds(
    log: Sequence[Stored], match: int | None = None
) -> tuple[records.Header, list[records.RecordEntry]]:
    """The finished rounds of one match in a stretch of the log: the latest, unless named."""
    if [entry["type"] for entry in log] == ["recorded"]:  # it was played at another copy
        record = records.parse_record(log[0]["record"].encode())
        return record.header, list(record.entries)
    deals = [entry for entry in log if entry["type"] == "dealt"]
    if match is None and deals:
        match = deals[-1]["checkpoint"]["match"]
    first = next((deal for deal in deals if deal["checkpoint"]["match"] == match), None)
    if first is None:
        raise CommandRefused("no_record")
    header = _header(first)
    players, finished = header.players, 0
    lines: list[records.RecordEntry] = []
    for entry in log:
        if entry["seq"] < first["seq"]:
            continue
        if entry["type"] == "rematched":
            break
        if line := record_line(entry):
            if isinstance(line, records.Deal):
                seated = line.players or (
                    _header(entry).players if entry["checkpoint"] else players
                )
                line, players = replace(line, players=seated if seated != players else None), seated
            elif isinstance(line, records.Step) and line.score:
                finished = len(lines) + 1
            elif isinstance(line, records.Call) and line.winners:
                return header, [*lines[:finished], line]
            lines.append(line)
    return header, lines[:finished]


def record_of(log: Sequence[Stored], match: int | None = None) -> str:
    """The same, as the JSON Lines that `uno verify` reads."""
    return records.record_text(*finished_rounds(log, match))


def shuffles_of(
    header: records.Header, lines: Iterable[records.RecordEntry], number: int | None
) -> dict[str, Any]:
    """A finished round's shuffles, and all that they derive from: the last one's, unless named."""
    players, rounds = header.players, list[dict[str, Any]]()
    for line in lines:
        if isinstance(line, records.Deal):
            players = line.players or players
            seated = [player.to_dict() for player in players]
            rounds.append({"fair": line.fair, "players": seated, "shuffles": []})
        rounds[-1]["shuffles"] += map(notation, line.shuffles)
    if not rounds or (number or 0) > len(rounds):
        raise CommandRefused("no_record")
    return rounds[(number or 0) - 1]
