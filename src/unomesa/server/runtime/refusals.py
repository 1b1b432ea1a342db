"""The refusals that come from the server itself, and not from a table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from unomesa import text
from unomesa.rooms import CommandRefused

STATUS = {
    "bad_origin": 403,
    "not_found": 404,
    "not_shared": 404,
    "bad_method": 405,
    "too_slow": 408,
    "table_damaged": 409,
    "table_newer": 409,
    "too_large": 413,
    "table_file_too_big": 413,
    "bad_table_file": 422,
    "server_full": 429,
    "unavailable": 503,
    "import_stopped": 503,
}


class ServerRefused(CommandRefused):
    """Its sentence is `serve.refused.CODE` in the catalogue."""

    @property
    def status(self) -> int:
        """The HTTP status."""
        return STATUS[self.code]

    def message(self, lang: str) -> str:
        """The sentence for the player."""
        return text.say(lang, f"serve.refused.{self.code}", **self.details)


def unreadable(errors: Sequence[Mapping[str, Any]]) -> CommandRefused:
    """Names the first thing that pydantic found wrong."""
    field = ".".join(str(part) for part in errors[0]["loc"] if part != "body")
    detail = f"{field[:60]}: {errors[0]['msg']}" if field else errors[0]["msg"]
    return CommandRefused("bad_request", detail="".join(filter(str.isprintable, detail[:300])))
