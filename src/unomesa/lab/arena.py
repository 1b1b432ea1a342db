"""Bots against bots: `uno arena`, and `run` from Python. docs/laboratory.md describes both."""

from __future__ import annotations

import random
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path

from unomesa import kernel
from unomesa.engine import Rules
from unomesa.engine.errors import native, quoted
from unomesa.lab import saving, workers
from unomesa.lab.contest import Batch, Contest
from unomesa.lab.entrants import enter
from unomesa.lab.referee import BotFailed
from unomesa.lab.results import Result
from unomesa.lab.tally import Tally
from unomesa.text import UserError

__all__ = ["BotFailed", "Result", "run"]

DEFAULT_ROUNDS = 1_000
MAX_GAMES = 10**12

_AHEAD = 4  # batches handed out for each worker: it never idles, and memory stays flat


def run(
    seats: Sequence[str | type],
    rules: str | Rules = "family",
    *,
    rounds: int | None = None,
    matches: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    save: str | Path | None = None,
) -> Result:
    """Play a contest. Bad arguments raise a ValueError; a bot that fails raises BotFailed."""
    rules = rules if isinstance(rules, Rules) else Rules.preset(rules)
    folder = None if save is None else Path(save)
    rounds, matches, seed, jobs = native(rounds), native(matches), native(seed), native(jobs)
    contest = plan(seats, rules, rounds, matches, seed, recorded=folder is not None)
    check_count("jobs", jobs, workers.MAX_JOBS)
    if folder:
        saving.prepare(folder)
    return play(contest, jobs=jobs, cluster=cluster, folder=folder)


def plan(
    seats: Sequence[str | type],
    rules: Rules,
    rounds: int | None,
    matches: int | None,
    seed: int | None,
    *,
    recorded: bool,
) -> Contest:
    """Check what was asked for, load the bots, and choose the engine."""
    if rounds is not None and matches is not None:
        raise UserError("arena_rounds_or_matches")
    games = next(count for count in (matches, rounds, DEFAULT_ROUNDS) if count is not None)
    check_count("rounds" if matches is None else "matches", games, MAX_GAMES)
    entrants = tuple(map(enter, seats))
    rules.check_deal(len(entrants))
    lacking = kernel.lacks(rules, [entrant.name for entrant in entrants])
    return Contest(
        entrants=entrants,
        rules=rules,
        games=games,
        matches=matches is not None,
        seed=random.SystemRandom().randrange(10**9) if seed is None else seed,
        recorded=recorded,
        compiled=not lacking and not recorded,  # the kernel keeps no moves
    )


def check_count(option: str, count: int, most: int) -> None:
    """Raise a UserError unless the count is a whole number from 1 to `most`."""
    if type(count) is not int or not 1 <= count <= most:
        raise UserError("bad_value", switch=option, value=quoted(count), allowed=f"1..{most}")


def play(
    contest: Contest,
    *,
    jobs: int,
    cluster: str | None,
    folder: Path | None,
    progress: Callable[[int], object] = lambda _: None,
) -> Result:
    """Play every batch, telling `progress` how many games are done."""
    tally = Tally([0] * len(contest.entrants))
    with _workers(contest, jobs, cluster) as hands:
        started = time.perf_counter()
        for batch in _in_order(contest.batches(), hands):
            tally.add(batch.tally)
            if folder:
                saving.keep(folder, batch.records, contest.games)
            progress(tally.games)
        return Result(contest, tally, time.perf_counter() - started)


def _workers(
    contest: Contest, jobs: int, cluster: str | None
) -> AbstractContextManager[workers.Workers]:
    if cluster is None:
        return workers.local(contest, len(list(islice(contest.batches(), jobs))))
    from unomesa.lab.cluster import workers_at

    return workers_at(cluster, contest)


def _in_order(batches: Iterator[range], hands: workers.Workers) -> Iterator[Batch]:
    """In order, so that the failure reported is the first game's, whoever played what."""
    waiting = deque(map(hands.start, islice(batches, _AHEAD * hands.size)))
    while waiting:
        batch = waiting.popleft()()
        waiting.extend(map(hands.start, islice(batches, 1)))
        yield batch
