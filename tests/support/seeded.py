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


def new_chance():
    return random.Random(int(os.environ[VARIABLE]))


@contextmanager
def seeded_rooms(chance):
    """Inside this block, each Room that a node opens or loads gets `chance()` to draw from."""

    def seeded(name):
        make = getattr(Room, name)
        return mock.patch.object(Room, name, lambda *arguments: make(*arguments, chance()))

    with seeded("create"), seeded("load"):
        yield


if __name__ == "__main__":
    with seeded_rooms(new_chance):
        cli.main()
