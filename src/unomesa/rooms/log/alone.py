"""A lone player's table is set for its next match, and remembers their puzzles."""

from __future__ import annotations

from typing import Any

from unomesa.rooms.log.entry import LogEntry
from unomesa.rooms.log.play import Rematched
from unomesa.rooms.refusals import stored_rules
from unomesa.rooms.state import RoomState


class MadePrivate(LogEntry):
    """The table is its one person's for good."""

    lock: str

    def change(self, room: RoomState) -> None:
        room.alone, room.lock, room.title = True, self.lock, room.roster.in_seat(0).name


class LinedUp(LogEntry):
    """The opponents and the rules of the matches to come."""

    bots: list[dict[str, Any]]  # each one's `name` and `level`, and maybe its `look`
    rules: dict[str, Any]
    preset: str | None
    occasion: dict[str, Any]
    head_start: int = 0

    def change(self, room: RoomState) -> None:
        roster = room.roster
        (person,) = roster.people()
        if room.status == "finished":
            Rematched(person.id).change(room)
        for bot in [one for one in roster.members.values() if one.bot]:
            roster.drop(bot)
        roster.seats, person.head_start = [person.id], self.head_start
        for one in self.bots:
            known = roster.remembered(one["name"], bot=True)
            bot = roster.recall(known.id) if known else roster.add(one["name"], bot=one["level"])
            bot.bot, (bot.face, bot.color) = one["level"], one.get("look", (bot.face, bot.color))
            roster.seats.append(bot.id)
        room.rules, room.preset, room.rules_name = stored_rules(self.rules), self.preset, None
        room.occasion = self.occasion


class Solved(LogEntry):
    """Puzzles, by their ids."""

    puzzles: list[str]

    def change(self, room: RoomState) -> None:
        room.solved = [*room.solved, *self.puzzles]
