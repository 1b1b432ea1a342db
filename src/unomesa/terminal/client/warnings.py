"""What stays in sight until it is dealt with, and why a connection has ended."""

from __future__ import annotations

from typing import Any

from unomesa.protocol import Close, Closed, State
from unomesa.terminal.sentences import Sentences
from unomesa.text import printable


def claim_to_answer(state: State, say: Sentences) -> str | None:
    """For the host, while someone says that they are an absent player."""
    asking = state["can"].get("confirm")
    for one in state["watchers"]:
        if isinstance(asking, list) and one["player"] in asking:
            return say("join.claimed", name=printable(one["name"]))
    return None


def seat_code(reply: dict[str, Any] | None, link: str, now: float, say: Sentences) -> str | None:
    """The code that moves a seat, until it expires."""
    if reply is None or now >= reply["expires_at"]:
        return None
    return say("join.seat_code", code=printable(reply["seat_code"]), link=printable(link))


def why_closed(closed: Closed, last: State, say: Sentences) -> str:
    """A revoked token is given no reason, so it is read from the last state."""
    if closed.code is not Close.BAD_TOKEN:
        return say(f"join.{closed}")
    if not (you := last["you"]):
        return say("join.sent_away")
    claimants = [one["player"] for one in last["watchers"] if one["claims"] is not None]
    return say("join.declined" if you["player"] in claimants else f"join.{closed}")
