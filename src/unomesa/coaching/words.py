"""Moves and advice, in a player's words."""

from __future__ import annotations

from collections.abc import Sequence

from unomesa.coaching.hints import Advice
from unomesa.engine import Move
from unomesa.text import card_names, color_name, on_side, say


def move_words(move: Move, names: Sequence[str], lang: str) -> str:
    """`Play Wild and choose green`."""
    key = f"features.move.{move.verb}"
    if move.cards and move.color:
        key += "_wild"
    if move.cards and move.target is not None:
        key += "_swap"
    return say(
        lang,
        key,
        cards=card_names(move.cards, lang),
        color=move.color and color_name(move.color, lang),
        name="" if move.target is None else names[move.target],
    )


def advice_words(advice: Advice, names: Sequence[str], lang: str, *, auto_uno: bool = False) -> str:
    """The move, the reason, and a reminder if it leaves one card and "Uno" must be pressed."""
    reason, lang = advice.reason, on_side(lang, advice.side)
    why = say(
        lang,
        f"features.why.{reason.code}",
        name="" if reason.seat is None else names[reason.seat],
        color=reason.color and color_name(reason.color, lang),
        count=reason.count,
    )
    key = "features.hint.with_uno" if advice.move.uno and not auto_uno else "features.hint"
    return say(lang, key, move=move_words(advice.move, names, lang), why=why)
