"""The one check of what a client sends."""

import pytest

from unomesa.hosting.commands import COMMANDS, HELLO, read_command
from unomesa.hosting.shapes import checked
from unomesa.rooms import CommandRefused
from unomesa.rooms.commands.handlers import HANDLERS


def test_every_command_has_its_fields_and_its_handler():
    assert COMMANDS.keys() == {*HANDLERS, "seat_code"}


def test_what_is_left_out_or_null_takes_its_default():
    read = read_command({"type": "sit", "id": "a", "seated": None})
    assert read == {"type": "sit", "id": "a", "seated": True, "player": None}


@pytest.mark.parametrize(
    ("sent", "problem"),
    [
        ({"type": "move"}, "move is missing"),
        ({"type": "remove", "player": "3"}, "player must be a whole number"),
        ({"type": "remove", "player": True}, "player must be a whole number"),
        ({"type": "remove", "player": 2**53}, "player must be from 0 to 9007199254740991"),
        ({"type": "deal", "id": ""}, "id must have 1 to 128 characters"),
        ({"type": "deal", "sear": 1}, "the message has no field 'sear'"),
        ({"type": "configure", "speed": "warp"}, "speed must be one of relaxed, normal, quick"),
        ({"type": "order", "players": [0] * 21}, "players must have 0 to 20 items"),
        (
            {"type": "enter", "round": 1, "hand": {"player": 0, "cards": [7]}},
            "hand.cards.0 must",
        ),
        ({"type": "contribute", "commitment": "a" * 63 + "\n"}, "commitment must match"),
        ({"type": ["deal"]}, "type must be one of move, deal"),
    ],
)
def test_a_refusal_names_the_field(sent, problem):
    with pytest.raises(CommandRefused) as refused:
        read_command({"id": "a"} | sent)
    assert (refused.value.code, refused.value.status) == ("bad_request", 422)
    assert problem in refused.value.message("en")


def test_a_hello_ignores_keys_that_it_does_not_know():
    assert "knows" not in checked(HELLO, {"type": "hello", "knows": ["switch.edition"]})
