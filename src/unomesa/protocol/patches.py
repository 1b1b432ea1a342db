"""The difference between two states, for a socket that asked for `patches`."""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]

_MERGED = ("view", "can")
_BY_CARD = ("why_not", "followers")  # off turn, every card has the same


def patch(before: Json, after: Json) -> Json:
    """The message that turns one state into the next."""
    changed = _changes(before, after)
    message = {"type": "patch", "set": changed}
    changed["events"] = after["events"]
    for key in _MERGED:
        if changed.get(key) and before[key] and before[key].keys() == after[key].keys():
            message[key] = _changes(before[key], changed.pop(key))
    return message


def patched(before: Json, message: Json) -> Json:
    """The state that a patch leads to."""
    after = before | _spelt_out(message["set"])
    for key in _MERGED:
        if key in message:
            after[key] = before[key] | _spelt_out(message[key])
    return after


def _changes(before: Json, after: Json) -> Json:
    # Most values are the very same object, which `!=` alone would still walk through.
    changed = {
        key: new for key, new in after.items() if (old := before[key]) is not new and old != new
    }
    for key in _BY_CARD:
        if (items := changed.get(key)) and items.count(items[0]) == len(items):
            changed[key] = {"times": len(items), "of": items[0]}
    return changed


def _spelt_out(changed: Json) -> Json:
    for key in _BY_CARD:
        if isinstance(same := changed.get(key), dict):
            changed = changed | {key: [same["of"]] * same["times"]}
    return changed
