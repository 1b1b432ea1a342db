"""Dragging, flicking and sorting cards."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SIDEWAYS
from tests.support.screens import press
from tests.support.staging import Stage
from tests.support.table_page import (
    card,
    drag_from_pile,
    drag_to_pile,
    expect_hand,
    expect_top,
    middle,
    settled,
    sit,
    swipe,
)


def dealt(server, hand="R1 R2 B7 W", **rules):
    stage = Stage(server, "Ana", "Luis", hand_size=4, draw_at_will=True, **rules)
    return stage.deal(hand, "G1 G2 G3 G4", pile="Y9")


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_card_is_dragged_to_the_pile_and_another_from_it(server, devices, device):
    stage = dealt(server)
    ana, luis = (sit(stage, devices, player, device) for player in (0, 1))
    drag_to_pile(ana, "R2")
    expect_top(luis, "red 2")
    drag_from_pile(luis)
    expect(card(luis, "Y9")).to_be_visible()
    expect(luis.locator(".laid, .dragged")).to_have_count(0)


def test_a_short_drag_is_taken_back_and_as_short_a_flick_is_played(server, devices):
    ana = sit(dealt(server), devices, 0)
    x, y = middle(settled(card(ana, "R1")))
    swipe(ana, (x, y), (x, y - 55), seconds=2)
    swipe(ana, (x, y), (x, y - 200), (x + 30, y))
    swipe(ana, (x, y), (x + 150, y), seconds=0.05)
    x, y = middle(card(ana, "R2"))
    swipe(ana, (x, y), (x, y - 55), seconds=0.05)
    expect_hand(ana, "R1 B7 W")


def test_a_card_that_may_not_go_comes_back_and_says_why(server, devices):
    ana = sit(dealt(server), devices, 0)
    drag_to_pile(ana, "B7")
    expect(ana.locator(".note").first).to_contain_text("red")
    expect(ana.locator(".laid, .dragged")).to_have_count(0)
    drag_to_pile(ana, "W")
    press(ana, "green")
    expect_hand(ana, "R1 R2 B7")


def test_a_mouse_drags_too_and_letting_go_in_the_hand_is_no_click(server, devices):
    ana = sit(dealt(server), devices, 0, DESKTOP)
    card(ana, "R1").hover()
    x, y = middle(card(ana, "R1"))
    ana.mouse.down()
    ana.mouse.move(x, y - 300)
    ana.mouse.move(x, y)
    ana.mouse.up()
    card(ana, "R2").drag_to(ana.locator(".discards"))
    expect_hand(ana, "R1 B7 W")


def test_a_drag_needs_no_first_tap_and_takes_the_picked_cards_along(server, devices):
    ana = sit(dealt(server), devices, 0, prefs={"twoTaps": True})
    drag_to_pile(ana, "R1")
    expect_hand(ana, "R2 B7 W")

    ana = sit(dealt(server, runs=True), devices, 0)
    card(ana, "R1").tap()
    card(ana, "R2").tap()
    drag_to_pile(ana, "R2")
    expect_hand(ana, "B7 W")


def test_scrolling_a_big_hand_plays_no_card(server, devices):
    stage = Stage(server, "Ana", "Luis", draw_at_will=True, hand_size=15).deal()
    for player in [0, 1] * 35:
        stage.move(player, "draw")
        stage.move(player, "pass")
    ana = sit(stage, devices, 0, SIDEWAYS)
    hand, playable = ana.locator(".held.scrolls"), ana.locator(".held .playable").first
    x, y = middle(settled(playable))
    swipe(ana, (x, y), (x, y - 150), seconds=0.1)
    ana.wait_for_function("hand => hand.scrollTop > 0", arg=hand.element_handle())
    expect(ana.locator(".tray, .laid, [aria-busy]")).to_have_count(0)
    expect(ana.locator(".held button")).to_have_count(50)


def test_a_hand_is_sorted_by_number_or_by_colour_and_stays_so(server, devices):
    ana = sit(dealt(server, "R2 RS B1 W"), devices, 0)
    press(ana, "Sort by number")
    expect_hand(ana, "B1 R2 RS W")
    ana.reload()
    expect_hand(ana, "B1 R2 RS W")
    card(ana, "B1").tap()
    expect(ana.locator(".note").first).to_contain_text("red")
    press(ana, "Sort by colour")
    expect_hand(ana, "R2 RS B1 W")
