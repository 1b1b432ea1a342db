"""Refusals and bad input, as sentences."""

from __future__ import annotations

import errno
import re

from unomesa.engine import BadRules, Refusal
from unomesa.text.cards import card_name, color_name
from unomesa.text.sentences import FALLBACK, has, on_side, say


class UserError(ValueError):
    """Bad input whose sentence is `problem.CODE` in the catalogue. `str` gives it in English."""

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        return describe(self, FALLBACK)


def describe(problem: UserError | BadRules, lang: str) -> str:
    """What went wrong, in one line. A detail that is itself a problem is described in place."""
    details = {
        name: describe(value, lang) if isinstance(value, UserError | BadRules) else value
        for name, value in problem.details.items()
    }
    if "allowed" in details:
        span = say(lang, "problem.range", least=r"\1", most=r"\2")
        details["allowed"] = re.sub(r"(\d+)\.\.(\d+)", span, str(details["allowed"]))
    return say(lang, f"problem.{problem.code}", **details)


def system_cause(error: OSError) -> UserError:
    """Why a file could not be read or written. The system's own words are only in English."""
    name = errno.errorcode.get(error.errno or 0, type(error).__name__)
    code = f"system.{name}"
    return UserError(code) if has(f"problem.{code}") else UserError("system", name=name)


def explain(refusal: Refusal, lang: str) -> str:
    """The rule behind a refusal."""
    lang = on_side(lang, refusal.side)
    return say(
        lang,
        f"refusal.{refusal.code}",
        card=card_name(refusal.card, lang) if refusal.card else "",
        top=card_name(refusal.top, lang) if refusal.top else "",
        color=color_name(refusal.color, lang) if refusal.color else "",
        colored=say(lang, f"color.{refusal.color}.card") if refusal.color else "",
        penalty=refusal.penalty,
    )
