"""What the screen shows is what happens."""

import httpx
from playwright.sync_api import expect

from tests.support.browser import SERVER_DOWN
from tests.support.screens import choose_language, expect_seats, expect_toast, from_menu, press
from tests.support.staging import Stage
from tests.support.table_page import card, expect_hand, sit

CUTTABLE = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        window.socket = super(url);
        if (window.cut) this.addEventListener("open", () => this.close());
    }
}"""


def test_nothing_asked_for_while_offline_happens_later(server, devices):
    ana = sit(Stage(server, "Ana", "Luis", hand_size=2).deal("R1 R2", "G1 G2"), devices, 0)
    devices.allow("WebSocket is already in CLOSING")
    ana.add_init_script(CUTTABLE)
    ana.reload()
    expect_hand(ana, "R1 R2")
    devices.allow(SERVER_DOWN)
    ana.route("**/api/tables/*", lambda route: route.abort())
    ana.evaluate("window.cut = true; socket.close()")
    expect(ana.get_by_text("Reconnecting…")).to_be_visible()
    card(ana, "R1").tap()
    expect(ana.locator(".note").first).to_contain_text("There is no connection")
    for way in [("Finish early", "End the match", "End the match"), ("Leave the table", "Leave")]:
        for name in ("Menu", *way):
            press(ana, name)
        expect_toast(ana, "There is no connection, so that was not done.")
        press(ana, "Close")
    ana.evaluate("window.cut = false")
    expect(ana.get_by_text("Reconnecting…")).to_have_count(0)
    card(ana, "R2").tap()
    expect_hand(ana, "R1")


def test_your_tables_shows_how_a_table_stands_now(server, devices):
    stage = Stage(server, "Ana", "Luis").deal()
    luis = sit(stage, devices, 1)
    from_menu(luis, "Home")
    entry = luis.get_by_role("button", name="Ana, Luis").last
    expect(entry).to_contain_text("Round 1")
    httpx.post(
        f"{server.url}/api/tables/{stage.code}/commands",
        json={"type": "end", "id": "end"},
        headers={"Authorization": f"Bearer {stage.tokens[0]}"},
        trust_env=False,
    ).raise_for_status()
    press(luis, "More")
    press(luis, "Your tables")
    expect(entry).to_contain_text("Finished")


def test_a_typed_name_outlives_a_change_of_language(server, devices):
    page = Stage(server, "Ana").open(devices)
    page.get_by_role("textbox").fill("Luis")
    choose_language(page, "Español")
    press(page, "Sentarme")
    expect_seats(page, "Ana", "Luis")


def test_two_hebrew_names_keep_their_order_in_a_list(server, devices):
    names = ["דוד", "שרה", "Eva"]
    line = Stage(server, *names).open(devices).locator(".panel > .soft")
    lefts = line.evaluate(
        """({firstChild: text}, names) => names.map(name => {
            const range = new Range(), start = text.data.indexOf(name);
            range.setStart(text, start);
            range.setEnd(text, start + name.length);
            return range.getBoundingClientRect().left;
        })""",
        names,
    )
    assert lefts == sorted(lefts)


def test_teams_have_the_same_letters_in_the_lobby_and_on_the_felt(server, devices):
    ana = Stage(server, "Ana", "Luis", "Eva", "Rai", teams=True).open(devices, 0)
    expect(ana.locator(".chair .chip")).to_have_text(["Team A", "Team B"] * 2)
    press(ana, "Deal")
    expect(ana.locator(".places .place-team")).to_have_text(["B", "A", "B"])
