"""A rule set in sentences, for the rules page and for whoever is choosing switches."""

from __future__ import annotations

from typing import Any, TypedDict

from unomesa.engine import PRESETS, SWITCHES, Rules
from unomesa.engine.rules import HOUSE_RULES, Setting, is_scale
from unomesa.text.card_guide import card_kinds
from unomesa.text.sentences import has, say

_BOX = PRESETS["official"]

# Each section opens with the sentence `rules.section.NAME.text`, which holds at every table.
_SECTIONS = {
    "deal": ("edition", "hand_size", "clockwise"),
    "turn": ("color_first", "draw_at_will", "draw_until_playable", "must_play_drawn"),
    "cards": (),
    "actions": ("two_player_reverse_skips", "stacking", "draw4", "draw4_skips"),
    "uno": ("uno_penalty", "catch_window"),
    "scoring": ("draw2_points", "last_card_draws", "scoring", "target", "rounds"),
    "house": tuple(switch for switch in HOUSE_RULES if switch not in ("scoring", "rounds")),
}


class Ruling(TypedDict):
    """How this table plays one switch, and what the box says where that differs."""

    switch: str
    label: str
    text: str
    box: str | None


class Section(TypedDict):
    """One part of the game."""

    title: str
    text: str
    rulings: list[Ruling]


class RulesPage(TypedDict):
    """Exactly how a table plays. JSON-ready."""

    title: str
    summary: str
    sections: list[Section]


def rules_page(rules: Rules, lang: str) -> RulesPage:
    """Every switch in force, and the cards that are new. House rules that are off go unsaid."""
    sections, box = [], _box(rules)
    for name, switches in _SECTIONS.items():
        rulings = [_ruling(rules, box, s, lang) for s in switches if _is_said(rules, box, s)]
        if name == "cards":
            rulings = _new_cards(rules, lang)
        if rulings:
            title, text = (
                _said(rules, lang, f"rules.section.{name}{end}") for end in ("", ".text")
            )
            sections.append(Section(title=title, text=text, rulings=rulings))
    differences = len(rules.changes_from(box))
    summary = say(lang, "rules.differs" if differences else "rules.as_box", count=differences)
    summary = " ".join(filter(None, [summary, rules_warning(rules, lang)]))
    return RulesPage(title=rules_title(rules, lang), summary=summary, sections=sections)


def rules_warning(rules: Rules, lang: str) -> str | None:
    """What a host should know before choosing these rules."""
    return say(lang, "rules.runs_long") if _box(rules).mercy and not rules.mercy else None


def _box(rules: Rules) -> Rules:
    return PRESETS.get(rules.edition, _BOX)


def _is_said(rules: Rules, box: Rules, switch: str) -> bool:
    match switch:
        case "edition":
            return rules.edition != _BOX.edition
        case "scoring":
            return rules.target > 0  # one round decides the match, however it is scored
        case "draw2_points":
            return any(kind.points == switch for kind in rules.book.edition.kinds.values())
    return switch not in HOUSE_RULES or bool(getattr(rules, switch) or getattr(box, switch))


def _new_cards(rules: Rules, lang: str) -> list[Ruling]:
    return [
        Ruling(switch="edition", label=kind["name"], text=say(lang, key, **kind), box=None)
        for kind in card_kinds(rules, lang)
        if kind["new"] and (key := f"rules.card.{kind['side'] or 'any'}")
    ]


def _said(rules: Rules, lang: str, key: str, **args: object) -> str:
    """The edition's own sentence; or where the draw cards are not just +2 and +4, one for any."""
    other_draws = rules.book.draw_cards.keys() != _BOX.book.draw_cards.keys()
    own = [f"{key}.{rules.edition}", *[f"{key}.any"] * other_draws]
    return say(lang, next(filter(has, own), key), **args)


def rules_title(rules: Rules, lang: str, preset: str | None = None) -> str:
    """`Family`, or `Family with 2 changes`: from that preset, or else the nearest."""
    preset = preset or rules.nearest_preset()
    name, changes = say(lang, f"preset.{preset}"), len(rules.changes_from(PRESETS[preset]))
    return say(lang, "rules.changed", preset=name, count=changes) if changes else name


def switch_guide(lang: str) -> dict[str, Any]:
    """All that an editor of rules needs. JSON-ready."""
    presets = [
        {
            "preset": name,
            "label": say(lang, f"preset.{name}"),
            "text": say(lang, f"preset.{name}.text"),
            "switches": rules.to_dict(),
        }
        for name, rules in PRESETS.items()
    ]
    sections = [
        {
            "title": say(lang, f"rules.section.{name}"),
            "switches": [_guide(switch, list(SWITCHES[switch]), lang) for switch in group],
        }
        for name, group in _SECTIONS.items()
    ]
    return {"presets": presets, "sections": sections}


def _guide(switch: str, allowed: list[Any], lang: str) -> dict[str, Any]:
    label = say(lang, f"switch.{switch}")
    if is_scale(allowed):
        guide = {"switch": switch, "label": label, "text": say(lang, f"switch.{switch}.text")}
        apart = allowed[1] - allowed[0] > 1
        return guide | {"min": allowed[apart], "max": allowed[-1]} | ({"off": 0} if apart else {})
    values = [
        {
            "value": v,
            "label": _value_label(switch, v, lang),
            "text": _sentence(_BOX, switch, v, lang),
        }
        for v in allowed
    ]
    return {"switch": switch, "label": label, "values": values}


def _value_label(switch: str, value: Setting, lang: str) -> str:
    if isinstance(value, bool):
        return say(lang, "rules.yes" if value else "rules.no")
    return say(lang, f"switch.{switch}.{value}.label") if isinstance(value, str) else str(value)


def _ruling(rules: Rules, box: Rules, switch: str, lang: str) -> Ruling:
    value, boxed = getattr(rules, switch), getattr(box, switch)
    return Ruling(
        switch=switch,
        label=_said(rules, lang, f"switch.{switch}"),
        text=_sentence(rules, switch, value, lang),
        box=None if value == boxed else _sentence(rules, switch, boxed, lang),
    )


def _sentence(rules: Rules, switch: str, value: Setting, lang: str) -> str:
    if type(value) is int and value:
        return say(lang, f"switch.{switch}.count", count=value)
    return _said(rules, lang, f"switch.{switch}.{str(value).lower()}")
