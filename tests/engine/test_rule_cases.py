import tomllib
from pathlib import Path

import pytest

from tests.support.positions import play, position, stacked
from unomesa import IllegalMove, Round, Rules
from unomesa.engine import Code

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("*_cases.toml"))
    for group in tomllib.loads(path.read_text(encoding="utf-8")).values()
    for case in group
]


def start(case):
    rules = Rules.preset(case.get("preset", "family"), **case.get("set", {}))
    shuffle = stacked(*case.get("shuffles", []))
    if "players" in case:
        return Round.deal(rules, case["players"], case["dealer"], shuffle)
    keys = {
        key: case[key] for key in ("color", "direction", "turn_moves", "out", "side") if key in case
    }
    pile = case.get("draw_pile", "")
    return position(case["hands"], case["discards"], pile, rules, shuffle, **keys)


def take(round_, step):
    seat, verb, text = [*step.split(" ", 2), ""][:3]
    if verb == "may":
        wanted = [] if text == "nothing" else text.split(", ")
        assert sorted(map(str, round_.legal_moves(int(seat)))) == sorted(wanted), step
    elif verb == "cannot":
        move, _, code = text.removesuffix(")").partition(" (")
        before = round_.position()
        with pytest.raises(IllegalMove if code else ValueError) as refused:
            play(round_, f"{seat} {move}")
        assert not code or refused.value.code == code, step
        assert round_.position() == before, step
    else:
        play(round_, step)


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    round_ = start(case)
    for step in case.get("steps", []):
        take(round_, step)
    found = round_.position()
    found |= {"counts": list(map(len, found["hands"])), "pile_count": len(found["draw_pile"])}
    for key, wanted in case.get("then", {}).items():
        if key == "hands":
            assert list(map(sorted, found[key])) == [sorted(hand.split()) for hand in wanted]
        else:
            assert found[key] == (wanted.split() if key in ("discards", "draw_pile") else wanted)


def test_every_refusal_has_a_case():
    steps = " ".join(step for case in CASES for step in case.get("steps", []))
    assert [code for code in Code if f"({code})" not in steps] == [Code.UNKNOWN]  # never given
