"""Pace, big moments, faces, and help for the youngest and the oldest."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SIDEWAYS, TV, assert_accessible
from tests.support.screens import (
    answer,
    expect_heading,
    from_menu,
    open_chair,
    open_term,
    press,
    switch,
    top_sheet,
)
from tests.support.staging import Stage
from tests.support.table_page import card, control, expect_hand, expect_said, sit, watch_for
from unomesa.text import LANGUAGES

LISTEN = """() => {
    window.buzzes = [];
    navigator.vibrate = pattern => buzzes.push(pattern);
}"""


def stop_time(page):
    """From here on, the page's timers run only when the test says."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)


def test_the_lobby_asks_how_long_and_keeps_the_answer_across_presets(server, devices):
    stage = Stage(server, "Ana", "Luis", bots=["easy"])
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    open_term(ana, "length")
    lengths = ana.get_by_role("group", name="How long?").get_by_role("button")
    expect(lengths).to_contain_text(["1 round", "15 min", "To 500"])
    lengths.first.click()
    press(ana, "Done")
    open_term(ana, "rules")
    press(ana, "Quick")
    press(ana, "Official")
    expect(luis.locator(".house")).to_contain_text(re.compile(r"1 round · about \d minutes"))
    expect(luis.locator(".term").nth(1)).to_have_text("Rules: Official")
    expect(ana.get_by_role("button", name="Quick")).to_have_attribute("aria-pressed", "true")


def test_the_host_calls_the_last_round_or_crowns_the_leader(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("RS R1", "G7 G8")
    stage.move(0, "play RS uno")
    stage.move(0, "play R1")
    ana, luis = sit(stage.deal(), devices, 0), sit(stage, devices, 1)
    from_menu(ana, "Finish early")
    press(ana, "Call the last round")
    expect_heading(luis, "Last round")
    from_menu(ana, "Finish early")
    press(ana, "Stop now and crown the leader")
    expect_heading(luis, "Ana wins the match!")
    expect(luis.locator(".podium [data-step='1']")).to_contain_text("Ana")
    risen = watch_for(ana, ".cheers-rising p")
    press(luis, "Applause")
    assert risen() == ["👏Luis"]
    with luis.expect_download() as saved:
        press(luis, "Save a picture")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_penalty_and_a_pass_make_themselves_but_the_pile_is_tapped(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3)
    stage.deal("R+2 R1 R3", "G7 G8 G9", pile="B4 B6 B7")
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    card(ana, "R+2").tap()
    expect_hand(luis, "G7 G8 G9 B4 B6")
    stop_time(luis)
    card(ana, "R1").tap()
    expect(control(luis, "draw")).to_be_visible()
    luis.clock.run_for(5000)
    luis.locator(".deck").tap()
    expect_hand(luis, "G7 G8 G9 B4 B6 B7")
    luis.clock.run_for(400)
    expect(luis.locator(".your-turn:not([aria-busy])")).to_be_visible()
    luis.clock.run_for(1100)
    expect(ana.locator(".feed li").last).to_have_text("Luis passes.")


def test_a_forced_move_leaves_the_moment_to_catch_alone(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("R+2 R1", "G7 G8", pile="B1 B2 B3 B4")
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    stop_time(luis)
    card(ana, "R+2").tap()
    expect(control(luis, "catch")).to_be_visible()
    luis.clock.run_for(5000)
    control(luis, "catch").tap()
    expect_hand(ana, "R1 B1 B2")
    expect(luis.locator(".feed li").last).to_contain_text("You catch Ana")
    luis.clock.run_for(1500)
    expect_hand(luis, "G7 G8 B3 B4")


def test_a_plus_four_and_its_verdict_are_staged_on_every_screen(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", preset="official", hand_size=3)
    stage.deal("W+4 R1 R2", "G1 G2 G3", "B1 B2 B3")
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    eva, tv = sit(stage, devices, 2, SIDEWAYS), stage.open_tv(devices, TV)
    expect(tv.locator(".discards")).to_be_visible()
    watching = [watch_for(page, ".moment") for page in (ana, luis, eva, tv)]
    for page in (ana, eva):
        page.evaluate(LISTEN)
        page.locator(".prompt").click(force=True)
    card(ana, "W+4").tap()
    press(ana, "green")
    assert [seen() for seen in watching] == [["Ana+4Luis"]] * 4
    control(luis, "challenge").tap()
    assert [seen(2)[1] for seen in watching] == ["LuisA bluff! +4Challenge!Ana"] * 4
    assert [250, 70, 120] in ana.evaluate("buzzes")
    assert eva.evaluate("buzzes") == []

    expect(eva.locator(".feed li").last).to_be_in_viewport(ratio=1)
    press(eva, "This round's moves")
    expect(top_sheet(eva).locator("li")).to_have_text(
        [
            "Luis challenges Ana. It was a bluff! Ana draws 4 cards.",
            "Ana plays +4 and chooses green. Luis faces 4 cards.",
            "You deal. The first card is red 5.",
        ]
    )
    assert_accessible(eva)


def test_a_card_sets_off_before_the_server_answers(server, devices):
    ana = sit(Stage(server, "Ana", "Luis", hand_size=3).deal("R1 R1 G3", "R7 R8 R9"), devices, 0)
    ana.evaluate("""() => {
        const {send} = WebSocket.prototype;
        WebSocket.prototype.send = function (text) { window.release = () => send.call(this, text) };
    }""")
    card(ana, "R1").tap()
    expect(ana.locator(".laid [data-face=R1]")).to_be_visible()
    expect(ana.locator(".held .sent")).to_have_count(1)
    ana.evaluate("release()")
    expect_hand(ana, "R1 G3")
    expect(ana.locator(".laid, .held .sent")).to_have_count(0)


def test_a_face_a_name_and_help_follow_their_player_to_the_next_table(server, devices):
    stage = Stage(server, "Ana", "Luis")
    stage.send(1, "face", face=0, color=0)
    ana = stage.open(devices, 0)
    open_chair(ana, "Ana")
    switch(ana, "Large cards").click()
    press(ana, "Name and face")
    expect(ana.get_by_role("button", name="Fox")).to_be_disabled()
    press(ana, "Dragon")
    expect(ana.get_by_role("button", name="Dragon")).to_have_attribute("aria-pressed", "true")
    assert_accessible(ana)
    answer(ana, "Your name", "Anita")
    expect(top_sheet(ana)).to_have_accessible_name("Anita")
    ana.goto(ana.url.split("/t/")[0])
    press(ana, "Play against bots")
    expect(ana.locator(".own-place")).to_contain_text("Anita")
    expect(ana.locator(".own-place")).to_contain_text("large cards")
    from_menu(ana, "Help for me")
    press(ana, "Name and face")
    expect(ana.get_by_role("button", name="Dragon")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("players", [6, 12, 20])
def test_names_are_cut_to_fit_and_still_differ(server, devices, players):
    names = ["Ana", "María del Pilar", "María del Mar", "Alejandra", "Alejandro", "Alejandrito"]
    names += [f"Bartolomé {number}" for number in range(players - len(names))]
    stage = Stage(server, *names, hand_size=3).deal()
    for page in (sit(stage, devices, 0), stage.open_tv(devices, TV)):
        expect(page.locator(".places bdi").last).not_to_be_empty()
        plates = page.locator(".places bdi").evaluate_all(
            "all => all.map(one => [one.textContent, one.scrollWidth > one.clientWidth])"
        )
        assert len({name for name, _ in plates}) == len(plates)
        assert not [name for name, clipped in plates if clipped]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("aids", [[], ["large_cards"]])
def test_four_buttons_with_pictures_fit_the_narrowest_phone(server, devices, lang, aids):
    stage = Stage(server, "Ana", "Luis", preset="official", hand_size=2).deal("W+4 R1", "G1 G2")
    stage.send(1, "aids", aids=aids)
    stage.move(0, "play W+4:G")
    luis = sit(stage, devices, 1, lang=lang)
    expect(luis.locator(".dock .button .icon")).to_have_count(4)
    edges = luis.locator(".dock .button").evaluate_all("""all => all.flatMap(one => {
        const [button, word] = [one, one.lastElementChild].map(it => it.getBoundingClientRect());
        return [button.left, word.left, word.right, button.right];
    })""")
    assert edges == sorted(edges)
    assert edges[-1] <= PHONE["viewport"]["width"]


def test_a_screen_reader_is_told_what_others_see(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("G1 G2", "R7 R8", pile="R2")
    ana, luis = sit(stage, devices, 0, DESKTOP), sit(stage, devices, 1)
    expect_said(ana, "Top card: red 5. Colour in force: red. You hold green 1 and green 2.")
    ana.keyboard.press("u")
    expect_said(ana, "“Uno” is ready")
    ana.keyboard.press("d")
    expect(card(ana, "R2")).to_be_focused()
    expect(ana.locator("uno-table:not([aria-busy])")).to_be_visible()
    ana.keyboard.press("Enter")
    expect_hand(ana, "G1 G2")
    card(luis, "R7").tap()
    expect_said(ana, "Luis has one card.")
    for key, words in (("n", "Ana: 2 cards. Luis: 1 card."), ("a", "You hold"), ("s", "red 7")):
        ana.keyboard.press(key)
        expect(ana.locator(".note").first).to_contain_text(words)


def test_sending_several_cards_announces_no_stray_turn(server, devices):
    stage = Stage(server, "Ana", "Luis", multi_play=True, hand_size=4)
    ana = sit(stage.deal("R3 G3 B1 B2", "G1 G2 G4 G5"), devices, 0)
    for text in ("R3", "G3"):
        card(ana, text).tap()
    press(ana, "Play 2")
    expect_said(ana, "Waiting for Luis")
    assert ana.locator("#announcer").text_content().count("Your turn") == 1


def test_the_swap_tray_marks_a_partner(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", "Hugo", teams=True, seven_zero=True, hand_size=3)
    ana = sit(stage.deal("R7 B1 B2", "G1 G2 G3", "Y1 Y2 Y3", "B3 B4 B5"), devices, 0)
    card(ana, "R7").tap()
    expect(ana.locator(".swaps button", has_text="Your partner")).to_contain_text("Eva")
    assert_accessible(ana)
