"""Each house rule that asks something new of a player, in the browser."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible
from tests.support.staging import Stage
from tests.support.table_page import (
    card,
    control,
    expect_hand,
    expect_said,
    expect_top,
    seat,
    sit,
    watch_for,
)


def test_a_seven_asks_whom_to_swap_with_and_the_hands_change_places(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", seven_zero=True, hand_size=3)
    stage.deal("R7 B1 B2", "R7 G2 G3", "Y1 Y2 Y3")
    ana = sit(stage, devices, 0)
    luis = sit(stage, devices, 1, DESKTOP)
    expect_hand(luis, "R7 G2 G3")
    thrown = watch_for(luis, ".thrown")

    card(ana, "R7").tap()
    choice = ana.get_by_role("group", name="Swap hands with whom?")
    assert_accessible(ana)
    choice.get_by_role("button", name="Eva 3 cards").tap()
    expect_hand(ana, "Y1 Y2 Y3")
    assert len(thrown(5)) == 5  # two cards one way and three the other

    card(luis, "R7").click()
    seat(luis, 0).click()
    expect_hand(luis, "Y1 Y2 Y3")
    expect_hand(ana, "G2 G3")
    expect_said(ana, "Luis swaps hands with you.")


def test_a_zero_passes_every_hand_on(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", seven_zero=True, hand_size=3)
    stage.deal("R0 B1 B2", "G1 G2 G3", "Y1 Y2 Y3")
    ana = sit(stage, devices, 0)
    expect_hand(ana, "R0 B1 B2")
    thrown = watch_for(ana, ".thrown")
    card(ana, "R0").tap()
    expect_hand(ana, "Y1 Y2 Y3")
    assert len(thrown(8)) == 8


def test_of_two_who_jump_in_at_once_the_loser_is_told_and_keeps_the_card(server, devices):
    names = [f"Guest {number}" for number in range(11)]  # two decks, so four of each card
    hands = ["R3 B1 B2", "G1 G2 G3", "R3 Y1 Y2", "R3 Y3 Y4"]
    hands += [f"G{n} B{n} Y{n}" for n in range(3, 10)]
    stage = Stage(server, *names, jump_in=True, hand_size=3).deal(*hands)
    stage.move(0, "play R3")
    pages = {player: sit(stage, devices, player) for player in (2, 3)}
    # Neither move reaches the server before both fingers are down.
    hold = """() => {
        const {send} = WebSocket.prototype;
        WebSocket.prototype.send = function (message) {
            if (JSON.parse(message).type !== "move") return send.call(this, message);
            window.release = () => send.call(this, message);
        };
    }"""
    for page in pages.values():
        expect(page.locator(".prompt")).to_have_text("You can jump in!")
        page.evaluate(hold)
    assert_accessible(pages[2])
    for page in pages.values():
        card(page, "R3").tap()
    for page in pages.values():
        page.evaluate("release()")
    for page in pages.values():
        expect(page.locator("uno-table")).not_to_have_attribute("aria-busy", "true")

    winner, loser = sorted(pages.values(), key=lambda page: page.locator(".held button").count())
    expect(winner.locator(".held button")).to_have_count(2)
    expect(loser.locator(".held button")).to_have_count(3)
    expect(card(loser, "R3")).to_be_visible()
    expect_said(loser, "was a moment quicker. You keep your cards.")


def test_several_cards_go_in_the_order_they_were_picked(server, devices):
    stage = Stage(server, "Ana", "Luis", multi_play=True, hand_size=6)
    stage.deal("R3 G3 G3 B3 Y3 Y9", "G1 G2 G4 G5 G6 G7")
    ana = sit(stage, devices, 0)
    card(ana, "R3").tap()
    control(ana, "cancel").tap()
    for text in ("R3", "Y3", "B3", "G3", "B3"):  # the second tap on the blue puts it back
        card(ana, text).tap()
    expect(card(ana, "G3")).to_have_accessible_name("green 3, picked, number 3")
    assert_accessible(ana)
    ana.get_by_role("button", name="Play 3").tap()
    expect_hand(ana, "G3 B3 Y9")
    expect_top(ana, "green 3")


def test_a_skip_deflects_and_a_last_card_must_be_a_number(server, devices):
    stage = Stage(server, "Ana", "Luis", deflect=True, finish_on_number=True, hand_size=2)
    stage.deal("R+2 G+2", "RS G1").move(0, "play R+2 uno")
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    card(luis, "RS").tap()
    expect(control(ana, "draw")).to_have_text("Draw 2")
    card(ana, "G+2").tap()
    expect(ana.locator(".note").first).to_contain_text("number")


def test_partners_are_shown_as_a_team(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", "Hugo", teams=True).deal()
    ana = sit(stage, devices, 0)
    expect(ana.locator(".places .place-team")).to_have_text(["B", "A", "B"])
    expect(seat(ana, 2)).to_contain_text("your partner in team A")
    assert_accessible(ana)


def test_an_eliminated_player_watches(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", scoring="elimination", target=60, hand_size=2)
    stage.deal("RS R1", "W W", "G1 G2")
    for player, move in [(0, "play RS uno"), (2, "draw"), (2, "pass"), (0, "play R1")]:
        stage.move(player, move)
    luis = sit(stage.deal(), devices, 1)
    expect(seat(luis, 1)).to_contain_text("out, and watching")
    expect(luis.locator(".places .place")).to_have_count(3)
    expect(luis.locator(".held button")).to_have_count(0)
    expect(control(luis, "uno")).to_have_count(0)
    assert_accessible(luis)
