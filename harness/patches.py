"""Applying a patch, as a client that asked for them does."""

from __future__ import annotations

from typing import Any

from unomesa.hosting.patches import BY_CARD

Json = dict[str, Any]


def patched(before: Json, message: Json) -> Json:
    """The state that a patch leads to."""
    after = before | _spelt_out(message["set"])
    for key in ("view", "can"):
        if key in message:
            after[key] = before[key] | _spelt_out(message[key])
    if pad := message.get("pad"):
        after["pad"] = before["pad"] | pad
        if rounds := pad.get("rounds"):
            after["pad"]["rounds"] = before["pad"]["rounds"][: rounds["keep"]] + rounds["add"]
    return after


def _spelt_out(changed: Json) -> Json:
    for key in BY_CARD:
        if isinstance(same := changed.get(key), dict):
            changed = changed | {key: [same["of"]] * same["times"]}
    return changed
