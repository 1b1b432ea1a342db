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
from unomesa.protocol.state import Seated
from unomesa.terminal.lines.console import Console
from unomesa.terminal.scene import GameOver
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.tickets import Tickets
from unomesa.terminal.wire import Wire
from unomesa.terminal.words import folded, understood

_SEAT_CODE_DIGITS = 8


def read_link(link: str, seat_code: str | None) -> Link:
    """The link as pasted, with a seat code as it was read aloud. Raises a UserError."""
    try:
        parsed = Link.parse(link)
    except ValueError:
        raise text.UserError("terminal_bad_link", link=quoted(link)) from None
    if seat_code is None:
        return parsed
    if not (digits := _digits(seat_code)):
        raise text.UserError("terminal_bad_seat_code", code=quoted(seat_code))
    return replace(parsed, seat_code=digits)


def _digits(typed: str) -> str:
    """Of a code, or of the link that carries one."""
    digits = re.sub(r"[\s-]", "", typed.rpartition("#claim=")[2])
    return digits if re.fullmatch("[0-9]{1,20}", digits) else ""


@dataclass(frozen=True, slots=True)
class Joiner:
    """Gets a place at one table."""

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
                shut_out = watch and closed.code is Close.BAD_TOKEN
                words = self.say("join.locked" if shut_out else f"join.{closed}")
                raise GameOver(words, failed=True) from None
            yield wire

    def _connect(self, stack: ExitStack, token: str | None) -> Wire:
        link = self.link
        if token is None and link.seat_code:  # for a watcher, the code is a locked table's
            link = replace(link, passes=link.passes | {"watch": link.seat_code})
        return stack.enter_context(Wire(link, token, self.say.lang))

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
        with self._take_seat(name) as seat:
            # Kept under the name that was asked for, so that the same command finds it again.
            token, name = seat.token or "", name or _own_name(seat)
        try:
            self.tickets.keep(self.link, name, token)
        except OSError as error:
            cause = text.describe(text.system_cause(error), self.say.lang)
            self.console.tell(self.say("join.not_kept", cause=cause))
        return self._connect(stack, token)

    def _take_seat(self, name: str | None) -> Seat:
        link, lang = self.link, self.say.lang
        if not link.seat_code:
            away, name = self._meet(name)
            if len(code := _digits(name)) == _SEAT_CODE_DIGITS:
                link = replace(link, seat_code=code)
            elif (seat := away.get(text.name_key(name))) and self._is_that_you(seat):
                return Seat.claim(link, seat["player"], lang=lang)
        return Seat.join(link, name or "", lang=lang)

    def _meet(self, name: str | None) -> tuple[dict[str, Seated], str]:
        """Who is away, and a name or a seat code. A wrong link is reported before any question."""
        if not self.console.interactive and name:
            return {}, name
        try:
            with Seat(self.link, lang=self.say.lang, patience=0) as passer_by:
                seats = passer_by.state()["seats"]
        except Refused as refusal:
            if refusal.code != "locked" or not self.console.interactive:
                raise
            self.console.tell(text.printable(refusal.message))
            return {}, self._ask("join.code")
        away = [seat for seat in seats if not seat["bot"] and not seat["present"]]
        if away and not name and self.console.interactive:
            names = self.say.listed(text.printable(seat["name"]) for seat in away)
            self.console.tell(self.say("join.away", names=names))
        return {text.name_key(seat["name"]): seat for seat in away}, name or self._ask_name()

    def _is_that_you(self, seat: Seated) -> bool:
        if not self.console.interactive:
            return False
        while True:
            answer = folded(self._ask("join.is_that_you", name=text.printable(seat["name"])))
            for key, meaning in (("yes", True), ("no", False)):
                spellings = (Sentences(lang)(f"join.{key}") for lang in understood(self.say.lang))
                if answer in folded("|".join(spellings)).split("|"):
                    return meaning

    def _ask_name(self) -> str:
        while self.console.interactive:
            line = self._ask("join.name")
            try:
                return text.clean_name(_digits(line) or line)
            except text.UserError as problem:
                self.console.tell(text.describe(problem, self.say.lang))
        return self.say("name.alone")

    def _ask(self, key: str, **args: object) -> str:
        self.console.prompt(self.say(key, **args))
        if (line := next(self.console.lines(), None)) is None:
            raise GameOver("")
        self.console.answered()
        return line.strip()


def _own_name(seat: Seat) -> str:
    state = seat.state()
    me = state["you"] and state["you"]["player"]
    return next(p["name"] for p in (*state["seats"], *state["watchers"]) if p["player"] == me)
