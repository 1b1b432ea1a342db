"""A contest, and the batches of games that threads, processes and Dask workers all play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from unomesa import kernel
from unomesa.bots import expert
from unomesa.engine import Rules
from unomesa.lab.arena import printing
from unomesa.lab.arena.entrants import Entrant
from unomesa.lab.arena.referee import BotFailed, Referee
from unomesa.lab.arena.seat_orders import SeatOrder, orders, turns_of
from unomesa.lab.arena.supervising import Running, Supervisor
from unomesa.lab.arena.tally import Tally

# Rounds in a batch: about a tenth of a second, so that progress shows and Ctrl-C answers.
_COMPILED_BATCH, _REFERENCE_BATCH, _SEARCH_BATCH = 20_000, 20, 1
_ROUNDS_IN_A_MATCH = 20
_FEWEST_BATCHES = 16


class Game(NamedTuple):
    """One round or match. Bots go by their place in the line-up."""

    number: int
    deal: int
    seating: SeatOrder
    winners: tuple[int, ...]
    rounds: int
    decisions: int
    fault: int | None = None  # the bot that lost it by one


class Batch(NamedTuple):
    """What some deals came to; and if they are kept, their games, and their records by number."""

    tally: Tally
    records: dict[int, str]
    games: list[Game]
    first_faults: dict[int, BotFailed]  # by bot


class Parcel(NamedTuple):
    """What comes back from another process: what bots printed there, by name, and the outcome."""

    printed: list[tuple[str, str]]
    outcome: Batch | BotFailed

    def open(self, hear: printing.Hear) -> Batch:
        """Raises BotFailed."""
        for bot, line in self.printed:
            hear(bot, line)
        if isinstance(self.outcome, BotFailed):
            raise self.outcome
        return self.outcome


@dataclass(frozen=True, slots=True)
class Contest:
    """`games` rounds, or matches. A game depends on the seed and its number alone."""

    entrants: tuple[Entrant, ...]
    rules: Rules
    games: int
    matches: bool
    seed: int
    recorded: bool
    compiled: bool  # settled once, so that a worker without the kernel cannot play other games
    balanced: bool = False  # each deal is played from every seat
    keeps_games: bool = False
    time_limit: float | None = None  # with one, a bot's fault only loses it the game

    @property
    def turns(self) -> int:
        """How many games each deal is played in."""
        return len(self.entrants) if self.balanced else 1

    @property
    def deals(self) -> int:
        """How many different games there are."""
        return self.games // self.turns

    @property
    def names(self) -> list[str]:
        """The bots, as they were lined up."""
        return [entrant.name for entrant in self.entrants]

    @property
    def seats_expert(self) -> bool:
        """Whether `expert` plays."""
        return any(entrant.level == "expert" for entrant in self.entrants)

    @property
    def searches(self) -> bool:
        """Whether `expert` is seated and can search."""
        return self.seats_expert and kernel.can_search(self.rules)

    def batches(self) -> Iterator[range]:
        """The deals' numbers, cut the same way however many workers there are."""
        slow = _SEARCH_BATCH if self.searches else _REFERENCE_BATCH
        size = _COMPILED_BATCH if self.compiled else slow
        size //= _ROUNDS_IN_A_MATCH if self.matches else 1
        size = max(1, min(size // self.turns, self.deals // _FEWEST_BATCHES))
        deals = range(self.deals)
        return (deals[start : start + size] for start in range(0, self.deals, size))

    def warm_up(self) -> None:
        """Load or compile what the games will need, so that the clock counts play alone."""
        if self.compiled:
            kernel.warm_up()
        elif self.searches:
            expert.warm_up()

    def play(self, deals: range, supervisor: Supervisor) -> Batch:
        """Play a batch. Raises BotFailed."""
        batch = Batch(self.blank_tally(), {}, [], {})
        if self.compiled:
            self._on_kernel(deals, batch)
        else:
            self._on_reference(deals, batch, supervisor)
        batch.games.sort()
        if self.balanced:
            won = Counter((game.deal, bot) for game in batch.games for bot in game.winners)
            batch.tally.wins_squared = squares = [0] * len(self.entrants)
            for (_, bot), wins in won.items():
                squares[bot] += wins**2
        return batch if self.keeps_games else batch._replace(games=[])

    def play_away(self, deals: range, running: Running | None = None) -> Parcel:
        """Play a batch in a worker's process."""
        printed: list[tuple[str, str]] = []
        supervisor = Supervisor(printing.capped(lambda *line: printed.append(line)), running)
        try:
            return Parcel(printed, self.play(deals, supervisor))
        except BotFailed as failure:
            return Parcel(printed, failure)

    def blank_tally(self) -> Tally:
        """With a place for each bot."""
        return Tally([0] * len(self.entrants), faults=[0] * len(self.entrants))

    def _seatings(self, deal: int) -> list[SeatOrder]:
        if not self.balanced:
            return [tuple(range(len(self.entrants)))]
        return turns_of(self._orders[deal % len(self._orders)])

    @property
    def _orders(self) -> list[SeatOrder]:
        return orders(len(self.entrants), self.rules.teams, self.seed)

    def _on_kernel(self, deals: range, batch: Batch) -> None:
        from unomesa.kernel.games import play

        step = len(self._orders) if self.balanced else 1
        for alike in (deals[start::step] for start in range(min(step, len(deals)))):
            for turn, seating in enumerate(self._seatings(alike[0])):
                names = [self.entrants[bot].level for bot in seating]
                played, outcomes = play(self.rules, names, self.seed, alike, self.matches)
                tally = Tally(
                    wins=list(played.wins),
                    games=len(alike),
                    rounds=played.rounds,
                    decisions=played.decisions,
                    decisions_squared=played.decisions_squared,
                    first_seat_wins=played.first_seat_wins,
                    first_seat_due=Fraction(played.rounds, len(seating)),
                    blocked=played.blocked,
                )
                _count_in(batch, tally, seating)
                if self.balanced or self.keeps_games:
                    turns, alone = self.turns, [(bot,) for bot in seating]
                    batch.games.extend(
                        Game(deal * turns + turn, deal, seating, alone[seat], rounds, decisions)
                        for deal, (seat, rounds, decisions) in zip(
                            alike, outcomes.tolist(), strict=True
                        )
                    )

    def _on_reference(self, deals: range, batch: Batch, supervisor: Supervisor) -> None:
        rules = self.rules if self.matches else self.rules.with_switches(target=0)
        own_bots = not all(entrant.is_ours for entrant in self.entrants)
        for deal in deals:
            for number, seating in enumerate(self._seatings(deal), deal * self.turns):
                tally, seated = Tally([0] * len(seating)), [self.entrants[bot] for bot in seating]
                referee, faulty = Referee(seated, rules, self.seed, deal, number), None
                with (
                    supervisor.game(f"{self.seed} {deal}") if own_bots else nullcontext() as seater
                ):
                    failure = referee.play(tally, seater, forfeits=self.time_limit is not None)
                if failure:
                    batch.tally.faults[faulty := seating[failure.seat]] += 1
                    batch.first_faults.setdefault(faulty, failure)
                winners = tuple(bot for bot, won in zip(seating, tally.wins, strict=True) if won)
                batch.games.append(
                    Game(number, deal, seating, winners, tally.rounds, tally.decisions, faulty)
                )
                _count_in(batch, tally, seating)
                if self.recorded:
                    batch.records[number] = referee.record()


def _count_in(batch: Batch, by_seat: Tally, seating: SeatOrder) -> None:
    wins = [by_seat.wins[seating.index(bot)] for bot in range(len(seating))]
    batch.tally.add(replace(by_seat, wins=wins))
