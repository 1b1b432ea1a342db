"""Helping phones to find the host's computer."""

import httpx
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, REFUSED, TV, assert_accessible
from tests.support.screens import answer, copied_link, expect_qr_of, expect_seats, keyed
from tests.support.staging import Stage
from unomesa.server.http import qr

NOBODY = "Can nobody get in?"


def on_networks(page, addresses):
    """Answer as a server on the page's own computer would, if it had these addresses."""

    def reply(route):
        asked = route.request.post_data_json
        address = asked.get("address", addresses[0])
        if address not in addresses:
            return route.fulfill(status=422, json={"code": "bad_request", "message": "address"})
        link = f"http://{address}:8108{asked['path']}"
        found = {"link": link, "svg": qr.svg(link), "addresses": addresses, "local": True}
        return route.fulfill(json=found)

    page.route("**/api/qr", reply)
    page.reload()


def test_the_host_picks_an_address_which_lasts_as_long_as_the_computer_has_it(server, devices):
    devices.allow(REFUSED)
    stage = Stage(server, "Ana")
    ana = stage.open(devices, 0, DESKTOP)
    on_networks(ana, ["10.8.0.2", "192.168.1.20"])
    expect(ana.get_by_text("The link works only on this network.")).to_be_visible()
    assert_accessible(ana)
    ana.get_by_role("combobox", name="This computer's address").select_option("192.168.1.20")
    expect(ana.locator(".address")).to_have_text("192.168.1.20:8108")
    link = keyed(server, f"http://192.168.1.20:8108/t/{stage.code}")
    expect_qr_of(ana, link)
    ana.reload()
    expect(ana.locator(".address")).to_have_text("192.168.1.20:8108")
    assert copied_link(ana) == link

    on_networks(ana, ["172.20.10.3"])
    expect(ana.locator(".address")).to_have_text("172.20.10.3:8108")
    expect(ana.get_by_role("combobox")).to_have_count(0)


def test_the_usual_causes_are_offered_while_nobody_has_arrived(server, devices):
    stage = Stage(server, "Ana", bots=["easy"])
    ana = stage.open(devices, 0)
    ana.clock.install()
    on_networks(ana, ["192.168.1.20"])
    expect(ana.get_by_text("only on this network")).to_be_visible()
    expect(ana.get_by_text(NOBODY)).to_have_count(0)
    ana.clock.fast_forward(61_000)
    ana.get_by_text(NOBODY).click()
    expect(ana.locator(".reach li")).to_contain_text(["another Wi-Fi", "firewall", "Guest"])
    assert_accessible(ana)
    answer(stage.open(devices), "Your name", "Luis")
    expect(ana.get_by_text(NOBODY)).to_have_count(0)


def test_a_television_says_so_too_without_scrolling(server, devices):
    tv = Stage(server, "Ana").open_tv(devices, TV)
    on_networks(tv, ["192.168.1.20"])
    expect(tv.get_by_text("only on this network")).to_be_in_viewport(ratio=1)
    assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_public_link_is_not_said_to_be_local(server, devices):
    ana = Stage(server, "Ana").open(devices, 0)
    host = {"Host": "uno.example.org"}

    def as_if_public(route):
        body = route.request.post_data_json
        found = httpx.post(f"{server.url}/api/qr", json=body, headers=host, trust_env=False)
        route.fulfill(json=found.json())

    ana.route("**/api/qr", as_if_public)
    ana.reload()
    expect_seats(ana, "Ana")
    expect(ana.locator(".address")).to_have_text("uno.example.org")
    expect(ana.get_by_text("only on this network")).to_have_count(0)
