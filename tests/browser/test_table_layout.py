"""The table fits every screen, with any number of players and a large hand."""

from functools import cache

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SIDEWAYS, TABLET, TV, assert_accessible
from tests.support.rooms import Evening
from tests.support.staging import Stage
from tests.support.table_page import seat

# The names of the things that leave the screen or lie on one another, as each state is shown.
CLASHES = """states => states.flatMap(state => {
    const table = document.querySelector("uno-table");
    table.show(state);
    const things = [...table.querySelectorAll(`.avatar, .place-plate, .deck, .discards,
        .in-force, .prompt, .held, .button`)]
        .map(thing => ({
            owner: thing.closest(".place") ?? thing,
            name: `${state.seats.length} seats: ${thing.getAttribute("class")}`,
            box: thing.getBoundingClientRect(),
        }))
        .filter(({box}) => box.width);
    const overlap = (a, b) => Math.min(a.right - b.left, b.right - a.left,
        a.bottom - b.top, b.bottom - a.top) > 1;
    return things.flatMap(({owner, name, box}, place) => [
        ...(Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < 0
            ? [`${name} is off the screen`] : []),
        ...things.slice(0, place)
            .filter(other => other.owner !== owner && overlap(box, other.box))
            .map(other => `${name} is on ${other.name}`),
    ]);
})"""


@cache
def states(player):
    """A deal for each number of players; and for the most, with thirty cards in hand."""
    dealt = []
    for players in range(2, 21):
        evening = Evening(*(f"Maximiliana {number}" for number in range(players)))
        evening.send(0, "deal")
        dealt.append({**evening.state(player), "recap": True})
    if player is not None:
        hand = sorted(f"{color}{number}" for color in "RGB" for number in range(10))
        dealt.append({**dealt[-1], "view": {**dealt[-1]["view"], "hand": hand}})
    return dealt


@pytest.mark.parametrize("player", [0, None], ids=["seated", "shared screen"])
def test_nothing_overlaps_or_leaves_the_screen(server, devices, player):
    stage = Stage(server, "Ana", "Luis").deal()
    still = {"reduced_motion": "reduce"}  # or seats would be measured as they glide
    watching = player is None
    page = (
        stage.open_tv(devices, TV, **still)
        if watching
        else stage.open(devices, 0, DESKTOP, **still)
    )
    expect(seat(page, 1)).to_be_visible()
    for device in (TV, TABLET, DESKTOP) if watching else (PHONE, SIDEWAYS, TABLET, DESKTOP):
        page.set_viewport_size(device["viewport"])
        assert page.evaluate(CLASHES, states(player)) == [], device["viewport"]


@pytest.mark.parametrize(("clockwise", "side"), [(False, 1), (True, -1)])
def test_the_next_player_sits_on_the_side_that_the_rules_say(server, devices, clockwise, side):
    stage = Stage(server, "Ana", "Luis", "Eva", clockwise=clockwise, hand_size=2)
    luis = stage.deal("R1 R2", "G1 G2", "B1 B2").open(devices, 1)
    following, preceding = (seat(luis, number).bounding_box()["x"] for number in (2, 0))
    assert (following - preceding) * side > 0
    name = "Play goes clockwise" if clockwise else "Play goes anticlockwise"
    expect(luis.get_by_role("img", name=name)).to_be_visible()


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_each_of_thirty_cards_takes_its_own_tap(server, devices, device):
    stage = Stage(server, "Ana", "Luis", draw_at_will=True, hand_size=15)
    stage.deal(*[" ".join(f"{c}{n}" for c in "RGB" for n in range(1, 6))] * 2, top="Y5")
    for player in [0, 1] * 15:
        stage.move(player, "draw")
        stage.move(player, "pass")
    ana = stage.open(devices, 0, device)
    cards = ana.locator(".held button")
    expect(cards).to_have_count(30)
    assert_accessible(ana)
    middles = cards.evaluate_all(
        """cards => {
            window.tapped = [];
            addEventListener("click", event => {
                tapped.push(cards.indexOf(event.target.closest("button")));
                event.stopPropagation();
            }, true);
            return cards.map(card => card.getBoundingClientRect())
                .map(box => [box.x + box.width / 2, box.y + box.height / 2]);
        }"""
    )
    # A finger that is ten pixels off still lands on the right card.
    missed = cards.evaluate_all(
        """(cards, middles) => middles.filter(([x, y], place) =>
            [[-10, 0], [10, 0], [0, -10], [0, 10]].some(([dx, dy]) =>
                !cards[place].contains(document.elementFromPoint(x + dx, y + dy))))""",
        middles,
    )
    assert missed == []
    for x, y in middles:
        ana.touchscreen.tap(x, y)
    ana.wait_for_function("() => tapped.length === 30")
    assert ana.evaluate("tapped") == list(range(30))
