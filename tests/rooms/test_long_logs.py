"""A log stays quick to load whatever people put in it, and whatever its clock does."""

import pytest

from tests.support.rooms import Evening, evening_when
from unomesa.rooms.ledger import CHECKPOINT_EVERY


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("rename", {"name": " Ana "}),
        ("aids", {"aids": []}),
        ("configure", {}),
        ("configure", {"rules": {}, "rules_name": "", "turn_seconds": 0, "hints": True}),
        ("configure", {"locked": False, "timer_opt_out": True}),
        ("order", {"players": [0, 1]}),
        ("set_bot", {"player": 1, "level": "Easy"}),
    ],
)
def test_a_command_that_changes_nothing_is_not_stored(command, fields):
    evening = Evening("Ana", bots=["easy"])
    seq = evening.room.seq
    evening.send(0, command, **fields)
    assert evening.room.seq == seq


def mid_round(evening):
    return evening.room.seq > 12 and not evening.state()["view"]["exposed"]


@pytest.mark.parametrize("until", [lambda _: None, Evening.finish_round, Evening.finish_match])
def test_loading_never_goes_far_back_and_gives_the_same_table(until):
    evening = evening_when(mid_round, "Ana", "Luis", bots=["easy"], target=100)
    until(evening)
    for _ in range(1000):
        evening.send(evening.join("Zoe"), "leave")
    log = evening.log
    last = max(entry["seq"] for entry in log if entry.get("checkpoint"))
    assert len(log) - last < 2 * CHECKPOINT_EVERY + sum("step" in entry for entry in log)

    def everything():
        states = [evening.state(player, after=len(log), full=True) for player in (0, 1, None)]
        return states, evening.room.due_at(), evening.standings()

    before = everything()
    evening.restart()
    assert everything() == before
    evening.finish_match()


@pytest.mark.parametrize("jump", [-3600, -7, 8 * 3600])
def test_every_wait_carries_on_from_where_it_was_when_the_clock_jumps(jump):
    evening = evening_when(lambda evening: evening.on_turn == 1, "Ana", "Luis", "Eva")
    evening.send(0, "configure", turn_seconds=20)
    evening.drop(2)
    evening.wait(5)
    evening.now += jump
    evening.room.clock_moved(jump, evening.now)
    evening.restart()
    state = evening.state()
    assert state["deadline"] - evening.now == 15
    assert state["seats"][2]["stand_in_at"] - evening.now == 55
