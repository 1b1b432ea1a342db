"""What a viewer is sent, and what a log must hold."""

import random
import re
import subprocess
import sys
from pathlib import Path

import orjson
import pytest
from pydantic import TypeAdapter

from harness.soak import random_switches
from tests.support.copies import environment
from tests.support.rooms import Evening, evening_when
from unomesa import text
from unomesa.hosting.commands import COMMANDS
from unomesa.protocol import State, events_of, view_of
from unomesa.rooms import DamagedLog, NewerLog, Room

MANUAL = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")


def test_every_state_has_exactly_the_published_shape():
    evening, shape = Evening("Ana", bots=["easy"], target=40, hand_size=2), TypeAdapter(State)
    for advance in (lambda: None, lambda: evening.send(0, "deal"), evening.finish_match):
        advance()
        for viewer in (0, None):
            state = evening.state(viewer)
            assert shape.validate_json(orjson.dumps(state), strict=True) == state


def test_the_manual_names_every_key_command_notice_and_refusal():
    commands = list(COMMANDS)
    keys = [key.split(".") for key in text.catalogue("en", ["server"])]
    codes = [key[2] for key in keys if key[1] in ("refused", "notice", "reaction")]
    named = set(re.findall(r"`(\w+)`", MANUAL))
    assert {*State.__annotations__, *commands, *codes} - named == set()


def test_each_card_that_cannot_be_played_has_its_sentence():
    def holds_a_barred_draw4(evening):
        return "draw4_has_color" in evening.state(0)["view"]["why_not"]

    state = evening_when(holds_a_barred_draw4, "Ana", "Beto").state(0, "es")
    sentences = dict(zip(state["view"]["hand"], state["why_not"], strict=True))
    assert sentences["W+4"].startswith("No puedes tirar +4: tienes una carta")
    playable = {card for card, why_not in sentences.items() if why_not is None}
    assert playable == {move.card.text for move in view_of(state).legal_moves}
    assert state["prompt"] == text.say("es", "prompt.turn")


def test_following_the_events_gives_the_views_history_once_each():
    evening = Evening("Ana", bots=["easy", "easy"], preset="party", hand_size=4)
    seen, seq = [], evening.room.seq
    evening.send(0, "deal")
    while True:
        state = evening.state(0, after=seq)
        assert not state["recap"]
        seen, seq = seen + events_of(state), state["seq"]
        if state["status"] != "playing":
            break
        evening.take_turn()
    assert tuple(seen) == view_of(evening.state(0, full=True)).history


@pytest.mark.parametrize("seed", range(12))
def test_a_brief_state_is_the_full_one_without_its_bulk_after_every_move(seed):
    chance = random.Random(seed)
    rules = random_switches(chance)
    rules |= {"hand_size": 3, "jump_in": seed % 6 == 0}
    evening = Evening("Ana", "Beto", "Cruz", "Dani", seed=seed, **rules)
    evening.send(0, "deal")
    for _ in range(80):
        seq, moves = evening.room.seq - 2, []
        for viewer in chance.sample([None, 0, 1, 2, 3], 5):
            lang = chance.choice(["es", "es", "es", "en"])
            brief, full = (evening.state(viewer, lang, seq, full) for full in (False, True))
            bulk = {key: full["view"][key] for key in ("rules", "discards", "history", "match")}
            assert {**brief, "view": brief["view"] | bulk} == full
            moves += [(viewer, move) for move in brief["legal_moves"]]
        if not moves:
            break
        evening.now += 3
        evening.move(*chance.choice(moves))


def test_a_viewer_who_is_new_or_far_behind_gets_a_short_recap():
    evening = Evening("Ana", "Beto", hand_size=15, target=200)
    evening.finish_match()
    for after in (None, 1, evening.room.seq + 1):
        state = evening.state(0, after=after)
        assert (state["recap"], len(state["events"])) == (True, 12)


def test_whoever_takes_a_seat_number_is_not_told_its_old_cards():
    evening = Evening("Ana", "Beto")
    for command in ("deal", "end", "rematch"):
        evening.send(0, command)
    before = [event for event in evening.state(1)["events"] if event["type"] == "dealt"]
    evening.send(0, "order", players=[1, 0])
    assert [event for event in evening.state(1)["events"] if event["type"] == "dealt"] == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda log: log.clear(),
        lambda log: log.pop(0),
        lambda log: log.pop(2),
        lambda log: log[-1]["step"].update(move="catch 9"),
        lambda log: log[-2]["deal"].update(shuffles=["R1"]),
    ],
)
def test_a_damaged_log_is_refused_without_showing_a_card(damage):
    evening = Evening("Ana", "Beto")
    evening.send(0, "deal")
    evening.take_turn()
    log = evening.log
    damage(log)
    with pytest.raises(DamagedLog) as error:
        Room.load(log, evening.venue)
    assert not re.search(r"\b[RGBY]\d", str(error.value))


NEWER = [
    lambda log: log[1].update(type="from_the_future"),
    lambda log: log[1].update(hat="top"),
    lambda log: log[0]["checkpoint"].update(league=True),
    lambda log: log[0]["checkpoint"]["rules"].update(from_the_future=True),
    lambda log: log[3]["rules"].update(stacking="sideways"),
    lambda log: (
        log.insert(0, log.pop() | {"seq": 1})
        or log[0]["checkpoint"]["roster"]["members"][0].update(hat="top")
    ),
]


@pytest.mark.parametrize("change", NEWER)
def test_a_log_from_a_newer_version_is_not_called_damaged(change):
    evening = Evening("Ana", "Beto")
    evening.send(0, "configure", rules={"preset": "party"})
    evening.send(0, "deal")
    log = evening.log
    change(log)
    with pytest.raises(NewerLog):
        Room.load(log, evening.venue)


def test_a_room_plays_with_the_standard_library_alone():
    script = """
from unomesa.rooms import Room, Venue
room = Room.create("123456", "Ana", "token", 0, Venue(), rules={"target": 0}, bots=["hard"])
room.run(0, "deal", 0)
room.run(0, "stand_in", 0)
while room.status == "playing":
    if request := room.advance(now := room.due_at()):
        room.answer(request, request.choose(), now)
print(room.state(0, "es", now, None)["prompt"])
"""
    bare = [sys.executable, "-S", "-X", "utf8", "-c", script]
    assert "la partida" in subprocess.check_output(bare, env=environment(), text=True)
