"""Between rounds, and at the end."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SIDEWAYS, TV, assert_accessible
from tests.support.screens import answer, expect_heading, expect_seats, from_menu, press
from tests.support.staging import Stage
from tests.support.table_page import card, control

NAMES = [f"Maximiliana Ñúñez {number}" for number in range(20)]


def about_to_win(server, *others, **options):
    """Ana holds R2, and it is her turn."""
    stage = Stage(server, "Ana", "Luis", *others, hand_size=2, **options)
    stage.deal("RS R2", "G7 W+4")
    stage.move(0, "play RS uno")
    return stage


def line(page, name):
    return page.locator(".tally > li", has=page.get_by_text(name, exact=True))


def test_the_score_sheet_counts_the_cards_and_the_host_deals_again(server, devices):
    stage = about_to_win(server)
    ana, luis = stage.open(devices, 0), stage.open(devices, 1, lang="es")
    expect(card(luis, "G7")).to_be_visible()
    card(ana, "R2").tap()
    expect_heading(ana, "You win the round!")
    expect(ana.get_by_role("heading", level=1)).to_be_focused()
    expect_heading(luis, "Ana gana la ronda")
    expect(line(ana, "Ana")).to_contain_text("57 points")
    expect(line(ana, "Luis")).to_contain_text("57 points in hand")
    for name in ("green 7: 7 points", "+4: 50 points"):
        expect(line(ana, "Luis").get_by_role("img", name=name)).to_be_visible()
    assert_accessible(ana)

    expect(luis.locator(".next-step")).to_have_text("Esperando a que Ana reparta.")
    press(ana, "Next round")
    expect(luis.get_by_role("heading", level=1)).to_contain_text("Ronda 2")


def test_the_winner_and_a_rematch(server, devices):
    stage = about_to_win(server, target=50)
    stage.move(0, "play R2")
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    expect_heading(luis, "Ana wins the match!")
    assert_accessible(luis)
    press(ana, "Rematch")
    expect_seats(luis, "Ana", "Luis")


def test_partners_win_together_and_the_partners_cards_do_not_count(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", "Hugo", hand_size=2, teams=True, multi_play=True)
    stage.deal("R2 G2", "G7 G8", "W W", "B1 B3")
    stage.move(0, "play R2 G2")
    luis = stage.open(devices, 1)
    expect_heading(luis, "Ana and Eva win the round")
    expect(line(luis, "Eva")).to_contain_text("cards not counted")
    expect(line(luis, "Eva")).to_contain_text("19 points")


def test_a_latecomer_watches_and_then_takes_a_bots_seat(server, devices):
    stage = Stage(server, "Ana", bots=["easy"], hand_size=2).deal("RS R2", "G7 G8")
    stage.move(0, "play RS uno")
    ana, eva = stage.open(devices, 0), stage.open(devices)
    expect(eva.get_by_text("The match has begun.")).to_be_visible()
    answer(eva, "Your name", "Eva")
    expect(control(eva, "menu")).to_be_visible()
    expect(eva.locator(".held button")).to_have_count(0)
    card(ana, "R2").tap()
    press(eva, "Take Chispa's seat")
    expect(eva.locator(".tally > li.mine")).to_contain_text("Eva plays on")
    press(ana, "Next round")
    expect(eva.locator(".held button")).to_have_count(2)


def test_the_host_ends_the_match(server, devices):
    stage = about_to_win(server)
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    from_menu(ana, "Finish early")
    press(ana, "End the match")
    press(ana, "End the match")
    expect_heading(luis, "The match was ended")
    assert_accessible(luis)
    press(ana, "Rematch")
    expect_seats(luis, "Ana", "Luis")


@pytest.mark.parametrize("players", [5, 12, 20])
def test_long_names_fit_a_phone_and_a_television_needs_no_scrolling(server, devices, players):
    waiting, scored = Stage(server, *NAMES[:players]), Stage(server, *NAMES[:players]).deal()
    scored.finish_round()
    spills = "side => document.documentElement[`scroll${side}`] > window[`inner${side}`]"
    for stage, ready in ((waiting, ".qr img"), (scored, ".tally")):
        page = stage.open(devices, 0, {"viewport": PHONE["viewport"]})
        for device in (PHONE, SIDEWAYS):
            page.set_viewport_size(device["viewport"])
            expect(page.locator(ready)).to_be_visible()
            assert not page.evaluate(spills, "Width")
        page.set_viewport_size(TV["viewport"])
        page.goto(page.url.replace("/t/", "/tv/"))
        expect(page.locator(ready)).to_be_visible()
        assert not page.evaluate(spills, "Width")
        assert not page.evaluate(spills, "Height")
