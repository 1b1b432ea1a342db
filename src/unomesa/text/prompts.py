"""Whose turn it is, and what they have to decide."""

from __future__ import annotations

from collections.abc import Sequence

from unomesa.engine import Verb, View
from unomesa.text.cards import card_name
from unomesa.text.sentences import say


def turn_prompt(view: View, names: Sequence[str], lang: str) -> str:
    """What the viewer has to decide, or who the table is waiting for; empty once it is over."""
    if view.turn is None:
        return ""
    if view.turn != view.seat:
        return say(lang, "prompt.waiting", name=names[view.turn])
    verbs = {move.verb for move in view.legal_moves}
    can = "" if Verb.PLAY in verbs else ".nothing"
    if view.phase == "color":
        return say(lang, "prompt.color")
    if view.drawn:
        must = "" if Verb.PASS in verbs else ".must"
        return say(lang, f"prompt.drawn{can or must}", card=card_name(view.drawn, lang))
    if view.penalty:
        can = ".challenge" if Verb.CHALLENGE in verbs else can
        must = "" if Verb.DRAW in verbs else ".must"
        return say(lang, f"prompt.penalty{must or can}", penalty=view.penalty)
    return say(lang, f"prompt.turn{can}")
