"""The device's host, on this Python. tests/browser/test_site.py runs it on Pyodide."""

import asyncio
import base64
import json
import math
import subprocess
import sys
import zipfile
from collections import defaultdict
from itertools import count, product

import pytest
from PIL import Image

from tests.support.guests import turn_move
from tests.support.rows import MemoryRows
from unomesa import records, text
from unomesa.hosting.clock import Clock
from unomesa.rooms import Room, Venue
from unomesa.site import build, pyodide
from unomesa.site.host import DeviceHost, study
from unomesa.site.logs import DeviceLogs

HELLO = {"type": "hello", "lang": "en"}
SHORT = {"hand_size": 3, "rounds": 1}


async def elsewhere(job):
    return study(job)


class Tab:
    """It holds that no state is sent before it is stored."""

    ids = count()

    def __init__(self, rows, clock=lambda: 1e9, pace=0):
        self.rows, self.heard, self.states = rows, {}, {}
        self.host = DeviceHost(rows, self._hear, elsewhere, Clock(clock, clock), pace)
        self.tokens, self.guests = {}, defaultdict(list)

    def _hear(self, message):
        message = json.loads(message)
        if "peer" in message:
            return self.guests[message["peer"]].append(json.loads(message["text"]))
        if state := message.get("state"):
            assert (state["code"], state["seq"]) in self.rows.rows
            self.states[message["line"]] = state
        self.heard[message["line"]] = message
        return None

    async def say(self, line, kind, file=b"", **fields):
        await self.host.hear(json.dumps({"line": line, "kind": kind, "lang": "en", **fields}), file)
        while running := self.host.runner.platform.tasks.running:
            await asyncio.wait(running)
        return self.heard.get(line)

    async def from_guest(self, code, message, peer="Eva"):
        """What the guest is sent in answer."""
        sent, before = (
            message if isinstance(message, str) else json.dumps(message),
            len(self.guests[peer]),
        )
        await self.say(None, "guest", code=code, peer=peer, text=sent)
        return self.guests[peer][before:]

    async def guest_asks(self, code, path, body=None, **more):
        request = {"kind": "request", "line": 1, "path": path, "body": body, **more}
        [answer] = [one for one in await self.from_guest(code, request) if one["line"] == 1]
        return answer.get("reply") or answer["problem"]

    async def guest_sits(self, code):
        token = (await self.guest_asks(code, f"/tables/{code}/seats", {"name": "Eva"}))["token"]
        hello = {"kind": "hello", "line": 2, "code": code, "hello": HELLO | {"token": token}}
        return (await self.from_guest(code, hello))[0]["state"]

    async def hello(self, line, code, token):
        return await self.say(line, "hello", code=code, hello=HELLO | {"token": token})

    async def ask(self, path, body=None, token=None, file=b""):
        body, token = {} if file else body, self.tokens.get(token)
        answer = await self.say(99, "request", file, path=path, body=body, token=token)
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
    assert (await tab.ask("/owner/tables"))["code"] == "needs_server"


@run
async def test_a_guest_reaches_their_table_and_nothing_else_on_the_phone():
    tab = Tab(MemoryRows())
    other = (await tab.ask("/tables", {"name": "Ana"}))["code"]
    code = await tab.open()
    assert (await tab.guest_sits(code))["you"] == {"player": 1, "seat": 1}
    assert (await tab.guest_asks(code, "/rules", {"rules": {"preset": "party"}}))[
        "preset"
    ] == "party"
    for path, body in [
        (f"/tables/{other}", None),
        (f"/tables/{code}/../{other}", None),
        (f"/owner/tables/{code}/recover", {}),
        ("/owner/import", {}),
        ("/tables", {"name": "Eva"}),
        ("/records/review?seat=0", {}),
    ]:
        assert (await tab.guest_asks(code, path, body))["code"] in ("not_shared", "needs_server")
    assert (await tab.guest_asks(code, f"/tables/{code}/delete", {}))["code"] == "bad_token"
    assert (await tab.guest_asks(code, f"/tables/{code}/claim", {"player": 0}))[
        "code"
    ] == "not_away"
    hello = {"kind": "hello", "line": 3, "code": other, "hello": HELLO}
    assert await tab.from_guest(code, hello) == [{"line": 3, "type": "closed", "why": "not_shared"}]


@run
async def test_a_guests_nonsense_is_dropped_and_a_flood_is_cut_short():
    tab = Tab(MemoryRows())
    code = await tab.open()
    await tab.guest_sits(code)
    name = '{"kind": "command", "line": 2, "command": {"type": "rename", "id": "a", "name": %s}}'
    nonsense = ["", "[]", "7", "[" * 9000, '"\\"' * 9000, name % "NaN", name % '"\\ud800"']
    nonsense += [name % f'"{"a" * 40_000}"', {"kind": "left", "code": code, "peer": "Luis"}]
    for message in [*nonsense, {"kind": "command", "line": "2"}, {"kind": "stored", "line": 0}]:
        assert await tab.from_guest(code, message) == []
    assert (await tab.from_guest(code, name % "7"))[0]["code"] == "bad_request"
    ping = {"kind": "command", "line": 2, "command": {"type": "ping"}}
    answers = [await tab.from_guest(code, ping) for _ in range(7000)]
    assert answers[0] == [{"line": 2, "type": "pong"}]
    assert answers.count([]) > 500
    assert (await tab.send(0, "deal"))["type"] == "ack"


@pytest.mark.parametrize(("cut_off", "timed_out"), [(True, False), (False, True)])
def test_no_turn_runs_out_while_the_hosts_phone_is_cut_off_from_its_guests(cut_off, timed_out):
    async def lose_the_guest():
        now = [1e9]
        tab = Tab(rows := MemoryRows(), lambda: now[0], pace=1)
        code = await tab.open()
        await tab.guest_sits(code)
        await tab.send(0, "configure", turn_seconds=15)
        await tab.send(0, "deal")
        await tab.say(None, "left", code=code, peer="Eva")
        assert [seat["present"] for seat in tab.states[0]["seats"]] == [True, False]
        for _ in range(40):
            now[0] += 2.5
            tab.host.runner.table(code).ring()
            await tab.say(None, "cut_off" if cut_off else "stored", code=code)
        assert any('"moved"' in row["body"] for row in rows.rows.values()) == timed_out

    asyncio.run(lose_the_guest())


def test_slow_bots_play_on_while_the_hosts_phone_is_cut_off():
    async def play_offline():
        now = [1e9]
        tab = Tab(MemoryRows(), lambda: now[0], pace=3)
        code = await tab.open()
        await tab.send(0, "add_bot", level="easy")
        await tab.send(0, "deal")
        for _ in range(40):
            if (state := tab.states[0])["view"]["turn"] == 0:
                await tab.send(0, "move", move=turn_move(state))
            now[0] += 2.5
            tab.host.runner.table(code).ring()
            await tab.say(None, "cut_off", code=code)
            steps = [entry.get("step") for entry in await DeviceLogs(tab.rows).read(code, 1)]
            if any(step and step["seat"] == 1 for step in steps):
                return True
        return False

    assert asyncio.run(play_offline())


@pytest.mark.parametrize(
    ("relays", "ice", "wrong"),
    [
        (["relay.example"], [], "relay.example"),
        ([], ["none", "stun:a.example"], "none"),
        ([], ["turn:a.example:3478"], "turn:a.example"),
    ],
)
def test_a_relay_or_a_server_that_could_not_work_is_refused(tmp_path, relays, ice, wrong):
    with pytest.raises(text.UserError, match=f"'{wrong}"):
        build.build(tmp_path / "site", relays, ice)


def test_the_icon_fits_any_mask():
    icon = Image.open(build.WEB / "site" / "icon.png")
    middle, pixels = icon.width / 2, icon.load()
    art = (
        xy
        for xy in product(range(icon.width), repeat=2)
        if math.dist(pixels[xy], pixels[0, 0]) > 40
    )
    assert 0.35 < max(math.dist(xy, (middle, middle)) for xy in art) / icon.width <= 0.4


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
    monkeypatch.setattr(pyodide, "_run", lambda folder, *_: (folder / name).write_bytes(b"other"))
    with pytest.raises(text.UserError, match="checksum differs"):
        build.build(tmp_path / "site")
    assert not (tmp_path / "site").exists()
