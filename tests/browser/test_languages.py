"""The smallest phone fits German, which has the longest words, and text of twice the size."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_kept_tables import family
from tests.browser.test_scorepad import FAMILY, pad
from tests.support.screens import open_chair, open_term, press
from tests.support.staging import Stage
from unomesa import text

# Each word on show must be whole: on one line, and inside its button and whatever could clip it.
MISFITS = """() => {
    const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const found = new Set();
    if (document.documentElement.scrollWidth > innerWidth) found.add("the page scrolls sideways");
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = texts.nextNode()); ) {
        const around = [];
        for (let one = node.parentElement; one; one = one.parentElement) around.push(one);
        const unseen = one => one.matches("svg, select") || getComputedStyle(one).opacity === "0"
            || (one.offsetWidth === 1 && one.offsetHeight === 1);
        if (around.some(unseen) || !node.parentElement.checkVisibility()) continue;
        const clips = one => getComputedStyle(one).overflowX !== "visible";
        const frames = around.slice(0, around.indexOf(root) + 1)
            .filter(one => one.matches("button, label, .chip, body") || clips(one));
        for (const word of node.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const [box, ...more] = range.getClientRects();
            if (more.some(part => part.top > box.top + 1)) found.add(`broken: ${word}`);
            for (const frame of box ? frames : []) {
                const {left, right, bottom} = frame.getBoundingClientRect();
                const hidesBelow = frame.matches("button")
                    || (frame !== root && getComputedStyle(frame).overflowY === "hidden");
                if (box.left < left - 1 || box.right > right + 1) found.add(`cut: ${word}`);
                if (hidesBelow && box.top > bottom - 1) found.add(`hidden: ${word}`);
            }
        }
    }
    return [...found];
}"""


class Walk:
    """Goes from screen to screen by the catalogue's keys, and notes what does not fit."""

    def __init__(self, lang):
        self.lang, self.misfits = lang, {}

    def tap(self, page, *keys, **blanks):
        for key in keys:
            press(page, text.say(self.lang, key, **blanks))

    def look(self, page, screen, once=None):
        if once:
            expect(page.locator(once).last).to_be_visible()
        expect(page.get_by_text(text.say(self.lang, "features.loading"))).to_have_count(0)
        page.evaluate("document.fonts.ready")
        if found := page.evaluate(MISFITS):
            self.misfits[screen] = found

    def sheet(self, page, *keys, once="button"):
        """Open a sheet with these buttons, look at it, and close it."""
        self.tap(page, *keys[:-1])
        before = page.locator("dialog[open] h2").all_inner_texts()
        self.tap(page, keys[-1])
        expect(page.locator("dialog[open] h2")).not_to_have_text(before)
        self.look(page, keys[-1], f"dialog[open]:last-of-type :is({once})")
        self.close(page)

    def close(self, page):
        sheets = page.locator("dialog[open]")
        while left := sheets.count():
            page.keyboard.press("Escape")
            expect(sheets).to_have_count(left - 1)


@pytest.mark.parametrize(("lang", "font"), [("de", 16), ("es", 32)])
def test_every_screen_fits_a_small_phone_in_german_or_in_large_text(server, devices, lang, font):
    walk = Walk(lang)
    devices.font = font

    page = devices.open(server.url, lang=lang)
    walk.look(page, "first page", ".home")
    for key in ("pages.home.more", "pages.home.join", "pages.home.open", "pages.real_cards"):
        walk.sheet(page, key)
    walk.sheet(page, "pages.mine.ladder", once=".ladder")
    walk.sheet(page, "pages.mine.puzzles", once=".held button")
    page.locator(".my-match").click()
    walk.look(page, "my match", ".sheet-foot")
    walk.close(page)
    walk.tap(page, "pages.home.more", "pages.rules.ours")
    walk.look(page, "our rules", f"text={text.say(lang, 'pages.rules.play')}")

    stage = Stage(server, "Ana", "Luis", bots=["normal"])
    page = stage.open(devices, 0, lang=lang)
    walk.look(page, "lobby", ".chair")
    for term in ("box", "length", "rules"):
        open_term(page, term)
        walk.look(page, f"the {term}", "dialog[open]")
        walk.close(page)
    for key, once in (("change", ".sheet-foot"), ("read", ".differs")):
        open_term(page, "rules")
        walk.sheet(page, f"pages.rules.{key}", once=once)
    for name in ("Luis", stage.state()["seats"][2]["name"]):
        open_chair(page, name)
        walk.look(page, f"the sheet of {name}", "dialog[open]")
        walk.close(page)
    walk.look(stage.open(devices, lang=lang), "joining", "input")

    stage = Stage(server, *FAMILY, hand_size=2, preset="official")
    stage.deal("W+4 R1", "G1 G2", "B1 B2", "Y1 Y2").move(0, "play W+4:G")
    page = stage.open(devices, 1, lang=lang)
    walk.look(page, "a challenge", ".held button")
    walk.sheet(page, "pages.menu", "pages.aid.mine")
    page = stage.open(devices, 0, lang=lang)
    walk.look(page, "table", ".held button")
    walk.sheet(page, "pages.menu")
    for key in ("players", "settings", "finish.title", "invite.title", "tv.title"):
        walk.sheet(page, "pages.menu", f"pages.{key}")

    stage = Stage(server, *FAMILY, hand_size=2).deal()
    stage.finish_round()
    page = stage.open(devices, 0, lang=lang)
    walk.look(page, "score sheet", f"text={text.say(lang, 'pages.next.between_rounds')}")
    walk.sheet(page, "pages.replay", once="input")
    walk.sheet(page, "pages.standings", once="table")
    walk.sheet(page, "pages.menu", "pages.keep")

    stage = family(server, 0, 1, 1)
    page = stage.open(devices, 0, lang=lang)
    walk.look(page, "podium", ".podium")
    walk.sheet(page, "pages.league", once="h3")
    walk.look(stage.open(devices, lang=lang), "coming back", "text=Abuela")

    assert not walk.misfits, str(walk.misfits)


def test_the_scorepad_fits_a_small_phone_in_german(server, devices):
    lang = "de"
    walk = Walk(lang)

    page = pad(server, *FAMILY).open(devices, 0, lang=lang)
    walk.look(page, "scorepad", ".pad-player")
    walk.tap(page, "argument.title", "rank.+4", "rank.W")
    walk.look(page, "an argument", ".verdict")
    walk.close(page)
    page.get_by_role("button", name=text.say(lang, "pad.won_label", name="Eva")).click()
    walk.look(page, "counting a hand", f"text={text.say(lang, 'pad.way.total')}")

    assert not walk.misfits, str(walk.misfits)
