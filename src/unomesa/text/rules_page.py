"""A rule set in sentences, for the rules page and for whoever is choosing switches."""

from __future__ import annotations

from typing import Any, TypedDict

from unomesa.engine import PRESETS, SWITCHES, Rules
from unomesa.engine.rules import HOUSE_RULES, Setting
from unomesa.text.sentences import say

_BOX = PRESETS["official"]

# Each section opens with the sentence `rules.section.NAME.text`, which holds at every table.
_SECTIONS = {
    "deal": tuple(s for s in ("edition", "hand_size", "clockwise") if s in SWITCHES),
    "turn": ("color_first", "draw_at_will", "draw_until_playable", "must_play_drawn"),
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
    """Every switch in force; house rules that are off go unsaid."""
    sections = []
    for name, switches in _SECTIONS.items():
        shown = [s for s in switches if getattr(rules, s) or s not in HOUSE_RULES]
        if rules.target == 0 and name == "scoring":
            shown.remove("scoring")  # one round decides the match, however it is scored
        if shown:
            title, text = (say(lang, f"rules.section.{name}{end}") for end in ("", ".text"))
            rulings = [_ruling(rules, switch, lang) for switch in shown]
            sections.append(Section(title=title, text=text, rulings=rulings))
    differences = len(rules.changes_from(_BOX))
    summary = say(lang, "rules.differs" if differences else "rules.as_box", count=differences)
    return RulesPage(title=rules_title(rules, lang), summary=summary, sections=sections)


def rules_title(rules: Rules, lang: str) -> str:
    """`Family`, or `Family with 2 changes`."""
    preset = rules.nearest_preset()
    name, changes = say(lang, f"preset.{preset}"), len(rules.changes_from(PRESETS[preset]))
    return say(lang, "rules.changed", preset=name, count=changes) if changes else name


def switch_guide(lang: str) -> dict[str, Any]:
    """Everything that an editor of rules needs: presets, and switches by section. JSON-ready."""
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
        {"title": say(lang, f"rules.section.{name}"), "switches": [_guide(s, lang) for s in group]}
        for name, group in _SECTIONS.items()
    ]
    return {"presets": presets, "sections": sections}


def _guide(switch: str, lang: str) -> dict[str, Any]:
    allowed, label = SWITCHES[switch], say(lang, f"switch.{switch}")
    if isinstance(allowed, range):
        text = say(lang, f"switch.{switch}.text")
        return {
            "switch": switch,
            "label": label,
            "text": text,
            "min": allowed[0],
            "max": allowed[-1],
        }
    values = [
        {"value": v, "label": _value_label(switch, v, lang), "text": _sentence(switch, v, lang)}
        for v in allowed
    ]
    return {"switch": switch, "label": label, "values": values}


def _value_label(switch: str, value: Setting, lang: str) -> str:
    if isinstance(value, bool):
        return say(lang, "rules.yes" if value else "rules.no")
    return say(lang, f"switch.{switch}.{value}.label") if isinstance(value, str) else str(value)


def _ruling(rules: Rules, switch: str, lang: str) -> Ruling:
    value, boxed = getattr(rules, switch), getattr(_BOX, switch)
    return Ruling(
        switch=switch,
        label=say(lang, f"switch.{switch}"),
        text=_sentence(switch, value, lang),
        box=None if value == boxed else _sentence(switch, boxed, lang),
    )


def _sentence(switch: str, value: Setting, lang: str) -> str:
    if type(value) is int and value:
        return say(lang, f"switch.{switch}.count", count=value)
    return say(lang, f"switch.{switch}.{str(value).lower()}")
