"""Random taps, twice over, on several devices, with drops, reloads and Back.

No hand is shown to the wrong person, and no win changes owner. The seed fixes the choices; the
network's timing is left to vary.
"""

import os
import random
from collections import Counter
from contextlib import closing

import httpx

from tests.support import seeded
from tests.support.browser import PHONE, REFUSED, SERVER_DOWN, SIDEWAYS
from tests.support.screens import answer, press
from tests.support.staging import Stage
from unomesa.server.features import admin
from unomesa.server.store import open_store

STEPS = int(os.environ.get("UNOMESA_MONKEY_STEPS", 160))

# After every change to the page: whose hand is in sight, and who last lifted the cover.
WITNESS = """{
    const text = selector => document.querySelector(selector)?.textContent;
    const seats = () => Object.keys(
        JSON.parse(localStorage["unomesa.tables"] ?? "[]")[0]?.tokens ?? {}).length;
    let shared = seats() > 1, holder = null, last = "";
    document.addEventListener("click", ({target}) => {
        const label = target.closest("button")?.textContent.trim() ?? "";
        if (label.startsWith("Yes, I am ")) report("claims", label.slice(10));
        if (!target.closest(".cover")) return;
        if (label === "Show my cards") holder = text(".cover h1").replace("Pass to ", "");
        else if (label.startsWith("I am ")) holder = label.slice(5);
    }, true);
    new MutationObserver(() => {
        if (text(".cover, .scores, .lobby")) holder = null;
        if (text(".scores, .lobby")) shared = seats() > 1;
        const card = document.querySelector(".held button");
        const shown = card?.checkVisibility({visibilityProperty: true}) && !text(".place.won");
        const name = shown ? text(".own-place bdi") : "";
        if (name && name !== last) report(shared && name !== holder ? "peeks" : "sees", name);
        last = name;
    }).observe(document, {childList: true, subtree: true, attributes: true});

    const wait = setTimeout;  // the cover's and the score sheet's pauses pass sooner
    window.setTimeout = (then, ms) => wait(then, ms <= 5000 ? ms / 10 : ms);
    const sockets = window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(url) { sockets.push(super(url)) }
    };
}"""
# A spot on some button: if eager, on one that moves the match on.
AIM = """([eager, which]) => {
    const top = [...document.querySelectorAll("dialog[open]")].pop();
    const all = [...(top ?? document).querySelectorAll("button, .setting, .place")].filter(one =>
        one.checkVisibility({visibilityProperty: true}) && !one.querySelector("[lang]"));
    const onward = all.filter(one => one.matches(top ? ".sheet-head > .round"
        : ".playable, .primary, [data-move]"));
    const among = eager && onward.length ? onward : all;
    const target = among[Math.floor(which * among.length)];
    target?.scrollIntoView({block: "nearest"});
    const box = target?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Device:
    def __init__(self, page, *people):
        self.page, self.home, self.people = page, page.url, set(people)
        self.seen, self.faults = Counter(), []
        page.expose_function("report", self._hear)
        page.add_init_script(WITNESS)
        page.reload()

    def _hear(self, what, name):
        if what == "claims":
            self.people.add(name)
        elif what == "peeks" or name not in self.people:
            self.faults.append(f"the device of {sorted(self.people)} {what} at {name}'s hand")
        self.seen[name] += what == "sees"

    def is_awaited(self):
        onward = ".your-turn:not(.covered *), :is(.next-step, .interlude) > .primary"
        return self.page.locator(onward).count() > 0

    def act(self, rng, eager):
        page, roll, which = self.page, rng.random(), rng.random()
        gap = rng.choice([100, 350, 600, 900])
        if page.url != self.home:
            page.goto(self.home)
        elif roll < 0.02:
            page.reload()
        elif roll < 0.07:
            page.evaluate("sockets.splice(0).forEach(socket => socket.close())")
        elif roll < 0.12 and page.evaluate("history.state?.sheets"):
            page.go_back()
        elif spot := page.evaluate(AIM, [eager, which]):
            for ms in (1000, gap):
                page.evaluate("ms => window.msBetweenTaps = ms", ms)
                page.mouse.click(*spot)


def wins(server, code):
    """Who won each round and each match, and everyone's totals."""
    with closing(open_store(server.db)) as store:
        watch = admin.load(store, code).state(None, "en", 0, None)["watch_code"]
    url = f"{server.url}/api/tables/{code}/standings"
    reply = httpx.get(url, params={"watch": watch or ""}, trust_env=False, timeout=60)
    if reply.status_code == 403:  # locked this very moment
        return wins(server, code)
    owners, standings = {}, reply.json()
    for match in standings["matches"]:
        for number, part in enumerate([match, *match["rounds"]]):
            if part["winners"]:
                owners[match["number"], number] = [part["players"][s] for s in part["winners"]]
    for person in standings["players"]:
        won = Counter(number > 0 for (_, number), who in owners.items() if person["player"] in who)
        if not person["bot"]:
            assert (person["rounds_won"], person["matches_won"]) == (won[True], won[False])
    return owners


def test_no_hand_is_shown_to_the_wrong_person_and_no_win_changes_owner(server, devices):
    for noise in (REFUSED, SERVER_DOWN, "WebSocket is already in CLOSING"):
        devices.allow(noise)
    rng = random.Random(os.environ[seeded.VARIABLE])
    stage = Stage(server, "Ana", "Luis", "Nico", bots=["easy"], hand_size=2, target=60)
    stage.finish_match()
    stage.send(0, "rematch")
    stage.deal("R1 R2", "R3 R4", "R6 R7", "R8 R9", pile="R1 R2 R3 R4 R6 R7 R8 R9")  # soon over
    phone = Device(stage.open(devices, [1, 2]), "Luis", "Nico")
    eva = Device(stage.open(devices, None, SIDEWAYS), "Eva")
    room = [
        Device(stage.open(devices, 0), "Ana"),
        phone,
        eva,
        Device(stage.open_tv(devices, PHONE)),
    ]
    answer(eva.page, "Your name", "Eva")
    phone.page.locator(".cover .spread .button").first.click()
    press(eva.page, "Ask for a seat")

    owners = wins(server, stage.code)
    assert owners
    for step in range(1, STEPS + 1):
        device, eager = rng.choices(room, [4, 6, 2, 1])[0], rng.random() < 0.7
        device = next((one for one in room if eager and one.is_awaited()), device)
        device.act(rng, eager)
        assert not [fault for one in room for fault in one.faults], f"at step {step}"
        if step % 20 == 0:
            before, owners = owners, wins(server, stage.code)
            assert before.items() <= owners.items(), f"at step {step}"
    print(len(owners), "wins;", [dict(one.seen) for one in room])
    assert phone.seen.total() > 0
