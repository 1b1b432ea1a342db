"""The other boxes and the newer house rules, in the browser."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SIDEWAYS, TV, assert_accessible
from tests.support.screens import change_rules, open_term, press, top_sheet
from tests.support.staging import Stage
from tests.support.table_page import (
    card,
    control,
    drag_from_pile,
    drag_to_pile,
    expect_hand,
    expect_top,
    seat,
    sit,
    watch_for,
)
from unomesa import Move, bots
from unomesa.engine.editions import EDITIONS
from unomesa.protocol import view_of

MET = {"editionsMet": list(EDITIONS)}


def two_faced(*hands):
    """Flip cards with these light faces, none of them a Wild on its back."""
    deck = [one.text for one in EDITIONS["flip"].deck if "/W" not in one.text]

    def take(face):
        deck.remove(found := next(one for one in deck if one.startswith(f"{face}/")))
        return found

    return [" ".join(map(take, hand.split())) for hand in hands]


def faces(locator):
    return locator.locator("[data-face]").evaluate_all("all => all.map(one => one.dataset.face)")


def test_the_lobby_offers_boxes_and_loads_their_art_only_when_one_is_chosen(server, devices):
    ana = Stage(server, "Ana", bots=["easy"]).open(devices, 0)
    open_term(ana, "box")
    boxes = ana.get_by_role("group", name="Box of cards").get_by_role("button")
    expect(boxes).to_contain_text(["Classic", "Modern", "Flip", "No Mercy"])
    loaded = "performance.getEntriesByType('resource').some(({name}) => name.includes('editions'))"
    assert not ana.evaluate(loaded)
    boxes.last.click()
    expect(boxes.last).to_have_attribute("aria-pressed", "true")
    assert_accessible(ana)
    press(ana, "Done")
    press(ana, "Deal")
    expect(top_sheet(ana)).to_contain_text("Wild Colour Roulette")
    assert ana.evaluate(loaded)
    assert_accessible(ana)
    press(ana, "Let's play")
    ana.reload()
    expect(ana.locator(".held button").first).to_be_visible()
    expect(ana.get_by_role("dialog")).to_have_count(0)


def test_every_card_has_a_figure_of_its_own_and_a_name(server, devices):
    cards = sorted({face.text for edition in EDITIONS.values() for face in edition.faces})
    drawn = devices.open(server.url).evaluate(
        """async cards => {
            const {loadEditions, loadTable} = await import("/static/table/index.js");
            await Promise.all([loadTable(), loadEditions()]);
            const {cardFace} = await import("/static/art/card.js");
            const {cardName} = await import("/static/table/scene.js");
            const {element} = await import("/static/table/elements.js");
            return cards.map(card => [element(cardFace(card)).innerHTML, cardName(card)]);
        }""",
        cards,
    )
    assert len({art for art, _ in drawn}) == len({name for _, name in drawn}) == len(cards)


def test_a_flip_turns_the_table_dark_and_shows_only_the_others_backs(server, devices):
    own, other, top = two_faced("RF R1 G2", "G1 G3 B4", "R5")
    stage = Stage(server, "Ana", "Luis", preset="flip", hand_size=3).deal(own, other, top=top)
    ana, tv = sit(stage, devices, 0, prefs=MET), stage.open_tv(devices, TV)
    expect(tv.locator(".discards")).to_be_visible()
    assert sorted(faces(seat(ana, 1))) == sorted(one.split("/")[1] for one in other.split())
    assert faces(seat(ana, 0)) == faces(tv.locator(".places")) == []
    moments = watch_for(tv, ".moment")
    card(ana, "RF").tap()
    assert "Dark side!" in moments()[0]
    expect(ana.locator("uno-table")).to_have_attribute("data-side", "dark")
    assert sorted(faces(ana.locator(".held"))) == sorted(c.split("/")[1] for c in own.split()[1:])
    expect(ana.locator(".in-force")).to_contain_text("pink")
    assert_accessible(ana)
    seat(ana, 1).tap()
    expect(top_sheet(ana).get_by_role("img", name="blue 4")).to_be_visible()


def test_swap_hands_asks_for_a_colour_and_then_a_seat(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", preset="modern", hand_size=3)
    ana = sit(stage.deal("WX B1 B2", "G1 G2 G3", "Y1 Y2 Y3"), devices, 0, prefs=MET)
    card(ana, "WX").tap()
    press(ana, "green")
    press(ana, "Eva 3 cards")
    expect_hand(ana, "Y1 Y2 Y3")
    expect(ana.locator(".in-force")).to_contain_text("green")


def test_a_run_goes_one_way_and_a_card_put_back_takes_its_followers(server, devices):
    stage = Stage(server, "Ana", "Luis", runs=True, hand_size=6)
    ana = sit(stage.deal("R2 R3 R4 R6 R1 B9", "G1 G2 G4 G5 G6 G7"), devices, 0)
    for text in ("R2", "R3", "R4"):
        card(ana, text).tap()
    expect(ana.locator(".held .playable")).to_have_count(0)
    card(ana, "R3").tap()
    expect(ana.locator(".held .playable")).to_have_count(2)
    card(ana, "R1").tap()
    press(ana, "Play 2")
    expect_hand(ana, "R3 R4 R6 B9")
    expect_top(ana, "red 1")


def test_uno_can_be_called_ahead_of_a_discard_all(server, devices):
    stage = Stage(server, "Ana", "Luis", preset="no_mercy", hand_size=6)
    ana = sit(stage.deal("RD R1 R2 R3 R4 B9", "G1 G2 G4 G5 G6 G8"), devices, 0, prefs=MET)
    control(ana, "uno").tap()
    card(ana, "RD").tap()
    expect_hand(ana, "B9")
    expect(ana.locator(".feed li").last).to_contain_text("“Uno!”")


def test_whoever_has_finished_or_is_knocked_out_is_marked_and_can_react(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", "Hugo", hand_size=2, play_on=True, runs=True)
    ana = sit(stage.deal("R1 R2", "G1 G2", "B2 B3", "Y3 Y4"), devices, 0)
    for text in ("R1", "R2"):
        card(ana, text).tap()
    press(ana, "Play 2")
    expect(seat(ana, 0)).to_contain_text("Place 1")
    control(ana, "react").tap()
    press(ana, "Good game!")
    expect(ana.locator(".feed li").last).to_have_text("Ana: Good game!")

    stage = Stage(server, "Ana", "Luis", "Eva", preset="no_mercy", mercy=16, hand_size=7)
    hands = [
        f"{first} " + " ".join(f"{c}{n}" for n in (1, 2, 3, 4, 6, 8))
        for first, c in (("W+10", "G"), ("B9", "B"), ("Y9", "Y"))
    ]
    stage.deal(*hands).move(0, "play W+10:R")
    luis = sit(stage, devices, 1, prefs=MET)
    moments = watch_for(luis, ".moment")
    control(luis, "draw").tap()
    assert "Knocked out!" in moments()[0]
    expect(seat(luis, 1)).to_contain_text("knocked out")
    expect(control(luis, "react")).to_be_visible()
    assert_accessible(luis)


@pytest.mark.parametrize(
    ("preset", "move", "title"),
    [
        ("modern", "WM:G", "Hands shuffled!"),
        ("modern", "WX:G:1", "Hands swapped!"),
        ("no_mercy", "RE", "Plays again!"),
        ("no_mercy", "RD", "2 at once!"),
        ("no_mercy", "WL", "Roulette!"),
        ("no_mercy", "WR+4:G", "+4"),
    ],
)
def test_each_new_card_has_its_moment(server, devices, preset, move, title):
    stage = Stage(server, "Ana", "Luis", preset=preset, hand_size=4)
    stage.deal(f"{move.split(':')[0]} R1 B1 B2", "G1 G2 G3 G4")
    ana = sit(stage, devices, 0, prefs=MET)
    moments = watch_for(ana, ".moment")
    drag_out(ana, Move.parse(f"play {move}"))
    assert title in moments()[0]


def test_a_card_held_down_or_asked_about_is_explained_and_not_played(server, devices):
    stage = Stage(server, "Ana", "Luis", preset="no_mercy", hand_size=2).deal("RE RD", "G1 G2")
    ana = sit(stage, devices, 0, DESKTOP, prefs=MET)
    note = ana.locator(".note").first
    card(ana, "RE").hover()
    ana.mouse.down()
    expect(note).to_have_text("Red Skip Everyone. Everyone else loses a turn, so you play again.")
    ana.mouse.up()
    card(ana, "RD").press("i")
    expect(note).to_contain_text("Red Discard All. All your other cards")
    assert sorted(faces(ana.locator(".held"))) == ["RD", "RE"]


def test_the_knock_out_limit_steps_between_off_and_its_least(server, devices):
    ana = Stage(server, "Ana", "Luis", preset="no_mercy", mercy=0).open(devices, 0)
    change_rules(ana)
    expect(ana.locator(".sheet-foot")).to_contain_text("rounds of No Mercy run long")
    for way, value in (("more", "16"), ("more", "17"), ("less", "16"), ("less", "0")):
        press(ana, f"Knock-out: {way}")
        expect(ana.get_by_role("spinbutton", name="Knock-out")).to_have_value(value)


def drag_out(page, move):
    """Make a move as a finger does."""
    tray = page.locator(".tray")
    if str(move) == "draw":
        return drag_from_pile(page)
    if move.cards and page.locator(".held.scrolls").count():
        card(page, move.cards[0].text).tap()
    elif move.cards:
        drag_to_pile(page, move.cards[0].text)
    if move.color:
        tray.locator(f'button[data-color="{move.color}"]').tap()
    if move.cards and tray.count() and "Swap" in tray.inner_text():
        tray.locator(f'[data-move="{str(move).removesuffix(" uno")}"]').tap()
    if not (move.cards or move.color):
        control(page, str(move.verb)).tap()


@pytest.mark.parametrize(
    ("preset", "device"),
    [("modern", PHONE), ("flip", SIDEWAYS), ("no_mercy", PHONE)],
    ids=["modern", "flip", "no_mercy"],
)
def test_a_round_of_each_box_is_dragged_out_checked_and_replayed(server, devices, preset, device):
    stage = Stage(server, "Ana", bots=["normal", "normal"], preset=preset, hand_size=5, rounds=1)
    stage.send(0, "aids", aids=["auto_uno"])
    ana = stage.open(devices, 0, device, prefs=MET, obvious_moves=False)
    tv = stage.open_tv(devices, TV)
    press(ana, "Deal")
    headers = {"Authorization": f"Bearer {stage.tokens[0]}"}
    url = f"{server.url}/api/tables/{stage.code}"
    with httpx.Client(headers=headers, trust_env=False, timeout=60) as http:
        state = http.get(url).json()
        while state["status"] != "finished":
            if state["view"] and state["view"]["turn"] == 0:
                expect_hand(ana, " ".join(state["view"]["hand"]))
                expect(ana.locator("uno-table.your-turn:not([aria-busy])")).to_be_visible()
                view = view_of(state)
                move = bots.create("normal", state["seq"]).choose(view)
                drag_out(
                    ana,
                    move
                    if move.is_turn_move
                    else next(m for m in view.legal_moves if m.is_turn_move),
                )
            http.get(url, params={"after": state["seq"]})
            state = http.get(url).json()
    expect(tv.locator(".podium")).to_be_visible()
    press(ana, "Replay")
    expect(ana.locator(".fair-badge")).to_have_attribute("data-verdict", "good")
    expect(ana.locator(".replay-cards .card").first).to_be_visible()
    press(ana, "To the end")
    expect(ana.locator(".replay-row .gold")).to_be_visible()
