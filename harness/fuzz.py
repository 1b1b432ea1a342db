"""Feeds mangled input to every parser: python -m harness.fuzz [--inputs N] [--seed N]

Each must answer or refuse, within a cap on time and memory. Unix only.
"""

from __future__ import annotations

import argparse
import random
import re
import resource
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import orjson

from unomesa import Move, records, text
from unomesa.engine import BadRules
from unomesa.hosting.commands import read_command
from unomesa.protocol.links import Link
from unomesa.rooms import CommandRefused, Held, Room, Venue
from unomesa.server.http.guard import read_json
from unomesa.terminal.typed import read_typed

MOST_SECONDS = 2.0  # of CPU, for one input
MOST_BYTES = 1024**3  # of address space, for the whole run
FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"

_ODD = (
    *("null", "true", "-1", "0", "1.5", "1e999", "NaN", "[]", "{}", '""', "[[]]", "[null]"),
    *('{"a":1}', '"\\ud800"', *'"\\=:,.#+\0\r\n\t', "\x1b[2J", *"\u202e\ufeffé²٣🂡"),
    *("9" * 30, "9" * 5000, "[" * 3000, "a." * 3000, "uno", "W+4", "R7", "99", "play", "catch"),
)
_PIECE = re.compile(rb'"[^"]*"|\w+|\s+|.', re.DOTALL)


def mangle(sample: bytes, rng: random.Random) -> bytes:
    """A few of the sample's words or bytes replaced, dropped, repeated or swapped."""
    pieces: list[bytes] = _PIECE.findall(sample)
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        at, odd = rng.randrange(len(pieces)), rng.choice(_ODD).encode()
        pieces[at] = rng.choice(
            [
                odd,
                odd,
                b'"%b"' % odd,
                b"",
                rng.randbytes(rng.randint(1, 3)),
                rng.choice(pieces),
                pieces[at] + odd,
                pieces[at][:50] * rng.choice([2, 500]),
                pieces[at].swapcase(),
            ]
        )
    return b"".join(pieces[: rng.randrange(len(pieces)) + 1] if rng.random() < 0.05 else pieces)


def _notation(data: bytes) -> bool:
    try:
        move = Move.parse(data.decode(errors="surrogateescape"))
    except ValueError:
        return False
    assert Move.parse(str(move)) == move
    return True


def _typed(data: bytes) -> bool:
    return read_typed(data.decode(errors="replace"), ("Ana", "José María", "3")) is not None


def _link(data: bytes) -> bool:
    try:
        link = Link.parse(data.decode(errors="surrogateescape"))
    except ValueError:
        return False
    return link.code.isdigit()


def _rules(data: bytes) -> bool:
    with _refusals():
        rules = records.parse_rules(data)
        assert records.parse_rules(records.write_rules(rules).encode()) == rules
        return True
    return False


def _record(data: bytes) -> bool:
    with _refusals():
        records.verify(records.parse_record(data))
        return True
    return False


def _message(data: bytes) -> bool:
    """A socket's command, as far as a table in its lobby or in play."""
    room = Room.create(
        "123456", "Ana", "token", 0.0, Venue(), bots=["easy"] * 2, chance=random.Random(0)
    )
    if len(data) % 2:
        room.run(0, "deal", 0.0)
    seq = room.seq
    try:
        command = read_command(read_json(data))
        del command["id"]
        room.run(0, command.pop("type"), 1.0, **command)
    except CommandRefused as refused:
        assert room.seq == seq, "a refusal changed the table"
        for lang in text.LANGUAGES:
            orjson.dumps(refused.body(lang))
        return False
    except Held:
        return True
    stored = Room.load(orjson.loads(orjson.dumps(room.take_entries())), Venue())
    seen = (0, "es", 1.0, None)
    assert stored.state(*seen) == room.state(*seen)
    return True


@contextmanager
def _refusals() -> Iterator[None]:
    """Swallows an error that has one line to say in each language."""
    try:
        yield
    except (text.UserError, BadRules) as problem:
        for lang in text.LANGUAGES:
            sentence = text.describe(problem, lang)
            # French keeps a colon with its word by a space that does not break.
            assert sentence.replace("\u00a0", " ").isprintable(), sentence
            assert 0 < len(sentence) < 600, sentence


def _lines(joined: str) -> list[bytes]:
    return joined.encode().split(b"|")


_COMMANDS: list[dict[str, object]] = [
    {"type": "move", "move": "play W:G uno", "seq": 5},
    {"type": "configure", "rules": {"preset": "party", "target": 200}, "rules_name": "Casa"},
    {"type": "configure", "turn_seconds": 30, "hints": False},
    {"type": "order", "players": [2, 0, 1]},
    {"type": "set_bot", "player": 1, "level": "hard"},
    {"type": "rename", "name": "Inés"},
    {"type": "aids", "player": 0, "aids": ["hints", "auto_uno"]},
    {"type": "contribute", "commitment": "0" * 64, "entropy": "a" * 64},
    {"type": "react", "reaction": "wow"},
    {"type": "remove", "player": 2},
]
_RECORD = (FIXTURES / "record-v1.jsonl").read_bytes().splitlines(keepends=True)
PARSERS: dict[str, tuple[Callable[[bytes], bool], Sequence[bytes]]] = {
    "notation": (_notation, _lines("play R7:2 uno|play W+4:B|play R5 G5 B5|color G|catch 2|draw")),
    "typed": (_typed, _lines("3|rojo 7 uno|+4 azul|5 red green blue|pillar a José María|robar")),
    "links": (_link, _lines("http://192.168.1.5:8108/t/123456#claim=1234|[::1]:8108/t/123 456")),
    "rules": (_rules, [(FIXTURES / "rules-v1.toml").read_bytes()]),
    "records": (_record, [b"".join(_RECORD[:end]) for end in (1, 3, 8, 80)]),
    "messages": (_message, [orjson.dumps({"id": "a", **command}) for command in _COMMANDS]),
}


def fuzz(parser: str, inputs: int, seed: int) -> Counter[bool]:
    """How many inputs were accepted, and refused. Anything else is raised, with its input."""
    (read, samples), rng = PARSERS[parser], random.Random(seed)
    outcomes: Counter[bool] = Counter()
    signal.signal(signal.SIGVTALRM, _too_slow)
    for _ in range(inputs):
        data = mangle(rng.choice(samples), rng)
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
        try:
            outcomes[read(data)] += 1
        except Exception as error:
            error.add_note(f"{parser} was given {data[:600]!r}")
            raise
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return outcomes


def _too_slow(*_: object) -> NoReturn:
    sys.exit(f"one input took over {MOST_SECONDS} s")


def main() -> None:
    """Print a line for each parser."""
    options = argparse.ArgumentParser(description="Feeds mangled input to every parser.")
    options.add_argument("--inputs", type=int, default=100_000, help="for each parser")
    options.add_argument("--seed", type=int, default=1)
    chosen = options.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    for parser in PARSERS:
        started = time.process_time()
        outcomes = fuzz(parser, chosen.inputs, chosen.seed)
        seconds = time.process_time() - started
        print(f"{parser}: {outcomes[True]} read, {outcomes[False]} refused, in {seconds:.0f} s")


if __name__ == "__main__":
    main()
