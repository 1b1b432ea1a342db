"""Addresses, the Back button, and the ways in from a TV or a wrong link."""

from playwright.sync_api import expect

from tests.support.browser import REFUSED, TV, assert_accessible, plain_http
from tests.support.screens import answer, expect_heading, expect_seats, from_menu, press, top_sheet
from tests.support.staging import Stage


def sheets(page, count):
    """That many are open, each with its entry in the history."""
    expect(page.locator("dialog[open]")).to_have_count(count)
    page.wait_for_function("count => history.state.sheets === count", arg=count)


def at_a_table_from_home(server, devices):
    page = devices.open(server.url)
    press(page, "Play with friends")
    answer(page, "Your name", "Ana")
    expect_seats(page, "Ana")
    return page


def test_back_closes_one_sheet_at_a_time_and_only_then_leaves_the_table(server, devices):
    ana = at_a_table_from_home(server, devices)
    sockets = []
    ana.on("websocket", sockets.append)
    from_menu(ana, "Leave the table")
    sheets(ana, 2)
    ana.go_back()
    sheets(ana, 1)
    expect(top_sheet(ana)).to_have_accessible_name("Menu")
    ana.go_back()
    sheets(ana, 0)
    expect(ana.get_by_role("button", name="Menu")).to_be_focused()
    assert sockets == []
    ana.go_back()
    expect(ana.get_by_role("button", name="Play against bots")).to_be_visible()
    sheets(ana, 0)
    ana.go_forward()
    expect_seats(ana, "Ana")


def test_a_sheet_that_was_closed_or_reloaded_away_leaves_no_step_in_the_history(server, devices):
    ana = at_a_table_from_home(server, devices)
    from_menu(ana, "Settings")
    sheets(ana, 1)
    ana.keyboard.press("Escape")
    sheets(ana, 0)
    press(ana, "Menu")
    sheets(ana, 1)
    ana.reload()
    expect_seats(ana, "Ana")
    sheets(ana, 0)
    from_menu(ana, "Home")
    expect(ana.get_by_role("button", name="Play against bots")).to_be_visible()
    ana.go_back()
    expect_seats(ana, "Ana")
    sheets(ana, 0)
    ana.go_back()
    expect(ana.get_by_role("button", name="Play against bots")).to_be_visible()


def test_back_closes_the_guide(server, devices):
    page = devices.open(server.url)
    page.get_by_role("button", name="First time?").click()
    expect(page.locator(".held button").first).to_be_visible()
    page.go_back()
    sheets(page, 0)
    expect(page.get_by_role("button", name="Play against bots")).to_be_visible()


def test_back_out_of_the_rules_editor_keeps_the_changes_and_their_link(server, devices):
    page = devices.open(f"{server.url}/rules")
    press(page, "Change rules")
    top_sheet(page).get_by_role("switch").first.click()
    page.wait_for_url("**/rules#preset=*&*")
    changed = page.url
    page.go_back()
    sheets(page, 0)
    expect(page).to_have_url(changed)


def test_a_remote_types_a_code_with_its_numbers_or_its_arrows(server, devices):
    devices.allow(REFUSED)
    stage = Stage(server, "Ana").store()
    tv = devices.open(f"{server.url}/TV/", TV)
    expect(tv.get_by_role("button", name="5")).to_be_focused()
    assert_accessible(tv)
    for key in ["ArrowDown", "ArrowDown", *["Enter"] * 6]:
        tv.keyboard.press(key)
    expect(tv.get_by_role("status", name="Table code")).to_have_text("000 000")
    tv.keyboard.press("Enter")  # the focus has gone to Continue
    expect(tv.get_by_role("alert")).to_have_text("There is no table with that code.")
    for key in [*["Backspace"] * 6, *stage.code, "Enter"]:
        tv.keyboard.press(key)
    expect_seats(tv, "Ana")
    expect(tv).to_have_url(plain_http(f"{server.url}/tv/{stage.code}"))


def test_capitals_and_a_trailing_slash_reach_the_table(server, devices):
    code = Stage(server, "Ana").store().code
    expect_seats(devices.open(f"{server.url}/TV/{code}/", TV), "Ana")
    expect_heading(devices.open(f"{server.url}/T/{code}/"), f"Table {code[:3]} {code[3:]}")


def test_a_wrong_address_gets_a_way_on(server, devices):
    devices.allow(REFUSED)
    code = Stage(server, "Ana").store().code
    page = devices.open(f"{server.url}/no/such/page")
    expect_heading(page, "There is nothing at this address")
    assert_accessible(page)
    press(page, "Join with a code")
    answer(page, "Table code", code)
    answer(page, "Your name", "Luis")
    expect_seats(page, "Ana", "Luis")
