"""The page does what the terminal does, in the cases that they share."""

import httpx
from playwright.sync_api import expect

from tests.support import client_cases
from tests.support.screens import expect_heading, press
from tests.support.staging import Stage
from tests.support.table_page import card, control, expect_hand


@client_cases.on_one_device
def test_one_device(server, devices, case):
    rules = {"hand_size": len(case["hands"][0].split()), **case["rules"]}
    stage = Stage(server, *case["names"], bots=case["bots"], **rules)
    stage.deal(*case["hands"], pile=case["pile"])
    phone = stage.open(devices, range(len(case["names"])))
    expect_heading(phone, "Pass to Ana")
    for action, shown in case["steps"]:
        if action == "lift":
            press(phone, "Show my cards")
        elif action in ("uno", "draw"):
            control(phone, action).tap()
        else:
            card(phone, action.removeprefix("play ")).tap()
        if shown.startswith("pass to"):
            expect_heading(phone, shown.replace("pass", "Pass"))
            expect(phone.locator(".held .card").filter(visible=True)).to_have_count(0)
        else:
            expect_hand(phone, shown)
            expect(phone.locator("uno-table.your-turn:not([aria-busy])")).to_be_visible()
    state = httpx.get(f"{server.url}/api/tables/{stage.code}", trust_env=False).json()
    assert state["view"]["exposed"] == case["exposed"]


@client_cases.reveals
def test_a_reveal(server, devices, reveal, added, seated, holds):
    receipt = {"commitment": client_cases.COMMITMENT, "early": True, "drawn": {}}
    receipt |= {"added": added, "accepted": bool(added)}
    found = devices.open(server.url).evaluate(
        """async ([fair, receipt, seated]) => {
            const {check} = await import("/static/features/shuffle/check.js");
            const {promise, part} = check({fair, shuffles: []}, {decks: []}, receipt, seated);
            return [promise, part];
        }""",
        [reveal, receipt, seated],
    )
    assert (False not in found) == holds
