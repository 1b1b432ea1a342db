"""The device's host, on this Python. tests/browser/test_site.py runs it on Pyodide."""

import asyncio
import base64
import json
import subprocess
import sys
import zipfile
from itertools import count

import pytest

from tests.support.rows import MemoryRows
from unomesa import records, text
from unomesa.hosting.clock import Clock
from unomesa.rooms import Room, Venue
from unomesa.site import build, pyodide
from unomesa.site.host import DeviceHost
from unomesa.site.logs import DeviceLogs

HELLO = {"type": "hello", "lang": "en"}
SHORT = {"hand_size": 3, "rounds": 1}


class Tab:
    """It holds that no state is sent before it is stored."""

    ids = count()

    def __init__(self, rows, clock=lambda: 1e9, pace=0):
        self.rows, self.heard, self.states = rows, {}, {}
        self.host = DeviceHost(rows, self._hear, Clock(clock, clock), pace)
        self.tokens = {}

    def _hear(self, message):
        message = json.loads(message)
        if state := message.get("state"):
            assert (state["code"], state["seq"]) in self.rows.rows
            self.states[message["line"]] = state
        self.heard[message["line"]] = message

    async def say(self, line, kind, file=b"", **fields):
        await self.host.hear(json.dumps({"line": line, "kind": kind, "lang": "en", **fields}), file)
        while running := self.host.runner.platform.tasks.running:
            await asyncio.wait(running)
        return self.heard.get(line)

    async def hello(self, line, code, token):
        return await self.say(line, "hello", code=code, hello=HELLO | {"token": token})

    async def ask(self, path, body=None, token=None, file=b""):
        body, token = {} if file else body, self.tokens.get(token)
        answer = await self.say(-1, "request", file, path=path, body=body, token=token)
        if "file" in answer:
            return base64.b64decode(answer["file"])
        return answer.get("reply") or answer["problem"]

    async def send(self, line, type_, **fields):
        command = {"type": type_, "id": str(next(self.ids)), **fields}
        return await self.say(line, "command", command=command)

    async def open(self, *others, **table):
        """Each player is on the line of their number."""
        ticket = await self.ask("/tables", {"name": "Ana", **table})
        code, self.tokens["Ana"] = ticket["code"], ticket["token"]
        for name in others:
            ticket = await self.ask(f"/tables/{code}/seats", {"name": name}, "Ana")
            self.tokens[name] = ticket["token"]
        for line, token in enumerate(self.tokens.values()):
            await self.hello(line, code, token)
        return code

    async def play_out(self):
        await self.send(0, "deal")
        while self.states[0]["status"] == "playing":
            for line, state in list(self.states.items()):
                if state["legal_moves"] and state["view"]["turn"] == state["you"]["seat"]:
                    move = state["legal_moves"][0]
                    last_but_one = move.startswith("play") and len(state["view"]["hand"]) == 2
                    await self.send(line, "move", move=move + " uno" * last_but_one)
            await asyncio.sleep(0)


def run(test):
    return lambda: asyncio.run(test())


@run
async def test_a_match_against_bots_leaves_a_record_that_verifies_and_replays():
    tab = Tab(MemoryRows())
    code = await tab.open(rules=SHORT, bots=["hard", "normal"])
    await tab.play_out()
    winners = tab.states[0]["winners"]
    await tab.send(0, "rematch")
    record = await tab.ask(f"/tables/{code}/record?match=1")
    assert list(records.verify(records.parse_record(record)).match.winners) == winners
    replay = await tab.ask(f"/tables/{code}/replay?match=1")
    from_file = await tab.ask("/records/replay", file=record)
    assert json.loads(replay)["steps"] == json.loads(from_file)["steps"]
    assert [json.loads(replay)["winner"]] == winners
    assert (await tab.ask(f"/tables/{code}/shuffles?match=1"))["fair"]["secret"]
    assert len((await tab.ask(f"/tables/{code}/standings"))["matches"]) == 1
    assert len((await tab.ask(f"/tables/{code}/standings.csv")).splitlines()) == 1 + 3
    assert len((await tab.ask(f"/tables/{code}/league"))["matches"]) == 1
    assert (await tab.ask("/records/replay", file=b"no"))["code"] == "bad_record"


@run
async def test_a_move_that_cannot_be_stored_has_not_happened():
    tab = Tab(rows := MemoryRows())
    await tab.open("Luis")
    rows.full = True
    assert (await tab.send(0, "deal"))["code"] == "device_full"
    rows.full = False
    assert tab.states[0]["status"] == "lobby"
    assert (await tab.send(0, "deal"))["type"] == "ack"
    assert tab.states[0]["round"] == 1


@run
async def test_a_read_or_a_deletion_that_fails_is_refused_and_play_goes_on():
    tab = Tab(rows := MemoryRows())
    code = await tab.open("Luis")
    rows.lost = True
    assert (await tab.send(0, "deal"))["code"] == "device_full"
    assert (await tab.ask(f"/tables/{code}"))["code"] == "device_full"
    rows.lost, rows.full = False, True
    assert (await tab.ask(f"/tables/{code}/delete", {}, "Ana"))["code"] == "device_full"
    rows.full = False
    assert (await tab.send(0, "deal"))["type"] == "ack"


@run
async def test_a_second_tab_takes_over_with_everything_that_the_first_stored():
    first, second = Tab(rows := MemoryRows()), Tab(rows)
    code = await first.open("Luis")
    await first.send(0, "deal")
    await second.hello(0, code, first.tokens["Ana"])
    assert second.states[0]["view"] == first.states[0]["view"]
    await first.say(None, "stored", code=code)
    assert first.heard[0] == {"line": 0, "type": "closed", "why": "replaced"}


@run
async def test_two_tabs_that_write_at_once_both_count():
    first, second = Tab(rows := MemoryRows()), Tab(rows)
    code = await first.open("Luis")
    await second.hello(1, code, first.tokens["Luis"])
    await asyncio.gather(
        first.send(0, "add_bot", level="easy"), second.send(1, "rename", name="Lu")
    )
    seats = (await Tab(rows).ask(f"/tables/{code}"))["seats"]
    assert [seat["bot"] or seat["name"] for seat in seats] == ["Ana", "Lu", "easy"]


@pytest.mark.parametrize("jump", [3600, -3600])
def test_a_turn_is_not_lost_or_stretched_when_the_phone_sleeps_or_its_clock_is_set(jump):
    async def sleep_in_mid_turn():
        now = [1e9]
        tab = Tab(MemoryRows(), lambda: now[0], pace=1)
        code = await tab.open("Luis")
        await tab.send(0, "configure", turn_seconds=30)
        await tab.send(0, "deal")
        view = tab.states[0]["view"]
        now[0] += jump
        state = await tab.ask(f"/tables/{code}", token="Ana")
        assert tab.states[0]["view"] == view
        assert 0 < state["deadline"] - now[0] <= 30

    asyncio.run(sleep_in_mid_turn())


@run
async def test_the_scorepad_adds_up_and_a_deleted_table_is_gone():
    tab = Tab(rows := MemoryRows())
    code = await tab.open()
    await tab.send(0, "configure", real_cards=True)
    await tab.send(0, "add_player", name="Luis")
    await tab.send(0, "deal")
    await tab.send(0, "score", round=1, winner=0, hands=[{"player": 1, "cards": ["R7", "G+2"]}])
    assert [seat["score"] for seat in tab.states[0]["seats"]] == [17, 0]
    await tab.ask(f"/tables/{code}/delete", {}, "Ana")
    assert ([key for key in rows.rows if key[0]], tab.heard[0]["why"]) == ([], "no_such_table")


@run
async def test_a_tab_that_only_looks_leaves_the_players_of_another_at_the_table():
    first, second = Tab(rows := MemoryRows()), Tab(rows)
    code = await first.open("Luis")
    await second.hello(0, code, None)
    for tab in (first, second, first):
        await tab.say(None, "stored", code=code)
    assert [seat["present"] for seat in second.states[0]["seats"]] == [True, True]
    assert first.states[0]["seq"] == second.states[0]["seq"]


@run
async def test_a_seat_from_storage_1_whose_token_was_not_hashed_is_still_its_players():
    room = Room.create("123456", "Ana", "0123456789abcdef" * 2, 1e9, Venue())
    await DeviceLogs(rows := MemoryRows()).append(room.code, room.take_entries())
    tab = Tab(rows)
    await tab.hello(0, "123456", "0123456789abcdef" * 2)
    assert (await tab.send(0, "rename", name="Anita"))["type"] == "ack"
    assert (await tab.hello(1, "123456", "another"))["why"] == "bad_token"


def test_a_fault_in_a_request_is_answered(monkeypatch):
    monkeypatch.setattr("unomesa.rooms.coach.lesson", lambda *_: 1 / 0)
    assert asyncio.run(Tab(MemoryRows()).ask("/guide", {}))["code"] == "fault"


@run
async def test_what_only_a_server_has_is_refused_by_that_name():
    tab = Tab(MemoryRows())
    await tab.open()
    assert not {"seat_code", "send_away"} & tab.states[0]["can"].keys()
    assert (await tab.send(0, "seat_code"))["code"] == "needs_server"
    assert (await tab.ask("/owner/tables"))["code"] == "needs_server"


def test_what_is_packed_runs_with_only_the_standard_library(tmp_path):
    (tmp_path / "packed.zip").write_bytes(build._python())
    zipfile.ZipFile(tmp_path / "packed.zip").extractall(tmp_path)
    script = f"import sys; sys.path.append({str(tmp_path)!r}); import unomesa.site.host"
    subprocess.run([sys.executable, "-I", "-S", "-c", script], check=True)


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "photo.jpg").write_bytes(b"ours")
    with pytest.raises(text.UserError, match="already holds other files"):
        build.build(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["photo.jpg"]


def test_a_pyodide_that_differs_is_refused(tmp_path, monkeypatch):
    name = f"pyodide-{pyodide.VERSION}.tgz"
    monkeypatch.setattr(pyodide.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(pyodide, "_fetch", lambda folder: (folder / name).write_bytes(b"other"))
    with pytest.raises(text.UserError, match="checksum differs"):
        build.build(tmp_path / "site")
    assert not (tmp_path / "site").exists()
