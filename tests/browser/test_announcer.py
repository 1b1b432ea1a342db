"""What is said aloud, by which voice, and what a screen reader can still find."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.screens import expect_heading, expect_toast, from_menu, press, switch, top_sheet
from tests.support.staging import Stage
from tests.support.table_page import card, control, expect_hand, expect_said

SAMANTHA = {"name": "Samantha", "lang": "en-US", "localService": True}
ALBERT = {"name": "Albert", "lang": "en-US", "localService": True}
DANIEL = {"name": "Daniel", "lang": "en-GB", "localService": True}
MONICA = {"name": "Mónica", "lang": "es-ES", "localService": True}
ONLINE = {"name": "Google US English", "lang": "en-US", "localService": False}
DEFAULT = {"default": True}
A_CARD = re.compile(r"(red|green|blue|yellow) \w+", re.IGNORECASE)

# With `needsTap` it drops speech, as iOS does, until it has been asked inside a tap.
SPEECH = """{
    const [voices, needsTap] = %s;
    let allowed = !needsTap;
    Object.assign(window, {voices, spoken: [], speakers: []});
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.getVoices = () => window.voices;
    speechSynthesis.speak = ({text, voice}) => {
        allowed ||= window.event?.type === "click";
        if (allowed && text.trim()) spoken.push(text), speakers.push(voice?.name);
    };
}"""


def listen(stage, devices, players, *device, voices=(SAMANTHA,), needs_tap=False, **prefs):
    page = stage.open(devices, players, *device, prefs={"voice": True, **prefs})
    page.add_init_script(SPEECH % json.dumps([voices, needs_tap]))
    page.reload()
    return page


def heard(page, words):
    """All that has been spoken, once these words have been."""
    page.wait_for_function("words => spoken.join(' ').includes(words)", arg=words)
    return " ".join(page.evaluate("spoken"))


def test_a_shared_phone_calls_each_player_and_gives_no_card_away(server, devices):
    stage = Stage(server, "Ana", "Nico", hand_size=3)
    stage.deal("R+2 B1 B2", "Y6 Y7 Y8", pile="G5 GS R9")
    stage.send(0, "aids", aids=["hints"])
    phone = listen(stage, devices, [0, 1], twoTaps=True)
    heard(phone, "Pass to Ana")
    press(phone, "Show my cards")
    expect_said(phone, "You hold")
    card(phone, "B1").tap()
    heard(phone, "You cannot do that now.")
    # A child's slow tap on Android is no question about the card.
    card(phone, "B2").dispatch_event("pointerdown", {"pointerType": "touch"})
    card(phone, "B2").dispatch_event("contextmenu")
    control(phone, "hint").tap()
    heard(phone, "Look at what is lit up.")
    card(phone, "R+2").tap()
    heard(phone, "Tap it again to play it.")
    card(phone, "R+2").tap()
    heard(phone, "Pass to Nico")
    expect(phone.locator("#announcer")).to_be_empty()
    press(phone, "Show my cards")
    expect_heading(phone, "Pass to Ana")
    expect(phone.locator("#announcer")).to_be_empty()
    press(phone, "Show my cards")
    phone.locator(".deck").tap()
    named = {found[0] for found in A_CARD.finditer(heard(phone, "You drew a card."))}
    assert not named - {"red 5"}


def test_what_was_drawn_under_the_cover_is_shown_and_not_spoken(server, devices):
    stage = Stage(server, "Ana", "Nico", hand_size=2, catch_window="open")
    phone = listen(stage.deal("R1 R2", "Y6 Y7", pile="G5 GS"), devices, [0, 1])
    press(phone, "Show my cards")
    card(phone, "R1").tap()
    press(phone, "Catch Ana")
    expect(phone.locator(".cover .chip").first).to_contain_text("3 cards")
    press(phone, "I am Ana")
    expect(phone.locator(".note").first).to_contain_text("green 5 and green Skip")
    assert "green" not in heard(phone, "You draw 2 cards.")


def test_the_holder_may_ask_for_their_hand_but_not_under_the_cover(server, devices):
    stage = Stage(server, "Ana", "Nico", hand_size=3).deal("R1 B1 B2", "Y6 Y7 Y8")
    laptop = listen(stage, devices, [0, 1], DESKTOP)
    press(laptop, "Show my cards")
    expect_hand(laptop, "R1 B1 B2")
    laptop.keyboard.press("a")
    heard(laptop, "You hold red 1, blue 1 and blue 2.")
    card(laptop, "R1").click()
    heard(laptop, "Pass to Nico")
    laptop.keyboard.press("a")
    press(laptop, "Show my cards")
    assert heard(laptop, "Meanwhile").count("You hold") == 1


def test_a_challenged_hand_and_its_penalty_stay_secret(server, devices):
    stage = Stage(server, "Ana", "Luis", preset="official", hand_size=3)
    stage.deal("W+4 B1 B2", "G1 G2 G3").move(0, "play W+4:G")
    luis = listen(stage, devices, 1)
    control(luis, "challenge").tap()
    assert not A_CARD.search(heard(luis, "You draw 6 cards."))


def test_a_small_child_alone_with_bots_is_told_each_card(server, devices):
    stage = Stage(server, "Ana", bots=["easy"], hand_size=3).deal("R1 R2 G3", "R7 B8 B9")
    ana = listen(stage, devices, 0, voice=False)
    from_menu(ana, "Help for me")
    switch(ana, "For a small child").click()
    expect(switch(ana, "Large cards")).to_be_checked()
    press(ana, "Close")
    card(ana, "R1").tap()
    card(ana, "R2").tap()
    expect(card(ana, "R2")).to_have_accessible_name("red 2, playable, lifted: tap again to play it")
    card(ana, "R2").tap()
    expect_hand(ana, "R1 G3")
    heard(ana, "red 1 red 2 Your turn.")


def dealt(server):
    return Stage(server, "Ana", "Luis", hand_size=3).deal("R1 R2 G3", "R7 R8 R9")


@pytest.mark.parametrize(
    ("voices", "chosen"),
    [
        ([ALBERT, SAMANTHA, DANIEL | DEFAULT], "Daniel"),
        ([ONLINE | DEFAULT, MONICA, ALBERT, SAMANTHA], "Samantha"),
        ([ALBERT | DEFAULT, SAMANTHA | DEFAULT], "Samantha"),  # as Safari lists them
    ],
)
def test_the_voice_is_the_devices_own_default(server, devices, voices, chosen):
    ana = listen(dealt(server), devices, 0, voices=voices)
    heard(ana, "Your turn.")
    assert set(ana.evaluate("speakers")) == {chosen}


def test_without_a_voice_of_its_own_the_device_is_silent_and_says_why(server, devices):
    ana = listen(dealt(server), devices, 0, voices=[ONLINE | DEFAULT, MONICA])
    expect_toast(ana, "this device has no voice of its own")
    from_menu(ana, "Settings")
    expect(top_sheet(ana).locator(".callout")).to_contain_text("no voice of its own")
    assert ana.evaluate("spoken") == []


def test_a_voice_that_is_listed_late_still_speaks(server, devices):
    stage = dealt(server)
    ana = stage.open(devices, 0, prefs={"voice": True})
    ana.add_init_script(SPEECH % "[[], false]")
    ana.clock.install()
    ana.reload()
    expect_hand(ana, "R1 R2 G3")
    ana.clock.pause_at(ana.evaluate("Date.now() / 1000") + 5)
    card(ana, "G3").dispatch_event("click")
    ana.evaluate(
        "voice => { voices = [voice]; speechSynthesis.dispatchEvent(new Event('voiceschanged')) }",
        SAMANTHA,
    )
    assert ana.evaluate("spoken") == ["You cannot do that now."]


def test_any_tap_lets_an_iphone_speak_after_a_reload(server, devices):
    stage = dealt(server)
    ana, luis = listen(stage, devices, 0, needs_tap=True), stage.open(devices, 1)
    card(ana, "R1").tap()
    expect_hand(ana, "R2 G3")
    assert ana.evaluate("spoken") == []
    card(luis, "R7").tap()
    heard(ana, "Your turn.")
