"""A folder of students' files, and a time limit. A late bot here is one that never answers."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import arena_bots
from unomesa import Rules, records
from unomesa.lab import arena
from unomesa.lab.arena import isolation, printing

OWN = "tests.support.arena_bots"
GENEROUS = 60

GOOD = "class Mine:\n    def choose(self, view):\n        return view.legal_moves[0].saying_uno()\n"


def doing(line):
    return GOOD.replace("        return", f"        {line}\n        return")


@pytest.fixture(autouse=True)
def _leaves_no_trace(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    assert not multiprocessing.active_children()


def folder_of(path, files):
    for name, source in files.items():
        (path / name).parent.mkdir(exist_ok=True)
        (path / name).write_text(source, encoding="utf-8")
    return str(path)


def uno(tmp_path, *args):
    command = [sys.executable, "-m", "unomesa", "arena", "--lang", "en", "--seed", "1", *args]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes)


@pytest.mark.parametrize(
    "source",
    [
        "from unomesa.bots import Bot\n" + GOOD.replace("Mine", "Mine(Bot)"),
        GOOD.replace("Mine", "Base") + "class Mine(Base): ...\nSame = Mine\nbot = Mine()\n",
        GOOD + "    def __init__(self, weights): ...\nbot = Mine([1])\n",
        "from unomesa import bots\nbot = bots.create('easy', 1)\n",
    ],
)
def test_the_bot_in_a_file_is_found(tmp_path, source):
    (path := tmp_path / "ana.py").write_text(source)
    assert arena.run([str(path), "easy"], rounds=1).contest.names == [str(path), "easy"]


@pytest.mark.parametrize("limit", [None, pytest.param(GENEROUS, marks=pytest.mark.slow)])
def test_a_file_may_be_saved_as_on_windows(tmp_path, capfd, limit):
    (path := tmp_path / "Inés Núñez.py").write_text(
        doing("print('¡ñ!')"), "utf-8-sig", None, "\r\n"
    )
    assert arena.run([str(path), "easy"], rounds=1, time_limit=limit).faults == [0, 0]
    assert "Inés Núñez.py] ¡ñ!\n" in capfd.readouterr().err


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_file_may_have_any_name(tmp_path, jobs):
    names = ["=1+1.py", "Ana Núñez.v2.PY", "a/bot.py", "b/bot.py", "queue.py"]
    folder = folder_of(tmp_path, dict.fromkeys(names, GOOD) | {"._x.py": "\0", "c.py": "x = 1"})
    with pytest.warns(UserWarning, match="left out: c.py has no class"):
        result = arena.run([folder, f"{folder}/a", f"{folder}/b"], rounds=4, jobs=jobs)
    assert result.contest.names == ["=1+1.py", "Ana Núñez.v2.PY", "queue.py", "bot.py", "bot.py"]
    assert len({entrant.make for entrant in result.contest.entrants}) == 5


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"jobs": 2}, {"jobs": 2, "time_limit": GENEROUS}])
def test_what_a_bot_prints_is_labelled_and_capped(tmp_path, capfd, options):
    noisy = "import sys\nsys.stdout.reconfigure(encoding='utf-8')\n" + doing(
        r"print('  \x1b[2Jñ', 'x' * 999, file=sys.stderr)"
    )
    arena.round_robin(
        [folder_of(tmp_path, {"loud.py": noisy}), "easy", "hard"], "party", rounds=16, **options
    )
    out, err = capfd.readouterr()
    *lines, last = err.splitlines()
    assert (out, last) == ("", "[loud.py] (only the first 50 lines are shown)")
    assert lines == ["[loud.py]   [2Jñ " + "x" * (printing.LONGEST_LINE - 8)] * 50


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("Raises", "raised KeyError: 'unlucky' (arena_bots.py:"),
        pytest.param("Exits", "raised SystemExit", marks=pytest.mark.slow),
        pytest.param("Cheats", "made the illegal move", marks=pytest.mark.slow),
        pytest.param("Silent", "returned None on its turn", marks=pytest.mark.slow),
        pytest.param("Wordy", "which is not a Move", marks=pytest.mark.slow),
        pytest.param("Crashes", "ended its process, with status 3", marks=pytest.mark.slow),
        pytest.param("Loops", "took more than 5 s", marks=pytest.mark.slow),
    ],
)
def test_a_fault_loses_that_game_and_the_contest_goes_on(bot, cause):
    options = {"rules": Rules(hand_size=10), "rounds": 16, "seed": 3, "rows": True}
    limit = 5 if bot == "Loops" else GENEROUS
    result = arena.run(["random", f"{OWN}:{bot}"], time_limit=limit, **options)
    lost = [row for row in result.rows() if row["fault"]]
    assert [seat["faults"] for seat in result.to_dict()["results"]] == [0, len(lost)]
    assert {row["winner"] for row in lost} == {"random"}
    assert any(not row["fault"] for row in result.rows()[lost[0]["game"] :])
    (first,) = result.first_faults
    assert (first.game, cause in str(first)) == (lost[0]["game"], True)
    view = records.verify(records.parse_record(first.record.encode())).match.round.view(1)
    assert (view.turn, len(view.hand) >= 13) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["party", "flip"])
def test_a_time_limit_changes_nothing_for_bots_that_keep_to_it(tmp_path, rules):
    source = "from unomesa import bots\n" + GOOD.replace(
        "view.legal_moves[0].saying_uno()", "bots.create('hard', len(view.history)).choose(view)"
    )
    seats = [folder_of(tmp_path, {"hard.py": source}), arena_bots.Seeded, "easy"]
    options = {"rules": Rules.preset(rules, target=60), "matches": 3, "seed": 1}
    assert (
        arena.run(seats, **options).tally
        == arena.run(seats, time_limit=GENEROUS, jobs=2, **options).tally
    )


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules(teams=True)])
def test_a_bot_never_wins_by_a_fault_in_its_other_seat(rules):
    bots = {"broken": arena_bots.Stillborn, "easy": "easy"}
    robin = arena.round_robin(bots, rules, players=4, matches=8, time_limit=GENEROUS)
    assert [(r["bot"], r["faults"]) for r in robin.to_dict()["ratings"]] == [
        ("easy", 0),
        ("broken", 8),
    ]
    assert {row["winner"] for row in robin.rows()} == {"easy"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (GOOD + "    def __init__(self):\n        import os; os._exit(3)\n", "with status 3"),
        (doing("raise KeyboardInterrupt"), "raised KeyboardInterrupt (ana.py:3)"),
    ],
)
def test_a_bot_that_always_fails_is_still_seated(tmp_path, capfd, source, cause):
    (path := tmp_path / "ana.py").write_text(source)
    result = arena.run([str(path), "easy"], rounds=2, seed=1, time_limit=GENEROUS)
    assert (result.faults, result.tally.wins) == ([2, 0], [0, 2])
    assert (cause in str(result.first_faults[0]), capfd.readouterr().err) == (True, "")


@pytest.mark.slow
@pytest.mark.parametrize("place", ["", GOOD + "    def __init__(self): "])
def test_a_file_that_never_loads_is_given_up(tmp_path, monkeypatch, place):
    monkeypatch.setattr(isolation, "HUNG_SECONDS", 1)
    (path := tmp_path / "stuck.py").write_text(f"import threading\n{place}threading.Event().wait()")
    with pytest.raises(ValueError, match="cannot be loaded: took more than 1 s"):
        arena.run([str(path), "easy"], time_limit=GENEROUS)


@pytest.mark.slow
def test_a_class_is_rated_with_its_faults(tmp_path):
    files = {
        "class/=ana.py": GOOD,
        "class/bea.py": doing("[][0]"),
        "class/carl.py": "import os\nos._exit(4)",
        "class/dani.py": "class Mine\n",
        "class/eva.py": "input('name? ')\n" + GOOD,
    }
    seats = folder_of(tmp_path, files) + "/class,easy"
    options = ["--round-robin", "--rounds", "4", "--time-limit", "60", "--csv", tmp_path / "a.csv"]
    out, err = uno(tmp_path, "--seats", seats, "--json", *options).communicate()
    data = json.loads(out)
    assert {r["bot"]: r["faults"] for r in data["ratings"]} == {
        "=ana.py": 0,
        "bea.py": 8,
        "easy": 0,
    }
    assert [why.split()[2] for why in data["left_out"]] == ["carl.py", "dani.py", "eva.py"]
    assert (err.count("left out"), err.count("slower reference engine")) == (3, 1)
    (first,) = data["first_faults"]
    assert first["problem"].endswith("IndexError: list index out of range (bea.py:3)")
    assert records.verify(records.read_record(Path(first["record"]))).match.round.turn is not None
    assert ",=ana" not in (tmp_path / "a.csv").read_text()


@pytest.mark.slow
@pytest.mark.usefixtures("as_in_a_terminal")
@pytest.mark.parametrize("options", ["--jobs 1", "--jobs 2", "--jobs 2 --time-limit 600"])
def test_ctrl_c_names_the_bot_that_hangs(tmp_path, options):
    hangs = "import os, threading\n" + doing(r"os.write(2, b'stuck\n'), threading.Event().wait()")
    seats = folder_of(tmp_path, {"zoe.py": hangs})
    with uno(tmp_path, "--seats", f"easy,{seats}", *options.split()) as process:
        assert "stuck\n" in process.stderr
        process.send_signal(signal.SIGINT)
        assert "uno: stopped in zoe.py, which had been running" in process.stderr.read()
    assert process.returncode == 130


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal masks")
@pytest.mark.usefixtures("as_in_a_terminal")
@pytest.mark.parametrize("options", ["--jobs 2", "--time-limit 60"])
def test_a_process_that_is_starting_leaves_ctrl_c_to_the_arena(tmp_path, monkeypatch, options):
    early = "import os, sys\nif '--multiprocessing-fork' in sys.orig_argv: os.kill(os.getpid(), 2)"
    folder = folder_of(tmp_path, {"sitecustomize.py": early, "ana.py": GOOD})
    monkeypatch.setenv("PYTHONPATH", folder, prepend=os.pathsep)
    process = uno(tmp_path, "--seats", f"easy,{folder}/ana.py", "--rounds", "4", *options.split())
    assert ("Traceback" in process.communicate()[1], process.returncode) == (False, 0)
