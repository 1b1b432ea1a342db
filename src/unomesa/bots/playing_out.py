"""Finishing rounds many times over, to see who would win them. It is what a search is built on."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence

from unomesa import kernel
from unomesa.bots.ladder import create
from unomesa.bots.memory import Memory, color_before
from unomesa.engine import Round
from unomesa.engine.errors import native, quoted


def playouts(
    rounds: Iterable[Round],
    times: int = 1,
    bots: str | Sequence[str] = "hard",
    seed: int | None = None,
) -> list[list[float]]:
    """For each round, each seat's share of `times` playouts won. The rounds are left as they are.

    `bots` is one name, or one for each seat. Each playout shuffles the draw pile anew, and playout
    n has the same luck in every round. Rules and bots that the kernel lacks run on the engine.
    """
    if type(times := native(times)) is not int or times < 1:
        raise ValueError(f"times must be a whole number from 1, not {quoted(times)}")
    seed = random.SystemRandom().getrandbits(64) if seed is None else native(seed)
    shares = []
    for round_ in rounds:
        names = [bots] * round_.players if isinstance(bots, str) else list(bots)
        if len(names) != round_.players:
            raise ValueError(f"{len(names)} bots cannot play a round of {round_.players} seats")
        compiled = round_.turn is not None and set(names) <= set(kernel.BOTS)
        play = _on_kernel if compiled and kernel.can_search(round_.rules) else _on_engine
        shares.append([wins / times for wins in play(round_, names, seed, times)])
    return shares


def _on_kernel(round_: Round, names: list[str], seed: int, times: int) -> list[int]:
    import numpy as np

    from unomesa.kernel import loading, rng, state
    from unomesa.kernel.playouts import count_wins

    view = round_.view(round_.turn, history="hard" in names)  # no other bot reads the clues
    memory, (hands, pile, suspect) = Memory(view), round_.hidden()
    seats = loading.seats_in_play(view)
    states = state.new_states(view.rules, len(seats), 2)
    root = states[0]
    loading.load_table(root, view, pile, list(map(memory.rival, range(view.players))))
    for place, seat in enumerate(seats):
        loading.load_hand(root, place, hands[seat])
    if suspect:
        loading.load_suspect(root, seats.index(suspect.seat), color_before(view, memory))
        root["bluffed"] = suspect.bluff
    bots = np.array([kernel.BOTS.index(names[seat]) for seat in seats], np.int64)
    scratches, weights = np.zeros(1, state.SCRATCH), state.weights_for(len(seats))
    count_wins(states, bots, scratches, weights, rng.key_for(seed), times, wins := bots * 0)
    by_seat = dict(zip(seats, wins.tolist(), strict=True))
    return [by_seat.get(seat, 0) for seat in range(view.players)]


def _on_engine(round_: Round, names: list[str], seed: int, times: int) -> list[int]:
    wins = [0] * round_.players
    for playout in range(times):
        luck = random.Random(f"{seed} {playout}")
        bots = [create(name, luck.getrandbits(32)) for name in names]
        game = round_.clone(luck.shuffle)
        luck.shuffle(game.hidden()[1])
        while (turn := game.turn) is not None:
            for seat in (*game.off_turn_seats(), turn):
                if move := bots[seat].choose(game.view(seat)):
                    game.apply(seat, move.saying_uno())
                    break
        assert game.winner is not None
        for seat in game.rules.team_of(game.winner, game.players):
            wins[seat] += 1
    return wins
