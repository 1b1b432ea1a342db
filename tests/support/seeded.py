"""Seeded deals for a server, which by itself has no way to give up the system's randomness.

Run as a script, this is `uno` with every table starting from the same seed, so that a test's cards
do not depend on the tests before it. What a device adds to a shuffle is still its own.
"""

import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

from unomesa import cli
from unomesa.server.rooms import Room, Timing

VARIABLE = "UNOMESA_TEST_SEED"


@contextmanager
def seeded_rooms() -> Iterator[None]:
    """Inside this block, each Room that a node opens or loads draws from the variable's seed."""
    seed, create, load = os.environ[VARIABLE], Room.create, Room.load

    def created(*arguments: Any) -> Room:
        if not isinstance(arguments[-1], random.Random):  # a Stage brings its own
            arguments += (random.Random(seed),)
        return create(*arguments)

    def loaded(log: list[Any], timing: Timing) -> Room:
        # With the last deal's secret mixed in, no load draws a secret that has been used.
        return load(log, timing, random.Random(f"{seed} {log[0].get('secret')}"))

    with mock.patch.object(Room, "create", created), mock.patch.object(Room, "load", loaded):
        yield


if __name__ == "__main__":
    with seeded_rooms():
        cli.main()
