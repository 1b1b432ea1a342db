"""The kernel's bots are the bots that people meet."""

import math
import random
from collections import Counter

import pytest

from tests.support.kernel import Twins, any_base_rules
from unomesa import Rules, bots, kernel
from unomesa.bots.forced_win import forced_wins
from unomesa.bots.memory import Memory
from unomesa.bots.simple import EasyBot
from unomesa.kernel import simple
from unomesa.lab.arena.entrants import enter
from unomesa.lab.arena.referee import Referee
from unomesa.lab.arena.tally import Tally


def moments(seeds, drivers):
    """Each moment with a choice, in rounds under random switches that these bots play."""
    for seed in seeds:
        rng = random.Random(seed)
        players = rng.choice((2, 2, 3, 4, 12))
        twins = Twins(any_base_rules(rng, players), players, seed)
        for _ in range(120):
            if (turn := twins.round.turn) is None:
                break
            if len(twins.round.legal_moves(turn)) > 1:
                yield twins, twins.round.view(turn)
            twins.apply(turn, twins.choice(rng.choice(drivers)))


def test_hard_remembers_the_same_and_makes_the_same_move():
    compared = 0
    for twins, view in moments(range(80), ("hard", "random", "baseline")):
        memory = Memory(view)
        for seat in range(view.players):
            kept = (*twins.state["clues"][seat], twins.state["size"][seat])
            assert memory.rival(seat) == kept
        assert bots.create("hard").choose(view).saying_uno() == twins.choice("hard")
        compared += 1
    assert compared > 2000


def test_hard_finds_the_same_forced_wins():
    """Small hands between two, where they are common."""
    sure = 0
    for seed in range(1000):
        rng = random.Random(seed)
        twins = Twins(any_base_rules(rng, 2).with_switches(hand_size=rng.choice((2, 3))), 2, seed)
        for _ in range(6):
            if (turn := twins.round.turn) is None:
                break
            view = twins.round.view(turn)
            assert bots.create("hard").choose(view).saying_uno() == twins.choice("hard")
            sure += len(view.hand) > 1 and bool(forced_wins(view, view.legal_moves, [(), ()]))
            twins.apply(turn, twins.choice("random"))
    assert sure > 50


@pytest.mark.parametrize("name", ["random", "baseline", "easy", "normal"])
def test_the_others_make_the_same_moves_as_often(name):
    tries, bot, chi_square, freedom = 40, bots.create(name, 1), 0.0, 0
    for twins, view in moments(range(9), ("normal", "random")):
        ours = Counter(twins.choice(name) for _ in range(tries))
        theirs = Counter(bot.choose(view).saying_uno() for _ in range(tries))
        here = sum((ours[m] - theirs[m]) ** 2 / both for m, both in (ours + theirs).items())
        assert here < 40, (view.hand, ours, theirs)
        chi_square, freedom = chi_square + here, freedom + len(ours + theirs) - 1
    assert freedom > 100
    assert chi_square < freedom + 4 * math.sqrt(2 * freedom)


def test_easy_is_as_careless():
    assert (simple.EASY_FORGETS_UNO, simple.EASY_NOTICES) == (EasyBot.FORGETS_UNO, EasyBot.NOTICES)


def test_lapses_and_catches_cost_what_they_do_on_the_reference():
    rules, names = Rules(hand_size=2, uno_penalty=10, target=0), ("easy", "normal")
    tally, rounds = Tally([0, 0]), 1500
    entrants = [enter(name) for name in names]
    for game in range(rounds):
        Referee(entrants, rules, 1, game, game).play(tally)
    rate, unpunished = (
        kernel.play(table, names, 1, range(100_000)).wins[0] / 100_000
        for table in (rules, rules.with_switches(uno_penalty=0))
    )
    assert unpunished - rate > 0.05
    assert tally.wins[0] / rounds == pytest.approx(rate, abs=0.035)
