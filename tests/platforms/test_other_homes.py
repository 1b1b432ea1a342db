"""Inviting another home from the screens, with the stand-in for cloudflared."""

import os
import signal

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.platforms.tunnel import SharingServer
from tests.support.browser import (
    DESKTOP,
    HOST,
    REFUSED,
    SERVER_DOWN,
    Devices,
    assert_accessible,
    launch,
)
from tests.support.screens import (
    answer,
    copied_link,
    count_taps,
    expect_heading,
    expect_qr_of,
    from_menu,
    press,
    top_sheet,
)


@pytest.fixture
def server(tmp_path):
    with SharingServer(tmp_path) as running:
        yield running


@pytest.fixture
def devices(server):
    with sync_playwright() as playwright:
        names = f"MAP {HOST} 127.0.0.1, MAP *.trycloudflare.com 127.0.0.1:{server.edge_port}"
        opened = Devices(launch(playwright, f"--host-resolver-rules={names}"))
        opened.allow(f"{SERVER_DOWN}|{REFUSED}|status of 530")
        yield opened
        assert not opened.close()


def hosting(server, devices):
    ana = devices.open(server.owners_link, DESKTOP)
    press(ana, "Play with friends")
    answer(ana, "Your name", "Ana")
    press(ana, "Invite another home")
    expect(top_sheet(ana)).to_contain_text("passes through Cloudflare")
    return ana


def follow(server, devices, link):
    server.visitor(link).close()
    return devices.open(link, ignore_https_errors=True)


def test_a_cousin_joins_and_is_back_in_two_taps_when_the_address_changes(server, devices):
    ana = hosting(server, devices)
    assert not server.starts, "the warning comes first"
    assert_accessible(ana)
    press(ana, "Make a public link")
    link = copied_link(ana)
    expect_qr_of(ana, link)
    assert_accessible(ana)
    press(ana, "Close")
    primo = follow(server, devices, link)
    answer(primo, "Your name", "Primo")
    expect(primo.locator(".chair.mine")).to_contain_text("Primo")
    expect_qr_of(primo, link)
    expect(primo.get_by_text("type this address")).to_have_count(0)
    press(ana, "Deal")
    expect(primo.locator(".held button").first).to_be_visible()
    hand = primo.locator(".held button").count()

    os.kill(server.starts[0], signal.SIGKILL)
    expect(primo.get_by_text("If this lasts, ask for a new link.")).to_be_visible()
    expect(ana.get_by_text("The link for other homes has changed.")).to_be_visible()
    assert_accessible(ana)
    press(ana, "Send the new link")
    new = copied_link(ana)
    assert httpx.URL(new).host != httpx.URL(link).host
    press(ana, "Close")
    primo = follow(server, devices, new)
    taps = count_taps(primo)
    # He was here a moment ago, and counts as present for a little longer.
    primo.get_by_role("button", name="I am Primo").click(timeout=60_000)
    press(primo, "Yes, I am Primo")
    expect_heading(primo, "Waiting for Ana to confirm that you are Primo.")
    assert_accessible(primo)
    press(ana, "Let them in")
    expect(primo.locator(".held button")).to_have_count(hand)
    assert taps() == 2

    from_menu(ana, "Invite")
    press(ana, "Invite another home")
    press(ana, "Stop sharing")
    press(ana, "Stop sharing")
    expect_heading(primo, "This link does not lead to a table now")
    primo.goto(f"https://{httpx.URL(new).host}/")
    expect(primo.get_by_text("open the link that its host sent you")).to_be_visible()
    expect(primo.locator("button:not(.entry):not(footer *)")).to_have_count(0)
    assert_accessible(primo)


def test_after_a_restart_the_host_is_told_that_the_link_is_dead(server, devices):
    ana = hosting(server, devices)
    press(ana, "Make a public link")
    link = copied_link(ana)
    press(ana, "Close")
    server.stop()
    server.start()
    expect(ana.get_by_text("The link for other homes is not working.")).to_be_visible()
    press(ana, "Not now")
    expect(ana.get_by_text("The link for other homes")).to_have_count(0)
    ana.reload()
    press(ana, "What to do")
    expect(top_sheet(ana)).to_contain_text("because UNO was started again")
    assert_accessible(ana)
    press(ana, "Make a public link")
    server.visitor(new := copied_link(ana)).close()
    assert new != link
    press(ana, "Close")
    expect(ana.get_by_text("The link for other homes")).to_have_count(0)


def test_without_cloudflared_the_owner_is_told_how_to_get_it(server, devices):
    (server.folder / "cloudflared").rename(server.folder / "elsewhere")
    ana = hosting(server, devices)
    press(ana, "Make a public link")
    expect(top_sheet(ana).get_by_role("alert")).to_contain_text("install")
    (server.folder / "elsewhere").rename(server.folder / "cloudflared")
    press(ana, "Try again")
    assert "trycloudflare.com" in copied_link(ana)
