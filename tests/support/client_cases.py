"""The cases of `client_cases.toml`, for the terminal's tests and the browser's."""

import tomllib
from pathlib import Path

import pytest

from unomesa.records.fair import commit

_CASES = tomllib.loads((Path(__file__).parents[1] / "client_cases.toml").read_text("utf-8"))
COMMITMENT = commit("a" * 64)


def _device(case):
    names = ["Ana", "Nico", "Eva"][: len(case["hands"])]
    hands = case["hands"] + case.get("bot_hands", [])
    blank = {"bots": [], "pile": "Y1 Y2 Y3", "rules": {}, "exposed": []}
    return pytest.param(blank | case | {"names": names, "hands": hands}, id=case["name"])


def _reveal(case):
    parts = [None if digit == "-" else digit * 64 for digit in case["contributions"]]
    reveal = {"commitment": COMMITMENT, "secret": case["secret"] * 64, "contributions": parts}
    added = case["added"] * 64 if "added" in case else None
    return pytest.param(reveal, added, case.get("seated", True), case["holds"], id=case["name"])


on_one_device = pytest.mark.parametrize("case", list(map(_device, _CASES["device"])))
reveals = pytest.mark.parametrize(
    ("reveal", "added", "seated", "holds"), list(map(_reveal, _CASES["reveal"]))
)
