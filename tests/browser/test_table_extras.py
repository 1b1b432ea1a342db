"""The table on a TV and on a phone beside one, its aids, its talk, and how it calls a player."""

from playwright.sync_api import expect

from tests.support.browser import TV, assert_accessible
from tests.support.screens import from_menu, press, switch
from tests.support.staging import Stage
from tests.support.table_page import card, control, expect_hand, expect_top, seat, sit, watch_for

HANDS = "R1 R2 B2", "R3 G2 G3"
SPY = """() => {
    window.notes = 0;
    window.buzzes = 0;
    navigator.vibrate = () => ++buzzes;
    const {start} = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        notes++;
        start.call(this, when);
    };
}"""


def set_hidden(page, hidden):
    page.evaluate(
        """value => {
            Object.defineProperty(document, "hidden", {value, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_the_tv_shows_the_table_and_a_phone_just_the_hand(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3).deal(*HANDS)
    tv, ana = stage.open_tv(devices, TV), sit(stage, devices, 0)
    expect_top(tv, "red 5")
    expect(seat(ana, 1)).to_be_visible()
    from_menu(ana, "Settings")
    switch(ana, "Just my hand").click()
    press(ana, "Close")
    expect(seat(ana, 1)).to_be_hidden()
    assert_accessible(ana)

    card(ana, "R1").tap()
    expect(tv.locator(".feed li").last).to_have_text("Ana plays red 1.")
    expect(tv.get_by_role("list", name="Scores").locator("li")).to_have_text(["Ana 0", "Luis 0"])
    expect(seat(tv, 0)).to_contain_text("last played red 1")
    faces = tv.locator("[data-face]").evaluate_all("all => all.map(card => card.dataset.face)")
    assert faces == ["R1", "R5", "R1"]  # beside Ana, and the discards
    words = tv.locator(".prompt, .feed li, .leaders li, .place-plate bdi, .place-count")
    sizes = words.evaluate_all("all => all.map(e => parseFloat(getComputedStyle(e).fontSize))")
    assert min(sizes) >= 28
    assert_accessible(tv)


def test_aids_change_ones_own_table_and_show_on_the_others(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3)
    stage.send(0, "aids", aids=["large_cards", "high_contrast", "hints"])
    stage.deal(*HANDS)
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    expect(seat(luis, 0).locator("[data-mark]")).to_have_count(3)
    expect(seat(luis, 0)).to_contain_text("high contrast")
    expect(control(luis, "hint")).to_have_count(0)
    expect_hand(ana, "R1 R2 B2")
    large, usual = (page.locator(".held .card").nth(1).bounding_box() for page in (ana, luis))
    assert large["width"] > usual["width"] * 1.2
    expect(ana.locator("html")).to_have_css("background-color", "rgb(0, 0, 0)")

    control(ana, "hint").tap()
    expect(ana.locator(".advice")).to_contain_text("red")
    assert_accessible(ana)
    ana.locator(".held .advised").tap()
    expect(ana.locator(".advice")).to_be_hidden()


def test_seats_show_who_is_away_who_stands_in_and_how_long_a_turn_has_left(server, devices):
    stage = Stage(server, "Ana", "Luis", "<b>Eva</b>", hand_size=3)
    stage.send(0, "configure", turn_seconds=600)
    stage.deal(*HANDS, "Y1 Y2 Y3").send(1, "stand_in", player=1)
    ana = sit(stage, devices, 0)
    expect(seat(ana, 2)).to_contain_text("<b>Eva</b>: 3 cards, 0 points, away")
    expect(seat(ana, 1)).to_contain_text("a stand-in is playing")
    left = seat(ana, 0).get_by_role("timer")
    first = left.inner_text()
    assert 500 < int(first) <= 600
    expect(left).not_to_have_text(first)
    assert_accessible(ana)


def test_a_reaction_is_seen_by_those_who_have_not_muted_them(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3).deal(*HANDS)
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    expect_top(luis, "red 5")
    luis.evaluate("import('/static/session/prefs.js').then(m => m.prefs.set('reactions', false))")
    seen, muted = watch_for(ana, ".emoji"), watch_for(luis, ".emoji")
    control(ana, "react").tap()
    assert_accessible(ana)
    ana.get_by_role("button", name="Applause").tap()
    assert seen() == ["👏"]
    card(ana, "R1").tap()
    expect_top(luis, "red 1")
    assert muted(0) == []


def test_a_hidden_tab_calls_its_player_and_sound_can_be_muted(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3).deal(*HANDS)
    ana, luis = sit(stage, devices, 0), sit(stage, devices, 1)
    control(ana, "sound").tap()
    expect(control(ana, "sound")).to_have_attribute("aria-pressed", "false")
    control(luis, "uno").tap()  # a page may make no sound before it is touched
    title = luis.title()
    for page in (ana, luis):
        page.evaluate(SPY)
    set_hidden(luis, True)

    card(ana, "R1").tap()
    expect(luis).to_have_title(f"● Your turn · {title}")
    assert luis.evaluate("[notes, buzzes]") == [2, 1]
    set_hidden(luis, False)
    expect(luis).to_have_title(title)

    card(luis, "R3").tap()
    expect_top(ana, "red 3")
    assert ana.evaluate("notes") == 0
