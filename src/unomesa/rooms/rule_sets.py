"""Rule sets, read from a client and explained to it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from unomesa import bots
from unomesa.bots import expert
from unomesa.coaching.arguments import Argument, When, settle
from unomesa.coaching.lead_up import Pile
from unomesa.engine import PRESETS, Card, Color, Rules, Side
from unomesa.engine.cards import LIGHT, in_order, notation
from unomesa.engine.editions import EDITIONS
from unomesa.engine.errors import quoted
from unomesa.records.rules_text import rules_from_text, write_rules
from unomesa.rooms.refusals import CommandRefused, refusing
from unomesa.text import card_kinds, printable, rules_page, rules_title, rules_warning, switch_guide

MAX_RULES_NAME = 60

_TITLE = re.compile(r"[\s\ufeff]*#([^\r\n]*)")  # a rules file opens with its name, as a comment


def read_rules(switches: Mapping[str, Any] | None) -> Rules:
    """`{preset, ...switches}`. Raises CommandRefused, naming the cause."""
    with refusing("bad_rules"):
        return Rules.from_dict(switches or {})


def base_preset(rules: Rules, named: object) -> str:
    """The preset that these rules were built from, unless they have become another outright."""
    nearest = rules.nearest_preset()
    is_nearest = rules.changes_from(PRESETS[nearest]).keys() <= {"rounds"}
    alike = (name for name, preset in PRESETS.items() if preset.edition == rules.edition)
    return nearest if is_nearest else next((name for name in alike if name == named), nearest)


def read_card(text: str, rules: Rules) -> Card:
    """A card of these rules' deck."""
    try:
        rules.points(card := Card.parse(text))
    except (ValueError, KeyError):
        raise CommandRefused("bad_card", card=quoted(text)) from None
    return card


def read_rules_name(name: str) -> str:
    """The host's name for a rule set, safe to show."""
    return printable(name)[:MAX_RULES_NAME]


def rule_choices(lang: str) -> dict[str, Any]:
    """All that a host can choose from, with a sentence for each choice."""
    boxes = EDITIONS.values()
    return {
        **switch_guide(lang),
        "bots": list(bots.LEVELS),
        "decks": [notation(in_order(edition.deck)) for edition in boxes],
        "two_decks_from": [edition.two_decks_from for edition in boxes],
    }


def describe_rules(
    lang: str,
    rules: Mapping[str, Any] | None = None,
    toml: str | None = None,
    name: str | None = None,
    players: int | None = None,
) -> dict[str, Any]:
    """The rule set that some switches or a rules file make. Raises CommandRefused."""
    if toml is None:
        read = read_rules(rules)
    else:
        with refusing("bad_rules"):
            read = rules_from_text(toml)
        if not name and (title := _TITLE.match(toml)):
            name = title[1]
    named = rules and rules.get("preset")
    return rule_set(read, named, read_rules_name(name or "") or None, players, lang)


def rule_set(
    rules: Rules, built_from: object, name: str | None, players: int | None, lang: str
) -> dict[str, Any]:
    """A rule set with its page and its file."""
    preset = base_preset(rules, built_from)
    return {
        "name": name,
        "preset": preset,
        "rules": rules.to_dict(),
        "changes": rules.changes_from(PRESETS[preset]),
        "page": rules_page(rules, lang) | {"title": rules_title(rules, lang, preset)},
        "cards": card_kinds(rules, lang),
        "warning": rules_warning(rules, lang),
        "expert_as_hard": not expert.outplays_hard(rules),
        "toml": write_rules(rules, name or ""),
        "problem": None if players is None else problem_with(rules, players, lang),
    }


def ruling(
    lang: str,
    top: str,
    cards: Sequence[str],
    *,
    rules: Mapping[str, Any] | None = None,
    players: int = 4,
    others: Sequence[str] = (),
    color: str | None = None,
    penalty: int | None = None,
    when: When = "turn",
    last: bool = False,
    side: Side = LIGHT,
) -> dict[str, Any]:
    """Whether these cards may go on that one, and what happens. Raises CommandRefused."""
    read = read_rules(rules)
    with refusing("cannot_deal"):
        read.check_seats(players)
    on_top = read_card(top, read)
    does = read.effect(on_top)
    if penalty is None:
        penalty = does.draws or int(does.roulette)
    if on_top.is_wild and color is None and not (does.roulette and penalty):
        raise CommandRefused("bad_request", detail="color")
    in_force = on_top.color or Color(color or Color.RED)
    facing = side if side in read.book.edition.sides else None
    argument = Argument(
        Pile(read, players, on_top, in_force, penalty, facing),
        tuple(read_card(card, read) for card in cards),
        tuple(read_card(card, read) for card in others),
        when,
        last,
    )
    allowed, text = settle(argument, lang)
    return {"allowed": allowed, "text": text, "penalty": penalty}


def problem_with(rules: Rules, players: int, lang: str) -> dict[str, str] | None:
    """Why these rules cannot be dealt to this many players."""
    try:
        with refusing("cannot_deal"):
            rules.check_deal(players)
    except CommandRefused as refusal:
        return refusal.body(lang)
    return None
