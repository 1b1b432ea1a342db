"""What players read, in each language."""

from unomesa.text.card_guide import card_help, card_kinds
from unomesa.text.cards import card_name, card_names, color_name
from unomesa.text.names import MAX_NAME, clean_name, name_key, printable
from unomesa.text.narrator import Narrator
from unomesa.text.problems import UserError, describe, explain, system_cause
from unomesa.text.rules_page import RulesPage, rules_page, rules_title, rules_warning, switch_guide
from unomesa.text.sentences import (
    ISOLATES,
    LANGUAGES,
    catalogue,
    default_language,
    has,
    isolated,
    listed,
    on_side,
    pick_language,
    say,
)

__all__ = [
    "ISOLATES",
    "LANGUAGES",
    "MAX_NAME",
    "Narrator",
    "RulesPage",
    "UserError",
    "card_help",
    "card_kinds",
    "card_name",
    "card_names",
    "catalogue",
    "clean_name",
    "color_name",
    "default_language",
    "describe",
    "explain",
    "has",
    "isolated",
    "listed",
    "name_key",
    "on_side",
    "pick_language",
    "printable",
    "rules_page",
    "rules_title",
    "rules_warning",
    "say",
    "switch_guide",
    "system_cause",
]
