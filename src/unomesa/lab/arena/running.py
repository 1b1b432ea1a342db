"""Checks what was asked for, plans a contest, and hands its batches to the workers."""

from __future__ import annotations

import random
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import combinations, islice
from pathlib import Path

from unomesa import kernel
from unomesa.engine import Rules
from unomesa.engine.errors import native, quoted
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.lab.arena import saving, workers
from unomesa.lab.arena.contest import Batch, Contest
from unomesa.lab.arena.entrants import BotSpec, Entrant, enter
from unomesa.lab.arena.ratings import RoundRobin
from unomesa.lab.arena.results import Result
from unomesa.lab.arena.tally import Tally
from unomesa.text import UserError, printable

DEFAULT_ROUNDS = 1_000
MAX_GAMES = 10**12
MAX_ROWS = 10_000_000  # games that are kept one by one, in memory
MAX_RATED = 100

_AHEAD = 4  # batches handed out for each worker: it never idles, and memory stays flat


def run(
    seats: Sequence[BotSpec] | Mapping[str, BotSpec],
    rules: str | Rules = "family",
    *,
    rounds: int | None = None,
    matches: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    save: str | Path | None = None,
    balanced: bool = False,
    rows: bool = False,
) -> Result:
    """Play a contest. Bad arguments raise a ValueError; a bot that fails raises BotFailed."""
    rules = rules if isinstance(rules, Rules) else Rules.preset(rules)
    folder = None if save is None else Path(save)
    rounds, matches, seed, jobs = native(rounds), native(matches), native(seed), native(jobs)
    options = {"recorded": folder is not None, "balanced": balanced, "keeps_games": rows}
    contest = plan(line_up(seats), rules, rounds, matches, seed, **options)
    check_count("jobs", jobs, workers.MAX_JOBS)
    if folder:
        saving.prepare(folder)
    return play(contest, jobs=jobs, cluster=cluster, folder=folder)


def round_robin(
    bots: Sequence[BotSpec] | Mapping[str, BotSpec],
    rules: str | Rules = "family",
    *,
    players: int = 2,
    rounds: int | None = None,
    matches: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
) -> RoundRobin:
    """Each pair plays a balanced contest of so many rounds, with half of the seats each."""
    rules = rules if isinstance(rules, Rules) else Rules.preset(rules)
    rounds, matches, seed, jobs = native(rounds), native(matches), native(seed), native(jobs)
    check_count("jobs", jobs, workers.MAX_JOBS)
    play_one = partial(play, jobs=jobs, cluster=cluster, folder=None)
    return play_pairs(line_up(bots), rules, native(players), rounds, matches, seed, play_one)


def play_pairs(
    entrants: Sequence[Entrant],
    rules: Rules,
    players: int,
    rounds: int | None,
    matches: int | None,
    seed: int | None,
    play_one: Callable[[Contest], Result],
) -> RoundRobin:
    """Plan a contest for each pair, and have `play_one` play them."""
    check_count("players", players, MAX_PLAYERS)
    # Partners sit opposite each other, and must be the same bot.
    if players % (4 if rules.teams else 2) or not 2 <= len(entrants) <= MAX_RATED:
        raise UserError("arena_round_robin", most=MAX_RATED)
    seed, seen = _any_seed() if seed is None else seed, Counter[str]()
    named = []
    for entrant in entrants:  # checkpoints of one class are told apart by number
        seen[entrant.name] += 1
        more = seen[entrant.name]
        named.append(entrant.renamed(f"{entrant.name} #{more}") if more > 1 else entrant)
    pairs, contests = list(combinations(range(len(named)), 2)), []
    for pair in pairs:
        # Each pair has its own deals, since the ratings' intervals take them to be independent.
        own_seed = random.Random(f"pair {seed} {pair}").randrange(10**9)
        seats = [named[place] for place in pair] * (players // 2)
        contests.append(
            plan(seats, rules, rounds, matches, own_seed, balanced=True, keeps_games=True)
        )
    if sum(contest.games for contest in contests) > MAX_ROWS:
        raise UserError("arena_too_many_rows", most=MAX_ROWS)
    results = dict(zip(pairs, map(play_one, contests), strict=True))
    return RoundRobin(tuple(entrant.name for entrant in named), results, seed)


def line_up(seats: Sequence[BotSpec] | Mapping[str, BotSpec]) -> list[Entrant]:
    """Load the bots. A mapping gives each a name."""
    if isinstance(seats, Mapping):
        return [enter(seat).renamed(printable(str(name))) for name, seat in seats.items()]
    return list(map(enter, seats))


def _any_seed() -> int:
    return random.SystemRandom().randrange(10**9)


def plan(
    entrants: Sequence[Entrant],
    rules: Rules,
    rounds: int | None,
    matches: int | None,
    seed: int | None,
    *,
    recorded: bool = False,
    balanced: bool = False,
    keeps_games: bool = False,
) -> Contest:
    """Check what was asked for, and choose the engine."""
    if rounds is not None and matches is not None:
        raise UserError("arena_rounds_or_matches")
    games = next(count for count in (matches, rounds, DEFAULT_ROUNDS) if count is not None)
    check_count("rounds" if matches is None else "matches", games, MAX_GAMES)
    rules.check_deal(len(entrants))
    if keeps_games and games > MAX_ROWS:
        raise UserError("arena_too_many_rows", most=MAX_ROWS)
    lacking = kernel.lacks(rules, [entrant.level for entrant in entrants])
    return Contest(
        entrants=tuple(entrants),
        rules=rules,
        games=games + -games % len(entrants) if balanced else games,  # whole deals
        matches=matches is not None,
        seed=_any_seed() if seed is None else seed,
        recorded=recorded,
        compiled=not lacking and not recorded,  # the kernel keeps no moves
        balanced=bool(balanced),
        keeps_games=bool(keeps_games),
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
    tally, games = Tally([0] * len(contest.entrants)), []
    with _workers(contest, jobs, cluster) as pool:
        started = time.perf_counter()
        for batch in _in_order(contest.batches(), pool):
            tally.add(batch.tally)
            games += batch.games
            if folder:
                saving.keep(folder, batch.records, contest.games)
            progress(tally.games)
        return Result(contest, tally, time.perf_counter() - started, games)


def _workers(
    contest: Contest, jobs: int, cluster: str | None
) -> AbstractContextManager[workers.Workers]:
    if cluster is None:
        return workers.local(contest, len(list(islice(contest.batches(), jobs))))
    from unomesa.lab.arena.cluster import workers_at

    return workers_at(cluster, contest)


def _in_order(batches: Iterator[range], pool: workers.Workers) -> Iterator[Batch]:
    """In order, so that the failure reported is the first game's, whoever played what."""
    waiting = deque(map(pool.start, islice(batches, _AHEAD * pool.size)))
    while waiting:
        batch = waiting.popleft()()
        waiting.extend(map(pool.start, islice(batches, 1)))
        yield batch
