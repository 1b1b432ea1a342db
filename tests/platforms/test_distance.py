"""A cousin on a line with a round trip of 300 ms, jitter and loss. Time here has to be real."""

import asyncio
from contextlib import AsyncExitStack, suppress

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.platforms.distance import HOME, inside, two_homes
from tests.support.browser import Devices, launch
from tests.support.server import Server
from tests.support.staging import Stage
from tests.support.table_page import card, expect_hand, seat, sit
from unomesa.protocol import Connection, Refused

TRIALS = 20
MOST = 16  # a packet that is lost comes too late, and nothing can make up for that


@pytest.fixture
def server(tmp_path):
    with two_homes() as (home, afar), inside(home):
        server = Server(tmp_path, host=HOME)
        server.url, server.afar = f"http://{HOME}:{server.port}", afar
        with server:
            yield server


async def seen(connection, condition):
    async for state in connection:
        if condition(state):
            return state
    raise AssertionError


async def move(connection, text, after, reaction):
    """A person's move, so long after their screen shows the moment for it."""
    state = await seen(connection, after)
    await asyncio.sleep(reaction)
    with suppress(Refused):
        await connection.send("move", move=text, seq=state["seq"])
        return True
    return False


def trials(server, hands, play, **rules):
    """At many tables, each of Cruz and Ana at home and Primo afar. Returns how many went so."""

    async def run(stages):
        async with AsyncExitStack() as stack, asyncio.timeout(90):

            def connect(stage, player):
                return stack.enter_async_context(Connection(stage.url, stage.tokens[player]))

            near = [[await connect(stage, 0), await connect(stage, 1)] for stage in stages]
            with inside(server.afar):
                far = await asyncio.gather(*(connect(stage, 2) for stage in stages))
            for cruz, _ in near:
                seats = (await seen(cruz, lambda state: state["seats"][2]["delay"]))["seats"]
                assert [seat["delay"] >= 0.25 for seat in seats] == [False, False, True]
            return sum([await play(*two, one) for two, one in zip(near, far, strict=True)])

    names = ("Cruz", "Ana", "Primo")
    dealt = [Stage(server, *names, **rules).deal(*hands).store() for _ in range(TRIALS)]
    went_so = asyncio.run(run(dealt))
    print(went_so, "of", TRIALS)
    return went_so


def top_is(card):
    return lambda state: state["view"]["top"] == card


@pytest.mark.parametrize(("anas", "primos"), [(0.2, 0.0), (0.0, 0.2)])
def test_a_race_to_the_pile_goes_to_the_quicker_hand(server, anas, primos):
    async def race(cruz, ana, primo):
        _, _, jumped = await asyncio.gather(
            cruz.send("move", move="play R7"),
            move(ana, "play R1", top_is("R7"), anas),
            move(primo, "play R7", top_is("R7"), primos),
        )
        return jumped == (primos < anas)

    hands = "R7 G1 G2", "R1 B1 B2", "R7 Y1 Y2"
    assert trials(server, hands, race, jump_in=True, hand_size=3) >= MOST


def test_a_late_uno_has_its_whole_second(server):
    async def forget(cruz, ana, primo):
        await cruz.send("move", move="play R7 uno")
        await ana.send("move", move="play R1 uno")
        _, said, caught = await asyncio.gather(
            primo.send("move", move="play R2"),
            move(primo, "uno", top_is("R2"), 0.8),
            move(ana, "catch 2", top_is("R2"), 1.02),
        )
        return said and not caught

    assert trials(server, ("R7 G1", "R1 B1", "R2 Y1"), forget, hand_size=2) >= MOST


def test_your_own_card_moves_before_the_server_has_answered(server):
    stage = Stage(server, "Primo", "Ana", hand_size=3).deal("R1 R2 R3", "G1 G2 G3")
    with inside(server.afar), sync_playwright() as playwright:
        devices = Devices(launch(playwright))
        primo = sit(stage, devices, 0)
        at_once = card(primo, "R1").evaluate("""async button => {
            button.click();
            await new Promise(requestAnimationFrame);
            return button.isConnected && document.querySelector(".laid") !== null;
        }""")
        assert at_once, "it is on the pile while the state still has it in the hand"
        expect_hand(primo, "R2 R3")
        expect(seat(primo, 0)).to_contain_text("poor connection")
        assert not devices.close()
