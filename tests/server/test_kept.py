"""A table that lasts: the league, its file, and deleting it."""

import gzip
from pathlib import Path

import pytest

from tests.support.guests import Guest
from tests.support.nodes import Cluster, Socket, owner_of, seat
from tests.support.rooms import Evening
from unomesa.hosting.keys import hash_token
from unomesa.records import parse_record, verify
from unomesa.server.features import admin
from unomesa.server.runtime import housekeeping
from unomesa.server.runtime.journal import rows_of

pytestmark = pytest.mark.anyio
YEAR = 365 * 24 * 3600


@pytest.fixture
def family():
    """Three matches, and a fourth with a round in play."""
    evening = Evening("Ana", "Eustaquio", hand_size=2, target=0)
    evening.room.entrance.claim(
        evening.send(0, "seat_code")["seat_code"], hash_token("ana"), evening.now
    )
    for _ in range(3):
        evening.finish_match()
        evening.send(0, "rematch")
    evening.deal().send(0, "configure", title="Los Pérez")
    return evening


def stored(node, evening):
    node.journal.store.append(rows_of("123456", evening.log))
    return Guest(node.http, {"code": "123456", "token": "ana"})


async def test_a_kept_table_never_expires_and_comes_first_for_the_owner(cluster):
    node = cluster.start()
    kept, passing = await seat(node, "Ana"), await seat(node, "Eva")
    (await kept.send("configure", title=" Los Pérez ")).raise_for_status()
    await cluster.lose(node)
    cluster.now += YEAR
    node = cluster.start(keep_days=1)
    for _ in range(2):
        cluster.now += housekeeping.DAY
        await housekeeping.expire(node)
    newer = await seat(node, "Zoe")
    assert (await passing.through(node.http).get()).status_code == 404
    tables = (await node.http.get("/api/owner/tables", headers=owner_of(node))).json()["tables"]
    assert [(one["code"], one["title"]) for one in tables] == [
        (kept.code, "Los Pérez"),
        (newer.code, None),
    ]


async def test_the_league_counts_what_is_not_struck(cluster, family):
    ana = stored(cluster.start(), family)
    (await ana.send("strike", match=2)).raise_for_status()
    league = (await ana.get("/league", period="2027-01")).json()
    assert [(one["number"], one["struck"]) for one in league["matches"]] == [
        (3, False),
        (2, True),
        (1, False),
    ]
    assert [one["matches"] for one in league["players"]] == [2, 2]
    assert (await ana.get("/league", period="2026")).json()["players"] == []
    assert (await ana.get("/league", period="soon")).status_code == 422


async def test_a_saved_table_opens_on_another_computer_without_its_round(cluster, family, tmp_path):
    ana = stored(cluster.start(), family)
    file, room = (await ana.get("/export")).content, family.room._state
    text = gzip.decompress(file).decode()
    assert room.secret not in text
    assert room.live.fair.secret not in text
    assert text.count('"type":"dealt"') == 3

    other = Cluster(str(tmp_path / "other.db")).start()
    assert (await other.http.post("/api/owner/import", content=file)).status_code == 403
    opened = [
        (await other.http.post("/api/owner/import", content=file, headers=owner_of(other))).json()
        for _ in range(2)
    ]
    assert opened == [{"code": "123456"}, {"code": "123456", "added": 0, "differing": []}]
    for table in opened:
        there = Guest(other.http, table | {"token": "ana"})
        state = (await there.get()).json()
        assert (state["title"], state["status"], state["match"]) == ("Los Pérez", "lobby", 4)
        assert (await there.get("/league")).json()["players"] == (await ana.get("/league")).json()[
            "players"
        ]
        verify(parse_record((await there.get("/record", match=2)).content))
        assert admin.damage_in(other.journal.store, table["code"]) is None
    assert len(other.journal.store.kept()) == 1
    await other.close()


async def test_what_changed_during_the_round_is_in_the_file(cluster, family, tmp_path):
    family.send(0, "rename", player=1, name="Taco")
    family.send(0, "aids", player=1, aids=["large_cards"])
    family.send(0, "strike", match=1)
    family.send(0, "pause")
    family.send(0, "remove", player=family.join("Zoe"))
    family.send(family.join("Eva"), "face", face=23, color=9)
    node = cluster.start()
    file = (await stored(node, family).get("/export")).content
    unpacked = b"\xef\xbb\xbf" + gzip.decompress(file).replace(b"\n", b"\r\n") + b"\r\n"
    for number, content in enumerate((file, unpacked)):
        node = Cluster(str(tmp_path / f"other-{number}.db")).start()
        opened = await node.http.post("/api/owner/import", content=content, headers=owner_of(node))
        there = Guest(node.http, opened.json() | {"token": "ana"})
        state, league = (await there.get()).json(), (await there.get("/league")).json()
        _, taco, eva = state["seats"]
        assert (state["status"], state["paused"]) == ("lobby", False)
        assert (taco["name"], taco["aids"], eva["face"]) == ("Taco", ["large_cards"], 23)
        assert [one["number"] for one in league["matches"] if one["struck"]] == [1]
        await node.close()


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda file: file[:-30], "bad_table_file"),
        (lambda file: b"", "bad_table_file"),
        (lambda file: b"PK\x03\x04 a zip", "bad_table_file"),
        (lambda file: gzip.compress(b"[1]\n"), "bad_table_file"),
        (lambda file: gzip.compress(b" " * 1_000_000), "bad_table_file"),
        (lambda file: changed(file, b'"move":"play', b'"move":"draw'), "bad_table_file"),
        (lambda file: changed(file, b'"type":"dealt"', b'"type":"Dealt"'), "bad_table_file"),
        (lambda file: changed(file, b'"hints":true', b'"hints":null'), "bad_table_file"),
        (lambda file: gzip.decompress(file).rsplit(b"\n", 3)[0], "bad_table_file"),
        (lambda file: changed(file, b'"version":1', b'"version":2'), "table_newer"),
    ],
)
async def test_a_bad_file_is_refused_and_leaves_nothing(family, tmp_path, spoil, code):
    node = Cluster(str(tmp_path / "tables.db")).start()
    file = spoil((await stored(node, family).get("/export")).content)
    answer = await node.http.post("/api/owner/import", content=file, headers=owner_of(node))
    assert (answer.json()["code"], node.journal.store.count()) == (code, 1)
    await node.close()


def changed(file, old, new):
    assert old in gzip.decompress(file)
    return gzip.compress(gzip.decompress(file).replace(old, new, 1))


async def test_only_the_host_saves_or_deletes_and_deleting_leaves_no_trace(cluster, family, db):
    node = cluster.start()
    ana = stored(node, family)
    guest = await seat(node, "Zoe", at=ana)
    socket = Socket(node, guest)
    await socket.hear("state")
    assert (await guest.get("/export")).json()["code"] == "not_host"
    assert (await guest.post("/delete")).json()["code"] == "not_host"
    days = (await ana.post("/delete")).json()["backup_days"]
    assert (await socket.hear("close"))["code"] == 4404
    assert (await ana.get()).status_code == 404
    assert node.journal.store.rows(ana.code) == []
    assert days == (None if "://" in db else 5)
    if days:
        assert not traces(Path(db), b"Eustaquio")


def traces(db, text):
    return [path.name for path in db.parent.glob(f"{db.name}*") if text in path.read_bytes()]


async def test_a_match_with_real_cards_counts_once_however_often_it_is_corrected(cluster):
    ana = await seat(cluster.start(), "Ana", rules={"target": 100})
    await ana.send("configure", real_cards=True)
    await ana.send("add_player", name="Abuela")
    await ana.send("deal")
    for winner, total, wins in ((0, 100, ["Ana"]), (1, 100, ["Abuela"]), (1, 5, [])):
        hands = [{"player": 1 - winner, "total": total}]
        (await ana.send("score", round=1, winner=winner, hands=hands)).raise_for_status()
        league = (await ana.get("/league")).json()
        assert [one["name"] for one in league["players"] if one["wins"]] == wins
        assert [one["real_cards"] for one in league["matches"]] == [True] * len(wins)
    assert (await ana.get("/replay")).json()["code"] == "no_record"


async def test_a_long_sheet_comes_in_whole_and_an_old_correction_counts_once(cluster):
    ana = await seat(cluster.start(), "Ana", rules={"target": 100})
    await ana.send("configure", real_cards=True)
    await ana.send("add_player", name="Abuela")
    await ana.send("deal")
    await ana.send("score", round=1, winner=0, hands=[{"player": 1, "total": 100}])
    await ana.send("rematch")
    sheet = "date,Ana,Abuela" + "".join(f"\n2024-01-07,{500 + n},3" for n in range(5000))
    address, headers = f"/api/tables/{ana.code}/league", {"Authorization": f"Bearer {ana.token}"}
    assert (await ana.http.post(f"{address}/import", content=sheet)).status_code == 401
    answer = await ana.http.post(f"{address}/import", content=sheet, headers=headers)
    assert answer.json()["added"] == 5000
    correction = {"match": 1, "round": 1, "winner": 1, "hands": [{"player": 0, "total": 100}]}
    (await ana.http.post(f"{address}/pad", json=correction, headers=headers)).raise_for_status()
    players = (await ana.get("/league")).json()["players"]
    assert [(one["wins"], one["matches"]) for one in players] == [(5000, 5001), (1, 5001)]
