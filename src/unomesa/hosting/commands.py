"""The fields of every command, and of a hello. docs/protocol.md describes each."""

from __future__ import annotations

from typing import Any, Literal, get_args

from unomesa.engine.moves import MAX_MOVE_LENGTH
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.hosting.shapes import (
    FLAG,
    Shape,
    by_type,
    checked,
    fields,
    list_of,
    number,
    one_of,
    optional,
    text,
)
from unomesa.records.fair import HEX_PATTERN

Aid = Literal["auto_uno", "no_timer", "large_cards", "high_contrast", "hints", "small_child"]
Speed = Literal["relaxed", "normal", "quick"]
Reaction = Literal["clap", "laugh", "wow", "ouch", "think", "love"]
Phrase = Literal[
    "hello",
    "ready",
    "wait",
    "away",
    "here",
    "your_turn",
    "sorry",
    "revenge",
    "good_game",
    "one_more",
    "yes",
    "last_one",
]

ID = text(128, least=1)
NAME = text(400)  # generous: a name is measured after cleaning, in the letters that a reader sees
WORD = text(40)  # a card, or a bot's level
NUMBER = number()
DAY = text(10, pattern="^(19|20|21)[0-9]{2}-[0-9]{2}-[0-9]{2}$")
SWITCHES: Shape = {"type": "object", "maxProperties": 100, "additionalProperties": True}

_HEX = text(64, pattern=HEX_PATTERN)
_PLAYER = {"player": NUMBER}
_SELF_OR_PLAYER = {"player": optional(NUMBER)}
HAND = fields(
    "Hand",
    player=NUMBER,
    cards=optional(list_of(WORD, 400)),
    total=optional(number(0, 9999)),
    knocked_out=optional(FLAG, False),
)

_FIELDS: dict[str, dict[str, Shape]] = {
    "move": {"move": text(MAX_MOVE_LENGTH), "seq": optional(NUMBER)},
    **{name: {} for name in ("deal", "rematch", "end", "last_round", "crown", "send_away")},
    **{name: {} for name in ("leave", "back", "pause", "resume")},
    **dict.fromkeys(("remove", "take_seat", "make_host", "confirm", "decline"), _PLAYER),
    **dict.fromkeys(("stand_in", "seat_code"), _SELF_OR_PLAYER),
    "wait": {"waiting": optional(FLAG, True)},
    "ask_seat": {"wanted": optional(FLAG, True)},
    "configure": {
        "title": optional(NAME),
        "rules": optional(SWITCHES),
        "rules_name": optional(NAME),
        "real_cards": optional(FLAG),
        "turn_seconds": optional(number(0, 600)),
        "speed": optional(one_of(*get_args(Speed))),
        "hints": optional(FLAG),
        "timer_opt_out": optional(FLAG),
        "locked": optional(FLAG),
    },
    "add_bot": {"level": optional(WORD, "normal")},
    "set_bot": {"level": WORD, **_PLAYER},
    "order": {"players": list_of(NUMBER, MAX_PLAYERS)},
    "rename": {"name": NAME, **_SELF_OR_PLAYER},
    "strike": {"match": NUMBER, "struck": optional(FLAG, True)},
    "date": {"match": NUMBER, "day": DAY},
    "line_up": {
        "bots": optional(list_of(WORD, MAX_PLAYERS - 1, least=1)),
        "rules": optional(SWITCHES),
        "step": optional(text(40, least=1)),
        "day": optional(DAY),
    },
    "solved": {"puzzle": text(8, pattern="^[0-9a-f]{8}$")},
    "merge": {"into": NUMBER, **_PLAYER},
    "face": {"face": number(0, 23), "color": number(0, 9)},
    "aids": {"aids": list_of(one_of(*get_args(Aid)), 20), **_SELF_OR_PLAYER},
    "head_start": {"cards": NUMBER, **_PLAYER},
    "contribute": {"commitment": _HEX, "entropy": _HEX},
    "react": {"reaction": one_of(*get_args(Reaction), *get_args(Phrase))},
    "add_player": {"name": NAME},
    "sit": {"seated": optional(FLAG, True), **_SELF_OR_PLAYER},
    "first_dealer": _PLAYER,
    "enter": {
        "round": NUMBER,
        "winner": optional(NUMBER),
        "hand": optional(HAND),
        "clear": optional(FLAG, False),
    },
    "score": {"round": NUMBER, "winner": NUMBER, "hands": list_of(HAND, MAX_PLAYERS)},
    "undo": {"round": NUMBER, "rounds": NUMBER},
}

COMMANDS = {
    name: fields(f"{name.title().replace('_', '')}Command", type=one_of(name), id=ID, **own)
    for name, own in _FIELDS.items()
}
ANY_COMMAND = by_type("Command", COMMANDS)

HELLO = fields(
    "Hello",
    type=one_of("hello"),
    token=optional(text(400)),  # it travels here, so that it is never in a URL or a log
    lang=optional(text(400)),
    after=optional(NUMBER),
    full=optional(FLAG, False),
    patches=optional(FLAG, False),
    pad_patches=optional(FLAG, False),
    key=optional(text(400)),
    watch=optional(text(400)),
) | {"additionalProperties": True}


def read_command(message: object) -> dict[str, Any]:
    """The command in some parsed JSON, with every field that it may have. Refuses any other."""
    command: dict[str, Any] = checked(ANY_COMMAND, message)
    return command
