"""Shuffles that anyone can check. docs/shuffles.md defines the algorithm, which is frozen."""

from __future__ import annotations

import re
import secrets
import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from typing import Any

from unomesa.engine import Card, Shuffle
from unomesa.engine.cards import in_order
from unomesa.engine.errors import quoted
from unomesa.records.entries import Deal, Player, RecordEntry
from unomesa.records.errors import WrongRecord

ALGORITHM = 1
HEX_PATTERN = "^[0-9a-fA-F]{64}$"  # a secret, a commitment or a contribution: 32 bytes

_WORDS = 2**32


def new_secret() -> str:
    """A round's secret, from the operating system's randomness."""
    return secrets.token_hex(32)


def commit(secret: str) -> str:
    """What is published before the round: it binds the server, and tells nothing."""
    return sha256(bytes.fromhex(secret)).hexdigest()


def read_hex(value: object, what: str) -> str:
    """32 bytes as lower-case hex. Raises ValueError, naming `what`, for anything else."""
    if not (isinstance(value, str) and re.fullmatch(HEX_PATTERN, value)):
        raise ValueError(f"{what} must be 64 hex digits, not {quoted(value)}")
    return value.lower()


@dataclass(frozen=True, slots=True)
class Fair:
    """All that a round's shuffles derive from. Only `commitment` may be shown before its end."""

    commitment: str
    secret: str
    contributions: tuple[str | None, ...]  # by seat; None where a seat added nothing

    @classmethod
    def of(cls, secret: str, contributions: Sequence[str | None]) -> Fair:
        """The shuffles that follow from this secret and these contributions."""
        return cls(commit(secret), secret, tuple(contributions))

    @classmethod
    def from_dict(cls, data: object, players: int) -> Fair:
        """What `to_dict` wrote, whether or not it is honest. Raises ValueError if unreadable."""
        if not isinstance(data, Mapping):
            raise ValueError("fair must be an object")
        algorithm, added = data.get("algorithm"), data.get("contributions")
        if type(algorithm) is not int or algorithm != ALGORITHM:
            raise ValueError(f"this version knows no shuffle algorithm {quoted(algorithm)}")
        if not isinstance(added, list | tuple) or len(added) != players:
            raise ValueError(f"contributions must list {players} seats")
        return cls(
            read_hex(data.get("commitment"), "the commitment"),
            read_hex(data.get("secret"), "the secret"),
            tuple(None if part is None else read_hex(part, "a contribution") for part in added),
        )

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready. It holds the secret."""
        return {
            "algorithm": ALGORITHM,
            "commitment": self.commitment,
            "secret": self.secret,
            "contributions": list(self.contributions),
        }

    @property
    def keeps_commitment(self) -> bool:
        """Whether this is the secret that was committed to."""
        return commit(self.secret) == self.commitment

    def shuffler(self, done: int = 0) -> Shuffle:
        """The round's `shuffle`, for the engine, after `done` shuffles have been made."""
        numbers = count(done)

        def shuffle(cards: list[Card]) -> None:
            cards[:] = self.shuffled(next(numbers), cards)

        return shuffle

    def gives(self, number: int, cards: Sequence[Card]) -> bool:
        """Whether the round's shuffle `number`, from 0, puts these cards in this order."""
        return self.shuffled(number, cards) == list(cards)

    def shuffled(self, number: int, cards: Sequence[Card]) -> list[Card]:
        """The order, top first, that shuffle `number` gives these cards however they lay."""
        pile, words = list(in_order(cards)), self._words(number)
        for last in range(len(pile) - 1, 0, -1):
            other = _below(last + 1, words)
            pile[last], pile[other] = pile[other], pile[last]
        return pile

    def _words(self, number: int) -> Iterator[int]:
        parts = ["unomesa-shuffle-1", self.secret, *(part or "-" for part in self.contributions)]
        seed = sha256(" ".join(parts).encode()).digest()
        for block in count():
            digest = sha256(seed + struct.pack(">II", number, block)).digest()
            yield from struct.unpack(">8I", digest)


class Audit:
    """Holds each shuffle of a record to its round's `fair`. A round without one is let be."""

    def __init__(self) -> None:
        self._fair: Fair | None = None
        self._numbers = count()

    def check(self, entry: RecordEntry, players: Sequence[Player]) -> None:
        """Take the record's next entry. Raises WrongRecord."""
        if isinstance(entry, Deal):
            self._fair = None if entry.fair is None else _opened(entry.fair, players)
            self._numbers = count()
        for cards in entry.shuffles:
            if self._fair and not self._fair.gives(next(self._numbers), cards):
                raise WrongRecord("shuffle_not_derived")


def _opened(data: object, players: Sequence[Player]) -> Fair:
    try:
        fair = Fair.from_dict(data, len(players))
    except ValueError:
        raise WrongRecord("fair_unreadable", algorithm=ALGORITHM, seats=len(players)) from None
    if not fair.keeps_commitment:
        raise WrongRecord("commitment_broken")
    for seat, player in enumerate(players):
        # A bot has no device, so a part in its name would be the server choosing the outcome.
        if player.bot and fair.contributions[seat]:
            raise WrongRecord("bot_contributed", seat=seat)
    return fair


def _below(limit: int, words: Iterator[int]) -> int:
    # The few largest words would favour the low places, so they are passed over.
    usable = _WORDS - _WORDS % limit
    return next(word for word in words if word < usable) % limit
