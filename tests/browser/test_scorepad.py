"""Keeping score for a game with real cards."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import SERVER_DOWN, SIDEWAYS, TV, assert_accessible
from tests.support.screens import (
    answer,
    count_taps,
    expect_heading,
    from_menu,
    open_term,
    press,
    top_sheet,
    wait_until_still,
)
from tests.support.server import Server
from tests.support.staging import Stage
from unomesa import Card, Rules

FAMILY = ("Ana", "Luis", "Eva", "Abuela")


def pad(server, *names, **rules):
    stage = Stage(server, names[0], **rules)
    stage.send(0, "configure", real_cards=True)
    for name in names[1:]:
        stage.send(0, "add_player", name=name)
    stage.send(0, "deal")
    return stage


def wins(page, name):
    page.get_by_role("button", name=f"{name} won the round").click()


def keys(page, *names):
    for name in names:
        press(page, name)


def expect_scores(page, *scores):
    expect(page.locator(".pad-player strong")).to_have_text(list(map(str, scores)))


def test_from_the_first_page_to_a_round_in_a_few_taps(server, devices):
    page = devices.open(server.url)
    assert_accessible(page)
    press(page, "We are playing with real cards")
    answer(page, "Your name", "Ana")
    for name in FAMILY[1:]:
        answer(page, "Another player's name", name)
    expect(page.locator(".pad-people b")).to_have_text(list(FAMILY))
    assert_accessible(page)
    press(page, "Start")
    expect_heading(page, re.compile(r"\w+ deals.* \w+ starts"))

    taps = count_taps(page)
    wins(page, "Eva")
    keys(page, "7", "+2", "Wild")
    assert_accessible(page)
    keys(page, "Next: Luis", "5", "5", "Skip", "Next: Abuela", "9", "3", "+4", "Add it up")
    expect_scores(page, 0, 0, 67 + 30 + 62, 0)
    assert taps() == 13, "nine cards, the winner, and one to finish each hand"

    wins(page, "Ana")
    keys(page, "Total", "4", "2")
    assert_accessible(page)
    keys(page, "Next: Eva", "8", "8", "Erase", "Next: Abuela", "Add it up")
    expect_scores(page, 50, 0, 159, 0)
    assert_accessible(page)


def test_half_a_round_survives_a_reload_and_a_power_cut(tmp_path, devices):
    devices.allow(SERVER_DOWN)
    with Server(tmp_path) as server:
        page = pad(server, "Ana", "Luis", "Eva").open(devices, 0, SIDEWAYS)
        wins(page, "Ana")
        keys(page, "9", "8", "Take away 9", "Wild")
        expect(page.locator(".pad-player").nth(1)).to_contain_text("58 points in hand")
        assert_accessible(page)
        server.restart()
        page.reload()
        keys(page, "Count the hands", "1", "Add it up")
        expect_scores(page, 59, 0, 0)
        assert_accessible(page)


def test_a_guest_enters_their_own_hand_and_the_tv_follows(server, devices):
    stage = pad(server, "Ana", "Luis", "Eva")
    ana, tv = stage.open(devices, 0), stage.open_tv(devices, TV)
    luis = stage.open(devices, lang="es")
    press(luis, "Soy Luis")
    luis.get_by_role("button", name="Ana ha ganado").click()
    expect(luis.locator(".pad-hands bdi")).to_have_text(["Luis"])
    keys(luis, "+2", "6", "Listo")
    expect(tv.locator(".pad-player").nth(1)).to_contain_text("16 points in hand")
    keys(ana, "Count the hands", "4", "Add it up")
    for page in (ana, luis, tv):
        expect_scores(page, 20, 0, 0)
    assert_accessible(tv)


def test_the_podium_can_be_taken_back_by_a_correction(server, devices):
    stage = pad(server, "Ana", "Luis", target=100)
    stage.send(0, "score", round=1, winner=1, hands=[{"player": 0, "cards": ["G7"]}])
    page = stage.open(devices, 0)
    wins(page, "Ana")
    page.keyboard.type("120\n")
    expect_heading(page, "You win the match!")
    assert_accessible(page)
    keys(page, "Rounds", "Correct round 2", "Erase")
    assert_accessible(page)
    press(page, "Add it up")
    expect_scores(page, 12, 7)

    press(page, "Correct round 1")
    page.get_by_label("Winner").select_option(label="Ana")
    keys(page, "Cards", "3", "Add it up")
    expect_scores(page, 15, 0)
    keys(page, "Correct round 2", "Take round 2 off", "Take it off")
    expect_scores(page, 3, 0)
    expect(top_sheet(page)).to_have_count(0)


@pytest.mark.parametrize(("typed", "total"), [("20+7", 27), ("3x20 5-1+", 64)])
def test_a_typed_sum_is_added_up(server, devices, typed, total):
    page = pad(server, "Ana", "Luis").open(devices, 0)
    wins(page, "Ana")
    expect(page.locator(".card-keys")).to_be_visible()
    page.keyboard.type(f"{typed}\n")
    expect_scores(page, total, 0)


def test_a_first_digit_replaces_a_total_and_a_wild_one_is_questioned(server, devices):
    stage = pad(server, "Ana", "Luis")
    stage.send(0, "score", round=1, winner=0, hands=[{"player": 1, "total": 35}])
    page = stage.open(devices, 0)
    keys(page, "Correct round 1", "4", "0", "Add it up")
    expect_scores(page, 40, 0)
    keys(page, "Correct round 1", "+", "7", "Add it up")
    expect_scores(page, 47, 0)
    keys(page, "Correct round 1", *"3540", "Add it up")
    expect(top_sheet(page)).to_contain_text("3540 points for Luis?")
    keys(page, "Cancel", "Erase", "Erase", "Add it up")
    expect_scores(page, 35, 0)
    keys(page, "Correct round 1", *"999", "Add it up", "It is right")
    expect_heading(page, "You win the match!")
    expect(top_sheet(page)).to_have_count(0)


def test_changing_the_way_of_counting_keeps_the_hand(server, devices):
    page = pad(server, "Ana", "Luis", "Eva", preset="no_mercy").open(devices, 0)
    wins(page, "Ana")
    keys(page, "7", "9", "Total")
    expect(page.locator(".pad-held output")).to_have_text("16")
    keys(page, "Knocked out", "Cards", "Take away 9", "Next: Eva", "Total", "3", "0", "Cards")
    press(page, "Add it up")
    expect_scores(page, 37, 0, 0)


def test_a_stray_winner_can_be_cleared(server, devices):
    page = pad(server, "Ana", "Luis").open(devices, 0)
    wins(page, "Luis")
    keys(page, "5", "Close", "The round is not over", "Clear")
    expect(page.locator(".next-step")).to_have_text("When the round ends, tap its winner.")
    expect(page.locator(".pad-players")).not_to_contain_text(re.compile("Went out|in hand"))


def test_the_set_up_takes_a_list_of_names_a_dealer_and_a_length_of_its_own(server, devices):
    stage = Stage(server, "Ana", rounds=1)
    stage.send(0, "configure", title="Los Pérez")
    page = stage.open(devices, 0)
    open_term(page, "box")
    press(page, "We are playing with real cards")
    answer(page, "Another player's name", "ana, Bruno,Carla and Dani")
    expect(page.locator(".pad-people b")).to_have_text(["Ana", "Bruno", "Carla", "Dani"])
    expect(page.get_by_role("button", name="To 500")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Deals first").select_option(label="Carla")
    keys(page, "5 rounds", "Start")
    expect_heading(page, "Carla deals, and Dani starts.")
    expect(page.locator(".pad")).to_contain_text("Round 1 of 5")


def test_teams_change_chairs_between_rounds(server, devices):
    stage = pad(server, *FAMILY, teams=True)
    stage.send(0, "score", round=1, winner=1, hands=[{"player": 0, "total": 30}])
    page = stage.open(devices, 0)
    keys(page, "Players", "Move Luis earlier")
    expect(page.locator(".pad-player b")).to_have_text(["Luis", "Ana", "Abuela", "Eva"])
    expect_scores(page, 30, 0, 30, 0)


def test_a_full_pad_shows_its_latest_rounds_and_can_be_ended(server, devices):
    stage = pad(server, "Ana", "Luis")
    for number in range(1, 201):
        stage.send(0, "score", round=number, winner=0, hands=[{"player": 1, "total": 1}])
    page = stage.open(devices, 0)
    expect_heading(page, re.compile("The scorepad is full"))
    expect(page.locator(".pad-rounds tbody tr")).to_have_count(12)
    keys(page, "All the rounds", "Correct round 1", "9", "Add it up", "Close")
    expect_scores(page, 208, 0)
    page.locator(".next-step button").click()
    expect_heading(page, "You win the match!")


def test_someone_joins_and_someone_leaves_in_mid_match(server, devices):
    stage = pad(server, "Ana", "Luis", "Eva")
    stage.send(0, "score", round=1, winner=1, hands=[{"player": 0, "total": 30}])
    page = stage.open(devices, 0)
    press(page, "Players")
    answer(page, "Another player's name", "Tío")
    page.get_by_role("switch", name="Luis is playing").click()
    expect(page.locator(".pad-player b")).to_have_text(["Ana", "Eva", "Tío"])
    page.get_by_role("switch", name="Luis is playing").click()
    expect(page.locator(".pad-player", has_text="Luis").locator("strong")).to_have_text("30")


# Of what is in front, but for the rows that scroll sideways on purpose.
_SPILLS = """() => [...document.querySelectorAll(
    "dialog[open]:last-of-type *, body:not(:has(dialog[open])) main *")]
  .filter((one) => one.checkVisibility() && !one.closest("svg, select, .sr-only"))
  .filter((one) => !one.closest(":is(.pad-rounds, .pad-hands, .pad-held) *"))
  .flatMap((one) => {
    const words = [...one.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const wordsOf = (node) => [...node.data.matchAll(/[\\p{L}\\d]+/gu)];
    const broken = words.flatMap((node) => wordsOf(node).filter((word) => {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const box = (one.closest("button") ?? document.body).getBoundingClientRect();
      const lines = range.getClientRects();
      return lines.length > 1 || lines[0]?.right > box.right + 1;
    }).map(([word]) => word));
    return one.getBoundingClientRect().right > 361 ? [one.className || one.tagName] : broken;
  })"""


@pytest.mark.parametrize("size", [21, 32])
def test_with_a_large_system_font_no_word_is_broken_or_off_the_screen(server, devices, size):
    stage = Stage(server, "Ana", preset="no_mercy")
    stage.send(0, "configure", real_cards=True)
    for name in ("Guillermo", "Abuela"):
        stage.send(0, "add_player", name=name)
    page = stage.open(devices, 0)
    fonts = page.context.new_cdp_session(page)
    fonts.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
    spills = {}

    def look(screen, showing):
        expect(page.locator(showing).first).to_be_visible()
        wait_until_still(page)
        spills[screen] = page.evaluate(_SPILLS)

    look("set-up", ".pad-people")
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{size}px"
    press(page, "Start")
    wins(page, "Guillermo")
    look("cards", ".card-keys")
    keys(page, "Total", *"120+7")
    look("total", ".digit-keys")
    keys(page, "Next: Abuela", "Add it up")
    expect_scores(page, 0, 127, 0)
    look("scores", ".pad-rounds")
    press(page, "Correct round 1")
    look("correction", ".pad-held")
    press(page, "Take round 1 off")
    look("question", "dialog[open] .pair")
    keys(page, "Cancel", "Close", "Settle an argument", "red +2", "red +4")
    look("argument", ".verdict b")
    assert not any(spills.values()), spills


def test_only_a_key_counts_twice_when_it_is_tapped_twice(server, devices):
    page = pad(server, *FAMILY).open(devices, 0)
    for name in ("Abuela won the round", "5", "Next: Luis", "Next: Eva", "Add it up"):
        within = page.locator("main") if "won" in name else top_sheet(page)
        within.get_by_role("button", name=name, exact="won" not in name).dblclick(delay=40)
    expect_scores(page, 0, 0, 0, 10)
    expect(top_sheet(page)).to_have_count(0)


def test_a_partners_hand_is_not_asked_for(server, devices):
    page = pad(server, *FAMILY, teams=True, scoring="lowest").open(devices, 0)
    wins(page, "Ana")
    keys(page, "5", "Next: Abuela", "6", "Add it up")
    expect_scores(page, 0, 11, 0, 11)


@pytest.mark.parametrize("preset", ["modern", "flip", "no_mercy"])
def test_every_card_of_an_edition_has_a_key_worth_what_the_engine_says(server, devices, preset):
    rules = Rules.preset(preset)
    page = pad(server, "Ana", "Luis", preset=preset, target=5000).open(devices, 0)
    wins(page, "Ana")
    expect(page.locator(".card-keys")).to_be_visible()
    for key in page.locator(".card-keys button").all():
        key.click()
    assert_accessible(page)
    press(page, "Add it up")
    kinds = {Card.parse(re.sub("^[GBY]", "R", card.text)) for card in rules.book.edition.faces}
    expect_scores(page, sum(map(rules.points, kinds)), 0)


def test_a_knock_out_is_one_key(server, devices):
    page = pad(server, "Ana", "Luis", preset="no_mercy").open(devices, 0)
    wins(page, "Luis")
    keys(page, "Knocked out", "Add it up")
    expect_scores(page, 0, 250)


def test_an_argument_is_settled_by_this_tables_rules(server, devices):
    page = pad(server, *FAMILY, stacking="draw2").open(devices, 0)
    keys(page, "Settle an argument", "red +2", "green", "green +2")
    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text(re.compile("^Yes.* 4"))
    assert_accessible(page)
    press(page, "+4")
    expect(verdict).to_contain_text(re.compile("^No"))
    press(page, "Cards still to be drawn: less")
    expect(verdict).to_contain_text("Yes. But only if you do not hold a red card.")
    expect(page.get_by_role("button", name="Not my turn")).to_be_hidden()
    page.get_by_text("More about the moment").click()
    press(page, "Not my turn")
    expect(verdict).to_contain_text("No. It is not your turn.")
    expect(page.locator("summary")).to_contain_text("Not my turn")


@pytest.mark.parametrize(
    ("preset", "lang"), [("family", "en"), ("party", "es"), ("flip", "es"), ("no_mercy", "es")]
)
def test_the_rules_print_on_one_page(server, devices, preset, lang):
    page = pad(server, "Ana", "Luis", preset=preset).open(devices, 0, lang=lang)
    page.evaluate("window.print = () => { window.printed = true }; undefined")
    names = {
        "en": ("Menu", "Rules", "Print on one page"),
        "es": ("Menú", "Reglas", "Imprimir en una hoja"),
    }
    keys(page, *names[lang])
    page.wait_for_function("() => window.printed")
    assert page.evaluate("parseFloat(document.querySelector('.paper').style.fontSize)") >= 8
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_kept_table_takes_out_the_box_and_the_match_is_in_its_league(server, devices):
    stage = Stage(server, "Ana", "Luis", target=50)
    stage.send(0, "configure", title="Los Pérez")
    page = stage.open(devices, 0)
    open_term(page, "box")
    keys(page, "We are playing with real cards", "Start")
    wins(page, "Luis")
    keys(page, "Wild", "Add it up")
    expect_heading(page, "Luis wins the match!")
    from_menu(page, "League")
    expect(page.locator(".standings-match")).to_contain_text("With real cards")


def test_an_argument_about_the_dark_side_is_in_its_colours(server, devices):
    page = pad(server, *FAMILY, preset="flip").open(devices, 0, SIDEWAYS)
    keys(page, "Settle an argument", "Dark side", "pink 3", "teal", "teal 4")
    expect(page.locator(".verdict")).to_contain_text(re.compile("^No.*pink"))
    assert_accessible(page)
