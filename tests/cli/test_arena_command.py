import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from unomesa.cli import run

OWN = "tests.support.arena_bots"

NOISY_BOT = """
print("loading")
class Mine:
    def choose(self, view):
        print("thinking")
        return view.legal_moves[0]
"""


@pytest.fixture(autouse=True)
def _plain_english(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def arena(capsys, line, *more, status=0):
    assert run(["arena", "--jobs", "1", *line.split(), *map(str, more)]) == status
    return capsys.readouterr()


def python(code, *args, cwd=None):
    command = [sys.executable, "-P", "-c", code, *args]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, check=False)


def without(*modules):
    return f"import sys; sys.modules.update(dict.fromkeys({modules}))\n"


UNO = "from unomesa.cli import main; main()"
NO_EXTRAS = without("numba", "numpy", "pettingzoo", "gymnasium", "dask", "distributed")


def test_json_is_one_object_with_results_in_seat_order(capsys):
    out, err = arena(capsys, "--seats random,HARD --rounds 2000 --rules family --seed 1 --json")
    data = json.loads(out)
    assert (data["rounds"], data["engine"], err) == (2000, "kernel", "")
    assert data["decisions"] > 20 * data["rounds"] > data["seconds"] > 0
    assert [result["bot"] for result in data["results"]] == ["random", "hard"]
    for result in data["results"]:
        assert set(result) == {"bot", "wins", "win_rate", "ci95", "faults"}
        assert result["ci95"][0] < result["win_rate"] == result["wins"] / 2000 < result["ci95"][1]
    assert data["results"][1]["ci95"][0] > 0.6


def test_matches_count_matches_won_and_all_their_rounds(capsys):
    data = json.loads(arena(capsys, "--matches 30 --json").out)
    assert sum(result["wins"] for result in data["results"]) == data["matches"] == 30
    assert data["rounds"] > 100
    again = json.loads(arena(capsys, "--matches 30 --json --seed", data["seed"]).out)
    assert again["results"] == data["results"]


def test_the_table_has_a_chart_and_fits_a_terminal(capsys):
    out, _ = arena(capsys, "--seats hard,random --seed 1")
    assert out.startswith("Family: 1,000 rounds, seed 1")
    hard, random = (next(li for li in out.splitlines() if li.startswith(b)) for b in ("ha", "ra"))
    assert re.match(r"hard +\d+ +\d\d\.\d% +\d\d\.\d to \d\d\.\d +█+│█+░", hard)
    assert hard.count("█") > 2 * random.count("█") > 0
    assert max(map(len, out.splitlines())) <= 80


def test_it_says_what_a_house_rule_does_in_spanish_too(capsys):
    line = "--compare hand_size=2 --rounds 20000 --seed 1"
    data = json.loads(arena(capsys, line, "--json").out)
    other = data["compare"]
    assert (data["rules"]["hand_size"], other["rules"]["hand_size"]) == (7, 2)
    shorter = 100 - 100 * other["round_length"]["value"] / data["round_length"]["value"]
    out = arena(capsys, line).out
    assert f"Rounds are {shorter:.1f}% shorter.\nThe first seat does better." in out
    out = arena(capsys, line, "--lang", "es").out
    assert f"Las rondas son un {shorter:.1f}\u00a0% más cortas.".replace(".", ",", 1) in out


def test_a_rule_that_changes_nothing_is_not_said_to(capsys):
    assert arena(capsys, "--compare clockwise").out.count("is within chance") == 2


@pytest.mark.parametrize("wanted", ["Jump-In,stacking=MIXED", "jump_in=sí,stacking=mixed", "file"])
def test_rules_to_compare_are_switches_or_a_file(capsys, tmp_path, wanted):
    (path := tmp_path / "a=b.toml").write_text('jump_in = true\nstacking = "mixed"\n')
    out, err = arena(capsys, "--rounds 2 --json --compare", path if wanted == "file" else wanted)
    data = json.loads(out)
    assert data["compare"]["rules"] == data["rules"] | {"jump_in": True, "stacking": "mixed"}
    assert err == "uno: playing on the slower reference engine: the compiled kernel lacks jump_in\n"


def test_saved_records_verify_and_are_never_overwritten(capsys, tmp_path):
    folder = tmp_path / "new" / "games"
    assert "keeps no records" in arena(capsys, "--rounds 11 --save", folder).err
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert sorted(before) == [f"game-{number:02}.jsonl" for number in range(11)]
    assert run(["verify", str(folder / "game-10.jsonl")]) == 0
    assert "never overwritten" in arena(capsys, "--rounds 3 --save", folder, status=2).err
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before


def test_a_failing_bot_is_named_with_a_record_that_replays(capsys):
    out, err = arena(capsys, f"--seats random,{OWN}:Cheats --seed 3 --json", status=1)
    message, path = err.splitlines()[-1].split(". The record up to that moment: ")
    assert re.fullmatch(rf"uno: {OWN}:Cheats, in seat 1 of game \d+ with seed 3, made .*", message)
    assert (out, run(["replay", path])) == ("", 0)


@pytest.mark.parametrize("bot", ["mine:Mine", "mine.py:Mine"])
def test_a_bot_in_the_current_folder_may_print_without_spoiling_the_json(tmp_path, bot):
    (tmp_path / "mine.py").write_text(NOISY_BOT)
    jobs = "2" if bot == "mine:Mine" else "1"
    line = f"arena --seats {bot},random --rounds 4 --json --jobs {jobs}"
    done = python(UNO, *line.split(), cwd=tmp_path)
    assert json.loads(done.stdout)["results"][0]["bot"] == bot
    assert f"[{bot}] thinking" in done.stderr
    assert done.stderr.count("loading") == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--seats hard,hrad", "there is no bot 'hrad': choose from"),
        ("--seats hard", "2 to 20 players, not 1"),
        ("--seats hard,,easy", "there is no bot ''"),
        ("--seats hard,nowhere:Bot", "No module named 'nowhere'"),
        ("--seats hard,nowhere.py:Bot", "there is no file nowhere.py"),
        ("--seats hard,json:JSONDecoder", "not a class with a choose(view) method"),
        (f"--seats hard,{OWN}:Needy", "no arguments, or with seed alone"),
        ("--rounds 0", "rounds cannot be 0"),
        ("--matches -1", "matches cannot be -1"),
        ("--rounds 5 --matches 5", "not both"),
        ("--rounds many", "--rounds"),
        ("--time-limit 0", "a time limit is more than 0"),
        ("--time-limit nan", "a time limit is more than 0"),
        ("--time-limit 1 --cluster tcp://127.0.0.1:1", "cannot be used on a cluster"),
        ("--seats hard,../fixtures", "no .py files in ../fixtures"),
        ("--seats hard,test_help.py", "has no class with a choose(view) method"),
        ("--seats hard,../support/arena_bots.py", "has several bots (Chatty, Seeded"),
        ("--jobs 0", "jobs cannot be 0"),
        ("--rules famly", "did you mean family?"),
        ("--compare jumpin=true", "did you mean jump_in?"),
        ("--compare jumpin", "did you mean jump_in?"),
        ("--seats easy,easy --compare teams", "even number of players"),
        (f"--save {Path(__file__).name}", "already exists"),
    ],
)
def test_bad_input_is_one_line(capsys, monkeypatch, line, cause):
    monkeypatch.chdir(Path(__file__).parent)
    out, err = arena(capsys, line, status=2)
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("broken", "x = 1\ny = x / 0\n", "ZeroDivisionError: division by zero (broken.py:2)"),
        ("garbled", "class Bot\n", "SyntaxError: expected ':' (garbled.py, line 1)"),
        ("json", "class Bot: ...\n", "not a class with a choose(view) method"),
    ],
)
def test_a_bots_file_that_cannot_be_loaded_is_explained(capsys, tmp_path, name, source, cause):
    (path := tmp_path / f"{name}.py").write_text(source)
    assert cause in arena(capsys, "--seats", f"{path}:Bot,random", status=2).err


def test_without_the_extras_it_plays_on_the_reference_engine():
    done = python(
        NO_EXTRAS + UNO,
        *["arena", "--seats", "hard,random", "--rounds", "4", "--jobs", "1", "--json"],
    )
    assert json.loads(done.stdout)["engine"] == "reference"
    assert done.stderr.endswith('the compiled kernel needs the "ai" extra\n')
    done = python(NO_EXTRAS + UNO, *["arena", "--seats", "expert,easy", "--rounds", "1"])
    assert (done.returncode, "here it plays as hard" in done.stderr) == (0, True)


def test_a_missing_extra_gets_one_clear_line():
    done = python(NO_EXTRAS + UNO, "arena", "--cluster", "tcp://127.0.0.1:1")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert 'needs the "cluster" extra' in done.stderr
    assert (
        'needs the "ai" extra' in python(NO_EXTRAS + "import unomesa.env").stderr.splitlines()[-1]
    )
