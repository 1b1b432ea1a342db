"""The device's own check of a round's shuffles."""

import hashlib
import json
import random

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, plain_http
from tests.support.screens import answer, from_menu, press
from tests.support.server import until
from tests.support.staging import Stage
from unomesa import bots
from unomesa.engine.editions import CLASSIC, EDITIONS
from unomesa.protocol import Seat, view_of
from unomesa.records import parse_record, verify
from unomesa.records.fair import Fair, commit
from unomesa.text import say

OTHER = "ab" * 32


def test_javascript_agrees_with_python(server, devices):
    page, rng = devices.open(server.url), random.Random(1)
    assert page.evaluate("crypto.subtle") is None
    messages = [rng.randbytes(size) for size in [*range(130), 1500]]
    digests = page.evaluate(
        """async messages => {
            const {sha256} = await import("/static/features/shuffle/sha256.js");
            return JSON.parse(messages).map(bytes => sha256(Uint8Array.from(bytes)).join());
        }""",
        json.dumps([list(message) for message in messages]),
    )
    assert digests == [",".join(map(str, hashlib.sha256(m).digest())) for m in messages]

    cases, expected = [], []
    for number in range(40):
        parts = [rng.choice([None, rng.randbytes(32).hex()]) for _ in range(rng.randint(2, 20))]
        fair = Fair.of(rng.randbytes(32).hex(), parts)
        deck = rng.choice(list(EDITIONS.values())).deck
        cards = rng.sample(deck * 2, rng.choice([1, 2, 107, 216, rng.randint(3, 200)]))
        cases.append([fair.to_dict(), number, list(map(str, cards))])
        expected.append(" ".join([fair.commitment, *map(str, fair.shuffled(number, cards))]))
    results = page.evaluate(
        """async cases => {
            const {commit, shuffled} = await import("/static/features/shuffle/shuffle.js");
            return JSON.parse(cases)
                .map(c => [commit(c[0].secret), ...shuffled(...c)].join(" "));
        }""",
        json.dumps(cases),
    )
    assert results == expected


def play_round(stage, page):
    """Seat 0 plays over HTTP against bots, while its page looks on."""
    url = f"{stage.server.url}/api/tables/{stage.code}"
    headers = {"Authorization": f"Bearer {stage.tokens[0]}"}
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("uno-table.your-turn")).to_be_visible()
    with httpx.Client(headers=headers, trust_env=False, timeout=60) as http:
        state = http.get(url).json()
        while state["status"] == "playing":
            if state["view"]["turn"] == 0:
                move = str(bots.create("hard").choose(view_of(state)))
                reply = http.post(f"{url}/moves", json={"id": str(state["seq"]), "move": move})
                assert reply.is_success, reply.text
            state = http.get(
                url, params={} if state["view"]["turn"] == 0 else {"after": state["seq"]}
            ).json()
        return http.get(f"{url}/record").content


def in_replay(page, name="Replay"):
    """The verdict, which the score sheet leaves out unless it is bad."""
    expect(page.locator(".tally")).to_be_visible()
    press(page, name)
    expect(page.locator("dialog .fair-badge")).to_be_visible()
    expect(page.locator(".scores .fair-badge")).to_have_count(0)
    return page.locator(".fair-badge")


def findings(page):
    page.locator(".fair-badge").click()
    lines = page.locator(".fair-findings li")
    expect(lines).to_have_count(4)
    return " ".join(line.get_attribute("data-answer") for line in lines.all())


def reshuffled_as(change):
    """A server that makes its shuffles agree with whatever it has changed."""

    def forge(opened):
        opened["fair"] |= change(opened["fair"])
        fair = Fair.from_dict(opened["fair"], len(opened["players"]))
        opened["shuffles"] = [list(map(str, fair.shuffled(0, CLASSIC.deck)))]

    return forge


FORGERIES = {
    "no yes yes no": reshuffled_as(lambda _: {"secret": OTHER, "commitment": commit(OTHER)}),
    "yes no yes no": reshuffled_as(lambda _: {"contributions": [None, None]}),
    "yes yes no no": reshuffled_as(lambda f: {"contributions": [f["contributions"][0], OTHER]}),
    "yes yes no yes": lambda opened: opened["shuffles"].append(list(map(str, CLASSIC.deck))),
}


def test_a_device_checks_its_round_and_notices_each_forgery(server, devices):
    stage = Stage(server, "Ana", bots=["normal"])
    stage.send(0, "head_start", player=1, cards=3)
    page = stage.open(devices, 0)
    record = parse_record(play_round(stage, page))
    expect(in_replay(page)).to_have_text("Shuffle checked")
    assert findings(page) == "yes yes yes yes"
    page.get_by_text("The numbers").click()
    assert_accessible(page)

    verify(record)
    own, bots_part = record.entries[0].fair["contributions"]
    expect(page.locator(".fair-numbers")).to_contain_text(own)
    assert bots_part is None

    for expected, forge in FORGERIES.items():
        opened = httpx.get(f"{server.url}/api/tables/{stage.code}/shuffles", trust_env=False).json()
        forge(opened)
        page.route("**/shuffles?*", lambda route, _, forged=opened: route.fulfill(json=forged))
        page.reload()
        expect(page.locator(".fair-badge")).to_have_text("The shuffle fails its check")
        assert findings(page) == expected


def test_a_shuffle_must_start_from_the_decks_of_a_table_of_its_size(server, devices):
    deck, cases = list(CLASSIC.deck), []
    starts = [(10, deck), (11, deck * 2), (10, deck * 2), (11, deck), (2, deck[1:])]
    for seats, cards in [*starts, (2, [*deck[1:], deck[-1]])]:
        fair = Fair.of(OTHER, [None] * seats)
        first = list(map(str, fair.shuffled(0, cards)))
        cases.append({"fair": fair.to_dict(), "shuffles": [first], "players": [{}] * seats})
    verdicts = devices.open(server.url).evaluate(
        """async cases => {
            const {check} = await import("/static/features/shuffle/check.js");
            const published = await (await fetch("/api/rules")).json();
            return JSON.parse(cases).map(round => check(round, published).shuffles);
        }""",
        json.dumps(cases),
    )
    assert verdicts == [True, True, False, False, False, False]


def test_someone_who_is_out_is_not_told_of_cards_that_they_never_had(server, devices):
    stage = Stage(server, "Ana", "Luis", "Eva", "Leo", scoring="elimination", target=150)
    while not (out := [seat["player"] for seat in stage.state()["seats"] if seat["out"]]):
        stage.deal().finish_round()
    stage.deal().finish_round()
    page = stage.open(devices, out[0])
    in_replay(page).click()
    expect(page.locator(".fair-findings li")).to_have_count(3)


def test_cards_drawn_from_a_stacked_pile_are_noticed(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("G1 G2", "B1 B2", pile="Y9")
    page = stage.open(devices, 0)
    page.locator(".deck").click()
    expect(page.locator('.held [data-card="Y9"]')).to_be_visible()
    verdicts = page.evaluate(
        """async () => {
            const {check} = await import("/static/features/shuffle/check.js");
            const receipt = JSON.parse(localStorage["unomesa.receipts"])[0];
            const fair = {secret: "00", contributions: []};
            const piles = ["Y9", "Y8"].map(card =>
                ["G1", "B1", "G2", "B2", "R5", card, ...Array(102).fill("W")]);
            return piles.map(pile => check({fair, shuffles: [pile]}, {decks: []}, receipt).cards);
        }"""
    )
    assert verdicts == [True, False]


def test_one_tap_against_bots_still_adds_to_the_shuffle(server, devices):
    page = devices.open(server.url)
    page.locator(".home .primary").first.click()
    expect(page.locator(".discards")).to_be_visible()
    receipt = page.evaluate("JSON.parse(localStorage['unomesa.receipts'])[0]")
    assert (receipt["early"], receipt["accepted"], len(receipt["dealt"]["hand"])) == (True, True, 7)


@pytest.mark.parametrize("watches", [False, True])
def test_a_device_that_was_not_there_claims_only_what_it_can_see(server, devices, watches):
    stage = Stage(server, "Ana", "Luis").deal()
    stage.finish_round()
    page = stage.open(devices, stage.join("Eva") if watches else 0, DESKTOP, lang="es")
    expect(in_replay(page, say("es", "pages.replay"))).to_have_text("Barajado comprobado en parte")
    assert findings(page) == "unknown unknown yes unknown"


@pytest.mark.parametrize("way", ["comes back", "comes back to watch", "comes late"])
def test_an_honest_shuffle_is_checked_by_whoever_was_there_before_the_deal(server, devices, way):
    people, bot = (["Ana"], ["easy"]) if way == "comes late" else (["Ana", "Luis"], [])
    stage = Stage(server, *people, bots=bot, hand_size=5, target=5000).deal()
    stage.finish_round()
    page = stage.open(devices, None if way == "comes late" else 1)
    taken = "() => JSON.parse(localStorage['unomesa.receipts'] ?? '[]').some(one => one.accepted)"
    if way != "comes late":
        page.wait_for_function(taken)
        from_menu(page, "Leave the table")
        press(page, "Leave")
        expect(page.locator(".home")).to_be_visible()
        page.goto(plain_http(stage.url))
    answer(page, "Your name", "Eva" if way == "comes late" else "Luis")
    asking = page.get_by_role("button", name="Ask for a seat")
    expect(asking).to_be_visible()
    if way != "comes back to watch":
        asking.click()
        expect(page.get_by_role("button", name="Just watch")).to_be_visible()
        page.wait_for_function(taken)
    with Seat(stage.url, stage.tokens[0]) as ana:
        ana.send("deal")
        ana.send("stand_in")
        if way != "comes back to watch":
            token = page.evaluate("JSON.parse(localStorage['unomesa.tables'])[0].tokens")
            with Seat(stage.url, *token.values()) as own:
                own.send("stand_in")
        until(lambda: ana.state()["status"] != "playing")
        page.reload()
        expect(in_replay(page)).to_have_text("Shuffle checked")
