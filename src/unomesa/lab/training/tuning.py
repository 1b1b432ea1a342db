"""`uno tune`: all three of `hard`'s networks, from nothing. docs/bots.md explains the method."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from unomesa.bots.house import HOUSE
from unomesa.engine import Rules
from unomesa.kernel import state
from unomesa.lab import arena
from unomesa.lab.training import base_self_play, house_self_play
from unomesa.policy import weights
from unomesa.policy.traits import SCENE, TRAITS
from unomesa.policy.weights import Weights

BATCH, HOUSE_BATCH = 300, 30  # rounds between two changes to a network
HOUSE_SHARE = 12  # the `house` network has one batch for so many of the others'
TRIALS = (("family", 2, 200_000), ("family", 4, 200_000), ("party", 4, 4_000))


def batches_for(rounds: int) -> tuple[int, int]:
    """How many batches each base network learns from, and how many the `house` one."""
    return max(1, rounds // BATCH), max(1, rounds // BATCH // HOUSE_SHARE)


def tune(seed: int, rounds: int, on_batch: Callable[[], object]) -> dict[str, Weights]:
    """The networks, with `rounds` rounds of play for each of the base ones."""
    batches, house_batches = batches_for(rounds)
    nets = {
        name: base_self_play.learn(name, seed, batches, BATCH, on_batch)
        for name in base_self_play.PLAYERS
    }
    base = {name: state.matrix_of(net) for name, net in nets.items()}
    nets["house"] = house_self_play.learn(base, seed, house_batches, HOUSE_BATCH, on_batch)
    names = (*SCENE, *TRAITS, *HOUSE)
    return {name: dict(zip(names, net.tolist(), strict=False)) for name, net in nets.items()}


def written(networks: Mapping[str, Weights]) -> str:
    """JSON, with a line for each trait."""
    text = json.dumps(networks, separators=(",", ":"))
    return text.replace("{", "{\n").replace("],", "],\n").replace("}", "\n}").replace("},", "},\n")


def falls_short(networks: dict[str, Weights], most_rounds: int) -> bool:
    """Whether they do worse against `normal` than the shipped ones, by more than a point."""
    for preset, players, rounds in TRIALS:
        seats, rules = ["hard", *["normal"] * (players - 1)], Rules.preset(preset)
        rates = []
        for tried in (weights.shipped().copy(), networks):
            with playing(tried):
                result = arena.run(seats, rules, rounds=min(rounds, most_rounds), seed=2026)
            rates.append(result.win_rates[0])
        if rates[1].differs_from(rates[0]) and rates[1].value < rates[0].value - 0.01:
            return True
    return False


@contextmanager
def playing(networks: dict[str, Weights]) -> Iterator[None]:
    """For a while, `hard` plays by these networks in this process."""
    before = weights.shipped().copy()
    try:
        _install(networks)
        yield
    finally:
        _install(before)


def _install(networks: dict[str, Weights]) -> None:
    weights.shipped().update(networks)
    weights.networks.cache_clear()
    state.weights_for.cache_clear()
