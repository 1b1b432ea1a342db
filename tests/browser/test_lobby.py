"""The host sets the table."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_invitation import on_networks
from tests.support.browser import DESKTOP, PHONE, SIDEWAYS, assert_accessible
from tests.support.screens import (
    answer,
    change_rules,
    expect_seats,
    open_chair,
    open_term,
    press,
    switch,
    top_sheet,
)
from tests.support.staging import Stage


def test_the_host_adds_orders_and_removes_seats(server, devices):
    stage = Stage(server, "Ana", "Luis")
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    press(ana, "Add a bot")
    expect_seats(luis, "Ana", "Luis", "Chispa")
    expect(luis.get_by_role("button", name="Add a bot")).to_have_count(0)
    assert_accessible(ana)

    open_chair(ana, "Chispa")
    press(ana, "Hard")
    expect(luis.locator(".chair", has_text="Chispa")).to_contain_text("Bot: Hard")
    for place in (2, 1):
        ana.get_by_role("button", name="Move earlier").press("Enter")
        expect(top_sheet(ana)).to_contain_text(f"Seat {place} of 3")
    expect(ana.get_by_role("button", name="Move earlier")).to_be_focused()
    expect_seats(luis, "Chispa", "Ana", "Luis")
    assert_accessible(ana)
    press(ana, "Remove")
    expect(ana.get_by_role("dialog")).to_have_count(0)

    open_chair(luis, "Luis")
    press(luis, "Name and face")
    answer(luis, "Your name", "Luisito")
    expect_seats(ana, "Ana", "Luisito")
    open_chair(ana, "Luisito")
    press(ana, "Remove")
    expect(top_sheet(ana)).to_have_accessible_name("Remove Luisito?")
    assert_accessible(ana)
    press(ana, "Remove")
    expect(luis.get_by_text("The host has removed you from this table.")).to_be_visible()
    expect(luis.get_by_role("dialog")).to_have_count(0)
    expect_seats(ana, "Ana")


def test_presets_timer_and_help_are_explained_and_seen_by_all(server, devices):
    stage = Stage(server, "Ana", "Luis")
    ana, luis = stage.open(devices, 0, DESKTOP), stage.open(devices, 1)
    open_term(ana, "rules")
    open_term(luis, "rules")
    expect(luis.get_by_text("As most homes play")).to_be_visible()
    press(ana, "Party")
    expect(luis.get_by_text("Rules: Party")).to_be_visible()
    expect(luis.get_by_text("anyone can jump in")).to_be_visible()
    press(ana, "30 s")
    expect(luis.get_by_text("30 seconds for each turn")).to_be_visible()

    press(luis, "Done")
    open_chair(luis, "Luis")
    # In one go, so that the second is tapped before the first is answered.
    luis.get_by_role("switch").evaluate_all("all => all.forEach(one => one.click())")
    helps = ana.locator(".chair", has_text="Luis").get_by_role("img")
    expect(helps).to_have_count(5)
    expect(luis.locator("html")).to_have_attribute("data-contrast", "high")
    assert_accessible(luis)

    switch(ana, "Allow hints").click()
    expect(switch(luis, "Hints")).to_be_disabled()
    expect(top_sheet(luis)).to_contain_text("The host has turned hints off.")
    expect(helps).to_have_count(4)


def test_a_change_at_the_table_does_not_swallow_a_tap(server, devices):
    stage = Stage(server, "Ana", "Luis")
    ana, luis = stage.open(devices, 0, DESKTOP), stage.open(devices, 1, DESKTOP)
    luis.get_by_role("button", name="Menu").hover()
    luis.mouse.down()
    press(ana, "Add a bot")
    expect_seats(luis, "Ana", "Luis", "Chispa")
    luis.mouse.up()
    expect(top_sheet(luis)).to_have_accessible_name("Menu")


def test_a_double_tap_on_deal_deals_once_and_touches_nothing_else(server, devices):
    ana = Stage(server, "Ana", "Luis").open(devices, 0)
    ana.get_by_role("button", name="Deal").hover()
    ana.evaluate("addEventListener('click', tap => (window.first ??= tap), true)")
    ana.evaluate("""() => new MutationObserver((_, observer) => {
        const menu = document.querySelector("uno-table [data-key=menu]");
        if (menu) observer.disconnect();
        const {clientX, clientY} = window.first ?? {};
        menu?.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 2, clientX, clientY}));
    }).observe(document.body, {childList: true, subtree: true})""")
    ana.clock.install()
    ana.clock.pause_at(2_000_000_000)
    ana.mouse.down()
    ana.mouse.up()
    expect(ana.locator(".held button")).to_have_count(7)
    expect(ana.get_by_role("dialog")).to_have_count(0)


def test_the_lobby_says_where_expert_is_only_hard(server, devices):
    ana, note = Stage(server, "Ana").open(devices, 0), "Expert plays no better than Hard"
    press(ana, "Add a bot")
    open_chair(ana, "Chispa")
    press(ana, "Expert")
    ana.keyboard.press("Escape")
    expect(ana.locator(".chair", has_text="Chispa")).to_contain_text("Bot: Expert")
    expect(ana.get_by_text(note)).to_have_count(0)
    open_term(ana, "box")
    ana.get_by_text("Flip", exact=True).click()
    expect(ana.get_by_text(note)).to_be_visible()


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize("lang", ["en", "es", "de", "fr", "it", "pt-BR"])
def test_the_lobby_fits_one_phone_screen(server, devices, device, lang):
    stage = Stage(server, "Ana", "Luis", "Abuela", "Leo", bots=["normal"])
    stage.send(0, "head_start", player=3, cards=3)
    stage.room.entrance.set_shared(True, stage.now)  # one more button
    ana = stage.open(devices, 0, device, lang=lang)
    on_networks(ana, ["192.168.1.20", "10.8.0.2"])
    expect(ana.locator(".reach")).to_be_visible()
    expect(ana.locator(".next-step .button")).to_be_visible()
    assert ana.evaluate("document.documentElement.scrollHeight - innerHeight") <= 0


def test_the_rules_editor_opens_on_the_commonest_rules_and_ends_with_files(server, devices):
    ana = Stage(server, "Ana", "Luis").open(devices, 0)
    change_rules(ana)
    expect(ana.get_by_role("dialog")).to_have_count(1)
    for words in ("Stacking", "7-0"):
        expect(top_sheet(ana).get_by_text(words, exact=True)).to_be_in_viewport()
    expect(top_sheet(ana).locator("section").last).to_contain_text("Open a file")


def test_the_host_sets_a_small_child_up_from_their_own_phone(server, devices):
    stage = Stage(server, "Ana", "Leo", bots=["normal", "normal"])
    ana, leo = stage.open(devices, 0), stage.open(devices, 1)
    two_taps = "wanted => localStorage['unomesa.twoTaps'] === wanted"
    open_chair(ana, "Leo")
    switch(ana, "For a small child").click()
    leo.wait_for_function(two_taps, arg="true")
    assert ana.evaluate("localStorage['unomesa.twoTaps']") is None
    expect(top_sheet(ana)).to_contain_text("a small child has a fair chance with 3 cards")
    assert_accessible(ana)
    press(ana, "Give that head start")
    expect(leo.get_by_role("img", name="4 cards fewer")).to_be_visible()
    press(ana, "One card more")
    expect(top_sheet(ana)).to_contain_text("Starts with 4 cards")
    switch(ana, "For a small child").click()
    leo.wait_for_function(two_taps, arg="false")
    press(ana, "Close")
    press(ana, "Deal")
    expect(ana.locator("[data-mark=head_start]")).to_be_visible()


def test_random_is_not_among_the_levels(server, devices):
    ana = Stage(server, "Ana", bots=["normal"]).open(devices, 0)
    open_chair(ana, "Chispa")
    levels = top_sheet(ana).locator(".segmented button")
    expect(levels).to_have_text(["Easy", "Normal", "Hard", "Expert"])


def test_the_first_page_reaches_every_kept_table(server, devices):
    tables = []
    for number in range(5):
        stage = Stage(server, "Ana")
        stage.send(0, "configure", title=f"Casa {number}")
        saved = {"code": stage.store().code, "tokens": stage.tokens, "title": f"Casa {number}"}
        tables.append(saved | {"seats": [], "status": "lobby", "round": 0, "at": 0})
    page = devices.open(server.url, remembers={"tables": json.dumps(tables)})
    press(page, "All 5 tables")
    expect(top_sheet(page).locator(".entry")).to_have_count(5)
    top_sheet(page).get_by_text("Casa 4").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Casa 4")


def test_a_stopped_match_has_its_replay_and_the_league_marks_its_head_start(server, devices):
    stage = Stage(server, "Ana", "Leo", target=5000)
    stage.send(0, "configure", title="Casa")
    stage.send(0, "head_start", player=1, cards=2)
    stage.deal().finish_round()
    stage.send(0, "crown")
    ana = stage.open(devices, 0)
    press(ana, "Replay")
    expect(top_sheet(ana)).to_contain_text("Leo starts with 5 cards.")
    press(ana, "Close")
    press(ana, "League")
    expect(top_sheet(ana)).to_contain_text("head start for Leo")
