"""Records from a table's log. A round that has not ended is never in one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from unomesa import records
from unomesa.engine.cards import notation
from unomesa.rooms.log import Stored, bookkeeping, checkpoints, play, presence, seats
from unomesa.rooms.play.pace import Timing
from unomesa.rooms.refusals import CommandRefused

# What can happen during a round, and is no part of it.
_OF_THE_TABLE = {
    entry.kind
    for entry in (
        *(seats.Joined, seats.Removed, seats.Renamed, seats.FaceChosen, seats.Aided),
        *(seats.SeatWanted, seats.HostChosen, seats.Shared, seats.SentAway),
        *(presence.Attended, presence.Connected, presence.HostChanged, presence.Claimed),
        *(presence.ClaimMade, presence.Recognised, presence.ClaimDropped),
        *(play.Configured, play.Struck, bookkeeping.Kept),
    )
}


def without_round(log: Iterable[Stored], first: int) -> list[Stored]:
    """What a round in play leaves if it is taken back, numbered from the seq of its deal."""
    lasting = (entry for entry in log if entry["type"] in _OF_THE_TABLE)
    return [entry | {"seq": seq} for seq, entry in enumerate(lasting, first)]


def record_line(entry: Stored) -> records.RecordEntry | None:
    """The deal or the move that an entry holds, if any."""
    line = entry.get("deal") or entry.get("step") or entry.get("call")
    return records.entry_from_dict(line) if line else None


def _header(dealt: Stored) -> records.Header:
    return checkpoints.read(dealt["checkpoint"], 0, Timing()).header()


def finished_rounds(
    log: Sequence[Stored], match: int | None = None
) -> tuple[records.Header, list[records.RecordEntry]]:
    """The finished rounds of one match in a stretch of the log: the latest, unless named."""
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
                seated = line.players or _header(entry).players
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
