"""A match played with real cards: what people entered, and what the engine makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from unomesa.engine import BadRules, Card, Match, RoundResult, Rules
from unomesa.engine.play.ending import KNOCK_OUT_POINTS

Hand = dict[str, Any]
"""A `player`, and their `cards`, or a `total`, or that they were `knocked_out`."""
Sheet = dict[str, Any]
"""One round as it was entered: its `players` in order, its `winner` and its `hands`."""

MOST_ROUNDS = 200
_BIGGEST_HAND = 25  # cards; a total that needs more is far likelier a slip of the finger


@dataclass(slots=True)
class Scorepad:
    """JSON-ready. Everyone in it is named by player, since people come and go between rounds."""

    first_dealer: int
    sheets: list[Sheet] = field(default_factory=list)  # `Sums` needs them replaced, never changed
    winner: int | None = None  # of the round that is being entered
    hands: list[Hand] = field(default_factory=list)  # of that round
    chairs: list[int] | None = None  # how people last sat, once they have changed chairs
    seated_at_end: list[int] | None = None  # who was playing, should a correction reopen the match

    @property
    def is_full(self) -> bool:
        """Whether it has room for no more rounds."""
        return len(self.sheets) >= MOST_ROUNDS

    @property
    def _last_seated(self) -> list[int]:
        return self.chairs or (self.sheets[-1]["players"] if self.sheets else [])

    def chairs_left(self, seats: Sequence[int]) -> list[int]:
        """The places of those who have got up since."""
        return [place for place, one in enumerate(self._last_seated) if one not in seats]

    def place_for(self, player: int | None, seats: Sequence[int]) -> int:
        """Where someone sits down: in their own chair, or another that was left, or else last."""
        before, left = self._last_seated, self.chairs_left(seats)
        empty = left[sum(one not in before for one in seats) :]  # newcomers have the first
        if not empty:
            return len(seats)
        own = [place for place in empty if before[place] == player]
        chair = (own or empty)[0]
        return chair - empty.index(chair)


def worth(hand: Hand, rules: Rules) -> int:
    """What a hand counts for."""
    if hand.get("knocked_out"):
        return KNOCK_OUT_POINTS
    cards = map(Card.parse, hand.get("cards", ()))
    return int(hand["total"]) if "total" in hand else sum(map(rules.points, cards))


def with_worth(hands: Sequence[Hand], rules: Rules) -> list[Hand]:
    """The hands as a state shows them."""
    return [hand | {"worth": worth(hand, rules)} for hand in hands]


@lru_cache(maxsize=256)
def dearest_hand(rules: Rules, players: int) -> int:
    """What the biggest likely hand is worth, if it has all the dearest cards."""
    edition = rules.book.edition
    cards = rules.mercy - 1 if rules.mercy else _BIGGEST_HAND
    sides = (
        map(rules.points, side * edition.decks_for(players)) for side in edition.sides.values()
    )
    return max(sum(sorted(points)[-cards:]) for points in sides)


def former_seats(before: Sequence[int], now: Sequence[int], rules: Rules) -> list[int] | None:
    """For each seat, one that its team had before. None if partners have been parted."""
    count = len(before)
    teams = sorted({rules.team_of(seat, count) for seat in range(count)})
    was = {before[seat]: team for team in teams for seat in team}
    stayed = [{was[now[seat]] for seat in team if now[seat] in was} for team in teams]
    kept = [team for found in stayed for team in found]
    if any(len(found) > 1 for found in stayed) or len(set(kept)) < len(kept):
        return None
    replaced = (team for team in teams if team not in kept)  # both partners have gone
    former = {
        team: found.pop() if found else next(replaced)
        for team, found in zip(teams, stayed, strict=True)
    }
    return [former[rules.team_of(seat, count)][0] for seat in range(count)]


@dataclass(frozen=True)
class Standing:
    """A sheet, and how the match stood after it."""

    rules: Rules
    dealer: int  # of the next round
    sheet: Sheet = field(default_factory=dict)
    result: RoundResult | None = None  # None after the end, or if its winner was already out
    counted: int = 0  # the results so far
    scores: dict[int, int] = field(default_factory=dict)
    start: int = 0  # a newcomer's score
    out: frozenset[int] = frozenset()
    players: frozenset[int] = frozenset()  # on any sheet so far

    @cached_property
    def shown(self) -> Sheet:
        """As a state shows it. It stays the same object, so a patch passes over it at once."""
        return self.sheet | {
            "hands": with_worth(self.sheet["hands"], self.rules),
            "gained": self.result and list(self.result.gained),
            "scores": self.result and list(self.result.scores),
        }


def in_common(before: list[Any], after: list[Any]) -> int:
    """How many items two lists begin with alike."""
    most = min(len(before), len(after))
    if before[:most] == after[:most]:  # nearly always, and quick when they are the same objects
        return most
    return next(place for place in range(most) if before[place] != after[place])


class Sums:
    """The pad added up. It carries on from `earlier` sums, at the first sheet that differs."""

    def __init__(
        self,
        pad: Scorepad,
        rules: Rules,
        seats: Sequence[int],
        last_round: int,
        earlier: Sums | None = None,
    ) -> None:
        self._rules, self._last_round, self._reseated = rules, last_round, bool(pad.chairs)
        self._given = rules, last_round, self._reseated, pad.first_dealer
        self._sheets = list(pad.sheets)
        self.lines: list[Standing] = []  # for each sheet
        self.results: list[RoundResult] = []
        self.lineups: list[list[int]] = []  # for each result
        self._last = Standing(rules, pad.first_dealer)
        same = earlier is not None and earlier._given == self._given
        if earlier and same and (kept := in_common(earlier._sheets, pad.sheets)):
            self.lines, self._last = earlier.lines[:kept], earlier.lines[kept - 1]
            self.results = earlier.results[: self._last.counted]
            self.lineups = earlier.lineups[: self._last.counted]
        for sheet in pad.sheets[len(self.lines) :]:
            self._last = self._line(sheet)
            self.lines.append(self._last)
        self.out, self.players = self._last.out, self._last.players
        self.scores = self._scores_of(seats)
        try:
            match = self._match(seats)
        except BadRules:
            self.dealer, self.starts, self.is_last_round = None, None, False
        else:
            self.dealer, self.starts = seats[match.dealer], seats[match.after(match.dealer)]
            self.is_last_round = match.is_last_round

    def counted_before(self, number: int) -> int:
        """How many results there are before this sheet."""
        return self.lines[number - 2].counted if number > 1 else 0

    def _line(self, sheet: Sheet) -> Standing:
        players, last = sheet["players"], self._last
        line = replace(last, sheet=sheet, result=None, players=last.players.union(players))
        if (self.results and self.results[-1].match_winners) or sheet["winner"] in last.out:
            return line
        counts = {hand["player"]: worth(hand, self._rules) for hand in sheet["hands"]}
        worths = [0 if player in last.out else counts.get(player, 0) for player in players]
        match = self._match(players)
        result = match.score_hands(players.index(sheet["winner"]), worths)
        self.lineups.append(players)
        return replace(
            line,
            dealer=players[match.dealer],
            result=result,
            counted=len(self.results),
            scores=last.scores | dict(zip(players, result.scores, strict=True)),
            start=match.starting_score,
            out=last.out.union(players[seat] for seat in result.eliminated),
        )

    def _match(self, players: Sequence[int]) -> Match:
        """The match as it stands for these players. A round that it scores joins `results`."""
        match, out, due = Match(self._rules, len(players), 0), self._last.out, self._last.dealer
        match.results, match.scores = self.results, self._scores_of(players)
        match.out = tuple(seat for seat, player in enumerate(players) if player in out)
        if len(match.out) == len(players):
            raise BadRules("everyone is out", "player_count", players=0)
        match.last_round_called = 0 < self._last_round <= len(self.results) + 1
        # If the dealer has left, the deal passes on round the table as it was.
        before = self.lineups[-1] if self.lineups else []
        onward = before[before.index(due) :] + before if due in before else []
        playing = [player for player in players if player not in out]
        dealer = next(one for one in (due, *onward, *playing) if one in playing)
        match.dealer = players.index(dealer)
        return match

    def _scores_of(self, players: Sequence[int]) -> tuple[int, ...]:
        if self._rules.teams and self.results and len(players) == len(self.lineups[-1]):
            # A substitute takes over the team's score, and a team takes it to other chairs.
            moved = self._reseated and former_seats(self.lineups[-1], players, self._rules)
            return tuple(self.results[-1].scores[seat] for seat in moved or range(len(players)))
        return tuple(self._last.scores.get(player, self._last.start) for player in players)
