"""The shape of a table's league, for /openapi.json. docs/protocol.md describes it."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from unomesa.protocol.scorepad import PadRound


class LeaguePerson(TypedDict):
    """Someone whom the table knows, whether or not they have played."""

    player: int
    name: str
    bot: str | None
    face: int
    color: int
    retired: bool


class LeaguePlayer(LeaguePerson):
    """A person's line. A `rating` of 1 is what luck alone would win."""

    rating: float
    matches: int
    wins: int
    average_points: float
    average_place: float
    rounds_won: int
    streak: int
    best_streak: int


class HeadToHead(TypedDict):
    """The matches that two people both played, and how many the first won against the other."""

    player: int
    other: int
    matches: int
    wins: int


class LeagueRecord(TypedDict):
    """The biggest stack, in cards, or the longest round that a person won, in moves."""

    record: Literal["stack", "longest"]
    count: int
    player: int
    match: int


class Result(TypedDict):
    """A match, with everyone who played in it. `winners` are places in those lists."""

    number: int
    ended_at: float | None
    day: str | None
    struck: bool
    real_cards: bool
    target: int
    scoring: str
    players: list[int]
    names: list[str]
    bots: list[str | None]
    scores: list[int]
    places: list[int]
    winners: list[int]
    head_starts: NotRequired[list[int]]  # only if someone was dealt fewer cards
    kept: Literal["record", "pad"] | None


class LeagueMatch(Result):
    """A past match. One from a sheet of totals has no rounds."""

    rounds: int


class League(TypedDict):
    """One period's league. `champions` are last month's, whatever the period."""

    period: str
    months: list[str]
    champions: list[int]
    people: list[LeaguePerson]
    players: list[LeaguePlayer]
    head_to_head: list[HeadToHead]
    records: list[LeagueRecord]
    matches: list[LeagueMatch]
    more: bool
    backup_days: int | None


class SheetMatch(TypedDict):
    """A match as it was read. One that is `known` is in the league already."""

    day: str
    names: list[str]
    scores: list[int]
    winners: list[int]
    known: bool


class Imported(TypedDict):
    """What a sheet added, or would add."""

    added: int
    skipped: int
    new_people: list[str]
    matches: list[SheetMatch]


class PastPad(TypedDict):
    """The scorepad of a past match, with its rules and the people on it."""

    rules: dict[str, Any]
    people: list[LeaguePerson]
    rounds: list[PadRound]
