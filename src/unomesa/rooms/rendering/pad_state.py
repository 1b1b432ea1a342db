"""The scorepad as a state shows it. All of it is public."""

from __future__ import annotations

from typing import Any

from unomesa.rooms.scorepad import worth
from unomesa.rooms.state import RoomState
from unomesa.text import say

Json = dict[str, Any]


def pad_of(room: RoomState) -> Json | None:
    """The state's `pad`."""
    pad, sums = room.pad, room.sums
    if pad is None or sums is None:
        return None

    def valued(hands: list[Json]) -> list[Json]:
        return [hand | {"worth": worth(hand, room.rules)} for hand in hands]

    rounds = [
        sheet
        | {
            "hands": valued(sheet["hands"]),
            "gained": result and list(result.gained),
            "scores": result and list(result.scores),
        }
        for sheet, result in zip(pad.sheets, sums.by_sheet, strict=True)
    ]
    going = room.status != "finished"
    return {
        "dealer": sums.dealer if going else None,
        "starts": sums.starts if going else None,
        "winner": pad.winner,
        "hands": valued(pad.hands),
        "rounds": rounds,
    }


def pad_prompt(room: RoomState, lang: str) -> str:
    """Who deals and who starts; or in the lobby, what to do."""
    sums = room.sums
    if sums is None:
        return say(lang, "server.prompt.name_players")
    if sums.dealer is None or sums.starts is None:
        return say(lang, "server.prompt.fix_table")
    dealer, starts = room.roster[sums.dealer].name, room.roster[sums.starts].name
    return say(lang, "server.prompt.real_deal", name=dealer, other=starts)
