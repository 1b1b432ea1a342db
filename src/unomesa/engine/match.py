"""A match: rounds, scores, a moving dealer and the target."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from unomesa.engine.cards import Shuffle
from unomesa.engine.errors import native, quoted
from unomesa.engine.events import Event, RoundEnded
from unomesa.engine.moves import Move
from unomesa.engine.refusals import Code, IllegalMove, Refusal
from unomesa.engine.results import RoundResult, Standing
from unomesa.engine.round import Round
from unomesa.engine.rules import Rules
from unomesa.engine.setup.dealing import head_starts_for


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
        players, dealer = native(players), native(dealer)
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
        self.last_round_called = False
        self.head_starts: tuple[int, ...] = ()  # of the round in play, or the last one
        self._shuffle = shuffle

    @property
    def turn(self) -> int | None:
        """The seat that owes a move; None when no round is in play."""
        return self.round.turn if self.round else None

    @property
    def starting_score(self) -> int:
        """What a latecomer starts on: the score of whoever is last, of those still playing."""
        ranked = [seat for seat in self.rules.ranking(self.scores) if seat not in self.out]
        return self.scores[ranked[-1]]

    @property
    def is_last_round(self) -> bool:
        """Whether the round in play, or else the next one, ends the match unless it is tied."""
        return self.last_round_called or 0 < self.rules.rounds <= len(self.results) + 1

    def call_last_round(self) -> None:
        """The round in play, or else the next one, is the last. A tie still means another."""
        if self.winners:
            raise ValueError("the match is over")
        self.last_round_called = True
        if self.round and self.turn is not None:
            self._tell_standing(self.round)

    def stop(self) -> None:
        """End the match now. A round in play is dropped, and whoever leads wins or shares it."""
        if self.winners or not self.results:
            raise ValueError("the match is over" if self.winners else "no round has been scored")
        if self.turn is not None:
            self.round = None
        self.winners = self.rules.leaders(self.results[-1].scores, self.out)
        self.results[-1] = replace(self.results[-1], match_winners=self.winners)

    def add_seat(self, score: int) -> None:
        """One more player, in the last seat, from the next deal on. Raises BadRules."""
        self.rules.check_deal(self.players + 1)
        self.players, self.scores = self.players + 1, (*self.scores, native(score))

    def deal(self, head_starts: Iterable[int] = ()) -> Round:
        """Start the next round. `head_starts` is as for `Round.deal`."""
        if self.winners or self.turn is not None:
            raise ValueError("the match is over" if self.winners else "a round is still in play")
        fewer = self.head_starts = head_starts_for(self.rules, self.players, head_starts)
        self.round = Round.deal(
            self.rules, self.players, self.dealer, self._shuffle, out=self.out, head_starts=fewer
        )
        self._tell_standing(self.round)
        return self.round

    def _tell_standing(self, round_: Round) -> None:
        scores = tuple(self.scores[: round_.players])  # a latecomer plays from the next deal
        number = len(self.results) + 1
        round_.place_in(Standing(number, scores, self.is_last_round, self.head_starts))

    def apply(self, seat: int, move: Move) -> list[Event]:
        """As `Round.apply`; a move that ends the round also scores it."""
        if self.round is None:
            raise IllegalMove(Refusal(Code.ROUND_OVER), f"seat {seat} cannot {move}")
        events = self.round.apply(seat, move)
        if isinstance(events[-1], RoundEnded):
            self._score(self.round, events[-1])
        return events

    def after(self, seat: int) -> int:
        """The next seat, clockwise, that is still in the match."""
        playing = [other for other in range(self.players) if other not in self.out]
        return next((other for other in playing if other > seat), playing[0])

    def score_hands(self, winner: int, worths: Sequence[int]) -> RoundResult:
        """Score a round that was played with real cards, from what each hand is worth."""
        team = self.rules.team_of(winner, self.players)
        points = sum(worth for seat, worth in enumerate(worths) if seat not in team)
        return self._add(self._result(winner, points, worths))

    def _score(self, round_: Round, end: RoundEnded) -> None:
        worths = [round_.worth(seat) for seat in range(self.players)]
        self._add(
            replace(
                self._result(end.winner, end.points, worths),
                blocked=end.blocked,
                hands=end.hands,
                finished=round_.finished,
                knocked_out=round_.knocked_out,
                side=round_.side,
            )
        )

    def _result(self, winner: int, points: int, worths: Sequence[int]) -> RoundResult:
        seats, winners = range(self.players), self.rules.team_of(winner, self.players)
        gained = tuple(points if seat in winners else 0 for seat in seats)
        scores = tuple(self.scores[seat] + gained[seat] for seat in seats)
        return RoundResult(
            number=len(self.results) + 1,
            winner=winner,
            points=points,
            blocked=False,
            hands=((),) * self.players,
            counted=tuple(0 if seat in winners else worths[seat] for seat in seats),
            gained=gained,
            scores=scores,
            eliminated=(),
            match_winners=winners if max(scores) >= self.rules.target else (),
        )

    def _add(self, result: RoundResult) -> RoundResult:
        teams = [self.rules.team_of(seat, self.players) for seat in range(self.players)]
        for rule in self.rules.book.house_rules:
            result = rule.score(result, self.out, teams)
        if self.is_last_round and not result.match_winners:
            leaders = self.rules.leaders(result.scores, (*self.out, *result.eliminated))
            if leaders in teams:  # or else it is a tie, and there is another round
                result = replace(result, match_winners=leaders)
        self.results.append(result)
        self.scores, self.winners = result.scores, result.match_winners
        self.out = tuple(sorted(self.out + result.eliminated))
        self.dealer = self.after(self.dealer)
        return result
