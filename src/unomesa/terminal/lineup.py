"""`--seats me:Ana,me:Leo,normal`: who sits where, and what they are called."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches

from unomesa import bots, text
from unomesa.engine.errors import quoted
from unomesa.records import Player
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.words import folded
from unomesa.text.bot_names import BOT_NAMES

PERSON = "me"


def read_seats(seats: str, say: Sentences) -> tuple[Player, ...]:
    """Each seat is `me` or a bot's level, in any language, and may add `:Name`."""
    parts = [part.partition(":") for part in re.split("[,;]", seats) if part.strip()]
    kinds = [_kind(kind) for kind, _, _ in parts]
    given = [text.clean_name(name) if colon else None for _, colon, name in parts]
    for name in filter(None, given):
        if sum(_seen(other) == _seen(name) for other in filter(None, given)) > 1:
            raise text.UserError("terminal_name_twice", name=name)
    taken = {_seen(name) for name in filter(None, given)}
    people = [say("name.numbered", number=number + 1) for number in range(2 * len(parts))]
    spare = {
        True: [say("name.alone"), *people] if kinds.count(PERSON) == 1 else people,
        False: [*BOT_NAMES, *(f"Bot {n}" for n in range(2 * len(parts)))],
    }
    free = {key: iter([n for n in names if _seen(n) not in taken]) for key, names in spare.items()}
    return tuple(
        Player(name or next(free[kind == PERSON]), None if kind == PERSON else kind)
        for kind, name in zip(kinds, given, strict=True)
    )


def read_head_starts(typed: Sequence[str], players: Sequence[Player]) -> list[int]:
    """By seat, from each `--head-start NAME=CARDS`."""
    seats, fewer = {_seen(one.name): seat for seat, one in enumerate(players)}, [0] * len(players)
    for one in typed:
        name, _, cards = map(str.strip, one.rpartition("="))
        if _seen(name) not in seats or not re.fullmatch("[0-9]{1,2}", cards):
            known = ", ".join(player.name for player in players)
            raise text.UserError("terminal_bad_head_start", typed=quoted(one), known=known)
        fewer[seats[_seen(name)]] = int(cards)
    return fewer


def _seen(name: str) -> str:
    """Accents do not tell names apart here, since they need not be typed."""
    return folded(text.name_key(name))


def _kind(word: str) -> str:
    spellings = {level: level for level in (PERSON, *bots.LEVELS)}
    for say in map(Sentences, text.LANGUAGES):
        spellings |= {folded(say.level(level)): level for level in bots.LEVELS}
        spellings |= dict.fromkeys(say("words.me").split("|"), PERSON)
    if kind := spellings.get(folded(word.strip())):
        return kind
    if close := get_close_matches(folded(word.strip()[:40]), spellings, n=1):
        raise text.UserError("terminal_misspelt_seat", name=quoted(word), suggestion=close[0])
    known = ", ".join((PERSON, *bots.LEVELS))
    raise text.UserError("terminal_unknown_seat", name=quoted(word), known=known)
