"""Playing alone on the screens: my match, the ladder, the daily deal, puzzles and the coach."""

import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from scripts.mine_puzzles import FILE
from tests.browser.test_whole_match import NEXT_TAP
from tests.support.browser import REFUSED, assert_accessible
from tests.support.screens import from_menu, press, top_sheet
from tests.support.server import until
from tests.support.site import StaticHost, python_started, ready_offline
from tests.support.staging import Stage
from tests.support.table_page import card, drag_to_pile, expect_hand, settled
from unomesa.coaching.puzzles import lay_out, winning_moves

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]

MADRID = "Europe/Madrid"
QUIET = {"obvious_moves": False, "reduced_motion": "reduce"}
SAYS_UNO = """localStorage["unomesa.aids"] = '["auto_uno"]'"""


def play_out(page):
    """Returns whether the match was won."""
    while (selector := until(lambda: page.evaluate(NEXT_TAP), 60)) != ".champion":
        page.locator(selector).first.dispatch_event("click")
        if "next-step" in selector:
            expect(page.locator(".scores")).to_have_count(0)
    return "You win" in page.locator(".champion h1").inner_text()


def play(page, text):
    """By dragging, since two quick taps in one place count as one."""
    expect(card(page, text)).to_have_class(re.compile("playable"))
    drag_to_pile(page, text)


def go_home(page):
    page.get_by_role("button", name="Home").first.click()
    expect(page.locator(".home")).to_be_visible()


def test_my_match_says_where_expert_is_only_hard(server, devices):
    page = devices.open(server.url, **QUIET)
    note = page.get_by_text("Expert plays no better than Hard")
    page.locator(".my-match").click()
    top_sheet(page).get_by_text("Flip", exact=True).click()
    press(page, "Expert")
    expect(note).to_be_visible()
    top_sheet(page).get_by_text("Classic", exact=True).click()
    expect(note).to_have_count(0)


def test_my_match_is_remembered_and_every_match_is_at_one_locked_table(server, devices):
    devices.allow(REFUSED)
    page = devices.open(server.url, **QUIET)
    line = page.locator(".my-match")
    expect(line).to_contain_text("3 bots · Normal · Family · 3 rounds")
    line.click()
    for choice in ("1", "Hard", "1 round"):
        top_sheet(page).get_by_role("button", name=choice, exact=True).click()
    assert_accessible(page)
    press(page, "Deal")
    expect(page.locator(".place")).to_have_count(2)
    table = page.url

    page.go_back()
    page.reload()
    expect(line).to_contain_text("1 bot · Hard · Family · 1 round")
    press(page, "Daily deal")
    expect(top_sheet(page)).to_contain_text("You have a match going")
    press(page, "Carry on with it")
    won = play_out(page)
    press(page, "Menu")
    for absent in ("Invite", "Shared screen", "Leave"):
        expect(top_sheet(page).get_by_role("button", name=absent)).to_have_count(0)
    press(page, "Close")
    from_menu(page, "My progress")
    expect(page.locator(".bars li")).to_have_text(
        [f"{name}{won:d} of 1 won" for name in ("Hard", "Classic")]
    )
    assert_accessible(page)
    press(page, "Close")
    press(page, "Rematch")
    expect(page.locator(".held button").first).to_be_visible()
    assert page.url == table
    expect(devices.open(table).locator(".held")).to_have_count(0)


def climb(page, *names):
    for name in names:
        press(page, f"Play against {name}")
        expect(page.locator(".scores")).to_have_count(0)  # the last step's podium
        while not play_out(page):
            press(page, "Rematch")
            expect(page.locator(".scores")).to_have_count(0)
        press(page, "Keep climbing")


def test_the_ladder_is_climbed_and_earns_a_felt_for_any_table(server, devices):
    page = devices.open(server.url, **QUIET)
    page.evaluate(SAYS_UNO)
    press(page, "Ladder")
    expect(page.locator(".ladder button:enabled")).to_have_count(1)
    assert_accessible(page)
    climb(page, "Pompón", "Confeti")
    expect(page.locator(".opponent")).to_contain_text("Draw until you can play")
    press(page, "Sea felt")
    page.reload()
    go_home(page)
    press(page, "Play against bots")
    felt = "table => getComputedStyle(table).getPropertyValue('--felt')"
    assert page.locator("uno-table").evaluate(felt) == "#14608c"


def test_offline_the_daily_deal_turns_over_at_midnight_and_a_step_is_passed(devices, tmp_path):
    with StaticHost(tmp_path) as site:
        page = devices.open("about:blank", timezone_id=MADRID, **QUIET)
        page.clock.set_system_time(datetime(2027, 3, 1, 23, 30, tzinfo=ZoneInfo(MADRID)))
        page.goto(site.url)
        page.evaluate(SAYS_UNO)
        python_started(page)
        ready_offline(page)
    page.reload()
    press(page, "Daily deal")
    expect(page.locator(".held button").first).to_be_visible()
    # Midnight comes in the middle of the round, which is still the first day's.
    page.clock.set_system_time(datetime(2027, 3, 2, 0, 10, tzinfo=ZoneInfo(MADRID)))
    from_menu(page, "Settings")
    press(page, "Quick")
    press(page, "Close")
    for streak in ("1", "2"):
        play_out(page)
        expect(page.locator(".daily")).to_contain_text("The hard bot, with your cards")
        expect(page.locator(".daily dd").first).to_have_text(streak)
        expect(page.locator(".fair-place")).to_have_count(0)
        go_home(page)
        press(page, "Daily deal")
    expect(top_sheet(page)).to_contain_text("A new deal comes at midnight")
    press(page, "Close")
    press(page, "Puzzles")
    expect(page.locator(".held button").first).to_be_visible()
    press(page, "Close")
    press(page, "Ladder")
    climb(page, "Pompón")
    expect(page.locator(".opponent")).to_contain_text("Confeti")


def test_a_wrong_move_in_a_puzzle_is_shown_and_taken_back(server, devices):
    shipped = json.loads(FILE.read_bytes())
    place, puzzle = next(
        (place, one["puzzle"])
        for place, one in enumerate(shipped)
        if not any(text.startswith("W") for text in one["puzzle"]["hand"])
        and len(lay_out(one["puzzle"]).legal_moves(0)) > 1
    )
    page = devices.open(server.url)
    press(page, "Puzzles")
    press(page, "All puzzles")
    press(page, f"Puzzle {place + 1}")
    round_ = lay_out(puzzle)
    expect_hand(page, " ".join(map(str, round_.view(0).hand)))
    wrong = next(m for m in round_.legal_moves(0) if m not in winning_moves(round_.view(0)))
    settled(card(page, wrong.card)).tap()
    expect(page.locator(".puzzle-verdict")).to_have_attribute("data-topic", "wrong")
    assert_accessible(page)
    press(page, "Take it back")
    while (seat := round_.turn) is not None:
        move = round_.legal_moves(seat)[0] if seat else winning_moves(round_.view(0))[0]
        if not seat:
            expect_hand(page, " ".join(map(str, round_.view(0).hand)))
            play(page, move.card)
        round_.apply(seat, move.saying_uno() if move.cards else move)
    with page.expect_response("**/commands"):
        expect(page.locator(".puzzle-verdict")).to_contain_text("Solved!")
    page.reload()
    press(page, "Puzzles")
    press(page, "All puzzles")
    expect(page.get_by_role("button", name=f"Puzzle {place + 1}. Solved!")).to_be_visible()


def test_a_missed_win_is_told_under_the_scores_and_tried_again(server, devices):
    # A review checks the shuffle, so these cards cannot be stacked.
    stage = Stage(server, "Ana", "Luis", seed=267, hand_size=2).deal()
    assert stage.state(0, full=True)["view"]["hand"] == ["Y1", "YS"]
    stage.send(0, "aids", aids=["hints"])
    stage.move(0, "play Y1 uno")
    stage.finish_round()
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    expect(ana.locator(".coach")).to_contain_text(
        "You had a sure win! Play yellow Skip: from there"
    )
    expect(luis.locator(".tally")).to_be_visible()
    expect(luis.locator(".coach")).to_have_count(0)
    assert_accessible(ana)
    press(ana, "Try it again")
    for text in ("YS", "Y1"):
        play(ana, text)
    expect(ana.locator(".puzzle-verdict")).to_contain_text("Solved!")
