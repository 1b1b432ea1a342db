"""Using the screens around the table as a person does: by the words on them."""

from urllib.parse import quote

import httpx
from playwright.sync_api import expect

from tests.support.browser import plain_http
from unomesa.server.http import qr


def top_sheet(page):
    return page.locator("dialog[open]").last


def wait_until_still(page):
    """Before measuring: a screen slides into place."""
    page.wait_for_function("() => !document.getAnimations().some(a => a.playState == 'running')")


def press(page, name):
    """The button with this name, on the top sheet if one is open."""
    within = "dialog[open]:last-of-type, body:not(:has(dialog[open])) main"
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def answer(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")


def from_menu(page, name):
    press(page, "Menu")
    press(page, name)


def open_player(page, name):
    """A player's sheet, during a match."""
    from_menu(page, "Players")
    top_sheet(page).locator("li", has_text=name).get_by_role("button").click()
    expect(top_sheet(page)).to_have_accessible_name(name)


def open_chair(page, name):
    """A player's sheet, in the lobby."""
    page.locator(".chair", has=page.get_by_text(name, exact=True)).click()


def open_term(page, which):
    """One of the lobby's three lines, in any language."""
    page.locator(".term").nth(["box", "rules", "length"].index(which)).click()
    expect(top_sheet(page)).to_be_visible()


def change_rules(page, name="Change rules"):
    """The editor, from the lobby."""
    open_term(page, "rules")
    press(page, name)
    expect(page.locator("dialog[open] .sheet-foot")).to_be_visible()


def switch(page, name):
    return page.get_by_role("switch", name=name, exact=True).last


def expect_heading(page, text):
    expect(page.get_by_role("heading", level=1)).to_have_text(text)


def expect_seats(page, *names):
    expect(page.locator(".chair:not(.vacant) b")).to_have_text(list(names))


def expect_toast(page, sentence):
    expect(page.locator(".toast")).to_contain_text(sentence)


def copied_link(page, name="Share link"):
    """What that button puts on the clipboard."""
    page.evaluate("""() => {
        window.copied = null;
        addEventListener("copy", event => (window.copied = event.target.value), {once: true});
    }""")
    press(page, name)
    return page.wait_for_function("() => window.copied").json_value()


def expect_qr_of(page, link):
    """The QR code on show is the one for this link, and is drawn."""
    picture = page.get_by_role("img", name="QR code").last
    expect(picture).to_have_attribute("src", "data:image/svg+xml," + quote(qr.svg(link), "!'()*"))
    assert picture.evaluate("image => image.decode().then(() => image.width)") >= 100


def keyed(server, link):
    """A table's link as the page hands it out: with the key that shows it was not guessed."""
    address, mark, fragment = link.partition("#")
    state = httpx.get(f"{server.url}/api/tables/{address[-6:]}", trust_env=False).json()
    return f"{plain_http(address)}?key={state['key']}{mark}{fragment}"


def count_taps(page):
    """From now on. Returns a way to read the count, in which a key counts as a hundred."""
    page.evaluate("""() => {
        window.taps = 0;
        addEventListener("click", () => (window.taps += 1), true);
        addEventListener("keydown", () => (window.taps += 100), true);
    }""")
    return lambda: page.evaluate("window.taps")


def choose_language(page, name):
    page.locator(".language select").last.select_option(label=name)
