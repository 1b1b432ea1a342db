"""Seeded deals for a server, which by itself has no way to give up the system's randomness.

Run as a script, this is `uno` with every table starting from the same seed, so that a test's cards
do not depend on the tests before it. What a device adds to a shuffle is still its own.
"""

import os
import random
from contextlib import contextmanager
from unittest import mock

from unomesa import cli
from unomesa.server.rooms import Room

VARIABLE = "UNOMESA_TEST_SEED"


@contextmanager
def seeded_rooms():
    """Inside this block, each Room that a node opens or loads draws from the variable's seed."""
    seed, create, load = os.environ[VARIABLE], Room.create, Room.load

    def created(code, body, token, now, timing, chance=None):
        return create(code, body, token, now, timing, chance or random.Random(seed))

    def loaded(log, timing):
        # With the last deal's secret mixed in, no load draws a secret that has been used.
        return load(log, timing, random.Random(f"{seed} {log[0].get('secret')}"))

    with mock.patch.object(Room, "create", created), mock.patch.object(Room, "load", loaded):
        yield


if __name__ == "__main__":
    with seeded_rooms():
        cli.main()
