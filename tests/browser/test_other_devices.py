"""What iPhones, TVs, other keyboards and unfriendly networks do differently."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, REFUSED, SERVER_DOWN, plain_http
from tests.support.screens import (
    answer,
    change_rules,
    choose_language,
    expect_heading,
    expect_seats,
    from_menu,
    press,
)
from tests.support.staging import Stage
from tests.support.table_page import card, control, expect_hand, sit


def dealt(server, pile=""):
    hand = "G1 G2 G3" if pile else "R1 G2 G3"  # nobody may draw while holding a card that plays
    return Stage(server, "Ana", "Luis", hand_size=3).deal(hand, "R7 R8 R9", pile=pile)


def reloaded_with(page, script):
    page.add_init_script(script)
    page.reload()
    return page


@pytest.mark.parametrize("missing", ["Object.hasOwn", "window.HTMLDialogElement"])
def test_a_browser_that_is_too_old_is_told_so_in_both_languages(server, devices, missing):
    page = devices.open(server.url)
    expect(page.get_by_role("button", name="Play against bots")).to_be_visible()
    expect(page.get_by_text("too old")).to_be_hidden()
    reloaded_with(page, f"delete {missing}")
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.get_by_text("demasiado antiguo")).to_be_visible()


@pytest.mark.parametrize("lost", ["**/session/api.js", "**/api/text/*/*"])
def test_a_page_that_cannot_load_is_not_blank(server, devices, lost):
    devices.allow(f"{SERVER_DOWN}|Failed to fetch")
    page = devices.open("about:blank")
    page.route(lost, lambda route: route.abort())
    page.goto(plain_http(server.url))
    expect(page.get_by_text("The game could not be loaded")).to_be_visible()


@pytest.mark.parametrize(("gap", "counts"), [(120, False), (350, False), (600, False), (800, True)])
def test_a_double_tap_is_known_by_its_time_though_each_tap_counts_as_the_first(
    server, devices, gap, counts
):
    ana = sit(dealt(server), devices, 0, DESKTOP)
    ana.evaluate(f"window.msBetweenTaps = {gap}")
    control(ana, "menu").click()
    expect(ana.get_by_role("dialog")).to_be_visible()  # a tap outside it would close it
    ana.mouse.down(click_count=1)
    ana.mouse.up(click_count=1)
    expect(ana.get_by_role("dialog")).to_have_count(0 if counts else 1)
    if not counts:
        press(ana, "Close")  # as quick, but somewhere else
        expect(ana.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("letter", ["в", "δ"])
def test_letter_keys_work_under_cyrillic_and_greek_layouts(server, devices, letter):
    ana = sit(dealt(server, pile="R4"), devices, 0, DESKTOP)
    keyboard = ana.context.new_cdp_session(ana)
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": letter, "code": "KeyD"})
    expect_hand(ana, "R4 G1 G2 G3")


def test_a_latin_layout_goes_by_the_letter_and_not_by_the_keys_place(server, devices):
    ana = sit(dealt(server), devices, 0, DESKTOP)
    keyboard = ana.context.new_cdp_session(ana)
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "e", "code": "KeyD"})
    card(ana, "R1").click()
    expect_hand(ana, "G2 G3")


def test_a_file_is_chosen_through_an_input_that_is_in_the_page(server, devices):
    page = devices.open(f"{server.url}/rules")
    press(page, "Change rules")
    with page.expect_file_chooser() as asked:
        press(page, "Open a file")
    assert asked.value.element.evaluate("input => input.isConnected")


def test_seats_and_rule_sets_outlive_the_erasing_of_storage(server, devices):
    page = devices.open(f"{server.url}/rules#hand_size=4")
    press(page, "Save")
    with page.expect_response("**/backup/rules/copy"):
        answer(page, "Name", "Los García")
    press(page, "Play by these rules")
    with page.expect_response("**/backup/tables/copy"):
        answer(page, "Your name", "Ana")
    expect_seats(page, "Ana")

    assert page.evaluate("document.cookie") == ""  # Safari would erase a script's cookie too
    reloaded_with(page, "localStorage.clear()")
    expect(page.locator(".chair.mine")).to_contain_text("Ana")
    change_rules(page)
    expect(page.get_by_role("button", name="Los García", exact=True)).to_be_visible()


def test_a_backup_that_is_too_big_or_spoilt_costs_nothing(server):
    url = f"{server.url}/api/backup/rules/copy"
    with httpx.Client(trust_env=False) as http:
        fits = ["é" * 1498]
        cookie = http.post(url, json=fits).headers["set-cookie"]
        assert len(cookie.partition(";")[0]) < 4096
        assert http.post(url, json=["é" * 1499]).json()["code"] == "too_large"
        assert http.get(url).json() == fits
        assert "cookie" not in http.get(f"{server.url}/api/rules").request.headers
    for spoilt in ("%%%", "a", "bm8", "e30"):
        assert httpx.get(url, headers={"Cookie": f"unomesa={spoilt}"}, trust_env=False).json() == []


def test_the_screen_is_locked_awake_during_play_and_only_then(server, devices):
    ana = reloaded_with(
        dealt(server).open(devices, 0),
        """window.held = 0;
        navigator.wakeLock = {request: async () => (held++, {release: async () => held--})}""",
    )
    ana.wait_for_function("() => held === 1")
    from_menu(ana, "Pause")
    ana.wait_for_function("() => held === 0")
    press(ana, "Carry on")
    ana.wait_for_function("() => held === 1")
    from_menu(ana, "Home")
    ana.wait_for_function("() => held === 0")


def test_a_lock_that_safari_refuses_is_asked_for_again_at_a_tap(server, devices):
    ana = reloaded_with(
        dealt(server).open(devices, 0),
        """window.asked = window.held = 0;
        navigator.wakeLock = {async request() {
            asked++;
            if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
            return held++, {release: async () => held--};
        }}""",
    )
    ana.wait_for_function("() => asked === 1 && held === 0")
    for _ in range(2):
        card(ana, "G2").tap()
    assert ana.evaluate("[asked, held]") == [2, 1]


def test_over_plain_http_a_video_plays_instead(server, devices):
    ana = reloaded_with(
        dealt(server).open(devices, 0),
        """const play = HTMLMediaElement.prototype.play;
        HTMLMediaElement.prototype.play = function () { return play.call(window.video = this) }""",
    )
    assert ana.evaluate("'wakeLock' in navigator") is False
    card(ana, "G2").tap()
    ana.wait_for_function("() => window.video?.currentTime > 0 && !video.paused && !video.muted")
    from_menu(ana, "Pause")
    ana.wait_for_function("() => video.paused")


def without_sockets(devices, url, device=PHONE):
    page = devices.open("about:blank", device)
    page.route_web_socket("**/socket", lambda socket: socket.close())
    page.goto(plain_http(url))
    return page


def test_where_sockets_are_dropped_the_table_is_played_by_long_polls(server, devices):
    devices.allow(REFUSED)
    stage = Stage(server, "Ana", hand_size=3, target=0)
    ana = stage.open(devices, 0)
    luis = without_sockets(devices, stage.url)
    answer(luis, "Your name", "Luis")
    expect_seats(ana, "Ana", "Luis")
    press(ana, "Deal")
    expect(luis.locator(".held button").first).to_be_visible()
    from_menu(luis, "Pause")
    expect(ana.get_by_role("heading", name="Paused")).to_be_visible()
    press(ana, "Carry on")
    expect(luis.get_by_role("heading", name="Paused")).to_have_count(0)

    from_menu(luis, "Help for me")
    press(luis, "Change device")  # a command with a reply
    digits = luis.locator(".code").inner_text().replace(" ", "")
    devices.open(f"{stage.url}#claim={digits}")
    expect(luis.get_by_text("Your seat has moved to another device.")).to_be_visible()
    expect_heading(without_sockets(devices, f"{server.url}/t/000001"), "There is no such table")


def test_a_network_that_starts_to_drop_sockets_is_polled_until_it_stops(server, devices):
    devices.allow(SERVER_DOWN)
    stage = dealt(server)
    ana, luis = stage.open(devices, 0), sit(stage, devices, 1)
    ana.clock.install()
    reloaded_with(
        ana,
        """window.sent = [];
        window.WebSocket = class extends WebSocket {
            constructor(url) { window.socket = super(window.dropping ? `${url}/dropped` : url) }
            send(text) { sent.push(JSON.parse(text)), super.send(text) }
        }""",
    )
    expect_hand(ana, "R1 G2 G3")
    with ana.expect_request("**/api/tables/*?after=*"):
        ana.evaluate("window.dropping = true; socket.close()")
    card(ana, "R1").tap()
    expect_hand(ana, "G2 G3")

    ana.evaluate("window.dropping = false; sent.length = 0")
    ana.clock.run_for(30_000)
    ana.wait_for_function("() => sent.some(({token}) => token)")
    card(luis, "R7").tap()
    expect(ana.locator(".feed li").last).to_contain_text("red 7")
    ana.locator(".deck").tap()
    ana.wait_for_function("() => sent.some(({move}) => move === 'draw')")


def test_a_long_poll_carries_moves_refusals_and_a_change_of_language(server, devices):
    devices.allow(REFUSED)
    stage = dealt(server)
    ana = stage.open(devices, 0, DESKTOP)
    ana.route_web_socket("**/socket", lambda socket: socket.close())
    with ana.expect_request("**/api/tables/*?after=*"):
        ana.reload()
    card(ana, "R1").click()
    expect_hand(ana, "G2 G3")
    ana.keyboard.press("d")
    expect(ana.locator(".note:not(.advice)")).to_contain_text("turn")
    press(ana, "Menu")
    choose_language(ana, "Español")
    expect(ana.locator(".prompt")).to_contain_text("Luis")
    expect(ana.locator(".feed li").last).to_contain_text("rojo")
