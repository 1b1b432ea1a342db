"""The scorepad as a state shows it. All of it is public."""

from __future__ import annotations

from unomesa.rooms.data import Json
from unomesa.rooms.refusals import stored_rules
from unomesa.rooms.results.book import Book
from unomesa.rooms.scorepad import Scorepad, Sums, dearest_hand, with_worth
from unomesa.rooms.state import RoomState
from unomesa.text import say


def pad_of(room: RoomState) -> Json | None:
    """The state's `pad`."""
    pad, sums = room.pad, room.sums
    if pad is None or sums is None:
        return None
    going = room.status != "finished"
    return {
        "dealer": sums.dealer if going else None,
        "starts": sums.starts if going else None,
        "winner": pad.winner,
        "hands": with_worth(pad.hands, room.rules),
        "rounds": [line.shown for line in sums.lines],
        "full": pad.is_full,
        "dearest_hand": dearest_hand(room.rules, len(room.roster.seats)),
    }


def past_pad_of(result: Json, book: Book) -> Json:
    """The pad of a filed match. Its people keep the numbers that they have on it."""
    pad, rules = Scorepad(**result["pad"]), stored_rules(result["rules"])
    sums = Sums(pad, rules, pad.sheets[-1]["players"], result["last_round"])
    unknown = {"name": "?", "bot": None, "face": 0, "color": 0}
    people = [
        book.people.get(book.person(player), unknown)
        | {"player": player, "retired": book.person(player) in book.retired}
        for player in sorted(sums.players)
    ]
    return {"rules": result["rules"], "people": people, "rounds": [one.shown for one in sums.lines]}


def pad_prompt(room: RoomState, lang: str) -> str:
    """Who deals and who starts; or in the lobby, what to do."""
    sums = room.sums
    if sums is None:
        return say(lang, "server.prompt.name_players")
    if room.pad and room.pad.is_full:
        return say(lang, "server.refused.pad_full")
    if sums.dealer is None or sums.starts is None:
        return say(lang, "server.prompt.fix_table")
    dealer, starts = room.roster[sums.dealer].name, room.roster[sums.starts].name
    return say(lang, "server.prompt.real_deal", name=dealer, other=starts)
