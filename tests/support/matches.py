"""Whole recorded matches, for tests."""

import random

from harness.invariants import random_moves
from unomesa import Rules
from unomesa.records import Header, Player, RecordedMatch


def recorded_match(rules=None, names=("Ana", "José"), seed=1, most=3000):
    """A header, the entries of a match of random play, and the match after them."""
    rng = random.Random(seed)
    header = Header(rules or Rules(target=100), tuple(map(Player, names)))
    recorded = RecordedMatch(header, dealer=rng.randrange(len(names)), shuffle=rng.shuffle)
    entries = []
    while not recorded.match.winners:
        entries.append(recorded.deal().entry)
        for seat, move in random_moves(recorded.match.round, rng):
            entries.append(recorded.apply(seat, move).entry)
            if len(entries) >= most:
                return header, entries, recorded.match
    return header, entries, recorded.match
