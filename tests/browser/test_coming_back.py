"""A person is not a seat or a device."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, REFUSED, TV, assert_accessible, plain_http
from tests.support.screens import (
    answer,
    expect_heading,
    expect_qr_of,
    expect_seats,
    expect_toast,
    from_menu,
    keyed,
    open_chair,
    open_player,
    press,
    switch,
    top_sheet,
)
from tests.support.staging import Stage
from tests.support.table_page import expect_hand, sit


def dealt(server):
    return Stage(server, "Ana", "Luis", hand_size=3).deal("R1 R2 R3", "R7 R8 R9")


def seat_code(page):
    return page.locator("dialog .code").inner_text()


def test_typing_an_absent_name_asks_is_that_you(server, devices):
    stage = Stage(server, "Ana", "José", "Eva")
    ana, jose = stage.open(devices, 0), stage.open(devices)
    answer(jose, "Your name", "jose")
    expect(top_sheet(jose)).to_have_accessible_name("Is that you?")
    assert_accessible(jose)
    press(jose, "Yes, I am José")
    expect(jose.locator(".chair.mine")).to_contain_text("José")
    expect_toast(ana, "José now plays from another device.")

    press(jose, "Share this device")
    answer(jose, "Their name", "Eva")
    press(jose, "No, I am someone else")
    expect_seats(ana, "Ana", "José", "Eva", "Eva 2")


def test_a_hand_in_play_needs_the_hosts_word(server, devices):
    stage = dealt(server)
    ana, luis = sit(stage, devices, 0), stage.open(devices)
    for word in ("It is not them", "Let them in"):
        press(luis, "I am Luis")
        press(luis, "Yes, I am Luis")
        expect_heading(luis, "Waiting for Ana to confirm that you are Luis.")
        expect(luis.locator(".held")).to_have_count(0)
        assert_accessible(ana)
        press(ana, word)
        if word == "It is not them":
            expect(luis.get_by_text("The seat was not given to you")).to_be_visible()
    expect_hand(luis, "R7 R8 R9")
    luis.reload()
    expect_hand(luis, "R7 R8 R9")


@pytest.mark.parametrize("where", ["first page", "name field", "watcher's menu"])
def test_a_seat_code_works_wherever_it_is_typed(server, devices, where):
    devices.allow(REFUSED)
    stage = dealt(server)
    ghost = stage.join("Luis") if where == "watcher's menu" else None
    ana, luis = sit(stage, devices, 0), stage.open(devices, ghost)
    ana.locator('.place[data-seat="1"]').click()
    press(ana, "Give this seat back")
    if where == "first page":
        luis.goto(plain_http(server.url))
        press(luis, "Join with a code")
        answer(luis, "Table code", seat_code(ana))
        top_sheet(luis).get_by_text("That looks like a seat code").wait_for()
        answer(luis, "Table code", stage.code)
    elif where == "name field":
        answer(luis, "Your name", seat_code(ana))
    else:
        from_menu(luis, "Get my seat back")
        answer(luis, "Seat code", seat_code(ana))
    expect_hand(luis, "R7 R8 R9")
    expect(ana.locator("dialog .code")).to_have_count(0)
    press(ana, "Close")
    from_menu(ana, "Players")
    expect(top_sheet(ana).locator("li b")).to_have_text(["Ana", "Luis"])


def test_only_the_owner_gives_the_hosts_seat_back(server, devices):
    stage = dealt(server)
    stranger = stage.open(devices)
    press(stranger, "I am Ana")
    expect(top_sheet(stranger)).to_contain_text("Ask whoever started UNO on the computer")
    stranger.goto(plain_http(server.url))
    expect(stranger.get_by_role("button", name="Play against bots")).to_be_visible()
    expect(stranger.get_by_role("button", name="All tables")).to_have_count(0)

    owner = devices.open(server.owners_link, DESKTOP)
    expect(owner).to_have_url(plain_http(f"{server.url}/"))
    owner.reload()
    press(owner, "All tables")
    top_sheet(owner).get_by_role("button", name=f"Table {stage.code[:3]} {stage.code[3:]}").click()
    assert_accessible(owner)
    top_sheet(owner).get_by_role("button", name="Ana").click()
    press(owner, "Play here as Ana")
    expect_hand(owner, "R1 R2 R3")


def test_two_tabs_of_the_join_form_seat_one_person_once(server, devices):
    first = Stage(server, "Ana").open(devices)
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.get_by_role("textbox")).to_be_visible()
    for tab in (first, second):
        answer(tab, "Your name", "Luis")
        expect_seats(tab, "Ana", "Luis")
    expect_heading(first, "You are playing in another tab")


def test_a_latecomer_asks_for_a_seat_and_the_deal_clears_their_screen(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("RS R+2", "G1 G2", pile="B1 B2")
    stage.move(0, "play RS uno")
    ana, eva = sit(stage, devices, 0), stage.open(devices)
    expect(eva.get_by_text("ask to play from the next round")).to_be_visible()
    answer(eva, "Your name", "Eva")
    press(eva, "Ask for a seat")
    expect_toast(ana, "Eva wants to play from the next round.")
    assert_accessible(eva)
    from_menu(eva, "Leave the table")
    expect(top_sheet(eva)).not_to_contain_text("bot")
    press(eva, "Cancel")
    ana.locator('[data-card="R+2"]').click()
    expect(ana.get_by_text("The last card was a +2, so its cards were drawn")).to_be_visible()
    expect(ana.locator(".request")).to_contain_text("Eva joins the next round, on 0 points.")
    press(ana, "Not this match")
    press(eva, "Standings")
    expect(eva.locator(".standings-rounds")).to_be_visible()
    eva.locator(".request button").dispatch_event("click")
    expect(ana.locator(".request")).to_be_visible()
    press(ana, "Next round")
    expect(eva.get_by_role("dialog")).to_have_count(0)
    expect(eva.locator(".own-place")).to_contain_text("Eva")


def test_the_standings_give_each_round_to_whoever_played_it(server, devices):
    stage = Stage(server, "Ana", "Luis", target=5000).deal()
    stage.finish_round()
    stage.send(stage.join("Eva"), "ask_seat")
    stage.send(1, "leave")
    stage.deal().finish_round()
    ana = stage.open(devices, 0)
    press(ana, "Standings")
    table = ana.locator(".standings-rounds")
    expect(table.locator("thead th")).to_have_text(["Round", "Ana", "Luis", "Chispa", "Eva"])
    score = re.compile(r"\d")
    expect(table.locator("td")).to_have_text([score, score, "–", "–", score, "–", score, score])
    expect(ana.locator(".chart-line")).to_have_count(5)


def test_the_host_locks_out_someone_removed_but_not_the_television(server, devices):
    devices.allow(REFUSED)
    stage = Stage(server, "Ana", "Luis")
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    tv, link = stage.open_tv(devices, TV), keyed(server, f"{server.url}/tv/{stage.code}")
    expect_seats(tv, "Ana", "Luis")
    expect_seats(luis, "Ana", "Luis")
    from_menu(ana, "Settings")
    switch(ana, "Lock the table").click()
    press(ana, "Close")
    open_chair(ana, "Luis")
    press(ana, "Remove")
    press(ana, "Remove")
    expect_heading(luis, "This table is locked")
    assert_accessible(luis)
    tv.reload()
    expect_seats(tv, "Ana")

    from_menu(ana, "Settings")
    press(ana, "Close the screens that only watch")
    expect_heading(tv, "The host has closed this screen")
    press(tv, "Try again")
    press(ana, "Close")
    from_menu(ana, "Shared screen")
    watch = re.sub(r"\D", "", top_sheet(ana).locator(".callout").inner_text())
    expect_qr_of(ana, link.replace("?", f"?watch={watch}&"))
    press(tv, "I have a code")
    answer(tv, "Code", watch)
    expect_seats(tv, "Ana")


def test_the_host_sets_the_timer_for_all_and_hands_the_role_over(server, devices):
    stage = dealt(server)
    stage.send(0, "configure", turn_seconds=600)
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    from_menu(ana, "Settings")
    switch(ana, "Anyone may go untimed").click()
    press(ana, "Close")
    from_menu(luis, "Help for me")
    expect(switch(luis, "No timer")).to_be_disabled()
    open_player(ana, "Luis")
    press(ana, "Make host")
    press(ana, "Make host")
    expect_toast(luis, "You are now the host.")
    expect(switch(luis, "No timer")).to_be_enabled()


def test_a_links_key_goes_with_the_hello_and_the_join(server, devices):
    link = keyed(server, Stage(server, "Ana").store().url)
    page, sent = devices.open(server.url), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    page.goto(link)
    with page.expect_request("**/seats?*") as asked:
        answer(page, "Your name", "Luis")
    key = link.partition("?key=")[2]
    assert json.loads(sent[0])["key"] == asked.value.url.partition("?key=")[2] == key
