"""A second tap never costs anything."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SIDEWAYS
from tests.support.screens import (
    expect_heading,
    expect_seats,
    from_menu,
    open_chair,
    open_term,
    press,
)
from tests.support.staging import Stage
from tests.support.table_page import card, control, expect_hand, expect_said, seat, sit


def tap_twice(page, target, ms, between):
    """Two taps at one spot, `ms` apart by the page's clock. `between` awaits the first."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    between()
    page.evaluate("ms => window.msBetweenTaps = ms", ms)
    page.mouse.click(*spot)
    page.evaluate("window.msBetweenTaps = 1000")


def named(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def test_uno_is_never_taken_back_nor_used_up_by_an_earlier_play(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=4).deal("RS RS R1 R2", "G1 G2 G3 G4")
    ana = sit(stage, devices, 0)
    control(ana, "uno").tap()
    expect(ana.locator(".note").first).to_contain_text("Not yet")
    card(ana, "RS").tap()
    expect_hand(ana, "R1 R2 RS")
    control(ana, "uno").tap()
    card(ana, "RS").tap()
    expect_hand(ana, "R1 R2")
    for again in (control(ana, "uno").tap, lambda: ana.keyboard.press("u")) * 2:
        expect(control(ana, "uno")).to_have_attribute("aria-pressed", "true")
        again()
    card(ana, "R1").tap()
    expect_said(ana, "You play red 1. “Uno!”")


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS])
def test_pass_never_comes_up_where_draw_was(server, devices, device):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("G1 G2", "B1 B2", pile="R9")
    ana = sit(stage, devices, 0, device, lang="es")
    drawn = control(ana, "draw").bounding_box()
    tap_twice(ana, control(ana, "draw"), 5000, lambda: expect_hand(ana, "R9 G1 G2"))
    box = control(ana, "pass").bounding_box()
    assert box["x"] + box["width"] <= drawn["x"] or box["y"] + box["height"] <= drawn["y"]
    card(ana, "R9").tap()
    expect_hand(ana, "G1 G2")


def test_catch_spares_a_partner(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", "Rai", hand_size=2, teams=True, catch_window="open")
    stage.deal("R1 R2", "R3 R4", "G1 G2", "B1 B2").move(0, "play R1")
    eva = sit(stage, devices, 2)
    expect(seat(eva, 0)).to_contain_text("1 card")
    expect(control(eva, "catch")).to_have_count(0)
    card(sit(stage, devices, 1), "R3").tap()
    control(eva, "catch").tap()
    expect(seat(eva, 1)).to_contain_text("3 cards")
    expect(seat(eva, 0)).to_contain_text("1 card")


def test_no_button_of_the_lobby_acts_twice_or_through_a_sheet(server, devices):
    ana = Stage(server, "Ana", "Luis").open(devices, 0)
    sheets = ana.locator("dialog[open]")

    def sheets_are(count):
        return lambda: expect(sheets).to_have_count(count)

    add = named(ana, "Add a bot")
    tap_twice(ana, add, 600, lambda: expect_seats(ana, "Ana", "Luis", "Chispa"))
    sheets_are(0)()
    tap_twice(ana, named(ana, "Rules: Family"), 350, sheets_are(1))
    tap_twice(ana, named(ana, "Done"), 600, sheets_are(0))
    open_chair(ana, "Luis")
    tap_twice(ana, named(ana, "Remove"), 350, sheets_are(2))
    press(ana, "Cancel")
    press(ana, "Close")
    open_chair(ana, "Chispa")
    tap_twice(ana, named(ana, "Remove"), 600, sheets_are(0))
    open_term(ana, "rules")
    press(ana, "30 s")  # answered after anything that a stray tap sent
    expect(named(ana, "30 s")).to_have_attribute("aria-pressed", "true")
    expect_seats(ana, "Ana", "Luis")


def test_ending_a_match_twice_calls_no_rematch(server, devices):
    ana = sit(Stage(server, "Ana", "Luis").deal(), devices, 0)
    from_menu(ana, "Finish early")
    press(ana, "End the match")
    ended = lambda: expect(named(ana, "Rematch")).to_be_visible()  # noqa: E731
    tap_twice(ana, named(ana, "End the match"), 600, ended)
    ana.reload()
    expect_heading(ana, "The match was ended")
