"""A stand-in for `web/site/rows.js`, which can be full or lose its connection."""

import asyncio
import json


class MemoryRows:
    def __init__(self):
        self.rows, self.full, self.lost = {}, False, False

    async def add(self, rows):
        await asyncio.sleep(0)
        new = {(row["code"], row["seq"]): row for row in json.loads(rows)}
        if self.full or self.lost:
            return "failed"
        if new.keys() & self.rows.keys():
            return "taken"
        self.rows |= new
        return "stored"

    async def between(self, code, first, last):
        if first > last:
            return "failed"  # IndexedDB refuses such a range
        return self._bodies(code, lambda row: first <= row["seq"] <= last)

    async def marked(self, code, mark, most):
        return self._bodies(code, lambda row: row["mark"] == mark, most)

    async def remove(self, code):
        if self.full:
            return "failed"
        self.rows = {key: row for key, row in self.rows.items() if key[0] != code}
        return "stored"

    def _bodies(self, code, wanted, most=10**9):
        if self.lost:
            return "failed"
        rows = [row for key, row in sorted(self.rows.items()) if key[0] == code and wanted(row)]
        return f"[{','.join(row['body'] for row in rows[-most:])}]"
