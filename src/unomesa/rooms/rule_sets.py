"""Rule sets, read from a client and explained to it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from unomesa import bots
from unomesa.engine import PRESETS, Rules
from unomesa.protocol.commands import RulesQuery
from unomesa.protocol.state import Problem
from unomesa.records import parse_rules, write_rules
from unomesa.rooms.refusals import Refused, refusing
from unomesa.text import printable, rules_page, switch_guide

MAX_RULES_NAME = 60

_TITLE = re.compile(r"[\s\ufeff]*#([^\r\n]*)")  # a rules file opens with its name, as a comment


def read_rules(switches: Mapping[str, Any] | None) -> Rules:
    """`{preset, ...switches}`. Raises Refused, naming the cause."""
    with refusing("bad_rules"):
        return Rules.from_dict(switches or {})


def read_rules_name(name: str) -> str:
    """The host's name for a rule set, safe to show."""
    return printable(name)[:MAX_RULES_NAME]


def rule_choices(lang: str) -> dict[str, Any]:
    """All that a host can choose from, with a sentence for each choice."""
    return {**switch_guide(lang), "bots": list(bots.LEVELS)}


def describe_rules(query: RulesQuery, lang: str) -> dict[str, Any]:
    """The rule set that some switches or a rules file make. Raises Refused."""
    name = query.name or ""
    if query.toml is None:
        rules = read_rules(query.rules)
    else:
        with refusing("bad_rules"):
            rules = parse_rules(query.toml.encode(errors="replace"))
        if not name and (title := _TITLE.match(query.toml)):
            name = title[1]
    return rule_set(rules, read_rules_name(name) or None, query.players, lang)


def rule_set(rules: Rules, name: str | None, players: int | None, lang: str) -> dict[str, Any]:
    """A rule set with its page and its file."""
    preset = rules.nearest_preset()
    return {
        "name": name,
        "preset": preset,
        "rules": rules.to_dict(),
        "changes": rules.changes_from(PRESETS[preset]),
        "page": rules_page(rules, lang),
        "toml": write_rules(rules, name or ""),
        "problem": None if players is None else problem_with(rules, players, lang),
    }


def problem_with(rules: Rules, players: int, lang: str) -> Problem | None:
    """Why these rules cannot be dealt to this many players."""
    try:
        with refusing("cannot_deal"):
            rules.check_deal(players)
    except Refused as refusal:
        return refusal.body(lang)
    return None
