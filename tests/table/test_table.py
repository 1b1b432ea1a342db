import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.positions import stacked
from tests.support.strategies import tables
from unomesa import IllegalMove, Move, Rules
from unomesa.records import Header, Player, RecordedMatch
from unomesa.table import Held, Table
from unomesa.text import UserError


class Sitting:
    """Seat 0 starts on a red 5, at time 0. A seat is "me" or a bot's level."""

    def __init__(self, seats, *hands, **switches):
        cards = [card for row in zip(*map(str.split, hands), strict=True) for card in row]
        rules = Rules(hand_size=len(hands[0].split()), **switches)
        players = tuple(Player(seat, None if seat == "me" else seat) for seat in seats.split())
        shuffle = stacked(" ".join([*cards, "R5"]))
        recorded = RecordedMatch(Header(rules, players), dealer=len(players) - 1, shuffle=shuffle)
        self.now = 0.0
        self.table = Table(recorded, clock=lambda: self.now, seed=1)
        self.table.deal()

    def play(self, at, seat, move):
        self.now = at
        return self.table.play(seat, Move.parse(move))

    def next_move(self):
        """Let time pass until a bot or stand-in moves: when, who and what."""
        while cue := self.table.next_cue():
            self.now = max(self.now, cue.at)
            if outcome := self.table.follow(cue):
                return round(self.now, 3), outcome.entry.seat, str(outcome.entry.move)
        return None


def test_a_catch_is_refused_for_a_second_and_a_turn_move_waits_two_more():
    sitting = Sitting("me me me", "R1 R2", "R3 G1", "B1 B2")
    sitting.play(10, 0, "play R1")
    with pytest.raises(UserError, match="Too quick"):
        sitting.play(10.9, 2, "catch 0")
    assert sitting.table.legal_moves(sitting.table.round.view(2)) == []
    with pytest.raises(Held) as held:
        sitting.play(12.9, 1, "play R3")
    assert held.value.until == 13
    assert sitting.table.legal_moves(sitting.table.round.view(2)) == [Move.parse("catch 0")]
    sitting.play(13, 1, "play R3 uno")


@pytest.mark.parametrize(("at", "seat", "call"), [(10.1, 0, "uno"), (11, 2, "catch 0")])
def test_the_call_or_the_catch_ends_the_wait(at, seat, call):
    sitting = Sitting("me me me", "R1 R2", "R3 G1", "B1 B2")
    sitting.play(10, 0, "play R1")
    sitting.play(at, seat, call)
    assert sitting.play(at, 1, "play R3").entry.seat == 1


def test_an_illegal_move_is_refused_at_once_and_never_held():
    sitting = Sitting("me me", "R1 R2", "R3 G9")
    sitting.play(0, 0, "play R1")
    with pytest.raises(IllegalMove):
        sitting.play(0, 1, "play G9")


def test_a_bot_leaves_time_to_say_uno_and_then_catches():
    sitting = Sitting("me normal", "R1 R2", "R3 G1")
    sitting.play(10, 0, "play R1")
    assert sitting.next_move() == (12.3, 1, "catch 0")
    assert sitting.next_move() == (13, 1, "play R3 uno")


def test_a_bot_that_does_not_catch_waits_for_those_who_might():
    sitting = Sitting("me random", "R1 R2", "R3 G1")
    sitting.play(10, 0, "play R1")
    assert sitting.next_move() == (13, 1, "play R3 uno")


def test_automatic_uno():
    sitting = Sitting("me me", "R1 R2", "R3 G1")
    sitting.table.auto_uno.add(0)
    assert str(sitting.play(0, 0, "play R1").entry.move) == "play R1 uno"


@pytest.mark.parametrize("held", ["R1 B2 B3", "B1 B2 B3"])
def test_bots_leave_time_to_jump_in_whether_or_not_anyone_can(held):
    sitting = Sitting("me normal me", "R1 R2 R4", "R3 G1 G2", held, jump_in=True)
    sitting.play(10, 0, "play R1")
    assert sitting.next_move()[:2] == (12.2, 1)


def test_a_bot_jumps_in_only_after_people_could_have():
    sitting = Sitting("me me normal", "R1 R2 R4", "R3 G1 G2", "R1 B2 B3", jump_in=True)
    sitting.play(10, 0, "play R1")
    assert sitting.next_move() == (11.8, 2, "play R1")


def test_a_cue_is_void_before_its_time_and_after_its_moment():
    sitting = Sitting("me normal me", "R1 R2 R4", "R3 G1 G2", "R1 B2 B3", jump_in=True)
    sitting.play(10, 0, "play R1")
    cue = sitting.table.next_cue()
    assert sitting.table.follow(cue) is None
    sitting.play(11, 2, "play R1")
    sitting.play(12, 0, "play R2")
    sitting.now = 100
    assert sitting.table.match.turn == cue.seat
    assert sitting.table.follow(cue) is None


def test_a_stand_in_waits_out_the_grace_once_and_not_every_turn():
    sitting = Sitting("me me", "R1 R2 R4", "R3 R6 G2")
    assert sitting.next_move() is None
    sitting.table.stand_ins.away[0] = 5
    assert sitting.next_move()[:2] == (65, 0)
    sitting.play(70, 1, "play R3")
    assert sitting.next_move()[:2] == (71.2, 0)


def test_time_at_an_empty_table_counts_against_nobody():
    sitting = Sitting("me me", "R1 R2 R4", "R3 R6 G2")
    sitting.table.stand_ins.away[0] = 5
    sitting.table.resume(600_000)
    assert sitting.next_move()[0] == 600_060


def test_the_turn_timer_finishes_the_turn_and_spares_the_untimed():
    sitting = Sitting("me me", "G1 G2", "R3 R6")
    sitting.table.stand_ins.turn_timer = 30
    sitting.table.stand_ins.untimed.add(1)
    assert sitting.next_move() == (30, 0, "draw")
    assert sitting.next_move() == (30.7, 0, "pass")
    assert sitting.next_move() is None


@settings(max_examples=25)
@given(tables(), st.integers(0, 2**32))
def test_bots_never_leave_a_table_stuck_and_a_rebuilt_table_owes_the_same(table, seed):
    rules, count = table
    rng, now = random.Random(seed), [0.0]
    levels = [rng.choice(["random", "easy", "normal"]) for _ in range(count)]
    header = Header(rules, tuple(Player(level, level) for level in levels))
    live, rebuilt = (
        Table(RecordedMatch(header, dealer=0, shuffle=rng.shuffle), clock=lambda: now[0], seed=seed)
        for _ in range(2)
    )
    outcome = live.deal()
    for _ in range(200):
        if outcome:
            rebuilt.redo(outcome.entry, now[0])
            assert rebuilt.next_cue() == live.next_cue()
        if live.match.turn is None:
            break
        cue = live.next_cue()
        now[0] = max(now[0], cue.at)
        outcome = live.follow(cue)
