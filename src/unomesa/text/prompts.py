"""Whose turn it is, and what they have to decide."""

from __future__ import annotations

from collections.abc import Sequence

from unomesa.engine import Verb, View
from unomesa.text.cards import card_name, color_name
from unomesa.text.sentences import on_side, say


def turn_prompt(view: View, names: Sequence[str], lang: str) -> str:
    """What the viewer has to decide, or who the table is waiting for; empty once it is over."""
    if view.turn is None:
        return ""
    if view.turn != view.seat:
        has_left = view.seat in view.finished + view.knocked_out
        return say(lang, "prompt.out" if has_left else "prompt.waiting", name=names[view.turn])
    lang = on_side(lang, view.side)
    verbs = {move.verb for move in view.legal_moves}
    can = "" if Verb.PLAY in verbs else ".nothing"
    if view.phase == "color":
        return say(lang, "prompt.roulette" if view.top.effect.roulette else "prompt.color")
    if view.drawn:
        must = "" if Verb.PASS in verbs else ".must"
        return say(lang, f"prompt.drawn{can or must}", card=card_name(view.drawn, lang))
    if view.penalty:
        can = ".challenge" if Verb.CHALLENGE in verbs else can
        must = "" if Verb.DRAW in verbs else ".must"
        if until := view.penalty_color:
            return say(lang, f"prompt.until_color{can}", color=color_name(until, lang))
        one = "_of_one" * (view.penalty == 1)
        return say(lang, f"prompt.penalty{one}{must or can}", penalty=view.penalty)
    return say(lang, f"prompt.turn{can}")
