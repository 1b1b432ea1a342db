"""`uno tune`. Reproducing the shipped weights takes minutes: `uno tune --check` does it."""

import json

from unomesa import Rules, cli, kernel
from unomesa.kernel import weights
from unomesa.kernel.traits import TRAITS

SHORT = ["tune", "--steps", "6", "--rounds", "3000", "--lang", "en"]


def test_a_short_run_learns_to_win_and_a_seed_repeats_it(capsys, monkeypatch):
    assert cli.run(SHORT) == 0
    tuned = json.loads(capsys.readouterr().out)
    assert cli.run([*SHORT, "--check"]) == 1
    assert "not the weights" in capsys.readouterr().err

    for table, values in tuned.items():
        monkeypatch.setitem(weights.shipped(), table, values)
    assert cli.run([*SHORT, "--check"]) == 0
    assert kernel.play(Rules(), ["hard", "baseline"], 9, range(10_000)).wins[0] > 5500


def test_the_shipped_weights_name_every_trait():
    assert [tuple(table) for table in weights.shipped().values()] == [TRAITS, TRAITS]


def test_bad_numbers_get_one_line(capsys):
    assert cli.run(["tune", "--steps", "0"]) == 2
    assert capsys.readouterr().err.count("\n") == 1
