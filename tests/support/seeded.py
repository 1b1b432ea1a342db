"""Seeded deals for a server or the site, which have no way to give up the system's randomness.

Run as a script, this is `uno` with every table starting from the same seed, so that a test's cards
do not depend on the tests before it. What `uno join` adds to a shuffle is seeded too.
"""

import os
import random
import sys
from unittest import mock

from unomesa import cli
from unomesa.records import fair
from unomesa.rooms import Room

VARIABLE = "UNOMESA_TEST_SEED"
UNO = [sys.executable, "-P", __file__]


def contribution(device: object) -> bytes:
    """What this device adds to every shuffle."""
    return random.Random(f"{os.environ[VARIABLE]} {device}").randbytes(32)


def seed_rooms(seed):
    """From now on, each Room in this process draws from the seed. The site runs this source too."""
    create, load = Room.create, Room.load

    def created(*arguments, **options):
        options.setdefault("chance", random.Random(seed))  # a Stage brings its own
        return create(*arguments, **options)

    def loaded(log, venue, chance=None):
        # With the last deal's secret mixed in, no load draws a secret that has been used.
        secret = log[0].get("secret") if log else None  # an empty log is for `load` to refuse
        return load(log, venue, chance or random.Random(f"{seed} {secret}"))

    Room.create, Room.load = created, loaded


def seeded_terminal():
    """Inside this block, what a terminal adds to a shuffle draws from the seed."""
    return mock.patch.object(fair, "new_secret", contribution("terminal").hex)


if __name__ == "__main__":
    seed_rooms(os.environ[VARIABLE])
    with seeded_terminal():
        cli.main()
