"""A seat outlives its tab, its device and its player's attention."""

import re

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, REFUSED, assert_accessible, plain_http
from tests.support.screens import (
    answer,
    expect_heading,
    expect_qr_of,
    expect_toast,
    from_menu,
    keyed,
    open_player,
    press,
    top_sheet,
)
from tests.support.staging import Stage
from tests.support.table_page import card, expect_hand, expect_top


def dealt(server, *more):
    hands = ["R1 R2 R3", "R7 R8 R9", "B1 B2 B3"][: 2 + len(more)]
    return Stage(server, "Ana", "Luis", *more, hand_size=3).deal(*hands)


def test_a_second_tab_takes_over_and_the_first_stops_quietly(server, devices):
    first = dealt(server).open(devices, 0)
    expect_hand(first, "R1 R2 R3")
    second = first.context.new_page()
    second.goto(first.url)
    expect_heading(first, "You are playing in another tab")
    assert_accessible(first)
    card(second, "R1").tap()
    expect_hand(second, "R2 R3")
    press(first, "Play here instead")
    expect_hand(first, "R2 R3")
    expect_heading(second, "You are playing in another tab")


def test_a_connection_that_dies_in_silence_is_replaced_and_loses_no_move(server, devices):
    ana = dealt(server).open(devices, 0)
    expect_hand(ana, "R1 R2 R3")
    ana.clock.install()
    ana.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            window.dead ??= this;
            if (this !== window.dead) send.call(this, text);
        };
    }""")
    card(ana, "R1").tap()
    ana.clock.run_for(12_100)
    expect_hand(ana, "R2 R3")
    expect(ana.get_by_text("Reconnecting…")).to_have_count(0)


def test_pause_and_pick_the_match_up_from_your_tables(server, devices):
    stage = dealt(server)
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    press(luis, "Menu")
    assert_accessible(luis)
    press(luis, "Pause")
    expect(ana.get_by_role("heading", name="Paused")).to_be_focused()
    assert_accessible(ana)
    press(ana, "Home")
    expect(ana.get_by_role("button", name="Ana, Luis")).to_contain_text("Paused in round 1 · today")
    press(ana, "More")
    press(ana, "Your tables")
    assert_accessible(ana)
    top_sheet(ana).get_by_role("button", name="Ana, Luis").click()
    press(ana, "Carry on")
    card(ana, "R1").tap()
    expect_top(luis, "red 1")


def test_a_seat_moves_to_another_device_by_a_code_that_works_once(server, devices):
    devices.allow(REFUSED)
    stage = dealt(server)
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    from_menu(luis, "Help for me")
    press(luis, "Change device")
    digits = top_sheet(luis).locator(".code").inner_text().replace(" ", "")
    link = keyed(server, f"{stage.url}#claim={digits}")
    expect_qr_of(luis, link)
    assert_accessible(luis)

    tablet = devices.open(link)
    expect_hand(tablet, "R7 R8 R9")
    assert "claim" not in tablet.url
    expect_toast(ana, "Luis now plays from another device.")
    expect(luis.get_by_text("Your seat has moved to another device.")).to_be_visible()
    luis.goto(link)
    expect_toast(luis, "That seat code is wrong, used or too old.")
    expect_hand(tablet, "R7 R8 R9")


def test_the_host_hands_a_lost_seat_back(server, devices):
    stage = dealt(server)
    ana, luis = stage.open(devices, 0, DESKTOP), stage.open(devices)
    open_player(ana, "Luis")
    press(ana, "Give this seat back")
    code = ana.locator(".code").inner_text()
    assert re.fullmatch(r"\d{4} \d{4}", code)
    press(luis, "Get my seat back")
    answer(luis, "Seat code", code)
    expect_hand(luis, "R7 R8 R9")
    expect(top_sheet(ana)).to_have_accessible_name("Luis")


def test_a_seat_taken_in_mid_round_ends_the_watching_and_its_loss_is_explained(server, devices):
    stage = dealt(server)
    ana, luis = stage.open(devices, 0), devices.open("about:blank")
    with luis.expect_websocket() as watching:
        luis.goto(plain_http(stage.url))
    open_player(ana, "Luis")
    press(ana, "Give this seat back")
    press(luis, "Get my seat back")
    answer(luis, "Seat code", ana.locator(".code").inner_text())
    expect_hand(luis, "R7 R8 R9")
    from_menu(luis, "Help for me")
    press(luis, "Change device")
    digits = top_sheet(luis).locator(".code").inner_text().replace(" ", "")
    devices.open(f"{stage.url}#claim={digits}")
    expect(luis.get_by_text("Your seat has moved to another device.")).to_be_visible()
    assert watching.value.is_closed()


def test_the_host_calls_a_stand_in_and_then_removes_a_player(server, devices):
    stage = dealt(server, "Eva")
    stage.move(0, "play R1")
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    expect_hand(luis, "R7 R8 R9")
    open_player(ana, "Luis")
    press(ana, "Call a stand-in")
    expect(luis.locator(".held button")).to_have_count(2)
    assert_accessible(luis)
    press(luis, "I am back")
    expect_toast(ana, "Luis is back.")

    open_player(ana, "Luis")
    press(ana, "Remove")
    press(ana, "Remove")
    expect(luis.get_by_text("The host has removed you from this table.")).to_be_visible()
    expect_toast(ana, "The host removes Luis")


def test_leaving_for_good_and_forgetting_a_table_both_clear_it_from_the_list(server, devices):
    stage = dealt(server)
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    expect_hand(ana, "R1 R2 R3")
    from_menu(luis, "Leave the table")
    press(luis, "Leave")
    expect_toast(ana, "Luis leaves the table.")
    expect(luis.get_by_role("button", name="First time?")).to_be_visible()

    from_menu(ana, "Home")
    press(ana, "More")
    press(ana, "Your tables")
    ana.get_by_role("button", name="Forget table").click()
    press(ana, "Forget it")
    expect(ana.get_by_text("The tables you sit at will be here")).to_be_visible()
