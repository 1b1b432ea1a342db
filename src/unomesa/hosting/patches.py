"""The difference between two states, for a viewer who asked for `patches`."""

from __future__ import annotations

from functools import lru_cache

from unomesa.rooms import Json
from unomesa.rooms.rendering.shown import Common, Shown
from unomesa.rooms.scorepad import in_common

BY_CARD = ("why_not", "followers")  # off turn, every card has the same


def patch(before: Shown, after: Shown, *, of_pad: bool = False) -> Json:
    """The message that turns one state into the next."""
    changed = _changes(before.moment, after.moment)
    changed["events"] = after.moment["events"]
    message = {"type": "patch", "set": changed}
    if before.table is not after.table:
        changed |= _changes(before.table, after.table)
    if of_pad and changed.get("pad") and before.table["pad"]:
        message["pad"] = _pad_changes(before.table["pad"], changed.pop("pad"))
    if before.can is not after.can and before.can != after.can:
        if before.can.keys() == after.can.keys():
            message["can"] = _changes(before.can, after.can)
        else:
            changed["can"] = after.can
    view = _common_changes(before.common, after.common)
    if view is not None and before.hand is after.hand:
        message["view"] = view
    elif view is not None and before.hand.keys() == after.hand.keys():
        message["view"] = view | _changes(before.hand, after.hand)
    elif before.common or after.common:
        changed["view"] = after.view
    return message


def _pad_changes(before: Json, after: Json) -> Json:
    changed = _changes(before, after)
    if "rounds" in changed:
        keep = in_common(before["rounds"], after["rounds"])
        changed["rounds"] = {"keep": keep, "add": after["rounds"][keep:]}
    return changed


@lru_cache(maxsize=1)  # everyone at a table asks in turn
def _common_changes(before: Common | None, after: Common | None) -> Json | None:
    if before and after and before.data.keys() == after.data.keys():
        return _changes(before.data, after.data)
    return None


def _changes(before: Json, after: Json) -> Json:
    # Most values are the very same object, which `!=` alone would still walk through.
    changed = {
        key: new for key, new in after.items() if (old := before[key]) is not new and old != new
    }
    for key in BY_CARD:
        if (items := changed.get(key)) and items.count(items[0]) == len(items):
            changed[key] = {"times": len(items), "of": items[0]}
    return changed
