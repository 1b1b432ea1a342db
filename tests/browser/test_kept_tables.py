"""The family's own table, from the screens."""

import re
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, REFUSED, assert_accessible
from tests.support.rooms import Evening
from tests.support.screens import (
    answer,
    count_taps,
    expect_heading,
    expect_seats,
    expect_toast,
    from_menu,
    press,
    top_sheet,
    wait_until_still,
)
from tests.support.server import Server
from tests.support.staging import Stage
from unomesa.server.runtime.journal import rows_of
from unomesa.server.store import open_store

DAY = 24 * 3600


@pytest.fixture
def own_server(tmp_path):
    """The owner's first page lists its tables, so no other test's may be there."""
    with Server(tmp_path, pace=0) as running:
        yield running


def family(server, *winners, at=None):
    """A kept table, at which each of these players has won a match."""
    stage = Stage(server, "Ana", "Luis", "Eva", "Abuela", "Tío", hand_size=2, target=0)
    stage.now = at or stage.now
    stage.send(0, "configure", title="Los Pérez")
    stage.send(0, "configure", real_cards=True)
    for winner in winners:
        stage.send(0, "deal")
        stage.send(0, "score", round=1, winner=winner, hands=[])
        stage.send(0, "rematch")
    stage.send(0, "configure", real_cards=False)
    stage.finish_match()
    return stage


def test_four_come_back_to_a_first_card_in_seven_taps_and_no_typing(own_server, devices):
    stage = family(own_server).store()
    computer = devices.open(own_server.owners_link, DESKTOP)
    taps = [count_taps(computer)]
    expect(computer.get_by_text("Los Pérez")).to_be_visible()
    assert_accessible(computer)
    computer.get_by_role("button", name="Los Pérez").click()
    press(computer, "I am Ana")
    press(computer, "Rematch")
    for name in ("Luis", "Eva", "Abuela"):
        phone = stage.open(devices)
        taps.append(count_taps(phone))
        expect_heading(phone, "Los Pérez")
        if name == "Luis":
            assert_accessible(phone)
        press(phone, f"I am {name}")
        expect(phone.locator(".chair.mine")).to_contain_text(name)
    assert_accessible(computer)
    press(computer, "Deal")
    expect(phone.locator(".held button").first).to_be_visible()
    expect(phone.locator("uno-table")).not_to_contain_text("Tío")
    assert [counted() for counted in taps] == [4, 1, 1, 1]


def test_no_face_moves_when_another_is_taken(server, devices):
    stage = family(server)
    slow, quick = stage.open(devices), stage.open(devices)
    eva = slow.get_by_role("button", name="I am Eva")
    expect(eva).to_be_visible()
    wait_until_still(slow)
    before = eva.bounding_box()
    press(quick, "I am Luis")
    expect(slow.get_by_role("button", name="I am Luis")).to_be_disabled()
    assert eva.bounding_box() == before
    assert_accessible(slow)


def test_the_hosts_face_is_not_for_anyone_but_a_child_can_share_a_phone(server, devices):
    stage = family(server)
    stage.send(0, "rematch")
    phone = stage.open(devices)
    press(phone, "I am Ana")
    expect(top_sheet(phone)).to_contain_text("Ana is the host.")
    phone.go_back()
    press(phone, "I am Luis")
    press(phone, "Share this device")
    press(phone, "I am Eva")
    expect(phone.locator(".chair.mine b")).to_have_text(["Luis", "Eva"])

    newcomer = stage.open(devices)
    press(newcomer, "I am new here")
    answer(newcomer, "Your name", "Zoe")
    expect(newcomer.locator(".chair.mine")).to_contain_text("Zoe")


def test_the_host_keeps_a_table_and_looks_after_its_people(server, devices):
    page = Stage(server, "Ana", "Luis", "Eva").open(devices, 0)
    from_menu(page, "Keep this table")
    answer(page, "The table's name", "Los <b>Pérez</b>")
    expect_heading(page, "Los <b>Pérez</b>")
    press(page, "Menu")
    assert_accessible(page)
    press(page, "Our table")
    press(page, "Luis")
    answer(page, "Name", "Luisito")
    press(page, "Retire Eva")
    press(page, "Retire")
    expect_seats(page, "Ana", "Luisito")
    assert_accessible(page)


def test_the_league_has_last_months_crown_and_a_struck_match_does_not_count(server, devices):
    last_month = time.time() - (time.localtime().tm_mday + 10) * DAY
    stage = family(server, 3, 3, 3, 3, 1, at=last_month)
    stage.now = time.time()
    stage.send(0, "rematch")
    stage.finish_match()
    stage.send(0, "rematch")
    page = stage.open(devices, 0)
    expect(page.locator(".chair", has=page.locator(".crown")).locator("b")).to_have_text("Abuela")
    from_menu(page, "League")
    first = page.locator(".standings-totals tbody tr").first
    expect(first).to_contain_text("Abuela")
    expect(first).to_contain_text("of 7")
    assert_accessible(page)
    page.get_by_text("Match 2").click()
    press(page, "Strike from the league")
    expect(first).to_contain_text("of 6")
    assert_accessible(page)
    press(page, "Month")
    expect(first).to_contain_text("1 of 1")
    expect(page.locator(".standings-match")).to_have_count(1)


def test_a_match_from_long_ago_opens_in_the_replay(server, devices):
    stage = family(server)
    for _ in range(55):
        stage.send(0, "rematch")
        stage.finish_match()
    page = stage.open(devices, 1)
    press(page, "League")
    press(page, "Earlier matches")
    page.locator("summary", has_text=re.compile(r"Match 1(?!\d)")).click()
    expect(page.get_by_text("Strike from the league")).to_have_count(0)
    with page.expect_response(lambda reply: "replay?match=1&" in reply.url and reply.ok):
        press(page, "Replay")
    expect(page.get_by_role("slider")).to_be_visible()


def test_a_table_is_saved_deleted_and_opened_on_another_computer(
    server, own_server, devices, tmp_path
):
    devices.allow(REFUSED)
    stage = family(server, 2)
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    from_menu(ana, "Our table")
    with ana.expect_download() as saving:
        press(ana, "Save to a file")
    saving.value.save_as(file := tmp_path / saving.value.suggested_filename)
    assert file.name == "Los Pérez.unotable"
    press(ana, "Delete the table")
    expect(top_sheet(ana)).to_contain_text("has been on for 5 more days")
    press(ana, "Delete")
    expect_toast(ana, "Los Pérez has been deleted.")
    expect_heading(luis, "There is no such table")

    other = devices.open(own_server.owners_link, DESKTOP)
    press(other, "All tables")
    (cut := tmp_path / "cut.unotable").write_bytes(file.read_bytes()[:-40])
    for chosen in (cut, file):
        with other.expect_file_chooser() as choosing:
            press(other, "Open a saved table")
        choosing.value.set_files(chosen)
        if chosen is cut:
            expect(top_sheet(other)).to_contain_text("not a saved table, or it is incomplete")
            press(other, "Close")
    press(other, "I am Ana")
    press(other, "League")
    expect(other.locator(".standings-match")).to_have_count(2)


def test_the_owner_is_warned_of_a_full_server_and_clears_what_was_not_kept(tmp_path, devices):
    with Server(tmp_path, max_tables=3) as server:
        for days, title in ((400, "Los Pérez"), (40, None), (0, None)):
            evening = Evening("Ana")
            evening.now = time.time() - days * DAY
            evening.send(0, "configure", **({"title": title} if title else {"hints": False}))
            code, log = str(100_000 + days), evening.log
            log[0]["checkpoint"]["code"] = code
            with closing(open_store(server.db)) as store:
                store.append([row._replace(at=evening.now) for row in rows_of(code, log)])
        server.restart()
        owner = devices.open(server.owners_link)
        press(owner, "This server is nearly full")
        expect(top_sheet(owner)).to_contain_text("nearly full of tables")
        press(owner, "Clear old tables")
        expect(owner.get_by_role("button", name="Unused for a year")).to_be_disabled()
        assert_accessible(owner)
        owner.get_by_role("button", name="Unused for a month").click()
        expect(top_sheet(owner)).to_contain_text("Delete 1 table?")
        press(owner, "Delete")
        expect_toast(owner, "Tables deleted: 1.")
        expect(owner.get_by_role("button", name="Los Pérez")).to_be_visible()
        expect(owner.get_by_text("This server is nearly full")).to_have_count(0)
        owner.close()
