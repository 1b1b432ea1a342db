"""A room's state written out, so that loading a table never reads far back in its log.

Each deal holds one. So does the log after a long stretch with no deal, with the round's moves.
"""

from __future__ import annotations

from copy import deepcopy
from dataclasses import asdict

from unomesa import records
from unomesa.engine import RoundResult
from unomesa.rooms.data import Json
from unomesa.rooms.play.feed import Feed, Seating
from unomesa.rooms.play.live_round import NEVER, LiveRound
from unomesa.rooms.play.pace import Venue
from unomesa.rooms.refusals import NewerLog, known_fields, stored_rules
from unomesa.rooms.scorepad import Scorepad
from unomesa.rooms.seating.roster import Roster
from unomesa.rooms.state import RoomState

VERSION = 3
_AS_THEY_ARE = (
    *("code", "seed", "secret", "rules_name", "turn_seconds", "hints", "match", "resumed"),
    # Since version 2:
    *("lock", "screens", "timer_opt_out", "began", "ended", "paused_by", "idle_since"),
    *("host_overdue", "speed", "feats", "last_round", "crowned"),
    *("title", "marked_kept", "struck", "real_cards", "share", "preset"),
    # Since version 3:
    *("waiting", "last_match", "last_added", "filed_seq"),
    *("walked_out", "match_id", "ended_at", "ended_after"),
    *("alone", "occasion", "days_dealt", "solved"),
)
_CONVERTED = (
    "version",
    "rules",
    "roster",
    "rounds",
    "seatings",
    "contributions",
    "days",
    "round",
    "past",
    "pad",
)
_ROUND_TIMES = ("moved_at", "asked_at", "forgot_at")


def write(room: RoomState, *, with_round: bool = False) -> Json:
    """JSON-ready. A deal's checkpoint has no need of the round before it."""
    return {
        "version": VERSION,
        **{name: getattr(room, name) for name in _AS_THEY_ARE},
        "rules": room.rules.to_dict(),
        "roster": room.roster.to_dict(),
        "rounds": [result.to_dict() for result in room.rounds],
        "seatings": [None if one == room.seating else one.to_dict() for one in room.seatings],
        "contributions": list(room.contributions.items()),
        "days": list(room.days.items()),
        "pad": room.pad and asdict(room.pad),
        "round": _write_round(room.live) if with_round and room.live else None,
    }


def read(checkpoint: Json, seq: int, venue: Venue) -> RoomState:
    """The room as it stood after entry `seq`, where the checkpoint was taken."""
    if known_fields(checkpoint, (*_AS_THEY_ARE, *_CONVERTED)).get("version", 1) > VERSION:
        raise NewerLog("version")
    room = RoomState(
        **{name: checkpoint[name] for name in _AS_THEY_ARE if name in checkpoint},
        venue=venue,
        seq=seq,
        feed=Feed(seq),
        rules=stored_rules(checkpoint["rules"]),
        roster=Roster.from_dict(checkpoint["roster"]),
        rounds=list(map(RoundResult.from_dict, checkpoint["rounds"])),
        contributions=dict(checkpoint.get("contributions", ())),
        days=dict(checkpoint.get("days", ())),
        unfiled={
            match["number"]: {"summary": match, "span": [1, seq]}
            for match in checkpoint.get("past", ())
        },
    )
    if checkpoint.get("pad"):
        room.pad = Scorepad(**deepcopy(checkpoint["pad"]))
    if checkpoint.get("round"):
        room.live = _read_round(room, checkpoint["round"])
        room.feed.side = room.live.round.side
    room.refresh()
    for one in checkpoint.get("seatings", [None] * len(room.rounds)):
        room.seatings.append(
            Seating(tuple(one["players"]), tuple(one["names"])) if one else room.seating
        )
    return room


def lacks_history(checkpoint: Json) -> bool:
    """Older versions forgot some who played, and what hands were worth. The whole log has both."""
    played = checkpoint["match"] > 1 or any(map(checkpoint.get, ("rounds", "round", "pad")))
    return checkpoint.get("version", 1) < VERSION and played


def _write_round(live: LiveRound) -> Json:
    return {
        "deal": [live.dealt_seq, live.deal.to_dict()],
        "steps": [[seq, step.to_dict(), stand_in] for seq, step, stand_in in live.steps],
        "times": {name: at for name in _ROUND_TIMES if (at := getattr(live, name)) != NEVER},
        "catch_shown": live.catch_shown,
    }


def _read_round(room: RoomState, data: Json) -> LiveRound:
    seq, deal = data["deal"][0], records.entry_from_dict(data["deal"][1])
    assert isinstance(deal, records.Deal)
    recorded = room.match_before(deal.round, deal.dealer)
    recorded.redo(deal)
    live = LiveRound(recorded, deal, room.pace, seq, 0.0, room.fixed_shuffles)
    for seq, line, stand_in in data["steps"]:
        step = records.entry_from_dict(line)
        assert isinstance(step, records.Step)
        live.note(step, live.redo(step), seq, 0.0, stand_in=stand_in)
    for name in _ROUND_TIMES:
        setattr(live, name, data["times"].get(name, NEVER))
    live.catch_shown = data["catch_shown"]
    return live
