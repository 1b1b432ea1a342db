"""A match: rounds, scores, a moving dealer and the target."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from unomesa.engine.cards import Cards, Shuffle
from unomesa.engine.errors import Code, IllegalMove, Refusal, quoted
from unomesa.engine.events import Event, RoundEnded
from unomesa.engine.moves import Move
from unomesa.engine.plain import from_plain, to_plain
from unomesa.engine.round import Round
from unomesa.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class RoundResult:
    """A round's score sheet. Everything in it is public; the tuples go by seat."""

    number: int  # from 1
    winner: int
    points: int
    blocked: bool
    hands: tuple[Cards, ...]
    counted: tuple[int, ...]  # what each hand counted for: 0 for the winner and a partner
    gained: tuple[int, ...]
    scores: tuple[int, ...]
    eliminated: tuple[int, ...]  # the seats that left with this round
    match_winners: tuple[int, ...]  # a seat or a team, if this round settled the match

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        return to_plain(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> RoundResult:
        """The result that `to_dict` wrote."""
        return from_plain(cls, data)


class Match:
    """Call `deal`, `apply` moves until the round is over, and repeat until `winners`."""

    def __init__(
        self,
        rules: Rules,
        players: int,
        dealer: int | None = None,
        shuffle: Shuffle | None = None,
        *,
        results: Sequence[RoundResult] = (),
    ) -> None:
        """`dealer` deals next, and is drawn by lot unless given. `results` are rounds already
        played, to carry on from."""
        rules.check_deal(players)
        if dealer is None:
            dealer = random.SystemRandom().randrange(players)
        elif type(dealer) is not int or not 0 <= dealer < players:
            raise ValueError(f"the dealer must be a seat, not {quoted(dealer)}")
        self.rules = rules
        self.players = players
        self.dealer = dealer  # of the round in play, or else of the next one
        self.round: Round | None = None  # the one in play, or the last one
        self.results = list(results)
        self.scores = results[-1].scores if results else (0,) * players  # partners show the same
        self.out = tuple(sorted(seat for result in results for seat in result.eliminated))
        self.winners = results[-1].match_winners if results else ()
        self._shuffle = shuffle

    @property
    def turn(self) -> int | None:
        """The seat that owes a move; None when no round is in play."""
        return self.round.turn if self.round else None

    def deal(self) -> Round:
        """Start the next round."""
        if self.winners or self.turn is not None:
            raise ValueError("the match is over" if self.winners else "a round is still in play")
        self.round = Round.deal(self.rules, self.players, self.dealer, self._shuffle, out=self.out)
        return self.round

    def apply(self, seat: int, move: Move) -> list[Event]:
        """As `Round.apply`; a move that ends the round also scores it."""
        if self.round is None:
            raise IllegalMove(Refusal(Code.ROUND_OVER), f"seat {seat} cannot {move}")
        events = self.round.apply(seat, move)
        if isinstance(events[-1], RoundEnded):
            self._score(events[-1])
        return events

    def _team(self, seat: int) -> tuple[int, ...]:
        return self.rules.team_of(seat, self.players)

    def _score(self, end: RoundEnded) -> None:
        seats, winners = range(self.players), self._team(end.winner)
        counted = tuple(
            0 if seat in winners else sum(map(self.rules.points, end.hands[seat])) for seat in seats
        )
        if self.rules.scoring == "winner":
            gained = tuple(end.points if seat in winners else 0 for seat in seats)
        else:
            gained = tuple(sum(counted[mate] for mate in self._team(seat)) for seat in seats)
        self.scores = tuple(self.scores[seat] + gained[seat] for seat in seats)
        eliminated = self._eliminate()
        self.winners = self._match_winners(winners)
        self.results.append(
            RoundResult(
                number=len(self.results) + 1,
                winner=end.winner,
                points=end.points,
                blocked=end.blocked,
                hands=end.hands,
                counted=counted,
                gained=gained,
                scores=self.scores,
                eliminated=eliminated,
                match_winners=self.winners,
            )
        )
        playing = self._playing()
        self.dealer = next((seat for seat in playing if seat > self.dealer), playing[0])

    def _playing(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.out]

    def _eliminate(self) -> tuple[int, ...]:
        if self.rules.scoring != "elimination" or self.rules.target == 0:
            return ()
        leaving = tuple(seat for seat in self._playing() if self.scores[seat] >= self.rules.target)
        self.out = tuple(sorted(self.out + leaving))
        return leaving

    def _match_winners(self, round_winners: tuple[int, ...]) -> tuple[int, ...]:
        if self.rules.target == 0:
            return round_winners
        if max(self.scores) < self.rules.target:
            return ()
        if self.rules.scoring == "winner":
            return round_winners
        leaders = self._playing()
        if self.rules.scoring == "lowest":
            leaders = [seat for seat in leaders if self.scores[seat] == min(self.scores)]
        team = self._team(leaders[0])
        return team if len(leaders) == len(team) else ()
