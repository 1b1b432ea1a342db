"""`uno site`, in Chromium, with the room on Pyodide."""

import gzip
import json
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.test_league import FIXTURES, choose_file
from tests.browser.test_whole_match import HAND, NEXT_TAP
from tests.support.browser import assert_accessible
from tests.support.rooms import Evening
from tests.support.screens import answer, expect_heading, from_menu, press, top_sheet
from tests.support.server import until
from tests.support.site import StaticHost, command, python_started, ready_offline
from unomesa import cli
from unomesa.hosting.keys import hash_token
from unomesa.rooms import record_of, table_file
from unomesa.server.store import open_store
from unomesa.site.host import SHORT_RECORD_BYTES
from unomesa.text import LANGUAGES, say

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]

# Plays a dealt round through the pages' own Connection, and returns every state that each seat saw.
PLAY = """async ([root, code, tokens]) => {
    const { Connection } = await import(`${root}static/session/connection.js`);
    const seats = [], seen = [];
    for (const token of tokens) await seats[seats.push(new Connection(code, token)) - 1].ready;
    const send = async (seat, command) => {
        await seat.send(command);
        const behind = () => seats.find(({ state }) => state.seq < seat.state.seq);
        while (behind()) await new Promise(resolve => behind().on("state", resolve));
        seen.push(seats.map(({ state }) => state));
    };
    while (seats[0].state.status === "playing") {
        const seat = seats[seats[0].state.view.turn];
        const [move] = seat.state.legal_moves;
        const uno = move.startsWith("play") && seat.state.view.hand.length === 2;
        await send(seat, { type: "move", move: uno ? `${move} uno` : move });
    }
    return seen;
}"""
STORE = """async ([root, rows]) => {
    const { openRows } = await import(`${root}static/site/rows.js`);
    return (await openRows(() => {})).add(rows);
}"""
# Writes and reads after the browser has closed the connection, and after a write has been aborted.
CUT_OFF = """async root => {
    const { openRows } = await import(`${root}static/site/rows.js`);
    const rows = await openRows(() => {});
    const add = seq => rows.add(JSON.stringify([{ code: "1", seq, mark: "m", body: `${seq}` }]));
    const once = spoil => {
        const { transaction } = IDBDatabase.prototype;
        IDBDatabase.prototype.transaction = function (...how) {
            IDBDatabase.prototype.transaction = transaction;
            return spoil(this, () => transaction.apply(this, how));
        };
    };
    const closed = (database, begin) => (database.close(), begin());
    const aborted = (_, begin) => {
        const begun = begin();
        queueMicrotask(() => begun.abort());
        return begun;
    };
    const read = () => rows.between("1", 1, 9), last = () => rows.marked("1", "m", 1);
    const answers = [];
    for (const [spoil, work] of [
        [closed, () => add(1)], [closed, () => add(1)], [aborted, () => add(2)],
        [closed, () => add(3)], [aborted, read], [closed, read], [closed, last],
    ]) {
        once(spoil);
        answers.push(await work());
    }
    return answers;
}"""
ASK = "async ([root, path]) => (await import(`${root}static/session/api.js`)).api(path, {text: 1})"
SERVED = "async () => (await (await fetch('static/start.js')).text()).includes('newer')"
COPIES = "async () => (await caches.keys()).filter(name => name.startsWith('http')).length"
SNAPSHOT = "caches.match('python/snapshot')"
# A table's code and its first shuffle's commitment, straight after a start.
DRAWN = """async root => {
    const { api } = await import(`${root}static/session/api.js`);
    const { code, token } = await api("/tables", { body: { name: "Ana" } });
    return [code, token, (await api(`/tables/${code}`)).shuffle.next];
}"""
SPOIL = """async () => {
    const cache = await caches.open((await caches.keys()).find(name => name.startsWith("python")));
    const [request] = await cache.keys(), kept = await cache.match(request);
    const memory = new Uint8Array(await kept.arrayBuffer()).fill(7, 0, 20_000_000);
    await cache.put(request, new Response(memory, { headers: kept.headers }));
}"""
# The review is asked for first, and the move must be answered first.
RACE = """async ([root, record]) => {
    const { api } = await import(`${root}static/session/api.js`);
    const order = [];
    const slow = api("/records/review?seat=0", { body: new Blob([record]) });
    await new Promise(resolve => setTimeout(resolve));
    const quick = api("/tables", { body: { name: "Ana" } });
    const note = (answer, name) => answer.then(() => order.push(name));
    await Promise.all([note(slow, "review"), note(quick, "move")]);
    return order;
}"""
NOTE_WHAT_CAME_FIRST = """new MutationObserver(() => {
    if (!document.querySelector(".held button")) return;
    window.tableBeforePython ??= Boolean(document.querySelector(".python"));
}).observe(document, { childList: true, subtree: true })"""
INSTALLED = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (worker.state !== "activated") await new Promise(done => worker.onstatechange = done);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with StaticHost(tmp_path_factory.mktemp("site")) as host:
        yield host


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    with StaticHost(tmp_path_factory.mktemp("shipped"), as_shipped=True) as host:
        yield host


def visit(devices, site, query="", **options):
    page = devices.open("about:blank", **options)
    page.goto(site.url + query)
    python_started(page)
    return page


def comparable(state):
    """Less the times, the numbers of log entries, and the ways in from other devices."""
    unlike = ("now", "seq", "link", "key")
    same = {key: value for key, value in state.items() if key not in unlike}
    same["events"] = [event | {"seq": 0} for event in state["events"]]
    return same


def test_the_site_under_test_shuffles_from_the_same_seed_as_a_server(devices, site, server):
    phone, guest = visit(devices, site), devices.open(server.url)
    assert phone.evaluate(DRAWN, site.url)[2] == guest.evaluate(DRAWN, guest.url)[2]


def test_one_match_gives_the_same_states_on_both_hosts(devices, site, server):
    with httpx.Client(base_url=f"{server.url}/api/tables", trust_env=False) as http:
        table = {"name": "Ana", "rules": {"rounds": 1}}
        tickets = [http.post(f"{server.url}/api/tables", json=table).json()]
        code = tickets[0]["code"]
        tickets += [http.post(f"/{code}/seats", json={"name": n}).json() for n in ("Luis", "Eva")]
        tokens = [ticket["token"] for ticket in tickets]
        # Each host would make its own code and tokens, so both start from the server's deal.
        as_host = {"Authorization": f"Bearer {tokens[0]}"}
        http.post(f"/{code}/deal", json={"id": "deal"}, headers=as_host).raise_for_status()
    with closing(open_store(server.db)) as store:
        log = list(store.read(code, 1))
    rows = [
        {"code": code, "seq": seq, "mark": "checkpoint" * (seq == 1), "body": json.dumps(entry)}
        for seq, entry in log
    ]
    phone, guest = visit(devices, site), devices.open(server.url)
    assert phone.evaluate(STORE, [site.url, json.dumps(rows)]) == "stored"
    here = phone.evaluate(PLAY, [site.url, code, list(map(hash_token, tokens))])
    there = guest.evaluate(PLAY, [guest.url, code, tokens])
    assert len(here) == len(there) > 20
    assert here[-1][0]["status"] == "finished"
    for on_device, on_server in zip(here, there, strict=True):
        for one, other in zip(map(comparable, on_device), map(comparable, on_server), strict=True):
            for key in one | other:
                assert one[key] == other[key], key


def test_a_match_goes_on_offline_and_a_new_version_waits_for_its_end(devices, tmp_path):
    with StaticHost(tmp_path) as site:
        # The hand is compared later, so a penalty must not draw itself.
        page = visit(devices, site, "?/rules#hand_size=5&rounds=1", obvious_moves=False)
        ready_offline(page)
        press(page, "Play by these rules")
        answer(page, "Your name", "Ana")
        press(page, "Add a bot")
        expect(page.locator(".qr")).to_have_count(0)
        command(page, type="configure", speed="quick")
        press(page, say("en", "pages.next.lobby"))
        page.locator(".your-turn .held button").first.wait_for()
        hand, address = page.evaluate(HAND), page.url
        for name in ("static/start.js", "offline.js"):
            newer = (site.folder / name).read_text().replace("scope} ", "scope} newer") + "// newer"
            (site.folder / name).unlink()
            (site.folder / name).write_text(newer)
        page.evaluate(INSTALLED)
        assert page.evaluate(COPIES) == 2

    second = page.context.new_page()  # the static host has gone
    second.add_init_script(NOTE_WHAT_CAME_FIRST)
    second.goto(address)
    second.locator(".held button").first.wait_for()
    assert second.evaluate("tableBeforePython")
    assert (second.evaluate(HAND), second.evaluate(SERVED)) == (hand, False)
    python_started(second)
    expect_heading(page, say("en", "pages.replaced.title"))
    page.close()
    while (target := second.wait_for_function(NEXT_TAP).json_value()) != ".champion":
        second.locator(target).first.dispatch_event("click")
    record = second.evaluate(ASK, [site.url, f"/tables/{address[-6:]}/record"])
    (tmp_path / "match.jsonl").write_text(record, encoding="utf-8")
    assert cli.run(["verify", str(tmp_path / "match.jsonl")]) == 0

    second.reload()
    python_started(second)
    assert (second.evaluate(SERVED), second.evaluate(COPIES)) == (True, 1)
    expect(second.locator(".champion")).to_be_visible()


def with_snapshot(devices, site):
    page = visit(devices, site)
    until(lambda: page.evaluate(f"{SNAPSHOT}.then(Boolean)"))
    return page


def test_starts_from_one_snapshot_repeat_no_code_token_or_shuffle(devices, shipped):
    page, drawn, warnings = with_snapshot(devices, shipped), [], []
    page.on("console", lambda message: warnings.append(message.text))
    made = page.evaluate(f"{SNAPSHOT}.then(kept => kept.headers.get('sum'))")
    for _ in range(2):
        page.reload()
        python_started(page)
        drawn += page.evaluate(DRAWN, shipped.url)
    assert len(set(drawn)) == 6
    assert (page.evaluate(f"{SNAPSHOT}.then(kept => kept.headers.get('sum'))"), warnings) == (
        made,
        [],
    )


def test_a_snapshot_that_is_spoilt_costs_only_time(devices, site):
    page = with_snapshot(devices, site)
    page.evaluate(SPOIL)
    page.reload()
    python_started(page)
    assert len(page.evaluate(DRAWN, site.url)) == 3


def test_a_cache_that_was_emptied_is_filled_by_one_visit(devices, tmp_path):
    with StaticHost(tmp_path) as site:
        page = visit(devices, site)
        ready_offline(page)
        page.evaluate("caches.keys().then(all => Promise.all(all.map(one => caches.delete(one))))")
        page.reload()
        ready_offline(page)
    page.reload()  # the static host has gone
    press(page, say("en", "pages.home.play"))
    page.locator(".your-turn .held button").first.wait_for()


def test_a_long_review_holds_up_no_move(devices, site):
    evening = Evening("Ana", bots=["easy"] * 3, target=3000)
    evening.finish_match()
    record = record_of(evening.log, 1)
    assert len(record) > SHORT_RECORD_BYTES
    page = with_snapshot(devices, site)
    assert page.evaluate(RACE, [site.url, record]) == ["move", "review"]


def test_a_kept_table_that_the_browser_may_erase_is_offered_as_a_file(devices, site):
    page = visit(devices, site)
    press(page, "We are playing with real cards")
    answer(page, "Your name", "Ana")
    answer(page, "Another player's name", "Luis")
    press(page, "Start")
    page.get_by_role("button", name="Luis won the round").wait_for()
    command(page, type="configure", title="Casa")
    command(page, type="score", round=1, winner=0, hands=[{"player": 1, "total": 500}])
    press(page, "Keep it safe")
    assert_accessible(page)
    with page.expect_download() as saved:
        press(page, say("en", "kept.save"))
    with saved.value.path().open("rb") as file:
        assert len(table_file.check(file).results) == 1
        file.seek(0)
        assert any(entry.get("title") == "Casa" for entry, _ in table_file.entries(file))


def test_lasting_storage_is_asked_for_once_there_is_something_to_lose(devices, site):
    page = visit(devices, site)
    page.add_init_script("window.asked = 0; navigator.storage.persist = async () => ++asked > 0")
    page.reload()
    press(page, "We are playing with real cards")
    answer(page, "Your name", "Ana")
    answer(page, "Another player's name", "Luis")
    press(page, "Start")
    page.get_by_role("button", name="Luis won the round").wait_for()
    assert page.evaluate("asked") == 0
    command(page, type="configure", title="Casa")
    page.wait_for_function("asked")
    command(page, type="score", round=1, winner=0, hands=[{"player": 1, "total": 500}])
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    expect(page.get_by_role("button", name="Keep it safe")).to_have_count(0)
    assert page.evaluate("asked") == 1


def test_storage_comes_back_after_the_browser_has_closed_it(devices, site):
    answers = visit(devices, site).evaluate(CUT_OFF, site.url)
    assert answers == ["stored", "taken", "failed", "stored", "failed", "[1,3]", "[3]"]


def test_what_needs_a_server_is_not_shown_and_the_rest_works(devices, site):
    def offered(*keys):
        names = [say("en", f"pages.{key}") for key in keys]
        return [name for name in names if page.get_by_role("button", name=name, exact=True).count()]

    page = visit(devices, site)
    assert_accessible(page)
    press(page, say("en", "pages.home.more"))
    assert not offered("home.join", "tv.title", "owner.title")
    press(page, say("en", "pages.home.learn"))
    page.locator(".held button").first.wait_for()
    page.go_back()
    page.keyboard.press("Escape")
    press(page, say("en", "pages.home.play"))
    page.locator(".your-turn .held button").first.wait_for()
    from_menu(page, say("en", "pages.settings"))
    expect(top_sheet(page)).not_to_contain_text(say("en", "pages.lock.title"))
    assert not offered("lock.send_away")
    page.keyboard.press("Escape")
    press(page, say("en", "pages.menu"))
    top_sheet(page).locator(".tiles").wait_for()
    assert offered("players", "invite.title", "tv.title", "seat_code.move") == ["Players"]
    press(page, say("en", "pages.aid.mine"))
    expect(top_sheet(page)).to_contain_text(say("en", "pages.aid.title"))
    assert not offered("leave.title")  # the host could never come back


def test_a_browser_that_cannot_compile_pyodide_is_told_so(devices, tmp_path):
    with StaticHost(tmp_path) as site:
        (site.folder / "python/pyodide.asm.wasm").write_bytes(b"\0asm\x09\0\0\0")  # a newer kind
        page = devices.open(site.url, lang="es")
        expect(page.get_by_role("alert")).to_have_text(say("es", "site.too_old"))


def test_the_whole_site_is_within_its_budget(shipped):
    files = [path for path in shipped.folder.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 8_000_000
    assert {path.name for path in files if path.parent.name == "rules"} >= set(LANGUAGES)


def test_the_lobby_fits_one_screen_before_other_phones_are_invited(devices, site):
    page = visit(devices, site)
    press(page, say("en", "pages.home.pass"))
    answer(page, "Your name", "Ana")
    for seats in (2, 3, 4):
        page.get_by_role("button", name="Add a bot").press("Enter")
        expect(page.locator(".chair:not(.vacant)")).to_have_count(seats)
    expect(page.get_by_role("button", name=say("en", "site.invite"))).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight - innerHeight") <= 0


def test_the_scorepad_needs_no_server(devices, site):
    page = visit(devices, site)
    press(page, "We are playing with real cards")
    answer(page, "Your name", "Ana")
    answer(page, "Another player's name", "Luis")
    expect(page.locator(".qr")).to_have_count(0)
    press(page, "Start")
    page.get_by_role("button", name="Luis won the round").click()
    for key in ("+2", "7", "Add it up", "Settle an argument", "red 1", "red 2"):
        press(page, key)
    expect(page.locator(".verdict")).to_contain_text("Yes.")
    page.reload()
    expect(page.locator(".pad-player strong")).to_have_text(["0", "17"])


def test_a_table_is_opened_added_to_and_saved_with_no_server(site, devices):
    page = visit(devices, site)
    press(page, "More")
    choose_file(page, "Open a file", FIXTURES / "table-v1-results-v2.unotable")
    expect(page.locator(".pad, .lobby").first).to_be_visible(timeout=60_000)
    from_menu(page, "League")
    press(page, "Add past scores")
    choose_file(page, "Open a file", FIXTURES / "spreadsheet-v1.csv")
    press(page, "Add 2 matches")
    expect(page.locator(".standings-match")).to_have_count(8)
    press(page, "Close")
    from_menu(page, "Our table")
    with page.expect_download() as saving:
        press(page, "Save to a file")
    with Path(saving.value.path()).open("rb") as file:
        assert len(table_file.check(file).results) == 8
