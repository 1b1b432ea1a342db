"""Seeded evenings of random commands, sensible or not, from people who come and go."""

import random
import re
from contextlib import suppress
from unittest import mock

import orjson
import pytest

from harness.patches import patched
from harness.soak import allowed
from tests.support.rooms import Evening, state_of
from unomesa.engine import PRESETS, SWITCHES
from unomesa.hosting.patches import patch
from unomesa.records import parse_record, verify
from unomesa.rooms import CommandRefused, Held, Room, record_of

SIMPLE = [
    "deal",
    "deal",
    "deal",
    "rematch",
    "back",
    "pause",
    "wait",
    "resume",
    "resume",
    "add_bot",
    "ask_seat",
    "send_away",
]
AIMED = ["stand_in", "seat_code", "take_seat", "take_seat", "confirm", "decline", "make_host"]
RARE = ["leave", "end", "remove", "crown", "last_round"]
CARD = re.compile(r'"([RGBY](?:[0-9SR]|\+2)|W|W\+4)"')
MOVES = ["draw", "pass", "uno", "catch 0", "catch 1", "challenge", "play R7", "play W:G", "color B"]


def random_rules(chance):
    switches = {name: chance.choice(SWITCHES[name]) for name in chance.sample(list(SWITCHES), 4)}
    short = {"hand_size": chance.randint(2, 4), "target": chance.choice([0, 40, 100])}
    return allowed(chance.choice(list(PRESETS.values())).to_dict() | switches | short)


def random_command(chance, state):
    anyone = chance.choice([one["player"] for one in state["seats"] + state["watchers"]] + [99])
    if state["legal_moves"] and chance.random() < 0.85:
        seq = chance.choice([None, state["seq"], state["seq"], max(0, state["seq"] - 2)])
        return "move", {"move": chance.choice(state["legal_moves"]), "seq": seq}
    if chance.random() < 0.02:
        command = chance.choice(RARE)
        return command, {"player": anyone} if command == "remove" else {}
    seats = [seat["player"] for seat in state["seats"]]
    commitment = state["shuffle"]["next"] or "0" * 64
    return chance.choice(
        [
            *((command, {}) for command in SIMPLE),
            *((command, {"player": anyone}) for command in AIMED),
            ("move", {"move": chance.choice(MOVES)}),
            ("configure", {"rules": random_rules(chance)}),
            ("configure", {"turn_seconds": chance.choice([0, 5]), "hints": chance.random() < 0.5}),
            (
                "configure",
                {"locked": chance.random() < 0.1, "timer_opt_out": chance.random() < 0.8},
            ),
            ("head_start", {"player": anyone, "cards": chance.randrange(8)}),
            ("set_bot", {"player": anyone, "level": chance.choice(["easy", "random"])}),
            ("order", {"players": chance.sample(seats, len(seats))}),
            ("rename", {"name": "Ana"}),
            ("configure", {"title": "Casa"} if chance.random() < 0.2 else {}),
            ("face", {"face": chance.randrange(24), "color": chance.randrange(10)}),
            ("configure", {"speed": chance.choice(["quick", "relaxed"])}),
            ("aids", {"aids": chance.sample(["auto_uno", "no_timer", "hints"], 2)}),
            ("contribute", {"commitment": commitment, "entropy": chance.randbytes(32).hex()}),
            ("react", {"reaction": "wow"}),
        ]
    )


def people(evening):
    return [member.id for member in evening.room._state.roster.people()]


def everything(room, now, viewers, after):
    states = [state_of(room, viewer, "es", now, after, full=True) for viewer in [None, *viewers]]
    return orjson.dumps(
        [states, room.reports.book().standings([]), sorted(room.attendance.present)]
    )


def send_and_check(evening, chance, player):
    state = evening.state(player)
    command, fields = random_command(chance, state)
    allowed = state["can"].get(command)
    if isinstance(allowed, list):
        allowed = fields.get("player", player) in allowed
    answer = attempt(evening, player, command, fields)
    if not isinstance(answer, CommandRefused | Held):
        assert allowed, f"`can` did not offer {command}"
        if answer and chance.random() < 0.5:
            evening.room.entrance.claim(
                answer["seat_code"], f"token-{evening.room.seq}", evening.now
            )
        return
    assert evening.state(player) == state, "a refusal changed something"
    if isinstance(answer, CommandRefused):
        assert all(answer.message(lang) for lang in ("en", "es"))
        if fields.get("move") in state["legal_moves"]:
            assert answer.code in ("stale", "beaten"), "a listed move was refused"
        elif allowed and command != "move":
            assert answer.code in ("slow_down", "lobby_only", "timer_for_all", "face_taken"), (
                f"`can` offered {command}"
            )


def attempt(evening, player, command, fields):
    try:
        return evening.send(player, command, **fields)
    except (CommandRefused, Held) as error:
        return error


def something_happens(evening, chance):
    here, roll = sorted(evening.room.attendance.present), chance.random()
    if not people(evening) or (roll < 0.01 and len(people(evening)) < 6):
        with suppress(CommandRefused):
            evening.join(chance.choice(["Eva", "Beto"]), beside=chance.choice([None, *here]))
    elif roll > 0.98:
        with suppress(CommandRefused):
            evening.room.entrance.come_back_as(
                chance.choice(people(evening)), f"t{evening.room.seq}", evening.now
            )
    elif not here or roll < 0.05:
        evening.room.attendance.connect(chance.choice(people(evening)), evening.now)
    elif roll < 0.08:
        evening.drop(chance.choice(here))
    elif roll < 0.25:
        evening.wait(chance.choice([0.3, 1, 3, 3, 70]))
    else:
        playing = evening.room.status == "playing" and evening.on_turn in here
        player = evening.on_turn if playing and chance.random() < 0.6 else chance.choice(here)
        send_and_check(evening, chance, player)


def assert_nothing_hidden_is_shown(evening, after):
    """Outside a viewer's own view and seen events, a state names no card and no secret."""
    next_secret = evening.room._state.secret
    for viewer in [None, *people(evening)]:
        state = evening.state(viewer, after=after)
        assert next_secret.encode() not in orjson.dumps(state)
        if state["status"] == "playing":
            assert evening.room._state.live.fair.secret.encode() not in orjson.dumps(state)
            events = evening.room._state.live.round.events
            played = {one.cards[-1].text for one in events if one.kind == "played"}
            last = {move.partition(":")[0] for move in state.pop("last_moves") if move}
            assert last <= {*played, "draw"}
            own = ("view", "events", "legal_moves")
            rest = {k: v for k, v in state.items() if k not in own}
            assert not CARD.search(orjson.dumps(rest).decode())


def one_person_can_finish(evening, chance):
    """Whoever is left, using only what `can` offers, gets to the end of the match."""
    seated = [player for player in people(evening) if evening.room.seat_of(player) is not None]
    last = chance.choice(seated or people(evening) or [evening.join("Zoe")])
    evening.room.attendance.attend({last}, evening.now)
    for _ in range(20_000):
        state = evening.state(last)
        if state["status"] in ("lobby", "finished") and state["host"] == last:
            return
        if command := next((name for name in ("resume", "deal") if name in state["can"]), None):
            evening.send(last, command)
        elif evening.room._state.waiting:  # they close the sheet that they opened
            evening.send(last, "wait", waiting=False)
        elif state["status"] == "playing" and evening.on_turn == last:
            evening.take_turn()
        else:
            assert evening.room.due_at() is not None, "the table is stuck"
            evening.step()
    pytest.fail("the match never ended")


def follow_patches(evening, followers):
    """A client that follows patches always has exactly the whole state."""
    for viewer in [None, *people(evening)]:
        built, held = followers.get(viewer, (None, None))
        lang = "en" if evening.room.seq % 40 < 30 else "es"
        after = held and held["seq"]
        state = evening.room.shown(viewer, lang, evening.now, after)
        whole = orjson.loads(orjson.dumps(evening.room.state(viewer, lang, evening.now, after)))
        # What is kept between moves must be what a full view, which keeps nothing, works out.
        afresh = evening.room.state(viewer, lang, evening.now, after, full=True)
        for bulky in ("rules", "discards", "history", "match"):
            (afresh["view"] or {}).pop(bulky, None)
        assert whole == orjson.loads(orjson.dumps(afresh))
        if built:
            assert patched(held, orjson.loads(orjson.dumps(patch(built, state)))) == whole
        followers[viewer] = state, whole


@mock.patch("unomesa.rooms.ledger.CHECKPOINT_EVERY", 15)
@pytest.mark.parametrize("seed", range(20))
def test_a_random_evening(seed):
    chance = random.Random(seed)
    names = ["Ana", "Beto", "Cruz", "Dani"][: chance.randint(1, 4)]
    evening = Evening(*names, bots=["easy"], seed=seed, **random_rules(chance))
    follower, dealt = Room.load(evening.log, evening.venue), 0
    followers = {}
    for number in range(400):
        seq = evening.room.seq
        something_happens(evening, chance)
        follow_patches(evening, followers)
        if number % 20:
            continue
        assert_nothing_hidden_is_shown(evening, seq)
        log, live, viewers = evening.log, evening.room, people(evening)
        for entry in log[follower.seq :]:
            follower.follow(entry)
        # Loading from a deal tells of it too.
        dealt = max(one["seq"] + (one["type"] != "dealt") for one in log if one.get("checkpoint"))
        evening.restart()
        expected = everything(live, evening.now, viewers, dealt - 1)
        assert everything(follower, evening.now, viewers, dealt - 1) == expected
        assert everything(evening.room, evening.now, viewers, dealt - 1) == expected
        assert follower.due_at() == evening.room.due_at()
        evening.room = chance.choice([live, evening.room])
    one_person_can_finish(evening, chance)
    log = evening.log
    for match in {entry["checkpoint"]["match"] for entry in log if entry["type"] == "dealt"}:
        verify(parse_record(record_of(log, match).encode()))
