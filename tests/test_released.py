"""Today's package beside the first release, which is taken from git."""

import json

import pytest

from harness import released
from tests.support.copies import python
from tests.support.matches import recorded_match
from unomesa import records
from unomesa.engine import SWITCHES, vocabulary


@pytest.fixture(scope="module")
def then(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    env = released.unpack(folder)
    assert str(folder) in python(env, "-c", "import unomesa; print(unomesa.__file__)")
    return env


def still_fits(old, new):
    """Whether every call that fitted the old parameters means the same with the new ones."""
    positional = [parameter for parameter in old if parameter[1].startswith("POSITIONAL")]
    added = [parameter for parameter in new if parameter not in old]
    return (
        new[: len(positional)] == positional
        and all(parameter in new for parameter in old)
        and all(default is not None or kind.startswith("VAR") for _, kind, default in added)
    )


def test_every_public_name_is_there_and_takes_what_it_took(then):
    envs = then, released.environment()
    old, new = (json.loads(python(env, "-m", "harness.surface")) for env in envs)
    assert {"unomesa.Round.deal", "unomesa.events.Played.cards", "unomesa.env.env"} <= old.keys()
    assert [name for name in old if name not in new] == []
    assert [name for name in old if old[name] and not still_fits(old[name], new[name])] == []


def test_random_play_under_random_switches_is_the_same_move_for_move(then):
    run = ("-m", "harness.transcript", "0", "79")
    assert python(released.environment(), *run).splitlines() == python(then, *run).splitlines()


def test_the_first_release_knew_exactly_the_names_that_we_say(then):
    program = """if True:
        import json
        from unomesa.engine import SWITCHES, Code, events
        kinds = [kind for kind in events._KINDS if not kind.startswith("_")]
        print(json.dumps([{s: list(v) for s, v in SWITCHES.items()}, list(Code), kinds]))"""
    switches, codes, kinds = json.loads(python(then, "-c", program))
    names = {f"refusal.{code}" for code in codes} | {f"event.{kind}" for kind in kinds}
    for switch, values in switches.items():
        words = {f"switch.{switch}.{value}" for value in values if isinstance(value, str)}
        names |= {f"switch.{switch}", *words}
        # A new number has no name for a client to declare, so it needs a new switch.
        assert words or list(SWITCHES[switch]) == values
    assert names == vocabulary.FIRST_RELEASE


def test_the_first_release_verifies_a_record_of_today(then, tmp_path):
    header, entries, match = recorded_match()
    (path := tmp_path / "match.jsonl").write_text(records.record_text(header, entries), "utf-8")
    program = """if True:
        import pathlib, sys
        from unomesa.records import read_record, verify
        print(verify(read_record(pathlib.Path(sys.argv[1]))).match.scores)"""
    assert python(then, "-c", program, path).strip() == str(match.scores)
