"""`uno play`, `uno replay` and `uno verify` as commands: saving, resuming and bad input."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from unomesa import cli, records

pytestmark = pytest.mark.usefixtures("no_fsync")
UNO = [sys.executable, "-m", "unomesa"]


@pytest.fixture
def uno(capsys, monkeypatch, tmp_path):
    """Runs a command line in a scratch folder, with `turns` first choices typed."""
    monkeypatch.chdir(tmp_path)

    def run(line, turns=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"1\n" * turns)))
        status = cli.run(line.split())
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def record(uno, tmp_path):
    """A finished match of a few rounds, in `m.jsonl`."""
    (tmp_path / "short.toml").write_text("target = 120")
    assert uno("play --seats easy:Íñigo,normal --rules short.toml --seed 1 --save m.jsonl")[0] == 0
    return tmp_path / "m.jsonl"


def test_with_no_options_it_is_three_bots_saved_in_the_data_folder(uno, data):
    status, _, err = uno("play")
    (path,) = (data / "matches").glob("*.jsonl")
    assert (status, str(path) in err) == (0, True)
    assert [p.bot for p in records.read_record(path).header.players] == [None, *["normal"] * 3]


def test_a_seed_repeats_the_game(uno):
    first, again, other = (uno(f"play --seed {seed}", turns=20)[1] for seed in (7, 7, 8))
    assert first == again != other


def test_a_resumed_match_goes_on_as_if_never_left(uno, tmp_path):
    uno("play --seats me,easy --seed 2 --save whole.jsonl", turns=200)
    uno("play --seats me,easy --seed 2 --save parts.jsonl", turns=3)
    assert uno("play --resume parts.jsonl --seed 2", turns=400)[0] == 0
    whole, parts = ((tmp_path / f"{name}.jsonl").read_text() for name in ("whole", "parts"))
    assert whole.count('"round"') > 2
    assert parts.startswith(whole)


def test_resume_finds_the_last_match_that_a_person_left(uno, tmp_path, data):
    uno("play --seats me:Old,easy --seed 1")
    uno("play --seats me:New,easy --seed 1 --save away.jsonl")
    (tmp_path / "one.toml").write_text("target = 0")
    uno("play --seats easy,easy --rules one.toml --seed 1")
    (old, _) = sorted((data / "matches").glob("*.jsonl"), key=lambda p: "Old" not in p.read_text())
    os.utime(old, (0, 0))
    assert "New (you)" in uno("play --resume")[1]


def test_resume_drops_and_reports_a_torn_last_line(uno, tmp_path):
    uno("play --seed 1 --save m.jsonl", turns=3)
    path = tmp_path / "m.jsonl"
    whole = path.read_bytes()
    path.write_bytes(whole + b'{"seat": 0, "mo')
    assert uno("verify m.jsonl")[0] == 1
    assert "is cut short and is not shown" in uno("replay m.jsonl")[1]
    status, out, _ = uno("play --resume m.jsonl")
    assert (status, path.read_bytes()) == (0, whole)
    assert f"last line, {len(whole.splitlines()) + 1}, was cut short" in out


def test_play_goes_on_and_says_so_when_the_data_folder_is_unusable(uno, data):
    data.write_text("a file is in the way")
    status, out, err = uno("play --seed 1", turns=2)
    assert "The match is not being saved." in out
    assert "You play" in out
    assert (status, "could not be saved" in err) == (2, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --save m.jsonl", "never overwritten"),
        ("play --save m.jsonl/under.jsonl", "could not be saved"),
        ("play --seats me", "2 to 20 players"),
        ("play --seats " + ",".join(["easy"] * 50), "2 to 20 players"),
        ("play --seats me,nromal", "did you mean normal"),
        ("play --seats me,zzz --lang es", "elige entre me, random"),
        ("play --seats me:Ana,me:ANA", "two players are called"),
        ("play --seats me:,easy", "visible character"),
        ("play --rules famly", "did you mean family"),
        ("play --rules teams.toml --seats me,easy,easy", "even number"),
        ("play --seed x", "--seed"),
        ("play --lang sv", "no language"),
        ("play m.jsonl", "--resume"),
        ("play --resume", "no unfinished match"),
        ("play --resume m.jsonl --seats me,easy", "leave out --seats"),
        ("play --resume nothing.jsonl", "no such file"),
        ("play --resume teams.toml", "line 1"),
        ("replay m.jsonl --round 99", "no round 99"),
        ("replay .", "folder"),
        ("verify teams.toml", "line 1"),
        ("join banana", "not a table's link"),
        ("join localhost/t/123456 --seat-code abc", "not a seat code"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(uno, record, tmp_path, line, cause):
    (tmp_path / "teams.toml").write_text("teams = true")
    before = record.read_bytes(), set(tmp_path.rglob("*"))
    status, out, err = uno(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert (record.read_bytes(), set(tmp_path.rglob("*"))) == before


def test_seats_in_either_language_and_any_case(uno):
    out = uno("play --seats YO:Inés,Fácil,NORMAL:Rex,me --lang es --seed 1")[1]
    assert "Inés, " in out
    assert "(bot, fácil), Rex (bot, normal) y Jugador 1." in out


def test_replay_shows_every_hand_and_verify_agrees(uno, record):
    status, out, _ = uno("replay m.jsonl --lang es")
    assert status == 0
    assert "\n  Íñigo: " in out
    assert out.splitlines()[-1].endswith("gana la partida!")
    assert "Ronda 1" not in uno("replay --round 2 --lang es")[1]
    status, out, _ = uno("verify")
    assert (status, out.startswith("Every move, shuffle and score is right")) == (0, True)


@pytest.mark.parametrize("wrong", ["move", "shuffles", "score"])
def test_verify_names_the_first_wrong_line_and_repairs_nothing(uno, record, wrong):
    lines = [json.loads(line) for line in record.read_bytes().splitlines()]
    place, entry = next((place, entry) for place, entry in enumerate(lines) if wrong in entry)
    entry[wrong] = {
        "move": "pass",
        "shuffles": ["R1 R2"],
        "score": {"winner": 0, "points": 1, "scores": [1, 0]},
    }[wrong]
    record.write_text(altered := "\n".join(map(json.dumps, lines)))
    for line, expected in (
        ("verify m.jsonl", 1),
        ("replay m.jsonl", 2),
        ("play --resume m.jsonl", 2),
    ):
        status, _, err = uno(line)
        assert (status, f"m.jsonl: line {place + 1}: " in err) == (expected, True)
    assert record.read_text() == altered


def started(*args, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*UNO, *map(str, args)], **pipes, **options)


@pytest.mark.usefixtures("as_in_a_terminal")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_match_has_every_move_that_was_shown(tmp_path, stop, status):
    path = tmp_path / "m.jsonl"
    with started("play", "--seed", 3, "--save", path) as game:
        game.stdin.write(b"1\n")
        game.stdin.flush()
        next(line for line in game.stdout if line.startswith(b"You play yellow 0."))
        game.send_signal(getattr(signal, stop))
        assert game.wait() == status
        assert b"Traceback" not in game.stderr.read()
    assert '{"seat": 0, "move": "play Y0"}' in path.read_text()


def test_a_closed_pipe_and_an_ascii_console_end_quietly():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    with started("play", "--seats", "me:Íñigo,easy", "--lang", "es", env=environment) as game:
        assert b"Inigo (tu)" in game.stdout.readline() + game.stdout.readline()
        game.stdout.close()
        _, err = game.communicate(b"mesa\n" * 10)
    assert (game.returncode, err.count(b"\n")) == (0, 1)


def test_a_command_leaves_the_standard_input_open_for_the_next():
    twice = "import sys; from unomesa import cli; print([cli.run(sys.argv[1:]) for _ in 'ab'])"
    record = Path(__file__).parents[1] / "fixtures" / "record-v1.jsonl"
    command = [sys.executable, "-c", twice, "verify", record]
    assert subprocess.check_output(command, input="", text=True).endswith("[0, 0]\n")


def test_resume_remembers_the_language(uno, data):
    uno("play --lang es --seed 1 --save es.jsonl", turns=2)
    uno("play --seed 1 --save en.jsonl", turns=2)
    assert "Reglas: " in uno("play --resume es.jsonl")[1]
    assert "Rules: " in uno("play --resume en.jsonl")[1]
    assert "Rules: " in uno("play --resume es.jsonl --lang en")[1]
    uno("play --lang es --seed 1", turns=2)
    assert "Reglas: " in uno("play --resume")[1]
    (data / "matches/languages.json").write_text("[1]")
    assert "Rules: " in uno("play --resume")[1]
