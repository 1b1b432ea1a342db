"""A contest, and the batches of games that threads, processes and Dask workers all play."""

from __future__ import annotations

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from unomesa import kernel
from unomesa.bots import expert
from unomesa.engine import Rules
from unomesa.lab.entrants import Entrant
from unomesa.lab.referee import Referee
from unomesa.lab.tally import Tally

# Rounds in a batch: about a tenth of a second, so that progress shows and Ctrl-C answers.
_COMPILED_BATCH, _REFERENCE_BATCH, _SEARCH_BATCH = 20_000, 20, 1
_ROUNDS_IN_A_MATCH = 20
_FEWEST_BATCHES = 16

_OWN_BOTS = threading.Lock()


class Batch(NamedTuple):
    """What some games came to, and their records by number if those are kept."""

    tally: Tally
    records: dict[int, str]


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

    @property
    def names(self) -> list[str]:
        """The bots, by seat."""
        return [entrant.name for entrant in self.entrants]

    @property
    def searches(self) -> bool:
        """Whether `expert` is seated and can search."""
        return "expert" in self.names and kernel.can_search(self.rules)

    def batches(self) -> Iterator[range]:
        """The games' numbers, cut the same way however many workers there are."""
        slow = _SEARCH_BATCH if self.searches else _REFERENCE_BATCH
        size = _COMPILED_BATCH if self.compiled else slow
        size //= _ROUNDS_IN_A_MATCH if self.matches else 1
        size = max(1, min(size, self.games // _FEWEST_BATCHES))
        games = range(self.games)
        return (games[start : start + size] for start in range(0, self.games, size))

    def warm_up(self) -> None:
        """Load or compile what the games will need, so that the clock counts play alone."""
        if self.compiled:
            kernel.warm_up()
        elif self.searches:
            expert.warm_up()

    def play(self, games: range) -> Batch:
        """Play a batch. Raises BotFailed."""
        return self._on_kernel(games) if self.compiled else self._on_reference(games)

    def _on_kernel(self, games: range) -> Batch:
        played = kernel.play(self.rules, self.names, self.seed, games, matches=self.matches)
        tally = Tally(
            wins=list(played.wins),
            games=len(games),
            rounds=played.rounds,
            decisions=played.decisions,
            decisions_squared=played.decisions_squared,
            first_seat_wins=played.first_seat_wins,
            first_seat_due=Fraction(played.rounds, len(self.entrants)),
            blocked=played.blocked,
        )
        return Batch(tally, {})

    def _on_reference(self, games: range) -> Batch:
        rules = self.rules if self.matches else self.rules.with_switches(target=0)
        batch = Batch(Tally([0] * len(self.entrants)), {})
        own_bots = any(entrant.own_class for entrant in self.entrants)
        for number in games:
            with _tamed(f"{self.seed} {number}") if own_bots else nullcontext():
                referee = Referee(self.entrants, rules, self.seed, number)
                referee.play(batch.tally)
            if self.recorded:
                batch.records[number] = referee.record()
        return batch


@contextmanager
def _tamed(seed: str) -> Iterator[None]:
    """A first bot calls `random.choice` and `print`: seed the one, and divert the other."""
    number = random.Random(seed).getrandbits(32)
    # Both are global, and a Dask worker plays batches on several threads.
    with _OWN_BOTS, redirect_stdout(sys.stderr), ExitStack() as restore:
        restore.callback(random.setstate, random.getstate())
        random.seed(number)
        if numpy := sys.modules.get("numpy"):
            restore.callback(numpy.random.set_state, numpy.random.get_state())
            numpy.random.seed(number)
        yield
