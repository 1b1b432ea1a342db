"""Adding matches to a table, each at most once: from a sheet, or from another copy of the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from unomesa.rooms.data import Json
from unomesa.rooms.refusals import CommandRefused
from unomesa.rooms.results import filing
from unomesa.rooms.results.book import Book
from unomesa.text import name_key

MOST_PEOPLE = 500  # whom one table knows


@dataclass(slots=True)
class Addition:
    """What would be added to a table, as it stood when its book was taken."""

    filed_seq: int
    next_player: int
    matches: list[Json] = field(default_factory=list)  # by this table's players
    people: list[Json] = field(default_factory=list)  # new ones, numbered from `next_player`
    solved: list[str] = field(default_factory=list)  # puzzles
    known: list[bool] = field(default_factory=list)  # of each match offered: it is here already
    differing: list[int] = field(default_factory=list)  # this table's numbers for those that differ


class _Names:
    """Finds a table's people by the name that they have, or else by one that they played under."""

    def __init__(self, book: Book, filed: Iterable[Json], addition: Addition) -> None:
        self._addition, self._room_for = addition, MOST_PEOPLE - len(book.people)
        self._players: dict[tuple[str, bool], int] = {}
        for summary in filed:
            for player, name in zip(summary["players"], summary["names"], strict=True):
                if one := book.people.get(book.person(player)):
                    self._players[name_key(name), bool(one["bot"])] = one["player"]
        for player, one in book.people.items():
            self._players[name_key(one["name"]), bool(one["bot"])] = player

    def find(self, name: str, bot: object) -> int | None:
        return self._players.get((name_key(name), bool(bot)))

    def find_or_add(self, someone: Json) -> int:
        key, new = (name_key(someone["name"]), bool(someone.get("bot"))), self._addition.people
        if key not in self._players:
            if len(new) >= self._room_for:
                raise CommandRefused("too_many_people", most=MOST_PEOPLE)
            self._players[key] = self._addition.next_player + len(new)
            new.append({part: someone[part] for part in someone if part != "player"})
        return self._players[key]


def from_sheet(book: Book, filed: Sequence[Json], offered: Iterable[Json]) -> Addition:
    """A match is here already if it has the same id, or the same day, people and totals."""
    addition = Addition(book.filed_seq, book.next_player)
    names, ours = _Names(book, filed, addition), book.matches(filed)
    ids = {match["id"]: _likeness(match, match["players"]) for match in ours}
    alike, offered = Counter(ids.values()), list(offered)
    alike.subtract(ids[id_] for id_ in ids.keys() & {match["id"] for match in offered})
    for match in offered:
        people = list(zip(match["names"], match["bots"], strict=True))
        likeness = _likeness(match, [names.find(*one) for one in people])
        addition.known.append(match["id"] in ids or alike[likeness] > 0)
        if not addition.known[-1]:
            players = [names.find_or_add({"name": name, "bot": bot}) for name, bot in people]
            addition.matches.append(filing.renumbered(match, players.__getitem__))
        elif match["id"] not in ids:
            alike[likeness] -= 1
        ids[match["id"]] = likeness
    return addition


def from_copy(book: Book, filed: Sequence[Json], copy: Book, theirs: Sequence[Json]) -> Addition:
    """The matches that another copy of this table has, and this one lacks."""
    addition = Addition(book.filed_seq, book.next_player)
    addition.solved = sorted(set(copy.solved) - set(book.solved))
    names, offered = _Names(book, filed, addition), copy.matches(theirs)
    ours = {match["id"]: match for match in (*book.matches(filed), *book.going_on)}
    same = _same_people(book, copy, [(ours[m["id"]], m) for m in offered if m["id"] in ours])
    alike = Counter(_likeness(ours[id_], ours[id_]["players"]) for id_ in ours if _typed(ours[id_]))
    alike.subtract(
        _likeness(ours[m["id"]], ours[m["id"]]["players"]) for m in offered if m["id"] in ours
    )

    def found(match: Json) -> list[int | None]:
        people = zip(match["players"], match["names"], match["bots"], strict=True)
        return [same.get(player, names.find(name, bot)) for player, name, bot in people]

    for match in offered:
        home, likeness = ours.get(match["id"]), _likeness(match, found(match))
        addition.known.append(home is not None or (_typed(match) and alike[likeness] > 0))
        if home and _account(home, home["players"]) != _account(match, found(match)):
            addition.differing.append(home["number"])
        elif not home and addition.known[-1]:
            alike[likeness] -= 1
        elif not home:
            addition.matches.append(_brought_home(match, copy, same, names))
    return addition


def _same_people(book: Book, copy: Book, shared: Iterable[tuple[Json, Json]]) -> dict[int, int]:
    """Whoever sat in a shared match's first round is the same person, whatever they are called."""
    same: dict[int, int] = {}
    for home, away in shared:
        here, there = ((match["rounds"] or [match])[0]["players"] for match in (home, away))
        for ours, theirs in zip(here, there, strict=True) if len(here) == len(there) else ():
            one, other = book.people.get(ours), copy.people.get(theirs)
            # Two who were merged over there are the one who has their name.
            if one and other and (theirs not in same or one["name"] == other["name"]):
                same[theirs] = ours
    return same


def _brought_home(match: Json, copy: Book, same: Mapping[int, int], names: _Names) -> Json:
    played = dict(zip(match["players"], match["names"], strict=True))

    def who(player: int) -> int:
        if (person := copy.person(player)) in same:
            return same[person]
        return names.find_or_add(copy.people.get(person) or {"name": played.get(person, "?")})

    home = dict(filing.renumbered(match, who))
    home["rounds"] = home["rounds"] or None  # an empty list would file it as still in play
    if (pad := home.pop("pad", None)) and (pad := _renumbered_pad(pad, who)):
        home["pad"] = pad
    return home


def _renumbered_pad(pad: Json, who: Callable[[int], int]) -> Json | None:
    """None if two on one sheet have become one: it could not be added up again."""
    sheets = [
        sheet
        | {
            "players": list(map(who, sheet["players"])),
            "winner": who(sheet["winner"]),
            "hands": [hand | {"player": who(hand["player"])} for hand in sheet["hands"]],
        }
        for sheet in pad["sheets"]
    ]
    if any(len(set(sheet["players"])) < len(sheet["players"]) for sheet in sheets):
        return None
    chairs = pad.get("chairs") and sheets[-1]["players"]
    return {"first_dealer": sheets[0]["players"][0], "sheets": sheets, "chairs": chairs}


def _typed(match: Json) -> bool:
    """Only its totals are known."""
    return not match["rounds"]


def _likeness(match: Json, players: Sequence[int | None]) -> Hashable:
    return match["day"], frozenset(zip(players, match["scores"], strict=True))


def _account(match: Json, players: Sequence[int | None]) -> Hashable:
    """All that two copies of a match could disagree on."""
    winners = frozenset(players[index] for index in match["winners"])
    rounds = tuple(tuple(one["scores"]) for one in match["rounds"])
    return match["day"], match["struck"], winners, rounds or tuple(sorted(match["scores"]))
