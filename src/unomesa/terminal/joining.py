"""Getting in at a server's table: with a kept token, a seat code, or a name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace

from unomesa import text
from unomesa.engine.errors import quoted
from unomesa.protocol import Close, Closed, Link, Refused, Seat, Unreachable
from unomesa.protocol.errors import BadProxy
from unomesa.terminal.lines.console import Console
from unomesa.terminal.scene import GameOver
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.tickets import Tickets
from unomesa.terminal.wire import Wire


def read_link(link: str, seat_code: str | None) -> Link:
    """The link as pasted, with a seat code as it was read aloud. Raises a Problem."""
    try:
        parsed = Link.parse(link)
    except ValueError:
        raise text.UserError("terminal_bad_link", link=quoted(link)) from None
    if seat_code is None:
        return parsed
    if not re.fullmatch("[0-9]{1,20}", digits := re.sub(r"[\s-]", "", seat_code)):
        raise text.UserError("terminal_bad_seat_code", code=quoted(seat_code))
    return replace(parsed, seat_code=digits)


@dataclass(frozen=True, slots=True)
class Entrance:
    """The way in to one table."""

    link: Link
    tickets: Tickets
    say: Sentences
    console: Console

    @contextmanager
    def enter(self, name: str | None, *, watch: bool = False) -> Iterator[Wire]:
        """A live connection. Raises a Problem or GameOver if there is no way in."""
        name = None if name is None else text.clean_name(name)
        with ExitStack() as stack:
            try:
                wire = self._come_back(stack, name, watch) or self._sit_down(stack, name)
            except BadProxy:
                raise text.UserError("terminal_bad_proxy") from None
            except Unreachable:
                raise text.UserError("terminal_unreachable", server=self.link.server) from None
            except Refused as refusal:
                raise GameOver(refusal.message, failed=True) from None
            except Closed as closed:
                raise GameOver(self.say(f"join.{closed}"), failed=True) from None
            yield wire

    def _connect(self, stack: ExitStack, token: str | None) -> Wire:
        return stack.enter_context(Wire(self.link, token, self.say.lang))

    def _come_back(self, stack: ExitStack, name: str | None, watch: bool) -> Wire | None:
        if watch:
            return self._connect(stack, None)
        if self.link.seat_code or not (ticket := self.tickets.find(self.link, name)):
            return None
        try:
            return self._connect(stack, ticket.token)
        except Closed as closed:
            if closed.code is not Close.BAD_TOKEN:
                raise
        with suppress(OSError):
            ticket.path.unlink()
        self.console.tell(self.say("join.seat_gone"))
        return None

    def _sit_down(self, stack: ExitStack, name: str | None) -> Wire:
        if name is None and not self.link.seat_code:
            with Seat(self.link, lang=self.say.lang, patience=0) as passer_by:
                passer_by.state()  # a wrong link is reported before a name is asked for
            name = self._ask_name()
        with Seat.join(self.link, name or "", lang=self.say.lang) as seat:
            token = seat.token or ""
            name = name or _own_name(seat)
        try:
            self.tickets.keep(self.link, name, token)
        except OSError as error:
            self.console.tell(self.say("join.not_kept", cause=error.strerror))
        return self._connect(stack, token)

    def _ask_name(self) -> str:
        lines = self.console.lines()
        while self.console.interactive:
            self.console.prompt(self.say("join.name"))
            if (line := next(lines, None)) is None:
                raise GameOver("")
            self.console.answered()
            try:
                return text.clean_name(line)
            except text.UserError as problem:
                self.console.tell(text.describe(problem, self.say.lang))
        return self.say("name.alone")


def _own_name(seat: Seat) -> str:
    state = seat.state()
    me = state["you"] and state["you"]["player"]
    return next(p["name"] for p in (*state["seats"], *state["watchers"]) if p["player"] == me)
