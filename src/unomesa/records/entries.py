"""The lines of a record: a header, then deals, moves and calls. docs/records.md is the format."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar

from unomesa.engine import Cards, Move, Rules
from unomesa.engine.cards import notation, whole_card
from unomesa.engine.errors import quoted
from unomesa.records.errors import BadFile
from unomesa.records.rules_text import rules_as_typed
from unomesa.text import clean_name, printable

FORMAT = "unomesa-record"
VERSION = 3  # a record is written in the oldest that can say it: see `version_for`

T = TypeVar("T")
Json = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Player:
    """Who sits in a seat; `bot` is a level, or None for a person."""

    name: str
    bot: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        return {"name": self.name, "bot": self.bot} if self.bot else {"name": self.name}


@dataclass(frozen=True, slots=True)
class Header:
    """The first line. It spells out the switches, so that no preset's meaning matters later."""

    rules: Rules
    players: tuple[Player, ...]
    version: int = 1

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        players = [player.to_dict() for player in self.players]
        rules = self.rules.to_dict()
        return {"format": FORMAT, "version": self.version, "players": players, "rules": rules}

    @classmethod
    def from_dict(cls, data: Json) -> Header:
        """Raises a UserError or BadRules for what it cannot read."""
        if not isinstance(data.get("format"), str) or data["format"].strip().lower() != FORMAT:
            raise BadFile("not_a_record")
        version = _field(data, "version", int)
        if version > VERSION:
            raise BadFile("newer_record", version=quoted(version), known=VERSION)
        if version < 1:
            raise BadFile("bad_field", key="version")
        _only(data, "format", "version", "players", "rules")
        header = cls(rules_as_typed(_field(data, "rules", dict)), _players(data), version)
        header.rules.check_deal(len(header.players))
        return header


@dataclass(frozen=True, slots=True)
class Score:
    """How a round ended, and everyone's score after it."""

    winner: int
    points: int
    scores: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        return {"winner": self.winner, "points": self.points, "scores": list(self.scores)}


@dataclass(frozen=True, slots=True)
class Deal:
    """A round begins. Each shuffle is its result, top first."""

    round: int
    dealer: int
    shuffles: tuple[Cards, ...]
    players: tuple[Player, ...] | None = None  # only when a seat has changed hands
    fair: Json | None = None  # what the round's shuffles derive from: docs/shuffles.md
    joined: tuple[int, ...] = ()  # the starting scores of latecomers, who take new, last seats
    head_starts: tuple[int, ...] = ()  # by seat, how many cards fewer it deals, if any

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        data: dict[str, Any] = {"round": self.round, "dealer": self.dealer}
        if self.players:
            data["players"] = [player.to_dict() for player in self.players]
        if self.joined:
            data["joined"] = list(self.joined)
        if self.head_starts:
            data["head_starts"] = list(self.head_starts)
        if self.fair:
            data["fair"] = self.fair
        return data | _written(self.shuffles)


@dataclass(frozen=True, slots=True)
class Step:
    """A move with any shuffle and score that it caused: one line, saved whole or not at all."""

    seat: int
    move: Move
    shuffles: tuple[Cards, ...] = ()
    score: Score | None = None

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        data: dict[str, Any] = {"seat": self.seat, "move": str(self.move)}
        if self.score:
            data["score"] = self.score.to_dict()
        return data | _written(self.shuffles)


@dataclass(frozen=True, slots=True)
class Call:
    """The host cuts the match short: after a last round, or at once, with its `winners`."""

    call: Literal["last_round", "stop"]
    winners: tuple[int, ...] = ()
    shuffles: ClassVar[tuple[Cards, ...]] = ()

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        return {"call": self.call} | ({"winners": list(self.winners)} if self.winners else {})


RecordEntry = Deal | Step | Call


def version_for(entry: RecordEntry) -> int:
    """The oldest version of the format that can say it."""
    if isinstance(entry, Deal) and entry.head_starts:
        return 3
    return 2 if isinstance(entry, Call) or (isinstance(entry, Deal) and entry.joined) else 1


def entry_from_dict(data: Json) -> RecordEntry:
    """The entry that `to_dict` wrote. Raises a UserError for what it cannot read."""
    if "call" in data:
        return _call(data)
    shuffles = tuple(map(_shuffle, _items(data, "shuffles", str))) if "shuffles" in data else ()
    if "round" in data:
        _only(data, "round", "dealer", "shuffles", "players", "fair", "joined", "head_starts")
        return Deal(
            _field(data, "round", int),
            _field(data, "dealer", int),
            shuffles,
            _players(data) if "players" in data else None,
            _field(data, "fair", dict) if "fair" in data else None,
            tuple(_items(data, "joined", int)) if "joined" in data else (),
            tuple(_items(data, "head_starts", int)) if "head_starts" in data else (),
        )
    _only(data, "seat", "move", "shuffles", "score")
    seat, text = _field(data, "seat", int), _field(data, "move", str)
    try:
        move = Move.parse(text)
    except ValueError:
        raise BadFile("bad_move", move=quoted(text)) from None
    score = _score(_field(data, "score", dict)) if "score" in data else None
    return Step(seat, move, shuffles, score)


def _call(data: Json) -> Call:
    match _field(data, "call", str).strip().lower():
        case "last_round":
            _only(data, "call")
            return Call("last_round")
        case "stop":
            _only(data, "call", "winners")
            return Call("stop", tuple(_items(data, "winners", int)))
    raise BadFile("bad_field", key="call")


def _written(shuffles: tuple[Cards, ...]) -> dict[str, Any]:
    return {"shuffles": [" ".join(notation(cards)) for cards in shuffles]} if shuffles else {}


def _shuffle(text: str) -> Cards:
    cards = []
    for word in text.split():
        try:
            cards.append(whole_card(word))
        except ValueError:
            raise BadFile("bad_card", card=quoted(word)) from None
    return tuple(cards)


def _score(data: Json) -> Score:
    _only(data, "winner", "points", "scores")
    scores = tuple(_items(data, "scores", int))
    return Score(_field(data, "winner", int), _field(data, "points", int), scores)


def _players(data: Json) -> tuple[Player, ...]:
    return tuple(map(_player, _items(data, "players", dict)))


def _player(data: Json) -> Player:
    _only(data, "name", "bot")
    bot = None if data.get("bot") is None else printable(_field(data, "bot", str))[:100].lower()
    return Player(clean_name(_field(data, "name", str)), bot)


def _field(data: Json, key: str, kind: type[T]) -> T:
    value = data.get(key)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise BadFile("bad_field", key=key)
    return value


def _items(data: Json, key: str, kind: type[T]) -> list[T]:
    return [_field({key: item}, key, kind) for item in _field(data, key, list)]


def _only(data: Json, *keys: str) -> None:
    for key in data:
        if key not in keys:
            raise BadFile("unknown_field", key=quoted(key))
