"""What a table does, whether its log is in SQL, in a browser's rows or beside a record file."""

import asyncio
import math
from dataclasses import replace
from itertools import count

import pytest

from tests.support.guests import turn_move
from tests.support.rooms import Evening
from tests.support.rows import MemoryRows
from unomesa import records
from unomesa.engine import Rules
from unomesa.hosting import routes
from unomesa.hosting.callers import Caller
from unomesa.hosting.clock import Clock
from unomesa.hosting.connection import Connection
from unomesa.hosting.keys import hash_token
from unomesa.hosting.platform import Platform
from unomesa.hosting.runner import Runner
from unomesa.rooms import Venue, log_of
from unomesa.rooms.commands import handlers
from unomesa.server.runtime.journal import Journal
from unomesa.server.runtime.logs import SqlLogs
from unomesa.server.runtime.metrics import Metrics
from unomesa.server.store import open_store
from unomesa.site.logs import DeviceLogs
from unomesa.terminal.saved_match import CODE, SavedMatch
from unomesa.terminal.saves import Saves

pytestmark = pytest.mark.anyio

PLAYERS = (records.Player("Ana"), records.Player("Luis"), records.Player("Turbo", "normal"))
HEADER = records.Header(Rules(hand_size=2, rounds=1), PLAYERS)


class Evenings:
    """One table in one store, which can be started again. Time passes only when it is told to."""

    ids = count()

    def __init__(self, kind, folder):
        self.kind, self.folder, self.rows = kind, folder, MemoryRows()
        self.now, self.jumped, self.journals = 1e9, 0.0, []

    async def begin(self, lacks=()):
        """Ana is to play first, then Luis, then a bot."""
        evening = Evening("Ana", "Luis", bots=["normal"], hand_size=2, rounds=1)
        evening.chance.randrange = lambda seats: seats - 1  # the last seat deals
        evening.deal("R1 R2", "R3 G4", "R7 B8", top="R5")
        deal = records.entry_from_dict(evening.log[-1]["deal"])
        deal = replace(deal, fair=None)  # its cards were stacked
        if self.kind == "record":
            records.RecordFile.create(self.folder / "match.jsonl", HEADER).append(deal)
        else:
            tokens = {player: hash_token(str(player)) for player in (0, 1)}
            log = log_of(CODE, HEADER, [deal], tokens, self.now, evening.chance)
            await self._logs().append(CODE, log)
        return await self.start(lacks)

    async def start(self, lacks=()):
        clock = Clock(lambda: self.now, lambda: self.now - self.jumped, longest_gap=math.inf)
        self.runner = Runner(Platform(self._logs(), clock, Venue(lacks=frozenset(lacks))))
        return await self.connect("0"), await self.connect("1")

    def _logs(self):
        if self.kind == "record":
            return SavedMatch.resume(self.folder / "match.jsonl", self.now, Saves(self.folder))
        if self.kind == "rows":
            return DeviceLogs(self.rows)
        store, metrics = open_store(str(self.folder / "tables.db")), Metrics()
        self.journals.append(Journal(store, metrics, lambda: self.now))
        return SqlLogs(self.journals[-1], metrics, lambda: self.now)

    async def connect(self, token):
        line = Line(self, token)
        await line.connection.enter()
        return line

    async def wait(self, seconds):
        self.now += seconds
        table = self.runner.table(CODE)
        table.wake()
        table.ring()
        while running := self.runner.platform.tasks.running:
            await asyncio.wait(running)

    async def ask(self, path, token=None):
        route, code = routes.find("GET", f"/tables/{CODE}{path}")
        caller = Caller(runner=self.runner, lang="en")
        caller.show_token(token)
        return await route.answer(caller, code, {}, None)


class Line:
    def __init__(self, evenings, token):
        self.heard, self.closed, self._answers = [], None, {}
        caller, hello = Caller(runner=evenings.runner, lang="en"), {"type": "hello", "token": token}
        self.connection = Connection(caller, CODE, hello, self._hear, self._close)

    @property
    def state(self):
        return [message for message in self.heard if "state" in message][-1]["state"]

    def send(self, type_, id_=None, **fields):
        """A future of the answer."""
        id_ = id_ or str(next(Evenings.ids))
        answer = self._answers[id_] = asyncio.get_running_loop().create_future()
        self.connection.hear({"type": type_, "id": id_, **fields})
        return answer

    def _hear(self, message):
        self.heard.append(message)
        if "id" in message:
            self._answers.pop(message["id"]).set_result(message)

    def _close(self, why):
        self.closed = why


@pytest.fixture(params=["sql", "rows", "record"])
async def place(request, tmp_path):
    yield (evenings := Evenings(request.param, tmp_path))
    for journal in evenings.journals:
        await journal.close()


async def test_a_move_is_shown_to_all_before_its_answer_and_outlives_the_process(place):
    ana, luis = await place.begin()
    ack = await ana.send("move", move="play R1 uno")
    assert (ana.heard[-2]["state"]["seq"], luis.state["seq"]) == (ack["seq"], ack["seq"])
    assert (ana.state["view"]["hand"], luis.state["view"]["counts"]) == (["R2"], [1, 2, 2])
    again, _ = await place.start()
    assert again.state["view"] == ana.state["view"]


async def test_a_command_that_comes_twice_counts_once_and_its_id_is_spent(place):
    ana, luis = await place.begin()
    for _ in range(2):
        assert (await ana.send("react", "once", reaction="clap"))["type"] == "ack"
    events = [event for heard in luis.heard for event in heard["state"]["events"]]
    assert [event["type"] for event in events].count("reaction") == 1
    assert (await ana.send("react", "once", reaction="wow"))["code"] == "id_reused"


async def test_a_move_is_held_while_someone_can_be_caught_and_a_catch_goes_past_it(place):
    ana, luis = await place.begin()
    await ana.send("move", move="play R1")
    held = luis.send("move", move="play R3 uno")
    assert (await luis.send("react", reaction="think"))["type"] == "ack"
    assert not held.done()
    place.now += 1.5
    assert (await luis.send("move", move="catch 0"))["type"] == "ack"
    assert (await held)["type"] == "ack"
    assert luis.state["view"]["counts"] == [3, 1, 2]


async def test_a_bot_moves_when_its_time_comes_and_not_with_nobody_there(place):
    ana, luis = await place.begin()
    await ana.send("move", move="play R1 uno")
    await luis.send("move", move="play R3 uno")
    await place.wait(0.1)
    for line in (ana, luis):
        line.connection.leave()
    await place.wait(0)
    await place.wait(3600)
    ana = await place.connect("0")
    assert ana.state["view"]["turn"] == 2
    await place.wait(2)
    assert (ana.state["view"]["top"], ana.state["view"]["turn"]) == ("R7", 0)


@pytest.mark.parametrize("jump", [-3600, 8 * 3600])
async def test_a_turn_is_neither_lost_nor_stretched_when_the_clock_jumps(place, jump):
    ana, _ = await place.begin()
    await ana.send("configure", turn_seconds=20)
    await place.wait(8)
    place.now, place.jumped = place.now + jump, jump
    await place.wait(0)
    assert (ana.state["deadline"] - place.now, ana.state["view"]["turn"]) == (12, 0)
    await place.wait(12)
    assert ana.state["view"]["turn"] == 1


async def test_a_newer_connection_takes_over_and_the_older_one_leaving_ejects_no_one(place):
    old, luis = await place.begin()
    await place.connect("0")
    assert old.closed == "replaced"
    old.connection.leave()
    await place.wait(0)
    assert luis.state["seats"][0]["present"]


async def test_what_a_host_lacks_is_neither_offered_nor_done(place):
    ana, _ = await place.begin(lacks=["pause"])
    assert ("pause" in ana.state["can"], "end" in ana.state["can"]) == (False, True)
    assert (await ana.send("pause"))["code"] == "needs_server"


async def test_a_command_of_the_wrong_shape_is_told_which_field(place):
    ana, _ = await place.begin()
    assert (await ana.send("rename"))["message"].endswith("name is missing")
    assert (await ana.send("pause", player=1))["message"].endswith("has no field 'player'")


async def test_a_fault_of_ours_is_answered_and_the_table_goes_on(place, monkeypatch):
    ana, _ = await place.begin()
    monkeypatch.setitem(handlers.HANDLERS, "pause", lambda _: 1 / 0)
    assert (await ana.send("pause"))["code"] == "fault"
    assert (await ana.send("move", move="play R1 uno"))["type"] == "ack"


async def test_the_routes_tell_of_a_match_that_was_played(place):
    lines = await place.begin()
    assert (await place.ask("", "1"))["view"]["hand"] == ["R3", "G4"]
    while (state := lines[0].state)["status"] == "playing":
        if (turn := state["view"]["turn"]) < 2:
            await lines[turn].send("move", move=turn_move(lines[turn].state))
        await place.wait(5)
    record = records.parse_record((await place.ask("/record")).content)
    assert list(records.verify(record).match.winners) == state["winners"]
    assert [match["winners"] for match in (await place.ask("/standings"))["matches"]] == [[0]]
