"""The book of results, from the screens: the podium, past scores, merging and files."""

from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.test_kept_tables import family
from tests.support.browser import DESKTOP, REFUSED, assert_accessible
from tests.support.screens import expect_heading, expect_toast, from_menu, press, top_sheet
from tests.support.server import Server
from tests.support.staging import Stage

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path, pace=0) as running:
        yield running


def choose_file(page, button, file):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(file)


def league_row(page, name):
    return page.locator(".standings-totals tr").filter(has_text=name)


def test_past_scores_are_pasted_or_typed_and_come_in_once(server, devices):
    devices.allow(REFUSED)
    page = family(server, 1).store().open(devices, 0)
    from_menu(page, "League")
    for added in (True, False):
        press(page, "Add past scores")
        page.locator("textarea").fill(
            "Fecha;ANA;Luis;Inés\n07/01/2024;512;340;1\n04/02/2024;5;-;510"
        )
        assert_accessible(page)
        press(page, "Continue")
        press(page, "The day")
        expect(top_sheet(page)).to_contain_text("Feb 4, 2024")
        if added:
            expect(top_sheet(page)).to_contain_text("Inés is new at this table.")
            assert_accessible(page)
            press(page, "Add 2 matches")
            expect_toast(page, "Matches added to the league: 2.")
    expect(top_sheet(page)).to_contain_text("2 matches are already in the league.")
    press(page, "Close")
    press(page, "Type one match")
    page.get_by_label("Date", exact=True).fill("2023-12-24")
    page.get_by_label("Total Inés").fill("505")
    page.get_by_label("Total Eva").fill("0")
    assert_accessible(page)
    press(page, "Continue")
    press(page, "Add 1 match")
    expect(league_row(page, "Inés").locator("td").first).to_have_text("2 of 3")
    assert_accessible(page)


def test_the_host_corrects_and_dates_an_old_match_and_merges_two_people(server, devices):
    stage = family(server, 1).store()
    page, tv = stage.open(devices, 0), devices.open(f"{server.url}/tv/{stage.code}", DESKTOP)
    expect(tv.locator(".league-on-tv li")).to_have_count(5)
    from_menu(page, "League")
    match = page.locator(".standings-match").filter(has_text="Match 1")
    match.locator("summary").click()
    press(page, "Correct a round")
    page.get_by_text("Round 1: Luis").click()
    page.get_by_label("Who won it").select_option(label="Eva")
    page.get_by_role("spinbutton", name="Luis").fill("35")
    assert_accessible(page)
    press(page, "Save")
    expect(match.locator("summary")).to_contain_text("Eva")
    press(page, "Change the date")
    page.get_by_label("Date", exact=True).fill("2020-02-29")
    press(page, "Save")
    expect(match.locator("summary")).to_contain_text("Feb 29, 2020")
    press(page, "Close")
    from_menu(page, "Our table")
    for name in ("Merge two people", "Tío", "Abuela", "Merge"):
        press(page, name)
    expect(top_sheet(page).locator(".rows")).not_to_contain_text("Tío")
    expect(tv.locator(".league-on-tv li")).to_have_count(4)
    press(page, "Close")
    press(page, "Rematch")
    tv.set_viewport_size({"width": 1280, "height": 720})
    league = tv.locator(".lobby .league-on-tv ol")
    expect(league).to_be_visible()
    box = league.bounding_box()
    assert box["y"] + box["height"] <= tv.locator(".next-step").bounding_box()["y"]


def test_a_tv_shows_the_league_while_the_scorepad_is_set_up(server, devices):
    stage = family(server, 1)
    stage.send(0, "rematch")
    stage.send(0, "configure", real_cards=True)
    for number in range(7):
        stage.send(0, "add_player", name=f"Maximiliano José {number}")
    tv = devices.open(f"{server.url}/tv/{stage.store().code}", DESKTOP)
    tv.set_viewport_size({"width": 1280, "height": 720})
    league = tv.locator(".pad .league-on-tv ol")
    expect(league.locator("li")).to_have_count(5)
    expect(tv.locator(".pad-people li").nth(11)).to_be_in_viewport(ratio=1)
    expect(tv.locator(".invitation .code")).to_be_in_viewport(ratio=1)
    box = league.bounding_box()
    assert box["y"] + box["height"] <= tv.locator(".next-step").bounding_box()["y"]


def test_the_podium_has_a_leader_who_left_and_every_name_on_a_shared_step(server, devices):
    others = ["Maximiliano José", "Wilhelmina Ruiz", "Abuela Carmen", "Tío Bartolomé"]
    stage = Stage(server, "Ana", "Luis", *others)
    stage.send(0, "configure", real_cards=True)
    stage.send(0, "deal")
    stage.send(0, "score", round=1, winner=1, hands=[{"player": 0, "total": 90}])
    stage.send(0, "sit", player=1, seated=False)
    stage.send(0, "crown")
    page = stage.store().open(devices, 0)
    expect_heading(page, "Luis wins the match!")
    step = page.locator('.podium [data-step="2"] b')
    expect(step.locator("bdi")).to_have_text(others)
    assert step.evaluate("b => b.scrollHeight <= b.clientHeight + 2")
    with page.expect_download() as saved:
        press(page, "Save a picture")
    assert Path(saved.value.path()).read_bytes().startswith(b"\x89PNG")


def test_any_of_our_files_goes_to_its_place_from_any_button(own_server, devices):
    stage = family(own_server, 1)
    stage.store()
    page, table = devices.open(own_server.owners_link), FIXTURES / "table-v1-results-v2.unotable"
    press(page, "More")
    choose_file(page, "Open a file", table)
    expect_heading(page, "Los Pérez")
    page.goto(urljoin(page.url, "/"))
    press(page, "All tables")
    expect(top_sheet(page)).to_contain_text(" won")
    choose_file(page, "Open a saved table", table)
    expect(top_sheet(page)).to_contain_text("with every match in the file")
    press(page, "Close")
    choose_file(page, "Open a saved table", FIXTURES / "record-v1.jsonl")
    expect(page.locator(".replay-hands")).to_be_visible()
    press(page, "Close")
    choose_file(page, "Open a saved table", FIXTURES / "rules-v1.toml")
    page.wait_for_url("**/rules#*")

    phone = stage.open(devices, 0)
    expect(phone.locator(".podium")).to_be_visible()
    phone.goto(urljoin(phone.url, "/"))
    press(phone, "More")
    choose_file(phone, "Open a file", table)
    expect(phone.get_by_text("Only whoever started UNO can open it").first).to_be_visible()
    choose_file(phone, "Open a file", FIXTURES / "spreadsheet-v1.csv")
    press(phone, "Add 2 matches")
    expect_toast(phone, "2 matches added.")
