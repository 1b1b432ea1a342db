"""The difference between two states, for a socket that asked for `patches`."""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]


def patch(before: Json, after: Json) -> Json:
    """The message that turns one state into the next."""
    changed = _changes(before, after)
    message = {"type": "patch", "set": changed}
    changed["events"] = after["events"]
    if before["view"] and changed.get("view"):
        message["view"] = _changes(before["view"], changed.pop("view"))
    return message


def patched(before: Json, message: Json) -> Json:
    """The state that a patch leads to."""
    after: Json = before | message["set"]
    if "view" in message:
        after["view"] = before["view"] | message["view"]
    return after


def _changes(before: Json, after: Json) -> Json:
    return {
        key: new for key, new in after.items() if (old := before[key]) is not new and old != new
    }
