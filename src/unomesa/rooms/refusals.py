"""Why a table says no, to a command or to its own log."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from unomesa import text
from unomesa.engine import BadRules, Refusal, Rules

_CODES = {
    401: "bad_token",
    403: "not_host not_seated bad_seat_code hints_off locked ask_owner not_owner timer_for_all"
    " bad_origin",
    404: "no_such_table no_such_player no_record not_found not_shared",
    405: "bad_method",
    408: "too_slow",
    413: "too_large table_file_too_big",
    422: "bad_request bad_move bad_name bad_rules bad_bot bad_record bad_card bad_table_file"
    " bad_sheet ambiguous_dates too_many_people",
    429: "slow_down server_full",
    503: "unavailable import_stopped",
}
_STATUS = {code: status for status, codes in _CODES.items() for code in codes.split()}


class CommandRefused(Exception):
    """Nothing has changed. The sentence is `server.refused.CODE`, unless a `cause` has its own.

    A code such as `hints_off.seat` chooses a sentence, and goes on the wire as `hints_off`.
    """

    def __init__(
        self,
        code: str,
        cause: Refusal | text.UserError | BadRules | None = None,
        /,
        **details: object,
    ) -> None:
        super().__init__(code)
        self.code, self._sentence = code.partition(".")[0], f"server.refused.{code}"
        self.cause = cause
        self.details = details

    @property
    def status(self) -> int:
        """The HTTP status."""
        return _STATUS.get(self.code, 409)

    def message(self, lang: str) -> str:
        """The sentence for the player."""
        if self.cause is None:
            return text.say(lang, self._sentence, **self.details)
        if isinstance(self.cause, Refusal):
            return text.explain(self.cause, lang)
        clause = text.describe(self.cause, lang)
        return text.say(lang, self._sentence, cause=clause)

    def body(self, lang: str) -> dict[str, str]:
        """As it goes on the wire."""
        return {"code": self.code, "message": self.message(lang)}


class DamagedLog(ValueError):
    """A stored entry cannot follow those before it. The message holds no card or secret."""


class NewerLog(ValueError):
    """The log names something that only a newer version knows. It must be left as it is."""


def known_fields(stored: dict[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The stored data, unless one of its keys is from a newer version."""
    for key in stored:
        if key not in known:
            raise NewerLog(key)
    return stored


def stored_rules(switches: dict[str, Any]) -> Rules:
    """Only rules that could be read were stored, so any that cannot be are a newer version's."""
    try:
        return Rules.from_dict(switches)
    except BadRules:
        raise NewerLog("rules") from None


@contextmanager
def reading_log(damage: str) -> Iterator[None]:
    """Turn any failure into DamagedLog, whose message is safe to show."""
    try:
        yield
    except NewerLog:
        raise
    except Exception as error:
        raise DamagedLog(f"{damage} ({getattr(error, 'code', type(error).__name__)})") from None


@contextmanager
def refusing(code: str) -> Iterator[None]:
    """Turn a problem with a name or a rule set into a refusal with this code."""
    try:
        yield
    except (text.UserError, BadRules) as problem:
        raise CommandRefused(code, problem) from None
