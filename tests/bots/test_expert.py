"""The search, and the pool that keeps it off a table's thread."""

import asyncio
import random
import sys
import threading

import pytest

from tests.support.positions import dealt, play
from unomesa import Move, Round, Rules, bots
from unomesa.bots import expert
from unomesa.bots.beliefs import Beliefs
from unomesa.bots.hard import scores
from unomesa.bots.pool import SearchPool

PILE = "Y9 Y8 Y7 Y6 Y4 Y3 Y2 Y1 " * 2
VIEW = Round.deal(Rules(), 2, 1, random.Random(2).shuffle).view(0)


def test_it_finds_the_one_order_that_goes_out():
    # Stacking is off, so only the order matters: red, then the Skips across to blue.
    round_ = dealt(["RS RR BS B1", "G1"], "R5", PILE, Rules(stacking="none"))
    best, (win_rate, _) = next(iter(expert.search(round_.view(0), 1).items()))
    assert (str(best), win_rate) == ("play RR", 1.0)
    assert bots.create("expert", 1).choose(round_.view(0)) == best


@pytest.fixture
def thorough(monkeypatch):
    """Every move gets many playouts, however far behind it is."""
    monkeypatch.setattr(expert, "FIRST_WORLDS", 4000)


def test_its_playouts_go_as_hard_does_on_the_reference_engine(thorough):
    rules = Rules.preset("official", scoring="elimination")
    round_ = dealt(["R1 G2 B3", "", "W+4 G1 B2"], "R5", PILE * 4, rules, out=[1])
    play(round_, "0 play R1", "2 play W+4:G")
    view, rng, hard = round_.view(0), random.Random(1), bots.create("hard")
    beliefs, tries = Beliefs(view), 250
    for move, (win_rate, _) in expert.search(view, 1).items():
        wins = 0
        for _ in range(tries):
            world = Round.from_position(rules, beliefs.sample(rng), rng.shuffle)
            world.apply(0, move)
            while (seat := world.turn) is not None:
                world.apply(seat, hard.choose(world.view(seat)))
            wins += world.winner == 0
        assert wins / tries == pytest.approx(win_rate, abs=0.08)


def test_it_counts_on_what_the_other_cannot_hold(thorough):
    rules = Rules(must_play_drawn=True)
    round_ = dealt(["R1 R2", "G3"], "R5", PILE, rules, turn=1)
    blind = dealt(["R1 R2", "G3 Y9"], "R5", PILE, rules)
    play(round_, "1 draw", "1 pass")
    informed, uninformed = (
        expert.search(table.view(0), 1)[Move.parse("play R1")][0] for table in (round_, blind)
    )
    assert informed > uninformed + 0.02


def test_a_table_where_nobody_can_ever_play_is_searched_within_the_budget():
    round_ = dealt(["R1 R2 G7", "B8", "Y9"], "R5", rules=Rules(draw_at_will=True))
    played = sum(n for _, n in expert.search(round_.view(0), 1).values())
    assert 0 < played < expert.MOST_WORK / 12


def test_under_house_rules_it_is_hard_unless_it_has_hands_to_recall():
    for rules, differs in ((Rules.preset("flip"), False), (Rules.preset("party"), True)):
        assert expert.outplays_hard(rules) == differs
        rng, same = random.Random(1), []
        for _ in range(8):
            round_ = Round.deal(rules, 3, 0, rng.shuffle)
            while (seat := round_.turn) is not None:
                move = bots.create("hard").choose(view := round_.view(seat))
                same.append(bots.create("expert").choose(view) == move)
                round_.apply(seat, move)
        assert all(same) != differs


@pytest.mark.parametrize(("given", "named"), [("G3", "B"), ("B3", "G")])
def test_it_recalls_the_hand_that_it_gave_away(given, named):
    hands = [f"R7 {given}", "RR R1 R2 R3 Y8", "Y1 Y2 Y3 Y4 Y6", "W G1 B1 G2 B2"]
    round_ = dealt(hands, "R5", PILE, Rules(seven_zero=True))
    play(round_, "0 play R7:3", "1 play RR")
    worth = scores(round_.view(0), recall=True)
    assert worth[Move.parse(f"play W:{named}")] > worth[Move.parse(f"play W:{given[0]}")] + 0.02
    assert bots.create("expert").choose(round_.view(0)).color != given[0]


@pytest.fixture(scope="module")
def pool():
    pool = SearchPool(workers=1)
    pool.warm_up()
    assert pool.ready.wait(200)
    yield pool
    pool.close()


def test_the_pool_gives_the_searchs_move(pool):
    assert expert.would_search(VIEW)
    wanted = bots.create("expert", 3).choose(VIEW)
    assert asyncio.run(pool.choose("expert", VIEW, 3)) == wanted
    assert asyncio.run(pool.choose("easy", VIEW, 3)) == bots.create("easy", 3).choose(VIEW)


def test_a_busy_pool_answers_at_once_as_hard(pool, monkeypatch):
    go_on, searched = threading.Event(), Move.parse("draw")
    monkeypatch.setattr(expert.ExpertBot, "choose", lambda *_: go_on.wait(60) and searched)
    first, second = pool.submit("expert", VIEW), pool.submit("expert", VIEW)
    assert (first.done(), second.done()) == (False, True)
    assert second.result() == bots.create("hard").choose(VIEW)
    go_on.set()
    assert first.result() == searched
    assert pool.submit("expert", VIEW).result() == searched


def test_a_failed_search_is_logged_and_the_table_goes_on(pool, monkeypatch, caplog):
    monkeypatch.setattr(expert.ExpertBot, "choose", lambda *_: 1 / 0)
    assert pool.submit("expert", VIEW).result() == bots.create("hard").choose(VIEW)
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("why", ["compiling", "closed", "no extra"])
def test_a_pool_that_cannot_search_answers_at_once_as_hard(why, monkeypatch):
    pool = SearchPool()
    if why == "closed":
        pool.close()
    elif why == "no extra":
        monkeypatch.setitem(sys.modules, "numba", None)
    answer = pool.submit("expert", VIEW)
    assert answer.done()
    assert answer.result() == bots.create("hard").choose(VIEW)
    pool.close()
