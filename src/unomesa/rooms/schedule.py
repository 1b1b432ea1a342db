"""What a table does by itself, and when. With nobody present it does nothing.

No time here depends on a hidden card, and each follows from the log's entries and their times.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from unomesa import bots
from unomesa.engine import Move, View
from unomesa.rooms.alone import daily
from unomesa.rooms.log import LogEntry, play, presence
from unomesa.rooms.play.live_round import LiveRound, bot_seed
from unomesa.rooms.refusals import CommandRefused
from unomesa.rooms.state import RoomState

STAND_IN_LEVEL = "normal"
# Seconds before any seat may deal, or call a stand-in: the host may be the one who wandered off.
HOST_TIMEOUTS = {"lobby": 120.0, "playing": 60.0, "between_rounds": 30.0, "finished": 30.0}


class Chance(NamedTuple):
    """A bot's or a stand-in's moment to act. It is void once anything else has happened."""

    seat: int
    kind: Literal["uno_or_catch", "jump_in", "turn"]
    stand_in: bool
    moment: tuple[int, int, int]  # the match, the round, and the moves made in it


@dataclass(frozen=True, slots=True)
class BotRequest:
    """A choice for a bot to make, from its seat's view alone."""

    chance: Chance
    level: str
    seed: int  # with it, every node's bot chooses alike, also after a restart
    view: View

    @classmethod
    def at(cls, room: RoomState, chance: Chance) -> BotRequest:
        """What to ask the bot whose chance this is."""
        assert room.live is not None
        match, number, moves = chance.moment
        day = room.occasion.get("day")
        seed = bot_seed(daily.seed(day) if day else room.seed + match, number, moves, chance.seat)
        level = room.roster.in_seat(chance.seat).bot or STAND_IN_LEVEL
        return cls(chance, level, seed, room.live.round.view(chance.seat))

    def choose(self) -> Move | None:
        """Choose here and now. It is safe on any thread."""
        return bots.create(self.level, self.seed).choose(self.view)


def next_due(room: RoomState) -> tuple[float, LogEntry | Chance] | None:
    """The earliest thing owed: an entry to write, or a bot's chance."""
    return min(_owed(room), key=lambda owed: owed[0], default=None) if room.awake else None


def answer(room: RoomState, chance: Chance, move: Move | None, now: float) -> LogEntry | None:
    """Make the move that a bot chose. None if it declined, or its chance has gone."""
    if (live := room.running) is None:
        return None
    at, current = min(_chances(room, live), key=lambda owed: owed[0], default=(now, None))
    if current != chance or now < at:
        return None
    # A faulty bot must not stop the table: it makes its first legal move, or off turn none.
    fallback = live.round.legal_moves(chance.seat)[:1] if chance.kind == "turn" else []
    wanted = [move] if move and not (chance.kind == "uno_or_catch" and move.is_turn_move) else []
    for attempt in wanted + fallback:
        try:
            step, events = live.play(chance.seat, attempt, now)
        except CommandRefused:
            continue
        return play.Moved(step, chance.stand_in, events)
    live.declined.add((chance.seat, chance.kind))
    return None


def stand_in_at(room: RoomState, live: LiveRound) -> float | None:
    """When a stand-in will take the decision that a person owes, if ever."""
    if (member := room.on_turn) is None or member.bot:
        return None
    if member.called or live.stand_in_drew:  # it finishes a turn that it began
        return live.asked_at
    times = [room.grace_ends(member)]
    if room.turn_seconds and "no_timer" not in member.aids:
        times.append(max(live.asked_at, room.resumed) + room.turn_seconds)
    return min((time for time in times if time is not None), default=None)


def _owed(room: RoomState) -> Iterator[tuple[float, LogEntry | Chance]]:
    roster = room.roster
    missed = None if roster.acting_host is None else room.grace_ends(roster[roster.acting_host])
    if missed is not None and (successor := roster.successor()):
        yield missed, presence.HostChanged(successor.id)
    if live := room.running:
        if live.forgetful is not None and live.pace.uno_grace and not live.catch_shown:
            yield live.catch_opens_at, play.CatchOpened()
        yield from _chances(room, live)
    elif room.status != "playing" and not room.lock:
        # With no hand in play, nobody needs the host's word to have their seat back.
        for claimant in roster.claimants():
            if claimant.present and not claimant.from_afar:
                yield room.at, presence.Recognised(claimant.id)
    if not room.host_overdue and not room.paused_by and room.company:
        yield room.idle_since + HOST_TIMEOUTS[room.status], play.HostOverdue()


def _chances(room: RoomState, live: LiveRound) -> Iterator[tuple[float, Chance]]:
    """In the order that settles a tie."""
    round_, pace, moment = live.round, live.pace, (room.match, live.number, len(live.steps))
    turn, asked = round_.turn, max(live.asked_at, room.resumed)
    assert turn is not None
    seen = pace.big_moment * live.moment.beats if live.moment else pace.after_draw
    ready = max(live.held_until, live.moved_at + seen)
    if round_.exposed or round_.jump_in_open:
        noticed = ready if live.forgetful is None else live.forgot_at + pace.bot_catch
        for seat in (*range(turn + 1, round_.players), *range(turn + 1)):
            if not room.roster.in_seat(seat).bot:
                continue
            if round_.exposed and (seat, "uno_or_catch") not in live.declined:
                yield noticed, Chance(seat, "uno_or_catch", False, moment)
            willing = seat != turn and (seat, "jump_in") not in live.declined
            if willing and any(move.cards for move in round_.legal_moves(seat)):
                yield max(ready, asked + pace.bot_jump_in), Chance(seat, "jump_in", False, moment)
    is_bot = room.roster.in_seat(turn).bot
    if (due := asked if is_bot else stand_in_at(room, live)) is not None:
        yield max(due, ready, asked + live.bot_wait), Chance(turn, "turn", not is_bot, moment)
