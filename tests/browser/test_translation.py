"""A page that the browser translates, for a reader whose language we lack, stays true."""

from playwright.sync_api import expect

from tests.support.screens import expect_heading, press
from tests.support.staging import Stage
from tests.support.table_page import card, sit

# As Chrome does: each run of text nodes is taken out, and two nested <font>s take its place.
# New text is translated as it arrives. This translation only adds "¶".
TRANSLATE = """() => {
    const translate = () => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
        while (walker.nextNode()) texts.push(walker.currentNode);
        for (const text of texts) {
            if (!text.isConnected || !text.data.trim()) continue;
            if (text.parentElement.closest("font, svg, option, script")) continue;
            while (text.nextSibling instanceof Text) {
                text.data += text.nextSibling.data;
                text.nextSibling.remove();
            }
            const [outer, inner] = [0, 1].map(() => document.createElement("font"));
            inner.textContent = `${text.data}¶`;
            outer.append(inner);
            text.replaceWith(outer);
        }
    };
    translate();
    const all = {subtree: true, childList: true, characterData: true};
    new MutationObserver(() => setTimeout(translate)).observe(document.body, all);
}"""
SAME_WORDS = """words => document.querySelector("main").textContent.replaceAll("¶", "") === words"""


def test_the_scorepad_shows_this_rounds_dealer_and_totals(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva")
    stage.send(0, "configure", real_cards=True)
    stage.send(0, "deal")
    ana, luis = stage.open(devices, 0), stage.open(devices, 1)
    expect(luis.locator(".pad-player strong")).to_have_text(["0"] * 3)
    luis.evaluate(TRANSLATE)
    for total in (14, 28):
        ana.get_by_role("button", name="Eva won the round").click()
        for key in ("7", "Next: Luis", "7", "Add it up"):
            press(ana, key)
        expect(luis.locator(".pad-player strong")).to_have_text(["0¶", "0¶", f"{total}¶"])
    translated = luis.locator("main").text_content()
    luis.reload()
    luis.wait_for_function(SAME_WORDS, arg=translated.replace("¶", ""))


def test_the_lobby_and_the_felt_count_truly(server, devices):
    stage = Stage(server, "Ana", "Luis")
    ana = stage.open(devices, 0)
    expect(ana.locator(".chair:not(.vacant)")).to_have_count(2)
    ana.evaluate(TRANSLATE)
    press(ana, "Add a bot¶")
    expect(ana.locator(".seating h2")).to_contain_text("3")

    stage = Stage(server, "Ana", "Luis", hand_size=3).deal("RS RR R1", "G1 G2 G3")
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    luis.evaluate(TRANSLATE)
    for text, left in (("RS", "2¶"), ("RR", "1¶")):
        card(ana, text).tap()
        expect(luis.locator('.place[data-seat="0"] .place-count')).to_have_text(left)
    card(ana, "R1").tap()
    expect_heading(luis, "Ana wins the round¶")
