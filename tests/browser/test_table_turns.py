"""An ordinary turn at the browser's table, by finger and by keyboard."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible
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


def test_playable_cards_stand_up_and_another_says_why_not(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=4).deal("W+4 G5 R1 B2", "G1 G2 G3 G4")
    ana = sit(stage, devices, 0, lang="es")
    expect_hand(ana, "R1 G5 B2 W+4")
    expect(card(ana, "G5")).to_have_accessible_name("5 verde, se puede tirar")
    expect(card(ana, "B2")).to_have_accessible_name("2 azul")
    tops = {text: card(ana, text).locator("svg").bounding_box()["y"] for text in ("G5", "B2")}
    assert tops["G5"] < tops["B2"] - 8

    card(ana, "W+4").tap()
    expect(ana.locator(".note").first).to_have_text("No puedes tirar +4: tienes una carta roja.")
    assert_accessible(ana)
    note = ana.locator(".note").first.bounding_box()
    under = "([x, y]) => document.elementFromPoint(x, y).closest('.note')"
    assert ana.evaluate(under, [180, note["y"] + 5]) is None

    card(ana, "R1").tap()
    expect_hand(ana, "G5 B2 W+4")
    expect_said(ana, "Tiras un 1 rojo.")


def test_cancelling_the_colour_picker_keeps_the_card_and_the_turn(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=4).deal("R1 B2 W W", "G1 G2 G3 G4")
    ana = sit(stage, devices, 0)
    picker = ana.get_by_role("group", name="Choose a colour")
    cancels = [
        lambda: picker.get_by_role("button", name="Cancel").tap(),
        lambda: ana.keyboard.press("Escape"),
        lambda: ana.touchscreen.tap(15, 70),
    ]
    for cancel in cancels:
        card(ana, "W").tap()
        expect(picker).to_be_visible()
        cancel()
        expect(picker).to_be_hidden()
        expect_hand(ana, "R1 B2 W W")
        expect(ana.locator("uno-table.your-turn")).to_be_visible()

    card(ana, "W").tap()
    assert_accessible(ana)
    picker.get_by_role("button", name="blue").tap()
    expect_hand(ana, "R1 B2 W")
    expect(ana.locator(".in-force")).to_have_text("Colour in force: blue")


def test_a_tap_past_the_picker_plays_the_card_it_hits(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3).deal("R1 B2 W", "G1 G2 G3")
    ana = sit(stage, devices, 0)
    card(ana, "W").tap()
    card(ana, "R1").tap()
    expect_hand(ana, "B2 W")


def test_an_empty_draw_pile_can_still_be_tapped(server, devices):
    stage = Stage(server, "Ana", "Luis", draw_at_will=True).deal()
    stage.take_turn()
    while len(stage.state(full=True)["view"]["discards"]) < 3:
        stage.take_turn()
    while (view := stage.state()["view"])["pile_count"] or view["phase"] != "play":
        stage.move(stage.on_turn, "pass" if view["phase"] == "drawn" else "draw")
    page = sit(stage, devices, stage.on_turn)
    page.get_by_role("button", name="Draw pile, 0 cards").tap()
    held = page.locator(".held button")
    expect(held).to_have_count(view["counts"][view["turn"]] + 1)
    held.last.tap()  # a hand too large for the screen scrolls


def test_only_the_challenger_is_shown_the_hand(server, devices):
    stage = Stage(server, "Ana", "Luis", preset="official", hand_size=3)
    stage.deal("W+4 R1 B2", "G1 G2 Y3").move(0, "play W+4:G")
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    expect(ana.locator(".penalty")).to_have_text("+4")
    expect(control(luis, "draw")).to_have_text("Draw 4")
    control(luis, "challenge").tap()
    shown = luis.get_by_role("group", name="A bluff! Ana held:")
    expect(shown.get_by_role("img", name="red 1")).to_be_visible()
    expect(shown.get_by_role("img")).to_have_count(2)
    assert_accessible(luis)
    expect(ana.locator(".held button")).to_have_count(6)
    expect(ana.locator(".tray")).to_have_count(0)

    card(luis, "G1").tap()
    expect_top(luis, "green 1")
    expect(shown).to_be_hidden()


def test_a_lapse_looks_like_any_last_card_until_it_is_caught(server, devices):
    looks = []
    for said in (" uno", ""):
        stage = Stage(server, "Ana", "Luis", hand_size=2).deal("R1 R2", "G1 G2")
        stage.move(0, f"play R1{said}")
        luis = sit(stage, devices, 1)
        expect(control(luis, "catch")).to_be_visible()
        parts = luis.locator(".places, .dock, .talk")
        looks.append(parts.evaluate_all("parts => parts.map(part => part.outerHTML)"))
        seat(luis, 0).tap()
        if said:
            expect(luis.locator(".note").first).to_be_visible()
        expect(seat(luis, 0)).to_contain_text("Ana: 1 card," if said else "Ana: 3 cards,")
    assert looks[0] == looks[1]


def test_uno_is_armed_before_the_play_or_said_after_it(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=2, catch_window="open").deal("R1 R2", "R3 G2")
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    control(ana, "uno").tap()
    expect(control(ana, "uno")).to_have_attribute("aria-pressed", "true")
    card(ana, "R1").tap()
    expect_said(luis, "Ana plays red 1. “Uno!”")
    expect(control(ana, "uno")).to_have_attribute("aria-pressed", "false")

    card(luis, "R3").tap()
    expect_hand(luis, "G2")
    control(luis, "uno").tap()
    expect_said(ana, "Luis says “Uno!”")


def test_a_round_by_keyboard_alone(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3)
    stage.deal("G1 G2 GS", "B1 B2 B3", top="W", pile="Y7 Y8 Y9 W")
    ana = sit(stage, devices, 0, DESKTOP)
    luis = sit(stage, devices, 1, DESKTOP, lang="es")

    def press(page, *keys):
        expect(page.locator("uno-table.your-turn:not([aria-busy])")).to_be_visible()
        for key in keys:
            page.keyboard.press(key)

    press(ana, "ArrowRight", "Enter")  # the opening Wild's colour: from red to green
    expect(ana.locator(".in-force")).to_contain_text("green")
    expect(card(ana, "G1")).to_be_focused()
    press(ana, "End", "Enter")
    expect_hand(ana, "G1 G2")
    press(ana, "u", "ArrowRight", "Space")
    expect_hand(ana, "G1")
    expect_said(luis, "Te toca")

    press(luis, *["Tab"] * 5)  # past the reactions, the sound, the draw pile and the moves
    expect(card(luis, "B2")).to_be_focused()
    press(luis, "Enter")
    press(ana, "d")
    expect_hand(ana, "G1 Y7")
    press(ana, "p")
    press(luis, "u", "Home", "Enter")
    expect_hand(luis, "B3")
    press(ana, "u", "Home", "Enter")
    press(luis, "r")  # "robar"
    expect_hand(luis, "B3 Y8")
    press(luis, "p")
    press(ana, "d")
    expect_hand(ana, "Y7 Y9")
    press(ana, "p")
    press(luis, "r")
    expect_hand(luis, "B3 Y8 W")
    press(luis, "End", "Enter", "4")
    expect(ana.locator(".in-force")).to_contain_text("yellow")
    press(ana, "u", "Home", "Enter")
    press(luis, "u", "End", "Enter")
    expect_hand(luis, "B3")
    press(ana, "Enter")
    expect_said(luis, "Ana gana la ronda")


def test_cards_fly_unless_motion_is_reduced(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3).deal("R+2 R2 R3", "G1 G2 G3")
    ana = sit(stage, devices, 0, PHONE)
    luis = sit(stage, devices, 1, reduced_motion="reduce", obvious_moves=False)
    spy = """() => {
        const {animate} = Element.prototype;
        window.moved = [];
        Element.prototype.animate = function (...how) {
            moved.push(this.parentElement.className);
            return animate.apply(this, how);
        };
    }"""
    for page in (ana, luis):
        expect_top(page, "red 5")
        page.evaluate(spy)
    blows = watch_for(luis, ".stamp")
    card(ana, "R+2").tap()
    control(luis, "draw").tap()
    expect(seat(ana, 1)).to_contain_text("5 cards")
    assert ana.evaluate("moved") == ["overlay", "discards", "overlay", "overlay"]
    assert blows() == ["+2"]
    assert luis.evaluate("moved") == []
