"""Records whose shuffles can be checked, and records as files."""

import os
import random
import time
from dataclasses import replace
from pathlib import Path

from harness.invariants import random_moves
from unomesa import Rules
from unomesa.records import Header, Player, RecordedMatch, record_text
from unomesa.records.fair import Fair

PLAYERS = (Player("Ana"), Player("Luis"), Player("Robi", "easy"))


def fair_round(seed=0, rules=None, players=PLAYERS):
    """The header and entries of one round. Ana contributes, and nobody else does."""
    rng = random.Random(seed)
    parts = [rng.randbytes(32).hex(), *[None] * (len(players) - 1)]
    fair = Fair.of(rng.randbytes(32).hex(), parts)
    header = Header(rules or Rules(), players)
    recorded = RecordedMatch(header, dealer=0, shuffle=fair.shuffler())
    entries = [replace(recorded.deal().entry, fair=fair.to_dict())]
    for seat, move in random_moves(recorded.match.round, rng):
        entries.append(recorded.apply(seat, move).entry)
    return header, entries


def as_file(header, entries):
    return record_text(header, entries).encode()


def wait_for_file(path):
    """A worker's job that ends when told to. Each run gives a different answer."""
    while not Path(os.fsdecode(path)).exists():
        time.sleep(0.01)
    return {"process": os.getpid(), "run": os.urandom(8).hex()}
