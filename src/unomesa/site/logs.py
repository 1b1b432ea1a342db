"""The tables' logs in a browser's IndexedDB, which all its tabs share."""

from __future__ import annotations

import json
import secrets
from collections.abc import Sequence
from itertools import count
from typing import Any, Protocol

from unomesa.hosting.logs import LAST, Conflict, Logs, Pages, Receipt, StoreDown
from unomesa.rooms import Stored, new_code

_OPENINGS = ""  # in place of a code, on the receipts of the commands that opened tables


class DeviceFull(StoreDown):
    """The browser would not do it, which nearly always means that there is no space."""

    code = "device_full"


class Rows(Protocol):
    """IndexedDB, through `web/site/rows.js`. Rows go in as JSON, and their bodies come out so.

    Each of these answers "failed" if the browser could not do it.
    """

    async def add(self, rows: str) -> str:
        """All or none: "stored", or "taken" if a row with the same code and seq is there."""

    async def between(self, code: str, first: int, last: int) -> str:
        """The rows with these seqs and all between."""

    async def marked(self, code: str, mark: str, most: int) -> str:
        """The last few with this mark, oldest first."""

    async def remove(self, code: str) -> str:
        """Deletes all of a table's rows."""


class DeviceLogs(Logs):
    """A receipt is a row too, under a seq below zero, so that a repeated command is "taken"."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    async def append(
        self, code: str, entries: Sequence[Stored], receipt: Receipt | None = None
    ) -> None:
        rows = [_row(code, entry["seq"], entry, _mark(entry)) for entry in entries]
        first = entries[0]["seq"]
        if first == 1:
            receipt = receipt or Receipt(secrets.randbits(52), 0)  # `opened_with` goes by these
        if receipt:
            place = _OPENINGS if first == 1 else code
            rows.append(_row(place, _seq_of(receipt.command), [code, first, receipt.content]))
        if _checked(await self._rows.add(json.dumps(rows))) != "stored":
            raise Conflict

    async def read(self, code: str, first: int | None = None, last: int = LAST) -> list[Stored]:
        if first is None:
            found = _bodies(await self._rows.marked(code, "checkpoint", 1))
            first = found[0]["seq"] if found else 1
        return _bodies(await self._rows.between(code, first, last)) if first <= last else []

    async def receipt(self, code: str, command: int) -> tuple[Stored, Receipt] | None:
        for _, seq, content in await self._receipts(code, command):
            return (await self.read(code, seq, seq))[0], Receipt(command, content)
        return None

    async def opened_by(self, command: int) -> tuple[str, Receipt] | None:
        for code, _, content in await self._receipts(_OPENINGS, command):
            return code, Receipt(command, content)
        return None

    async def delete(self, code: str) -> None:
        _checked(await self._rows.remove(code))

    async def opened_with(self, seed: int) -> list[str]:
        return [code for code, *_ in _bodies(await self._rows.between(_OPENINGS, -(2**52), -1))]

    async def add_table(self, wanted: str | None, pages: Pages) -> str:
        # Never its old code: on a guest's phone, that leads to the phone that was the host.
        attempts = count()
        while (code := new_code(next(attempts))) == wanted or await self.read(code, 1, 1):
            pass
        await self.append(code, [entry for page in pages(code) for entry in page])
        return code

    async def filings(self, code: str) -> list[Stored]:
        return _bodies(await self._rows.marked(code, "filed", LAST))

    async def _receipts(self, code: str, command: int) -> list[Any]:
        return _bodies(await self._rows.between(code, _seq_of(command), _seq_of(command)))


def _row(code: str, seq: int, body: object, mark: str = "") -> dict[str, Any]:
    return {"code": code, "seq": seq, "mark": mark, "body": json.dumps(body)}


def _seq_of(command: int) -> int:
    return -1 - command % 2**52  # as much of it as JavaScript's numbers can hold


def _mark(entry: Stored) -> str:
    return "checkpoint" if entry.get("checkpoint") else "filed" * (entry["type"] == "filed")


def _checked(answer: str) -> str:
    if answer == "failed":
        raise DeviceFull
    return answer


def _bodies(answer: str) -> list[Any]:
    return list(json.loads(_checked(answer)))
