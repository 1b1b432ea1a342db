"""Checks what was asked for, plans a contest, and hands its batches to the workers."""

from __future__ import annotations

import random
import time
import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import combinations, islice
from pathlib import Path

from unomesa import kernel
from unomesa.engine import Rules
from unomesa.engine.errors import native, quoted
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.lab.arena import saving, workers
from unomesa.lab.arena.contest import Batch, Contest
from unomesa.lab.arena.entrants import BotSpec, Entrant, enter, files_in, names_code
from unomesa.lab.arena.isolation import Isolator
from unomesa.lab.arena.printing import Printout
from unomesa.lab.arena.ratings import RoundRobin
from unomesa.lab.arena.referee import BotFailed
from unomesa.lab.arena.results import Result
from unomesa.lab.arena.supervising import Supervisor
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
    time_limit: float | None = None,
) -> Result:
    """Play a contest. Bad arguments raise ValueError, and a fault with no time limit BotFailed."""
    rules = rules if isinstance(rules, Rules) else Rules.preset(rules)
    folder = None if save is None else Path(save)
    rounds, matches, seed, jobs = native(rounds), native(matches), native(seed), native(jobs)
    options = {"recorded": folder is not None, "balanced": balanced, "keeps_games": rows}
    check_count("jobs", jobs, workers.MAX_JOBS)
    with supervised(time_limit, cluster) as supervisor:
        contest = plan(line_up(seats, supervisor), rules, rounds, matches, seed, **options)
        if folder:
            saving.prepare(folder)
        return play(contest, supervisor=supervisor, jobs=jobs, cluster=cluster, folder=folder)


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
    time_limit: float | None = None,
) -> RoundRobin:
    """Each pair plays a balanced contest of so many rounds, with half of the seats each."""
    rules = rules if isinstance(rules, Rules) else Rules.preset(rules)
    rounds, matches, seed, jobs = native(rounds), native(matches), native(seed), native(jobs)
    check_count("jobs", jobs, workers.MAX_JOBS)
    with supervised(time_limit, cluster) as supervisor:
        play_one = partial(play, supervisor=supervisor, jobs=jobs, cluster=cluster, folder=None)
        entrants = line_up(bots, supervisor)
        return play_pairs(entrants, rules, native(players), rounds, matches, seed, play_one)


@contextmanager
def supervised(
    time_limit: float | None, cluster: str | None, lang: str = "en"
) -> Iterator[Supervisor]:
    """Who runs users' bots, from loading them to the last game."""
    if time_limit is not None and cluster is not None:
        raise UserError("arena_time_limit_cluster")
    hear = Printout(lang)
    with closing(Supervisor(hear) if time_limit is None else Isolator(hear, time_limit)) as made:
        yield made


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


def line_up(
    seats: Sequence[BotSpec] | Mapping[str, BotSpec],
    supervisor: Supervisor,
    leave_out: Callable[[UserError], object] = lambda problem: warnings.warn(
        str(problem), stacklevel=4
    ),
) -> list[Entrant]:
    """Load the bots. A mapping gives each a name. A folder seats each file that has a bot."""

    def load(seat: BotSpec, name: str | None = None) -> Entrant:
        if isinstance(seat, str) and names_code(seat):
            return supervisor.enter(seat, name)
        return enter(seat) if name is None else enter(seat).renamed(name)

    with supervisor.naming_the_interrupted():
        if isinstance(seats, Mapping):
            return [load(seat, printable(str(name))) for name, seat in seats.items()]
        entrants = []
        for seat in seats:
            if not (files := isinstance(seat, str) and files_in(seat)):
                entrants.append(load(seat))
            for file in files or ():
                try:
                    entrants.append(load(str(file), file.name))
                except UserError as problem:
                    leave_out(UserError("arena_left_out", problem=problem))
        return entrants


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
    supervisor: Supervisor,
    jobs: int,
    cluster: str | None,
    folder: Path | None,
    progress: Callable[[int], object] = lambda _: None,
) -> Result:
    """Play every batch, telling `progress` how many games are done."""
    contest = replace(contest, time_limit=supervisor.time_limit)
    tally, games, first_faults = contest.blank_tally(), [], dict[int, BotFailed]()
    with _workers(contest, jobs, cluster, supervisor) as pool, supervisor.naming_the_interrupted():
        started = time.perf_counter()
        for batch in _in_order(contest.batches(), pool):
            tally.add(batch.tally)
            games += batch.games
            first_faults = batch.first_faults | first_faults
            if folder:
                saving.keep(folder, batch.records, contest.games)
            progress(tally.games)
        return Result(contest, tally, time.perf_counter() - started, games, first_faults)


def _workers(
    contest: Contest, jobs: int, cluster: str | None, supervisor: Supervisor
) -> AbstractContextManager[workers.Workers]:
    if cluster is None:
        return workers.local(contest, len(list(islice(contest.batches(), jobs))), supervisor)
    from unomesa.lab.arena.cluster import workers_at

    return workers_at(cluster, contest, supervisor.hear)


def _in_order(batches: Iterator[range], pool: workers.Workers) -> Iterator[Batch]:
    """In order, so that the failure reported is the first game's, whoever played what."""
    waiting = deque(map(pool.start, islice(batches, _AHEAD * pool.size)))
    while waiting:
        batch = waiting.popleft()()
        waiting.extend(map(pool.start, islice(batches, 1)))
        yield batch
