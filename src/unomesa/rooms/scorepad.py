"""A match played with real cards: what people entered, and what the engine makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from unomesa.engine import BadRules, Card, Match, RoundResult, Rules
from unomesa.engine.play.ending import KNOCK_OUT_POINTS

Hand = dict[str, Any]
"""A `player`, and their `cards`, or a `total`, or that they were `knocked_out`."""
Sheet = dict[str, Any]
"""One round as it was entered: its `players` in order, its `winner` and its `hands`."""

MOST_ROUNDS = 200


@dataclass(slots=True)
class Scorepad:
    """JSON-ready. Everyone in it is named by player, since people come and go between rounds."""

    first_dealer: int
    sheets: list[Sheet] = field(default_factory=list)
    winner: int | None = None  # of the round that is being entered
    hands: list[Hand] = field(default_factory=list)  # of that round

    @property
    def players(self) -> set[int]:
        """Everyone who is on a sheet."""
        return {player for sheet in self.sheets for player in sheet["players"]}

    def place_for(self, seats: Sequence[int]) -> int:
        """Where a newcomer sits: in a chair that has been left, or else last."""
        before = self.sheets[-1]["players"] if self.sheets else []
        left = (place for place, player in enumerate(before) if player not in seats)
        return next(left, len(seats))


def worth(hand: Hand, rules: Rules) -> int:
    """What a hand counts for."""
    if hand.get("knocked_out"):
        return KNOCK_OUT_POINTS
    cards = map(Card.parse, hand.get("cards", ()))
    return int(hand["total"]) if "total" in hand else sum(map(rules.points, cards))


class Sums:
    """The pad added up from its first round, so that a correction changes all that follows."""

    def __init__(self, pad: Scorepad, rules: Rules, seats: Sequence[int], last_round: int) -> None:
        self._rules, self._last_round = rules, last_round
        # For each sheet; None if it comes after the end, or its winner was already out.
        self.by_sheet: list[RoundResult | None] = []
        self.results: list[RoundResult] = []
        self.lineups: list[list[int]] = []  # for each result
        self.out: set[int] = set()
        self.dealer: int | None = pad.first_dealer
        self._scores: dict[int, int] = {}
        self._start = 0  # a newcomer's score
        for sheet in pad.sheets:
            over = self.results and self.results[-1].match_winners
            self.by_sheet.append(None if over or sheet["winner"] in self.out else self._add(sheet))
        self.scores = self._scores_of(seats)
        try:
            match = self._match(seats)
        except BadRules:
            self.dealer, self.starts, self.is_last_round = None, None, False
        else:
            self.dealer, self.starts = seats[match.dealer], seats[match.after(match.dealer)]
            self.is_last_round = match.is_last_round

    def _add(self, sheet: Sheet) -> RoundResult:
        players, rules = sheet["players"], self._rules
        counts = {hand["player"]: worth(hand, rules) for hand in sheet["hands"]}
        worths = [0 if player in self.out else counts.get(player, 0) for player in players]
        match = self._match(players)
        result = match.score_hands(players.index(sheet["winner"]), worths)
        self.results.append(result)
        self.lineups.append(players)
        self._scores.update(zip(players, result.scores, strict=True))
        self.out.update(players[seat] for seat in result.eliminated)
        self.dealer, self._start = players[match.dealer], match.starting_score
        return result

    def _match(self, players: Sequence[int]) -> Match:
        """The match as it stands for these players."""
        match = Match(self._rules, len(players), 0, results=self.results)
        match.scores = self._scores_of(players)
        match.out = tuple(seat for seat, player in enumerate(players) if player in self.out)
        if len(match.out) == len(players):
            raise BadRules("everyone is out", "player_count", players=0)
        match.last_round_called = 0 < self._last_round <= len(self.results) + 1
        # If the dealer has left, the deal passes on round the table as it was.
        before = self.lineups[-1] if self.lineups else []
        onward = before[before.index(self.dealer) :] + before if self.dealer in before else []
        playing = [player for player in players if player not in self.out]
        dealer = next(one for one in (self.dealer, *onward, *playing) if one in playing)
        match.dealer = players.index(dealer)
        return match

    def _scores_of(self, players: Sequence[int]) -> tuple[int, ...]:
        if self._rules.teams and self.results and len(players) == len(self.lineups[-1]):
            return self.results[-1].scores  # a substitute takes over the team's score
        return tuple(self._scores.get(player, self._start) for player in players)
