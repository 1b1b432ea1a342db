"""`uno join` against a real server."""

import asyncio
import io
import re
import stat
import subprocess
import time
from contextlib import contextmanager
from dataclasses import replace

import pytest
from textual import events

from tests.support import seeded
from tests.support.server import Server, free_port, until
from tests.support.staging import Stage
from unomesa import Rules, bots, cli, records
from unomesa.protocol import Link, Seat, view_of
from unomesa.records import fair
from unomesa.terminal.client import Client
from unomesa.terminal.client.shuffle_check import Witnessed
from unomesa.terminal.joining import Joiner, read_link
from unomesa.terminal.lines.console import Console
from unomesa.terminal.lines.dialogue import Dialogue
from unomesa.terminal.scene import GameOver
from unomesa.terminal.screen.app import TableApp
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.tickets import Tickets

SAY = Sentences("en")
SHORT = {"target": 0, "hand_size": 2}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), pace=0) as running:
        yield running


@pytest.fixture
def sit(data):
    """`with sit(link, name) as game`, as the command does it."""

    @contextmanager
    def sit(link, name=None, seat_code=None, watch=False, typed=None):
        keys = typed and io.BytesIO(typed.encode())
        console = Console(keys, io.StringIO(), interactive=bool(typed))
        joiner = Joiner(read_link(str(link), seat_code), Tickets(data / "seats"), SAY, console)
        with joiner.enter(name, watch=watch) as wire:
            yield Client(wire, SAY)

    with seeded.seeded_terminal():
        yield sit


def hosted_from_here(server, data, **options):
    """A table whose host's token is kept as `uno join` would have kept it."""
    with Seat.create(server.url, "Ana", **options) as host:
        Tickets(data / "seats").keep(host.link, "Ana", host.token)
        return host.link


def watch(game, condition):
    """Poll until the scene meets the condition, and return all that was told meanwhile."""
    told = []
    until(lambda: told.extend(item.text for item in game.poll()) or condition(game.scene()))
    return " ".join(filter(None, told))


def choose(game, label):
    next(offer for offer in game.scene().offers if offer.label == label).accept()
    watch(game, lambda scene: not scene.sending)


def test_the_line_mode_deals_and_plays_a_whole_match(server, data):
    rules = {"preset": "party", "hand_size": 3, "target": 30}
    link = hosted_from_here(server, data, bots=["easy", "easy"], rules=rules)
    command = [*seeded.UNO, "join", str(link), "--lang", "es"]
    done = subprocess.run(command, input=b"1\n" * 5000, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"la partida!" in done.stdout
    assert not re.search("Atención|No se ha podido", done.stdout.decode())
    with Seat(link) as passer_by:
        record = records.parse_record(passer_by.record().encode())
    assert records.verify(record).match.winners
    assert record.entries[0].fair["contributions"][0] is not None


def test_the_table_goes_from_the_lobby_to_the_end_of_a_match(server, data, sit):
    async def play(game):
        app = TableApp(game, SAY, lambda: time.monotonic() * 100)
        app.animation_level = "none"
        async with app.run_test() as pilot:
            await pilot.press("m")
            labels = [pick.label.plain for pick in app.screen.picks]
            await pilot.press(str(labels.index("Add a bot: easy") + 1))
            while app.scene.status != "finished" or app.scene.checking:
                if app.scene.my_turn or app.scene.status == "lobby":
                    app.post_message(events.Key("enter", None))
                await pilot.pause(0.01)  # a loop that never blocks starves the socket's thread
                app.tick()
            return app.scene

    with sit(hosted_from_here(server, data, rules=SHORT)) as game:
        scene = asyncio.run(play(game))
    assert scene.result.match_winners
    assert (scene.main_offer.label, scene.warning) == ("Play a rematch", None)


def test_joining_again_gets_the_seat_back_and_the_first_window_stops(server, data, sit):
    with Seat.create(server.url, "Host") as host, sit(host.link, "José") as first:
        with sit(host.link) as second, sit(host.link, "Leo") as other:
            assert (second.scene().mine, other.scene().mine) == ((1,), (2,))
            with pytest.raises(GameOver, match="another window"):
                watch(first, lambda _: False)
        with sit(host.link, "JOSE") as third, sit(host.link, watch=True) as watcher:
            assert (third.scene().mine, watcher.scene().mine) == ((1,), ())
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (data / "seats").iterdir()}
    assert modes == {0o600}


def test_a_seat_code_hands_a_seat_over_and_the_old_token_joins_anew(server, data, sit):
    link = hosted_from_here(server, data, bots=["easy"])
    (ticket,) = (data / "seats").iterdir()
    old = ticket.read_bytes()
    with sit(link) as game:
        choose(game, "Move my seat to another device")
        code = game.scene().warning.rpartition("#claim=")[2]
    with sit(link, seat_code=f"{code[:4]} {code[4:]}"), sit(link, "Ana") as back:
        assert back.scene().mine == (0,)
    ticket.write_bytes(old)
    with sit(link, "Ana") as anew:
        assert anew.scene().mine == (2,)


def test_a_latecomer_watches_and_then_takes_a_bots_seat(server, sit):
    stage = Stage(server, "Host", bots=["easy"], hand_size=2).deal("RS R2", "G7 G8").store()
    with Seat(stage.url, stage.tokens[0]) as host:
        state = host.state()
        with sit(host.link, "Late") as game:
            assert (game.scene().mine, game.scene().view.hand) == ((), ())
            host.send("stand_in", player=state["host"])
            watch(game, lambda scene: scene.status == "between_rounds")
            choose(game, f"Take {state['seats'][1]['name']}'s seat")
            assert game.scene().mine == (1,)


def test_a_command_outlasts_a_killed_server(server, data, sit):
    with sit(hosted_from_here(server, data, bots=["easy"])) as game:
        server.kill()
        try:
            watch(game, lambda scene: scene.warning)
            game.scene().main_offer.accept()
        finally:
            server.start()
        assert "Connected again." in watch(game, lambda s: s.my_turn and not s.sending)
        assert game.scene().warning is None


def test_a_wrong_link_is_one_line(server, capsys):
    nobody = f"127.0.0.1:{free_port()}/t/123456"
    for link, cause in ((f"{server.url}/t/000000", "table"), (nobody, "no table server")):
        assert cli.run(["join", link, "--watch"]) == cli.run(["join", link]) == 2
        lines = capsys.readouterr().err.splitlines()
        assert [cause in line for line in lines] == [True, True]


def test_a_damaged_ticket_is_no_ticket(data):
    tickets, link = Tickets(data), Link("http://table.invalid", "123456")
    tickets.keep(link, "Ana", "secret")
    (path := tickets.find(link, None).path).write_text("[" * 10_000)
    assert tickets.find(link, "Ana") is None
    path.write_text('{"token": 5}')
    assert tickets.find(link, "Ana") is None


def test_a_stacked_deck_fails_the_check(server, data, sit):
    stage = Stage(server, "Ana", bots=["easy"], hand_size=2).deal("RS R2", "G7 G8").store()
    Tickets(data / "seats").keep(Link.parse(stage.url), "Ana", stage.tokens[0])
    with sit(stage.url) as game:
        choose(game, "Let a stand-in play for me")
        watch(game, lambda scene: scene.result and not scene.checking)
        assert "does not match" in game.scene().warning


@pytest.mark.parametrize("head_start", [0, 1])
def test_a_round_is_held_to_what_was_seen_of_it(server, head_start):
    with Seat.create(server.url, "Ana", rules=SHORT | {"hand_size": 3}, bots=["easy"]) as ana:
        ana.send("head_start", player=0, cards=head_start)
        state, record = ana.play(bots.create("easy", 1)), ana.record()
    dealt, *rest = [one.seen_by(0) for one in view_of(state).history]
    assert len(dealt.hands[0]) == 3 - head_start
    rules, reveal = Rules.from_wire(state["rules"]), state["shuffle"]["reveal"]
    honest = Witnessed(1, 1, rules, reveal, tuple((0, event) for event in (dealt, *rest)))
    assert honest.borne_out_by(record)
    assert replace(honest, seen=honest.seen[::2]).borne_out_by(record)
    other_hand = replace(dealt, hands=((*dealt.hands[0], dealt.hands[0][0]), None))
    for lie in (
        {"seen": ((0, other_hand),)},
        {"seen": honest.seen[::-1]},
        {"reveal": reveal | {"secret": "ab" * 32}},
        {"rules": Rules()},
    ):
        assert not replace(honest, **lie).borne_out_by(record)
    assert not honest.borne_out_by("")


def test_a_fair_shuffle_of_two_decks_fails_where_one_is_due():
    rules, fairly = Rules(**SHORT), fair.Fair.of("ab" * 32, [None, None])
    players = (records.Player("Ana", None), records.Player("Leo", None))

    def borne_out(decks):
        header, cards = records.Header(rules, players), fairly.shuffled(0, rules.deck(2) * decks)
        deal = records.Deal(1, 0, (tuple(cards),), fair=fairly.to_dict())
        receipt = Witnessed(1, 1, rules, fairly.to_dict(), ())
        return receipt.borne_out_by(records.record_text(header, [deal]))

    assert (borne_out(1), borne_out(2)) == (True, False)


@pytest.mark.parametrize("answer", ["Yes, it is Luis: give the seat back", "No, it is not Luis"])
def test_is_that_you_and_the_hosts_answer(server, data, sit, answer):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("R1 R2", "G7 G8").store()
    Tickets(data / "seats").keep(Link.parse(stage.url), "Ana", stage.tokens[0])
    with sit(stage.url, "Ana") as ana, sit(stage.url, "luis", typed="what\nSí\n") as luis:
        assert (luis.scene().mine, luis.scene().view.hand) == ((), ())
        watch(ana, lambda scene: "says they are Luis" in (scene.warning or ""))
        choose(ana, answer)
        if answer.startswith("Yes"):
            watch(luis, lambda scene: scene.mine == (1,) and len(scene.view.hand) == 2)
        else:
            with pytest.raises(GameOver, match="not given to you"):
                watch(luis, lambda _: False)


def test_a_latecomer_asks_for_a_seat_and_can_take_that_back(server, sit):
    stage = Stage(server, "Ana", "Luis", hand_size=2).deal("R1 R2", "G7 G8").store()
    with sit(stage.url, typed="Luis\nno\n") as late:
        choose(late, "Play from the next round, with a score of 0")
        choose(late, "Just watch after all")
        assert "Leave the table" in [offer.label for offer in late.scene().offers]


def test_an_honest_shuffle_passes_for_a_latecomer_and_in_a_seat_taken_since(server, data, sit):
    stage = Stage(server, "Ana", bots=["easy"], hand_size=5, target=5000).deal()
    stage.finish_round()
    with Seat(stage.store().url, stage.tokens[0]) as ana, sit(stage.url, "Eva") as eva:
        choose(eva, next(one.label for one in eva.scene().offers if "next round" in one.label))
        choose(eva, "Just watch after all")  # by now its contribution has been answered
        choose(eva, next(one.label for one in eva.scene().offers if "next round" in one.label))
        ana.send("deal")
        ana.send("stand_in")
        watch(eva, lambda scene: scene.status == "playing")
        choose(eva, "Let a stand-in play for me")
        watch(eva, lambda scene: scene.result and not scene.checking)
        assert eva.scene().warning is None
        assert ana.state()["shuffle"]["reveal"]["contributions"][2] is not None
        with sit(stage.url, "Leo") as leo:
            choose(leo, "Take Chispa's seat")
        with sit(stage.url, "Leo") as leo:
            watch(leo, lambda scene: not scene.checking)
            assert leo.scene().warning is None


def test_a_lock_a_seat_code_typed_for_a_name_and_a_new_host(server, data, sit):
    link = hosted_from_here(server, data)
    with sit(link, "Ana") as ana, Seat.join(link, "Leo") as leo:
        choose(ana, "Lock the table: nobody new comes in")
        with pytest.raises(GameOver, match="locked"), sit(link, "Eva"):
            pass
        with pytest.raises(GameOver, match="--seat-code"), sit(link, watch=True):
            pass
        state = leo.state()
        given = f"{link}?key={state['key']}&watch={state['watch_code']}"
        for way, code in ((given, None), (link, state["watch_code"])):
            with sit(way, seat_code=code, watch=True) as screen:
                assert screen.scene().names == ("Ana", "Leo")
        code = leo.send("seat_code")["reply"]["seat_code"]
        with sit(link, "Leo", typed=f"{code[:4]} {code[4:]}\n") as moved:
            assert moved.scene().mine == (1,)
            watch(ana, lambda scene: any("Make Leo" in offer.label for offer in scene.offers))
            choose(ana, "Make Leo the host")
            watch(moved, lambda scene: any("Unlock" in offer.label for offer in scene.offers))


def test_a_phrase_reaches_each_reader_in_their_own_language(server, data, sit):
    async def say_it(game):
        app = TableApp(game, SAY)
        async with app.run_test() as pilot:
            await pilot.press("m")
            for label in ("Say something", "Back in five minutes."):
                labels = [pick.label.plain for pick in app.screen.picks]
                await pilot.press(str(labels.index(label) + 1))

    link = hosted_from_here(server, data)
    with Seat.join(link, "Luis", lang="es") as luis, sit(link) as game:
        asyncio.run(say_it(game))
        until(lambda: "Ana: Vuelvo en cinco minutos." in [e["text"] for e in luis.wait()["events"]])

        shown = io.StringIO()
        dialogue = Dialogue(game, SAY, Console(None, shown, interactive=True), pauses=False)
        watch(game, lambda scene: not scene.sending)
        dialogue.catch_up()
        dialogue.answer("menu")
        for label in ("Say something", "One more?"):
            dialogue.answer(str([one for one, _ in dialogue.question.options].index(label) + 1))
        until(lambda: "Ana: ¿Otra?" in [event["text"] for event in luis.wait()["events"]])
        luis.send("react", reaction="yes")
        until(lambda: dialogue.catch_up() and "Luis: Yes!" in shown.getvalue())
