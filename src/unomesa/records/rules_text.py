"""A rule set as TOML: `preset = "family"`, then switches."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from unomesa.engine import PRESETS, Rules
from unomesa.engine.rules import SWITCHES
from unomesa.records import text_files
from unomesa.records.decoding import decode
from unomesa.records.errors import BadFile, placed
from unomesa.text import printable

MAX_RULES_BYTES = 16 * text_files.KB

_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "sí", "si", "verdadero", "sim", "oui", "ja", "sì"), True),
    **dict.fromkeys(("false", "no", "off", "falso", "não", "nao", "non", "nein"), False),
}
_TYPOGRAPHY = str.maketrans("“”„«»‘’\u00a0", '"""""\'\' ')
_BARE_WORD = re.compile(r"^([ \t]*+[\w-]++[ \t]*+=[ \t]*+)([^\W\d][\w-]*+)(?=[ \t]*+(#|$))", re.M)


def read_rules(path: Path) -> Rules:
    """The rules in a file. Raises BadFile, naming the file and the cause."""
    with placed("in_file", path=path):
        return parse_rules(text_files.read_bytes(path, MAX_RULES_BYTES))


def parse_rules(data: bytes) -> Rules:
    """The rules in a file's bytes. Raises BadFile or BadRules."""
    text_files.check_size(len(data), MAX_RULES_BYTES)
    return rules_from_text(decode(data))


def rules_from_text(text: str) -> Rules:
    """The rules that this TOML gives. Raises BadFile or BadRules."""
    text_files.check_size(len(text), MAX_RULES_BYTES)
    lines = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    # People leave quotes out and word processors curl them; neither is ambiguous.
    text = _BARE_WORD.sub(r'\1"\2"', lines.translate(_TYPOGRAPHY))
    text_files.check_depth(text)
    if re.search(rf"^[^#=\n]*?(\.[^#=.\n]*+){{{text_files.MAX_DEPTH}}}", text, re.M):
        raise BadFile("too_deep", limit=text_files.MAX_DEPTH)  # dotted keys nest too
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        where = re.search(r"at line (\d+), column \d+\)$", str(error))
        code = "repeats_a_line" if str(error).startswith("Cannot overwrite") else "not_toml"
        raise BadFile(code, line=where[1] if where else len(text.rstrip().split("\n"))) from None
    if not table:
        raise BadFile("empty_file")  # more likely a failed save than a wish for the defaults
    return rules_as_typed(table)


def rules_as_typed(table: Mapping[str, Any]) -> Rules:
    """Read a preset and switches, in any letter case and with or without quotes on values."""
    switches = text_files.folded_keys(table.items())
    return Rules.from_dict(
        {name: _for_switch(name, _setting(value)) for name, value in switches.items()}
    )


def _for_switch(name: str, value: object) -> object:
    """1 and 0 turn a switch on and off, and "off" is `none` where a switch has that."""
    values = SWITCHES.get(name, ())
    if values and isinstance(values[0], bool) and type(value) is int and value in (0, 1):
        return bool(value)
    return "none" if value is False and "none" in values[:1] else value


def _setting(value: object) -> object:
    # A float stays one, and is refused: in Spanish, 1.000 is a thousand.
    if not isinstance(value, str):
        return value
    word = value.strip().lower().replace("-", "_")
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else _WORDS.get(word, word)


def write_rules(rules: Rules, name: str = "") -> str:
    """The shortest file that gives these rules, with their name as a comment."""
    preset = rules.nearest_preset()
    settings = {"preset": preset, **rules.changes_from(PRESETS[preset])}
    lines = [f"# {printable(name)}"] if name else []
    lines += [f"{switch} = {json.dumps(value)}" for switch, value in settings.items()]
    return "\n".join(lines) + "\n"
