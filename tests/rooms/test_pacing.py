"""When bots, stand-ins and timers act, to the millisecond."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.rooms import Evening, LastSeatDeals
from tests.support.strategies import tables
from unomesa.rooms import Held, Room


class Table(Evening):
    """Seat 0 starts on a red 5, at time 0. A seat is "me" or a bot's level, and is its player."""

    def __init__(self, seats, *hands, **switches):
        super().__init__("Ana", hand_size=len(hands[0].split()), **switches)
        for seat in seats.split()[1:]:
            self.join("Eva") if seat == "me" else self.send(0, "add_bot", level=seat)
        self.began = self.now
        self.chance = self.room._ledger.chance = LastSeatDeals(0)
        self.deal(*hands, pile="B9 B9 B8 B8")

    def play(self, at, seat, move):
        self.now = self.began + at
        self.move(seat, move)

    def next_move(self):
        """Let time pass until a bot or stand-in moves: when, who and what."""
        while self.room.due_at():
            seq = self.room.seq
            self.step()
            if (entry := self.log[-1])["seq"] > seq and "step" in entry:
                return round(self.now - self.began, 3), entry["step"]["seat"], entry["step"]["move"]
        return None


def test_a_catch_is_refused_for_a_second_and_a_turn_move_waits_two_more():
    table = Table("me me me", "R1 R2", "R3 G1", "B1 B2")
    table.play(10, 0, "play R1")
    table.wait(0.9)
    with table.refused("too_soon"):
        table.play(10.9, 2, "catch 0")
    assert table.state(2)["legal_moves"] == []
    with pytest.raises(Held) as held:
        table.play(12.9, 1, "play R3")
    assert held.value.until == table.began + 13
    assert table.state(2)["legal_moves"] == ["catch 0"]
    table.play(13, 1, "play R3 uno")


@pytest.mark.parametrize(("at", "seat", "call"), [(10.1, 0, "uno"), (11, 2, "catch 0")])
def test_the_call_or_the_catch_ends_the_wait(at, seat, call):
    table = Table("me me me", "R1 R2", "R3 G1", "B1 B2")
    table.play(10, 0, "play R1")
    table.play(at, seat, call)
    table.play(at, 1, "play R3")
    assert table.state()["view"]["top"] == "R3"


def test_an_illegal_move_is_refused_at_once_and_never_held():
    table = Table("me me", "R1 R2", "R3 G9")
    table.play(0, 0, "play R1")
    with table.refused("no_match"):
        table.play(0, 1, "play G9")


def test_a_bot_leaves_time_to_say_uno_and_then_catches():
    table = Table("me normal", "R1 R2", "R3 G2")
    table.play(10, 0, "play R1")
    assert table.next_move() == (12.3, 1, "catch 0")
    assert table.next_move() == (13.9, 1, "play R3 uno")


def test_a_bot_that_does_not_catch_waits_for_those_who_might():
    table = Table("me random", "R1 R2", "R3 G2")
    table.play(10, 0, "play R1")
    assert table.next_move() == (13, 1, "play R3 uno")


@pytest.mark.parametrize(
    ("speed", "move", "at"),
    [
        ("normal", "play R1", 10.6),
        ("relaxed", "play R1", 11.2),
        ("quick", "play R1", 10.36),
        ("normal", "play R+2", 10.6),
    ],
)
def test_a_bot_is_brisk_after_a_dull_move(speed, move, at):
    table = Table("me normal", "R1 R+2 G4", "R3 G1 G2")
    table.send(0, "configure", speed=speed)
    table.play(10, 0, move)
    assert table.next_move()[0] == at


def test_a_bot_waits_after_a_big_one():
    table = Table("me normal normal", "W+4 G3 G4", "Y3 G1 G2", "G5 G6 G7")
    table.play(10, 0, "play W+4:G")
    assert table.next_move()[0] == 11.6


def test_no_speed_shortens_the_moment_to_catch():
    table = Table("me random", "R1 R2", "R3 G2")
    table.send(0, "configure", speed="quick")
    table.play(10, 0, "play R1")
    assert table.next_move()[0] == 13


def test_automatic_uno():
    table = Table("me me", "R1 R2", "R3 G1")
    table.send(0, "aids", aids=["auto_uno"])
    table.play(0, 0, "play R1")
    assert table.log[-1]["step"]["move"] == "play R1 uno"


@pytest.mark.parametrize("held", ["R1 B2 B3", "B1 B2 B3"])
def test_bots_leave_time_to_jump_in_whether_or_not_anyone_can(held):
    table = Table("me normal me", "R1 R2 R4", "R3 G1 G2", held, jump_in=True)
    table.play(10, 0, "play R1")
    assert table.next_move()[:2] == (12.2, 1)


def test_a_bot_jumps_in_only_after_people_could_have():
    table = Table("me me normal", "R1 R2 R4", "R3 G1 G2", "R1 B2 B3", jump_in=True)
    table.play(10, 0, "play R1")
    assert table.next_move() == (11.8, 2, "play R1")


def test_a_bots_chance_is_void_before_its_time_and_after_its_moment():
    table = Table("me normal me", "R1 R2 R4", "R3 G1 G2", "R1 B2 B3", jump_in=True)
    table.play(10, 0, "play R1")
    request, seq = table.room.advance(table.began + 100), table.room.seq
    table.room.answer(request, request.choose(), table.now)
    assert table.room.seq == seq
    table.play(11, 2, "play R1")
    table.play(12, 0, "play R2")
    assert table.on_turn == request.chance.seat
    table.room.answer(request, request.choose(), table.began + 100)
    assert table.state()["view"]["top"] == "R2"


def test_a_stand_in_waits_out_the_grace_once_and_not_every_turn():
    table = Table("me me", "R1 R2 R4", "R3 R6 G2")
    table.wait(5)
    table.drop(0)
    assert table.next_move()[:2] == (65, 0)
    table.play(70, 1, "play R3")
    assert table.next_move()[:2] == (70.6, 0)


def test_time_at_an_empty_table_counts_against_nobody():
    table = Table("me me", "R1 R2 R4", "R3 R6 G2")
    table.wait(5)
    table.drop(0, 1)
    table.wait(599_995)
    table.come_back(1)
    assert table.next_move()[0] == 600_060


def test_the_turn_timer_finishes_the_turn_and_spares_the_untimed():
    table = Table("me me", "G1 G2", "R3 R6")
    table.send(0, "configure", turn_seconds=30)
    table.send(1, "aids", aids=["no_timer"])
    assert table.next_move() == (30, 0, "draw")
    assert table.next_move() == (30.4, 0, "pass")
    assert table.next_move() is None


@settings(max_examples=25)
@given(tables(), st.integers(0, 2**32))
def test_bots_never_leave_a_table_stuck_and_a_rebuilt_table_owes_the_same(table, seed):
    rules, count = table
    levels = random.Random(seed).choices(["random", "easy", "normal"], k=count - 1)
    evening = Evening("Ana", bots=levels, seed=seed, **rules.to_dict())
    evening.send(0, "deal")
    evening.send(0, "stand_in")
    rebuilt = Room.load(evening.log, evening.venue)
    for _ in range(200):
        evening.step()
        if written := evening.room.take_entries():
            for entry in written:
                rebuilt.follow(entry)
            assert rebuilt.due_at() == evening.room.due_at()
        if evening.room.status != "playing":
            break


def test_a_slow_connection_gets_as_long_to_say_uno_and_to_catch():
    table = Table("me normal me", "R1 R2", "R3 G2", "B1 B2")
    for round_trip, shown in ((0.15, 0), (0.3, 0.3), (0.34, 0.3)):
        table.room.attendance.measure(2, round_trip, table.now)
        assert table.state()["seats"][2]["delay"] == shown
    table.play(10, 0, "play R1")
    assert table.next_move() == (12.6, 1, "catch 0")


@pytest.mark.parametrize(("cousin_takes", "winner"), [(0.4, 2), (0.6, 1)])
def test_the_quicker_hand_wins_a_race_to_the_pile_and_not_the_quicker_network(cousin_takes, winner):
    table = Table("me me me", "R1 R2 R4", "R3 G1 G2", "R1 B2 B3", jump_in=True)
    table.room.attendance.measure(2, 0.3, table.now)
    table.play(10, 0, "play R1")
    seq, arrived = table.room.seq, table.began + 10.5
    with pytest.raises(Held) as held:
        table.room.run(1, "move", arrived, move="play R3", seq=seq)
    moves = [(held.value.until, 1, "play R3", arrived)]
    moves += [(table.began + 10 + 0.3 + cousin_takes, 2, "play R1", None)]
    (at, player, move, arrived), later = sorted(moves)
    table.room.run(player, "move", at, move=move, seq=seq, arrived=arrived)
    assert player == winner
    with table.refused("beaten"):
        table.room.run(later[1], "move", later[0], move=later[2], seq=seq, arrived=later[3])
