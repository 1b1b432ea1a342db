"""The kernel beside RLCard and OpenSpiel, its bots' speed, and how long `expert` takes to answer.

Usage: python -m benchmarks.kernel_speed     (needs the `ai` and `bench` extras)
"""

from __future__ import annotations

import random
import statistics
import time
from collections.abc import Sequence
from itertools import count
from timeit import repeat

from benchmarks import peer_speed
from unomesa import Round, Rules, bots, kernel
from unomesa.bots import expert

SECONDS = 1.0
REPEATS = 5
BATCH = 20_000
SEARCHES = 150

TABLES = {
    "family, 2 players": (Rules(), 2),
    "family, 4 players": (Rules(), 4),
    "official, 20 players": (Rules.preset("official"), 20),
    "15 cards, draw until playable, 5 players": (Rules(hand_size=15, draw_until_playable=True), 5),
}


def kernel_rate(names: Sequence[str], seconds: float) -> float:
    """Decisions per CPU second under `family`, dealing included."""
    decisions, game, start = 0, 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        decisions += kernel.play(Rules(), names, 0, range(game, game + BATCH)).decisions
        game += BATCH
    return decisions / elapsed


def search_times(rules: Rules, players: int) -> list[float]:
    """CPU milliseconds of `expert`'s real choices, through whole rounds."""
    times: list[float] = []
    for seed in count():
        round_ = Round.deal(rules, players, 0, random.Random(seed).shuffle)
        while (seat := round_.turn) is not None:
            view, start = round_.view(seat), time.process_time()
            move = bots.create("expert", seed).choose(view)
            if expert.would_search(view):
                times.append(1000 * (time.process_time() - start))
            assert move is not None
            round_.apply(seat, move)
        if len(times) >= SEARCHES:
            break
    return times


def search_parts() -> dict[str, float]:
    """CPU microseconds for what a search is built from, 20 moves into a round of four."""
    rng, bot = random.Random(1), bots.create("normal", 1)
    round_ = Round.deal(Rules(), 4, 0, rng.shuffle)
    for _ in range(20):
        seat = round_.turn or 0
        round_.apply(seat, bot.choose(round_.view(seat)) or round_.legal_moves(seat)[0])
    view = round_.view(round_.turn)
    calls = {
        "clone": (round_.clone, 5000, 1),
        "sample": (lambda: bots.sample(view, rng), 500, 1),
        "playout by hard": (lambda: bots.playouts([round_], 1000, "hard", 1), 10, 1000),
        "playout by normal": (lambda: bots.playouts([round_], 1000, "normal", 1), 10, 1000),
    }
    return {
        name: 1e6 * min(repeat(call, timer=time.process_time, number=times)) / times / each
        for name, (call, times, each) in calls.items()
    }


def main() -> None:
    kernel.warm_up()
    expert.warm_up()
    runs = [
        (
            kernel_rate(["random"] * 2, SECONDS),
            peer_speed.rlcard_game(SECONDS),
            peer_speed.open_spiel_native(SECONDS / 4),
        )
        for _ in range(REPEATS)
    ]
    ours, rlcard, open_spiel = (statistics.median(rates) for rates in zip(*runs, strict=True))
    print(f"kernel, random play: {ours:,.0f} decisions/s")
    print(f"RLCard's bare game:  {rlcard:,.0f}, ratio {ours / rlcard:.0f}")
    print(f"OpenSpiel's C++ loop: {open_spiel:,.0f}, ratio {ours / open_spiel:.1f}")
    for names in (["random"] * 4, ["normal"] * 2, ["hard"] * 2):
        print(f"kernel, {','.join(names)}: {kernel_rate(names, SECONDS):,.0f} decisions/s")
    for name, microseconds in search_parts().items():
        print(f"{name}: {microseconds:.1f} µs")
    for table, (rules, players) in TABLES.items():
        times = search_times(rules, players)
        print(f"expert, {table}: median {statistics.median(times):.0f} ms, most {max(times):.0f}")


if __name__ == "__main__":
    main()
