"""Batches of rounds and matches, and how the kernel is loaded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import unomesa
from tests.support.kernel import Twins
from unomesa import Rules, kernel


@pytest.mark.parametrize("matches", [False, True])
@pytest.mark.parametrize("names", [("hard", "normal", "baseline"), ("random", "normal")])
def test_a_batch_counts_what_the_reference_scores(names, matches):
    rules = Rules.preset("official", target=200, draw_at_will=False)
    wins, lengths, first_seat_wins = [0] * len(names), [], 0
    for game in range(5, 12):
        twins = Twins(rules.with_switches(target=200 * matches), len(names), seed=3, game=game)
        while True:
            first = (twins.match.dealer + 1) % len(names)
            while (turn := twins.round.turn) is not None:
                twins.apply(turn, twins.choice(names[turn]))
            lengths.append(twins.round.position()["turn_moves"])
            first_seat_wins += twins.round.winner == first
            if twins.match.winners:
                break
            twins.deal()
        wins[twins.match.winners[0]] += 1
    squares = sum(length**2 for length in lengths)
    expected = kernel.Totals(tuple(wins), len(lengths), sum(lengths), squares, first_seat_wins, 0)
    assert kernel.play(rules, names, 3, range(5, 12), matches=matches) == expected


@pytest.mark.parametrize("names", [("easy", "hard", "easy"), ("random", "random")])
def test_batching_changes_nothing(names):
    rules = Rules.preset("official", catch_window="open")
    whole = kernel.play(rules, names, 7, range(300))
    parts = [kernel.play(rules, names, 7, range(game, game + 1)) for game in range(300)]
    assert whole.wins == tuple(map(sum, zip(*(part.wins for part in parts), strict=True)))
    assert whole.decisions == sum(part.decisions for part in parts)


def test_any_integer_is_a_seed_of_its_own():
    seeds = (0, 1, -1, 2**64, 10**5000)
    assert len({kernel.play(Rules(), ["random"] * 2, seed, range(50)) for seed in seeds}) == 5


def test_equal_bots_win_equally():
    wins = kernel.play(Rules(), ["random"] * 4, 1, range(200_000)).wins
    assert wins == pytest.approx([50_000] * 4, abs=800)


def test_it_says_what_it_lacks(monkeypatch):
    assert kernel.lacks(Rules.preset("strict"), kernel.BOTS) is None
    assert kernel.lacks(Rules.preset("party")) == "the house rule seven_zero"
    assert kernel.lacks(Rules(), ["hard", "expert"]) == "the bot expert"
    with pytest.raises(ValueError, match="lacks the house rule teams"):
        kernel.play(Rules(teams=True), ["hard"] * 4, 1, range(1))
    with pytest.raises(ValueError, match="2 to 20 players"):
        kernel.play(Rules(), ["hard"] * 21, 1, range(1))
    monkeypatch.setitem(sys.modules, "numba", None)
    assert "ai extra" in kernel.lacks(Rules())


ONE_ENTRY = """
from unomesa.policy import bits
from unomesa.kernel import jit

@jit.entry
def answer():
    return bits.suit(0)
"""


def test_the_cache_works_from_a_read_only_install_and_notices_any_change(tmp_path):
    package = tmp_path / "unomesa"
    skipped = shutil.ignore_patterns("__pycache__", "web")
    shutil.copytree(Path(unomesa.__file__).parent, package, ignore=skipped)
    (package / "kernel/probe.py").write_text(ONE_ENTRY)
    (package / "kernel/__pycache__").touch()  # not even root can write into a file

    def run(cache):
        code = "from unomesa.kernel.probe import answer as a; print(a(), len(a.stats.cache_hits))"
        env = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
        env |= {"HOME": str(cache), "XDG_CACHE_HOME": str(cache)}
        command = [sys.executable, "-c", code]
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True).split()

    assert run(tmp_path / "cache") == ["8191", "0"]
    assert run(tmp_path / "cache") == ["8191", "1"]
    with (package / "policy/bits.py").open("a") as source:
        source.write("ONE_COLOR = 5\n")
    assert run(tmp_path / "cache") == ["5", "0"]
    assert run(package / "kernel/__pycache__") == ["5", "0"]  # nowhere to write at all
