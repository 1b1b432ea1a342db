"""`uno tune`. Training as long as the shipped weights took is for `uno tune --check`."""

import json

import pytest

from unomesa import Rules, cli, kernel
from unomesa.bots.house import HOUSE
from unomesa.lab.training import tuning
from unomesa.policy import weights
from unomesa.policy.traits import SCENE, TRAITS


def tuned(capsys, steps):
    assert cli.run(["tune", "--steps", str(steps), "--rounds", "3000"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.slow
def test_a_short_run_learns_to_win_but_not_as_well(capsys):
    networks = tuned(capsys, 4)
    with tuning.playing(networks):
        wins = kernel.play(Rules(), ["hard", "baseline"], 9, range(10_000)).wins[0]
    assert 5500 < wins < kernel.play(Rules(), ["hard", "baseline"], 9, range(10_000)).wins[0]
    assert cli.run(["tune", "--steps", "1", "--rounds", "3000", "--check", "--lang", "en"]) == 1
    assert "play worse" in capsys.readouterr().err
    assert not tuning.falls_short(weights.shipped().copy(), 20)


def test_a_seed_repeats_a_run(capsys):
    assert tuned(capsys, 1) == tuned(capsys, 1)


def test_the_shipped_weights_name_every_trait_and_sum_exactly_in_the_kernel():
    base = SCENE + TRAITS
    assert [tuple(rows) for rows in weights.shipped().values()] == [base, base, base + HOUSE]
    for name in ("duel", "table"):
        # The kernel's floats are whole up to 2**24, and few traits reach 4 ONEs.
        units = zip(*weights.shipped()[name].values(), strict=True)
        assert max(sum(map(abs, unit)) for unit in units) * 4 * 120 < 2**24


def test_bad_numbers_get_one_line(capsys):
    assert cli.run(["tune", "--steps", "0"]) == 2
    assert capsys.readouterr().err.count("\n") == 1
