"""Where a device keeps its tables' logs."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, Protocol

from unomesa.rooms import CommandRefused, Stored
from unomesa.text import say

LAST = 2**53 - 1


class DeviceRefused(CommandRefused):
    """A refusal that only this host makes."""

    def message(self, lang: str) -> str:
        """The sentence for the player."""
        return say(lang, f"site.refused.{self.code}")


class Rows(Protocol):
    """IndexedDB, through `web/site/rows.js`. Rows go in as JSON, and their bodies come out so.

    Each of these answers "failed" if the browser could not do it.
    """

    async def add(self, rows: str) -> str:
        """All or none: "stored", or "taken" if a row with the same code and seq is there."""

    async def between(self, code: str, first: int, last: int) -> str:
        """Those with these seqs and all between."""

    async def marked(self, code: str, mark: str, most: int) -> str:
        """The last few with this mark, oldest first."""

    async def remove(self, code: str) -> str:
        """All of a table's."""


class Store:
    """Every tab shares it. As on a server, an entry's key settles any race."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    async def append(self, code: str, entries: Sequence[Stored]) -> bool:
        """False if another tab wrote first."""
        rows = [
            {"code": code, "seq": entry["seq"], "mark": _mark(entry), "body": json.dumps(entry)}
            for entry in entries
        ]
        return _checked(await self._rows.add(json.dumps(rows))) == "stored"

    async def read(self, code: str, first: int, last: int = LAST) -> list[Stored]:
        """The entries with these seqs and all between."""
        return list(json.loads(_checked(await self._rows.between(code, first, last))))

    async def since_checkpoint(self, code: str) -> list[Stored]:
        """All that loading a table needs."""
        found = json.loads(_checked(await self._rows.marked(code, "checkpoint", 1)))
        if not found:
            raise CommandRefused("no_such_table")
        return await self.read(code, found[0]["seq"])

    async def filed(self, code: str) -> dict[int, Any]:
        """The entry that files each match, by its number. A corrected match is filed again."""
        entries = json.loads(_checked(await self._rows.marked(code, "filed", LAST)))
        return dict(sorted({entry["summary"]["number"]: entry for entry in entries}.items()))

    async def summaries(self, code: str) -> list[dict[str, Any]]:
        """Of the matches in which a round was finished, oldest first."""
        filed = (await self.filed(code)).values()
        return [entry["summary"] for entry in filed if entry["summary"]["rounds"]]

    async def delete(self, code: str) -> None:
        """The table, with all its history."""
        _checked(await self._rows.remove(code))


def _checked(answer: str) -> str:
    if answer == "failed":
        raise DeviceRefused("device_full")
    return answer


def _mark(entry: Stored) -> str:
    return "checkpoint" if entry.get("checkpoint") else "filed" * (entry["type"] == "filed")
