"""The shape of a table's league, for /openapi.json. docs/game-night.md describes it."""

from typing import Literal

from typing_extensions import TypedDict


class LeaguePlayer(TypedDict):
    """A person's line. A `rating` of 1 is what luck alone would win."""

    player: int
    name: str
    face: int
    color: int
    retired: bool
    rating: float
    matches: int
    wins: int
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


class LeagueMatch(TypedDict):
    """A past match, by seat. Someone who sat down after its last round has no score."""

    number: int
    ended_at: float
    players: list[int]
    names: list[str]
    winners: list[int]
    rounds: int
    scores: list[int | None]
    real_cards: bool
    struck: bool


class League(TypedDict):
    """One period's league. `champions` are last month's, whatever the period."""

    period: str
    months: list[str]
    champions: list[int]
    players: list[LeaguePlayer]
    head_to_head: list[HeadToHead]
    records: list[LeagueRecord]
    matches: list[LeagueMatch]
    more: bool
    backup_days: int | None
