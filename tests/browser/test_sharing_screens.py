"""Two players on one phone, and one television for the whole room."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV, assert_accessible
from tests.support.screens import (
    answer,
    expect_heading,
    expect_qr_of,
    expect_seats,
    from_menu,
    keyed,
    press,
    switch,
)
from tests.support.staging import Stage
from tests.support.table_page import card, control, expect_hand, expect_said, sit


def expect_cover(page, name):
    expect_heading(page, f"Pass to {name}")
    expect_no_hand(page)


def expect_no_hand(page):
    expect(page.locator(".held .card").filter(visible=True)).to_have_count(0)


def test_a_player_without_a_phone_is_added_to_this_one(server, devices):
    phone = Stage(server, "Ana").open(devices, 0)
    press(phone, "Share this device")
    answer(phone, "Their name", "Nico")
    expect_seats(phone, "Ana", "Nico")
    expect(phone.locator(".chair", has_text="Nico")).to_contain_text("With Ana")
    press(phone, "Deal")
    press(phone, "Show my cards")
    expect(phone.locator("uno-table.your-turn")).to_be_visible()


def test_a_cover_hides_the_cards_between_their_turns(server, devices):
    stage = Stage(server, "Ana", "Nico", "Luis", hand_size=4)
    stage.deal("R1 R2 R3 R4", "R6 R7 R8 R9", "R0 G1 G2 G3")
    phone, luis = stage.open(devices, [0, 1]), stage.open(devices, 2)
    expect_cover(phone, "Ana")
    assert_accessible(phone)
    press(phone, "Show my cards")
    card(phone, "R1").tap()
    expect_cover(phone, "Nico")
    phone.reload()
    expect_cover(phone, "Nico")
    press(phone, "Show my cards")
    expect_hand(phone, "R6 R7 R8 R9")
    from_menu(phone, "Pass to Ana")
    expect_cover(phone, "Ana")
    press(phone, "I am Nico")
    card(phone, "R6").tap()
    expect_heading(phone, "Luis is playing")
    expect_no_hand(phone)
    card(luis, "R0").tap()
    expect_cover(phone, "Ana")
    press(phone, "Show my cards")
    told = "Meanwhile: Nico plays red 6. Luis plays red 0."
    expect(phone.locator(".note").first).to_have_text(told)


def shared_phone(server, devices):
    stage = Stage(server, "Ana", "Nico", "Luis", hand_size=2, catch_window="open")
    phone = stage.deal("R1 R2", "R6 R7", "G1 G2").open(devices, [0, 1])
    press(phone, "Show my cards")
    expect_hand(phone, "R1 R2")
    return stage, phone


@pytest.mark.parametrize("way", ["Change device", "Leave the table"])
def test_the_cover_stays_when_one_of_two_players_goes(server, devices, way):
    stage, phone = shared_phone(server, devices)
    from_menu(phone, "Help for me" if way == "Change device" else way)
    if way == "Change device":
        press(phone, way)
        digits = phone.locator("dialog .code").first.inner_text().replace(" ", "")
        devices.open(f"{stage.url}#claim={digits}")
    else:
        press(phone, "Leave")
    expect_cover(phone, "Nico")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    press(phone, "Show my cards")
    expect_hand(phone, "R6 R7")


def test_a_pause_hides_the_hand_and_resuming_does_not_show_it(server, devices):
    stage, phone = shared_phone(server, devices)
    luis = stage.open(devices, 2)
    from_menu(phone, "Pause")
    for page in (phone, luis):
        expect_heading(page, "Paused")
        expect_no_hand(page)
    press(phone, "Carry on")
    expect_cover(phone, "Ana")


@pytest.mark.parametrize(("call", "cards"), [("Catch Ana", "3 cards"), ("Uno!", "1 card")])
def test_a_catch_or_a_late_uno_is_one_tap_on_the_cover(server, devices, call, cards):
    stage, phone = shared_phone(server, devices)
    luis = sit(stage, devices, 2)
    card(phone, "R1").tap()
    expect_cover(phone, "Nico")
    assert_accessible(phone)
    press(phone, call)
    expect_said(luis, "Ana says “Uno!”" if call == "Uno!" else "Nico catches Ana")
    expect(phone.locator(".cover .chip").first).to_contain_text(cards)
    expect_cover(phone, "Nico")


def test_the_cover_comes_back_after_a_catch_out_of_turn(server, devices):
    stage = Stage(server, "Luis", "Ana", "Nico", hand_size=2, catch_window="open")
    stage.deal("R1 R2", "R6 R7", "G1 G2").move(0, "play R1")
    phone = stage.open(devices, [1, 2])
    press(phone, "I am Nico")
    control(phone, "catch").tap()
    expect_cover(phone, "Ana")
    phone.clock.install()
    press(phone, "I am Nico")  # only to look
    expect_hand(phone, "G1 G2")
    phone.clock.fast_forward(5000)
    expect_cover(phone, "Ana")


def test_a_television_shows_the_lobby_with_a_large_qr_code(server, devices):
    stage = Stage(server, "Ana", "Luis").store()
    tv = devices.open(server.url, TV)
    press(tv, "More")
    press(tv, "Shared screen")
    answer(tv, "Table code", stage.code)
    expect_seats(tv, "Ana", "Luis")
    expect_qr_of(tv, keyed(server, stage.url))
    assert tv.locator(".qr").bounding_box()["height"] > 500
    assert_accessible(tv)


def test_a_television_follows_the_round_and_never_holds_a_hand(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("RS R2", "G7 G8")
    stage.move(0, "play RS uno")
    # Even on a device that has a seat of its own.
    tv, ana = stage.open(devices, 1, TV), stage.open(devices, 0)
    from_menu(tv, "Shared screen")
    expect_qr_of(tv, keyed(server, f"{server.url}/tv/{stage.code}"))
    assert_accessible(tv)
    with tv.expect_websocket() as opened:
        tv.goto(keyed(server, f"{server.url}/tv/{stage.code}"))
    expect(tv.locator("uno-table")).to_have_attribute("data-mode", "tv")
    received = []
    opened.value.on("framereceived", lambda frame: received.append(json.loads(frame)))

    from_menu(ana, "Settings")
    switch(ana, "Just my hand").click()
    assert_accessible(ana)
    press(ana, "Close")
    expect(ana.locator("uno-table")).to_have_attribute("data-mode", "hand")
    card(ana, "R2").tap()
    expect_heading(tv, "Ana wins the round")
    assert_accessible(tv)
    changes = [one.get("state") or one["set"] | {"view": one.get("view", {})} for one in received]
    assert changes
    assert not any(change.get("you") or change["view"].get("hand") for change in changes)

    elsewhere = Stage(server, "Ana", "Luis").deal().store()
    ana.goto(keyed(server, elsewhere.url))
    press(ana, "I am Luis")
    press(ana, "Yes, I am Luis")
    press(elsewhere.open(devices, 0), "Let them in")
    expect(ana.locator("uno-table")).to_have_attribute("data-mode", "seat")


@pytest.mark.parametrize("way", ["Move it to a phone", "Give it up"])
def test_the_hosts_laptop_becomes_the_shared_screen_and_leaves_no_empty_seat(server, devices, way):
    stage = Stage(server, "Ana", "Luis", bots=["easy"])
    laptop, dealer = stage.open(devices, 0, TV), stage.open(devices, 1)
    from_menu(laptop, "Shared screen")
    press(laptop, "Make this the shared screen")
    press(laptop, way)
    seated = ["Luis", "Chispa"]
    if way == "Move it to a phone":
        digits = laptop.locator("dialog .code").inner_text().replace(" ", "")
        dealer, seated = devices.open(f"{stage.url}#claim={digits}"), ["Ana", *seated]
    expect(laptop.locator("uno-room.tv")).to_be_visible()
    expect_seats(laptop, *seated)
    expect(laptop.locator(".chair.absent")).to_have_count(0)
    press(dealer, "Deal")
    expect(laptop.locator("uno-table")).to_have_attribute("data-mode", "tv")
