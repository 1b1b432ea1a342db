"""From the first page to a seat."""

import re
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, REFUSED, SERVER_DOWN, assert_accessible, plain_http
from tests.support.screens import (
    answer,
    choose_language,
    copied_link,
    expect_heading,
    expect_qr_of,
    expect_seats,
    keyed,
    press,
)
from tests.support.staging import Stage

FIRST_LOAD_BYTES = 150_000
MOST_MODULES = 80  # over HTTP/1.1, every six cost a round trip


def test_one_tap_deals_against_bots_in_a_small_load_from_one_origin(server, devices):
    page = devices.open(server.url)
    expect(page.get_by_role("button", name="Play against bots")).to_be_in_viewport()
    expect(page.get_by_role("combobox", name="Language")).to_be_in_viewport()
    assert page.evaluate("isSecureContext") is False
    assert_accessible(page)

    page.get_by_role("button", name="Play against bots").dblclick()
    expect(page.locator(".held button").first).to_be_visible()
    loaded = page.evaluate("""[
        ...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")
    ].map(entry => [entry.name, entry.encodedBodySize])""")
    assert {urlsplit(url).netloc for url, _ in loaded} == {urlsplit(page.url).netloc}
    assert sum(size for _, size in loaded) < FIRST_LOAD_BYTES  # the table's files too
    assert [url for url, _ in loaded].count(plain_http(f"{server.url}/api/tables")) == 1

    (table,) = page.evaluate("JSON.parse(localStorage['unomesa.tables'])")
    assert [seat["bot"] for seat in table["seats"]] == [None, "normal", "normal", "normal"]


def test_the_page_names_every_module_of_a_first_card_and_its_styles_come_as_one(server, devices):
    page = devices.open(server.url)
    named = page.evaluate("[...document.querySelectorAll('[rel=modulepreload]')].map(l => l.href)")
    page.route("**/*.js", lambda route: route.continue_() if route.request.url in named else None)
    press(page, "Play against bots")
    expect(page.locator(".held button").first).to_be_visible()  # though no other module arrives
    assert len(set(named)) == len(named) <= MOST_MODULES
    assert "@import" not in httpx.get(f"{server.url}/static/styles.css", trust_env=False).text


def test_friends_join_by_link_and_by_code_each_in_their_own_language(server, devices):
    devices.allow(REFUSED)
    ana = devices.open(server.url, DESKTOP)
    press(ana, "Play with friends")
    answer(ana, "Your name", "  ")
    expect(ana.get_by_role("alert")).to_have_text("Type a name first.")
    assert_accessible(ana)
    answer(ana, "Your name", "Ana")
    expect_seats(ana, "Ana")
    expect_qr_of(ana, keyed(server, ana.url))
    assert copied_link(ana) == keyed(server, ana.url)
    spoken_code = ana.locator(".code").inner_text()

    luis = devices.open(ana.url, lang="es-MX")
    expect_heading(luis, f"Mesa {spoken_code}")
    answer(luis, "Tu nombre", "x" * 25)
    expect(luis.get_by_role("alert")).to_contain_text("24")
    assert_accessible(luis)
    answer(luis, "Tu nombre", "<img src=x>👵")
    expect(luis.get_by_text("Esperando a que Ana reparta.")).to_be_visible()

    other = devices.open(server.url, lang="sv")
    press(other, "Join with a code")
    answer(other, "Table code", "abc")
    expect(other.get_by_role("alert")).to_contain_text("only digits")
    answer(other, "Table code", "000 000")
    expect(other.get_by_role("alert")).to_have_text("There is no table with that code.")
    answer(other, "Table code", f" {spoken_code.replace(' ', '–')}. ")
    answer(other, "Your name", "Ana")
    for page in (ana, luis, other):
        expect_seats(page, "Ana", "<img src=x>👵", "Ana 2")

    press(other, "Menu")
    choose_language(other, "Español")
    press(other, "Cerrar")
    expect(other.get_by_text("Esperando a que Ana reparta.")).to_be_visible()
    expect(other.get_by_text("Reglas: Familiar")).to_be_visible()
    other.reload()
    expect(other.locator("html")).to_have_attribute("lang", "es")
    expect(other.locator(".chair.mine")).to_contain_text("Ana 2")
    expect(ana.get_by_role("button", name="Deal")).to_be_visible()


def test_trying_again_after_a_lost_answer_takes_one_seat(server, devices):
    devices.allow(SERVER_DOWN)
    stage = Stage(server, "Ana")
    page = stage.open(devices)

    def lose_the_answer(route):
        url = f"{server.url}/api/tables/{stage.code}/seats"
        httpx.post(url, content=route.request.post_data, trust_env=False).raise_for_status()
        route.abort()

    page.route(re.compile(r"/seats(\?|$)"), lose_the_answer, times=1)
    answer(page, "Your name", "Luis")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    press(page, "Sit down")
    expect_seats(page, "Ana", "Luis")


def test_a_link_to_no_table_says_so_and_leads_home(server, devices):
    page = devices.open(f"{server.url}/t/000001")
    expect_heading(page, "There is no such table")
    assert_accessible(page)
    press(page, "Home")
    press(page, "More")
    assert_accessible(page)
    press(page, "Your tables")
    expect(page.get_by_text("The tables you sit at will be here")).to_be_visible()


def test_a_browser_that_refuses_storage_still_plays(server, devices):
    page = devices.open("about:blank")
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 0 }})")
    page.goto(plain_http(server.url))
    press(page, "Play against bots")
    expect(page.locator(".held button").first).to_be_visible()
