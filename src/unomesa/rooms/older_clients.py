"""A client is never sent a name that it does not know. `unknown` is the set of those names."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from unomesa.engine import Code, Rules, vocabulary
from unomesa.rooms.refusals import CommandRefused

Json = dict[str, Any]
Names = frozenset[str]


@lru_cache(maxsize=1024)
def can_play(rules: Rules, unknown: Names) -> bool:
    """Whether such a client can play by these rules."""
    return not unknown or unknown.isdisjoint(vocabulary.needed_to_play(rules))


@lru_cache(maxsize=1024)
def switches(rules: Rules, unknown: Names) -> Json:
    """The switches that such a client can read. The result is shared: do not change it."""
    return vocabulary.switches_for(rules, vocabulary.newer_names() - unknown)


def fitted(state: Json, rules: Rules, unknown: Names, lang: str) -> Json:
    """The state as such a client can read it. If it cannot play, it is told to update."""
    known = switches(rules, unknown)
    state = state | {"rules": known, "events": _known(state["events"], unknown)}
    if not can_play(rules, unknown):
        return state | _update_needed(state, lang)
    if view := state["view"]:
        codes = [
            Code.NO_MATCH if f"refusal.{code}" in unknown else code for code in view["why_not"]
        ]
        state["view"] = view | {"why_not": codes}
        if "history" in view:
            state["view"] |= {"rules": known, "history": _known(view["history"], unknown)}
    return state


def _known(events: list[Json], unknown: Names) -> list[Json]:
    return [event for event in events if f"event.{event['type']}" not in unknown]


def _update_needed(state: Json, lang: str) -> Json:
    """A lobby with nothing but the sentence, since even the cards may be new."""
    problem = CommandRefused("update_needed").body(lang)
    return {
        **dict.fromkeys(("view", "result", "deadline"), None),
        **{key: [] for key in ("legal_moves", "why_not", "events")},
        "status": "lobby",
        "preset": "family",
        "problem": problem,
        "prompt": problem["message"],
        "can": {"leave": True} if state["you"] else {},
    }
