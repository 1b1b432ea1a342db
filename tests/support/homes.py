"""A phone that hosts tables, asked through the routes as its own page asks."""

import csv
import io
import json
import math

from tests.support.rooms import Evening
from tests.support.rows import MemoryRows
from unomesa.hosting import routes
from unomesa.hosting.callers import Caller
from unomesa.hosting.clock import Clock
from unomesa.hosting.platform import Platform
from unomesa.hosting.routes.base import File
from unomesa.hosting.runner import Runner
from unomesa.site.logs import DeviceLogs

CODE = "123456"


class Home:
    """Its table is played as an `Evening`, whose log is stored before each request."""

    def __init__(self, evening=None, logs=None):
        self.evening, self.logs = evening, logs or DeviceLogs(MemoryRows())
        self.stored, self.code = 0, CODE

    async def ask(self, path, body=None, **query):
        evening, now = self.evening, self.evening.now if self.evening else 1.8e9
        if evening and (log := evening.log[self.stored :]):
            await self.logs.append(self.code, log)
        runner = Runner(Platform(self.logs, Clock(lambda: now, lambda: now, longest_gap=math.inf)))
        path = path if path.startswith("/owner") else f"/tables/{self.code}{path}"
        route, code = routes.find("GET" if body is None else "POST", path, owner=True)
        host = evening and evening.room._state.roster[evening.room.host].token
        try:
            caller = Caller(runner=runner, lang="en", token=host)
            answer = await route.answer(caller, code, {k: str(v) for k, v in query.items()}, body)
            if isinstance(answer, File):
                content = b"".join([chunk async for chunk in answer.chunks()])
                return content if answer.name else json.loads(content)
            if path == "/owner/import" and not evening:
                self.code = answer["code"]
            return json.loads(json.dumps(answer))
        finally:
            for table in runner.tables.values():
                table.close()
            await self._catch_up()

    async def _catch_up(self):
        if log := await self.logs.read(self.code, 1):
            self.evening = self.evening or Evening("Nobody", seed=1)
            self.evening.take_log(log)
            self.stored = len(log)

    async def copy(self):
        """Another home, where this table's file has been opened."""
        other = Home()
        await other.ask("/owner/import", await self.ask("/export"))
        other.evening.now = self.evening.now + 60
        return other

    async def wins(self):
        return {
            one["name"]: (one["wins"], one["matches"])
            for one in (await self.ask("/league"))["players"]
        }

    async def spreadsheet(self):
        text = (await self.ask("/standings.csv")).decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))
