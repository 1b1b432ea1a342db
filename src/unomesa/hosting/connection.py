"""One viewer's conversation with a table, over anything that carries messages."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from unomesa.hosting import limits
from unomesa.hosting.callers import Caller
from unomesa.hosting.commands import HELLO, read_command
from unomesa.hosting.logs import StoreDown
from unomesa.hosting.runner import player_of
from unomesa.hosting.shapes import checked
from unomesa.hosting.table import Fault
from unomesa.hosting.viewer import TRY_AGAIN, Viewer
from unomesa.rooms import CommandRefused, Json, Room
from unomesa.text import pick_language


class Connection:
    """States go out, and commands come in. `enter` it first, and `leave` it when it ends."""

    def __init__(
        self,
        caller: Caller,
        code: str,
        hello: object,
        send: Callable[[Json], None],
        hang_up: Callable[[str], None],
    ) -> None:
        """Refuses a hello that cannot be read."""
        asked = checked(HELLO, hello)
        caller.key, caller.watch = asked["key"] or caller.key, asked["watch"]
        caller.lang = pick_language(asked["lang"]) or caller.lang
        caller.show_token(asked["token"])
        self._caller, self._table = caller, caller.table_named(code)
        self.viewer = Viewer(
            send=send,
            hang_up=hang_up,
            token=caller.token,
            lang=caller.lang,
            seq=asked["after"],
            full=asked["full"],
            patches=asked["patches"] and not asked["full"],
            pad_patches=asked["pad_patches"],
        )
        self._unanswered = 0
        self._round_trips: deque[float] = deque(maxlen=3)

    async def enter(self) -> None:
        """Takes over from any older connection with this token, and shows the table."""
        caller, table, viewer = self._caller, self._table, self.viewer
        caller.runner.limits.request(caller.address, caller.token or (caller.address, table.code))
        with caller.guessing(table.code):
            room = await (self._watch() if caller.token is None else self._sit(caller.token))
        viewer.links, viewer.share = caller.links(room), room.share if caller.visitor else None
        table.viewers.add(viewer)
        viewer.show(room, caller.runner.clock())

    def leave(self) -> None:
        """With nobody left, the bots wait."""
        table, viewer = self._table, self.viewer
        if viewer in table.viewers:
            table.viewers.remove(viewer)
            if viewer.token is not None:
                table.presence.release(viewer.token)
                table.refresh()

    def hear(self, message: object) -> None:
        """Answers it, at once or when it is stored."""
        caller, viewer = self._caller, self.viewer
        try:
            caller.runner.limits.request(caller.address, viewer.token or id(viewer))
            self._take(message if isinstance(message, dict) else {})
        except CommandRefused as error:
            viewer.send(refusal(message, error, viewer.lang))

    def measure(self, round_trip: float) -> None:
        """By the best of the last few: a phone that saves power answers one ping late."""
        self._round_trips.append(round_trip)
        table, token, best = self._table, self.viewer.token or "", min(self._round_trips)

        async def note() -> None:
            with suppress(CommandRefused):
                await table.change(
                    lambda room, now: room.attendance.measure(player_of(room, token), best, now)
                )

        room = table.replica.room
        player = room.player_of(token) if room else None
        if room and player is not None and room.attendance.delay_has_changed(player, best):
            table.spawn(note())

    async def _watch(self) -> Room:
        room = await self._table.read(fresh=True)
        self._caller.check_reaches(room)
        self._caller.check_may_watch(room)
        self.viewer.generation = room.attendance.generation(None)
        if sum(other.token is None for other in self._table.viewers) >= limits.SPECTATORS:
            raise CommandRefused("slow_down")
        return room

    async def _sit(self, token: str) -> Room:
        caller, table = self._caller, self._table

        def connect(room: Room, now: float) -> None:
            caller.check_reaches(room)
            player = player_of(room, token)
            caller.runner.limits.changes.spend(token)
            table.presence.players(room)  # the lease is stored ahead of the entry
            self.viewer.generation = room.attendance.connect(player, now)

        table.presence.hold(token)
        try:
            return (await table.change(connect)).room
        except BaseException:
            table.presence.release(token)
            raise

    def _take(self, message: Json) -> None:
        viewer = self.viewer
        if message.get("type") == "ping":
            return viewer.send({"type": "pong"})
        if self._unanswered >= limits.UNANSWERED:
            raise CommandRefused("slow_down")
        if message.get("type") == "lang":
            viewer.lang = pick_language(str(message.get("lang"))) or viewer.lang
            work = self._show_again()
        else:
            command = read_command(message)
            if viewer.token is None:
                raise CommandRefused("bad_token")
            work = self._answer(command)
        # Not awaited: a move that is being held must not keep an "Uno" waiting behind it.
        self._unanswered += 1
        return self._table.spawn(work)

    async def _show_again(self) -> None:
        try:
            self.viewer.show(await self._table.read(), self._caller.runner.clock())
        finally:
            self._unanswered -= 1

    async def _answer(self, command: Json) -> None:
        viewer = self.viewer
        try:
            outcome = await self._caller.runner.command(self._table, viewer.token, command)
        except (CommandRefused, StoreDown) as error:
            viewer.send(refusal(command, error, viewer.lang))
        except Fault as error:
            viewer.send(refusal(command, error, viewer.lang))
            raise
        except Exception:
            viewer.close(TRY_AGAIN)  # so that the client resends, and does not wait for ever
            raise
        else:
            ack = {"type": "ack", "id": command["id"], "seq": outcome.room.seq}
            viewer.send(ack if outcome.reply is None else ack | {"reply": outcome.reply})
        finally:
            self._unanswered -= 1


def refusal(message: object, error: CommandRefused | StoreDown | Fault, lang: str) -> Json:
    """The answer to a message that has changed nothing."""
    id_ = message.get("id") if isinstance(message, dict) else None
    refused = error if isinstance(error, CommandRefused) else CommandRefused(error.code)
    return {"type": "refused", "id": id_ if isinstance(id_, str) else None, **refused.body(lang)}
