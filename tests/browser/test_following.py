"""Everyone can tell what happened, and to whom."""

import re
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.test_editions import MET, faces, two_faced
from tests.support.browser import PHONE, SIDEWAYS
from tests.support.screens import press, top_sheet
from tests.support.server import until
from tests.support.staging import Stage
from tests.support.table_page import card, control, seat, sit, watch_for
from unomesa.engine.editions import EDITIONS
from unomesa.server.store import open_store

# Which of the things `under` the thing `over` lies on.
COVERING = """([over, under]) => [...document.querySelectorAll(under)].filter(thing => {
    const [a, b] = [document.querySelector(over), thing].map(one => one.getBoundingClientRect());
    return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
}).map(thing => thing.className)"""


def test_a_seat_shows_its_last_card_or_that_it_drew(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", hand_size=3)
    stage.deal("W R1 R2", "B1 B2 B3", "G1 G2 G3", pile="Y9").move(0, "play W:G")
    stage.move(1, "draw")
    eva = sit(stage, devices, 2)
    expect(seat(eva, 0)).to_contain_text("last played Wild (green)")
    expect(seat(eva, 0).locator(".place-last .card")).to_have_attribute("data-color", "G")
    expect(seat(eva, 1)).to_contain_text("drew last time")
    assert faces(eva.locator(".places")) == ["W"]


def test_a_roulettes_result_and_a_last_knock_out_are_named(server, devices):
    stage = Stage(server, "Ana", "Luis", preset="no_mercy", hand_size=2)
    stage.deal("WL R1", "G1 G2", pile="R2 B3").move(0, "play WL uno")
    luis = sit(stage, devices, 1, prefs=MET)
    moments = watch_for(luis, ".moment")
    press(luis, "blue")
    assert moments() == ["Roulette: +2until blue cameLuis"]

    stage = Stage(server, "Ana", "Luis", preset="no_mercy", mercy=16)
    stage.deal("W+10 G1 G2 G3 G4 G6 G8", "B1 B2 B3 B4 B6 B8 B9").move(0, "play W+10:R")
    luis = sit(stage, devices, 1, prefs=MET, obvious_moves=False)
    moments, lines = watch_for(luis, ".moment"), watch_for(luis, ".feed li")
    control(luis, "draw").tap()
    assert "Knocked out!Ana wins the round!" in moments()[0]
    assert lines()[0].startswith("You reach 16 cards and are knocked out of this round! Ana wins")


def test_bots_wait_behind_the_new_cards_which_tell_of_7_0_and_the_limit(server, devices):
    stage = Stage(server, "Ana", bots=["easy"], preset="no_mercy", hand_size=3)
    ana = sit(stage.deal("R1 R2 R3", "R4 R6 R8"), devices, 0)
    for words in ("reaches 25 cards", "You swap hands with", "Every hand moves"):
        expect(top_sheet(ana)).to_contain_text(words)
    url = f"{server.url}/api/tables/{stage.code}"
    with httpx.Client(
        headers={"Authorization": f"Bearer {stage.tokens[0]}"}, trust_env=False
    ) as http:
        with closing(open_store(server.db)) as store:
            until(lambda: any(entry["type"] == "waited" for _, entry in store.read(stage.code, 1)))
        http.post(f"{url}/commands", json={"type": "move", "id": "a", "move": "play R1"})
        expect(ana.locator(".feed li").last).to_have_text("You play red 1.")
        assert http.get(url).json()["view"]["counts"] == [2, 3]
    press(ana, "Let's play")
    expect(seat(ana, 1)).to_contain_text("2 cards")


def test_in_company_whoever_closes_a_sheet_is_told_what_they_missed(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3).deal("R+2 R1 R2", "G1 G2 G3", pile="Y8 Y9")
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    press(luis, "Menu")
    card(ana, "R+2").tap()
    expect(luis.locator(".held button")).to_have_count(5)
    press(luis, "Close")
    expect(luis.locator(".note").first).to_contain_text("Ana plays red +2.")
    expect(luis.locator(".note").first).to_contain_text("You draw yellow 8 and yellow 9.")


def test_a_double_tap_on_a_colour_picks_no_victim(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", preset="modern", hand_size=3)
    ana = sit(stage.deal("WX B1 B2", "G1 G2 G3", "Y1 Y2 Y3"), devices, 0, prefs=MET)
    card(ana, "WX").tap()
    ana.get_by_role("button", name="green").dblclick(position={"x": 20, "y": 55})
    expect(ana.locator("uno-table:not([aria-busy]) .tray.swaps")).to_be_visible()


def test_in_flip_a_tap_shows_the_back_of_a_last_card_and_a_crowd_has_backs(server, devices):
    own, other, top = two_faced("R1 G2", "G1 G3", "R5")
    stage = Stage(server, "Ana", "Luis", preset="flip", hand_size=2).deal(own, other, top=top)
    stage.move(0, "play R1 uno")
    luis = sit(stage, devices, 1, prefs=MET)
    seat(luis, 0).tap()
    backs = top_sheet(luis).locator(".seen-backs")
    expect(backs).to_be_visible()
    assert faces(backs) == [own.split("/")[-1]]

    crowd = sit(
        Stage(server, "Ana", bots=["easy"] * 11, preset="flip").deal(), devices, 0, prefs=MET
    )
    expect(seat(crowd, 5).locator(".place-backs .card").first).to_be_visible()


@pytest.mark.parametrize(("last", "remarks"), [("RF", 0), ("R+1", 1)])
def test_the_score_sheet_reports_only_a_last_penalty_that_was_played(
    server, devices, last, remarks
):
    own, other = two_faced(f"{last} R1", "R2 G3")
    top = next(one.text for one in EDITIONS["flip"].deck if re.fullmatch(r"R[4-9]/.\+5", one.text))
    stage = Stage(server, "Ana", "Luis", preset="flip", hand_size=2).deal(own, other, top=top)
    for player, move in ((0, "R1 uno"), (1, "R2 uno"), (0, last)):
        stage.move(player, f"play {move}")
    assert stage.state()["view"]["top"].endswith("+1" if remarks else "+5")
    ana = stage.open(devices, 0, prefs=MET)
    expect(ana.locator(".tally")).to_be_visible()
    expect(ana.get_by_text("The last card was")).to_have_count(remarks)


def test_the_guides_bubble_leaves_the_last_move_whole(server, devices):
    page = devices.open(server.url, reduced_motion="reduce")
    page.get_by_role("button", name="First time?").click()
    page.locator(".held .advised").tap()
    expect(page.locator(".advice")).to_contain_text("green 8")
    assert page.evaluate(COVERING, [".advice", ".latest"]) == []


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_choice_of_a_roulettes_colour_leaves_its_banner_in_sight(server, devices, device):
    stage = Stage(server, "Ana", "Luis", preset="no_mercy", hand_size=3)
    stage.deal("WL R1 R3", "G1 G2 G3")
    luis = sit(stage, devices, 1, device, prefs=MET, reduced_motion="reduce")
    card(sit(stage, devices, 0, prefs=MET), "WL").tap()
    expect(luis.locator(".moment")).to_be_visible()
    assert luis.evaluate(COVERING, [".tray.colors", ".moment-what b"]) == []


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_challenged_hand_leaves_the_piles_and_the_verdict_in_sight(server, devices, device):
    stage = Stage(server, "Ana", "Luis", preset="official", hand_size=15)
    hand = " ".join(f"{color}{number}" for color in "GB" for number in range(1, 8))
    stage.deal(f"W+4 {hand}", f"R1 {hand}").move(0, "play W+4:Y")
    luis = sit(stage, devices, 1, device, reduced_motion="reduce")
    control(luis, "challenge").tap()
    expect(luis.locator(".moment")).to_be_visible()
    assert luis.evaluate(COVERING, [".shown", ".deck, .discards, .moment-what b"]) == []


@pytest.mark.parametrize(
    ("ems", "short"),
    [
        (6, {"María Fernanda Gómez": "María F.", "María José Gómez": "María J."}),
        (
            6,
            {
                "Jean-Luc de la Fontaine": "Jean-Luc",
                "Ana Gómez Ruiz": "Ana Gó.",
                "Ana Galindo Paz": "Ana Ga.",
            },
        ),
        (6, {"Juan de la Torre": "Juan T.", "Juan Carlos Pérez": "Juan C.", "Juan": "Juan"}),
    ],
)
def test_a_name_is_shortened_to_a_first_name_and_an_initial(server, devices, ems, short):
    assert shortened(devices.open(server.url), list(short), ems) == list(short.values())


def test_no_two_short_names_read_alike_however_narrow(server, devices):
    names = ["Maximiliana", "Maximiliano", "Max", "Marta García", "María García", "María Gómez"]
    names += ["Ana", "Ana 2", "Ana 21", "Ana García Ruiz", "Ana Ruiz García", "👵 Ana", "👵 Eva"]
    page = devices.open(server.url)
    for ems in (2, 3, 4, 5, 7):
        short = shortened(page, names, ems)
        assert len(set(short)) == len(names), short


def shortened(page, names, ems):
    return page.evaluate(
        """async ([names, ems]) => (await import("/static/table/felt/names.js"))
            .shortNames(names.map(name => ({name})), ems)""",
        [names, ems],
    )
