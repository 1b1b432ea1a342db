"""What a client may send, over HTTP or a socket. docs/protocol.md describes each."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from unomesa.engine.moves import MAX_MOVE_LENGTH
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.records.fair import HEX_PATTERN

Id = Annotated[str, Field(min_length=1, max_length=128)]
# Generous, since a name is measured after cleaning, in the letters that a reader sees.
Name = Annotated[str, Field(max_length=400)]
Level = Annotated[str, Field(max_length=40)]
Number = Annotated[int, Field(ge=0, lt=2**53)]
Hex = Annotated[str, Field(pattern=HEX_PATTERN)]
Switches = Annotated[dict[str, Any], Field(max_length=100)]
Aid = Literal["auto_uno", "no_timer", "large_cards", "high_contrast", "hints"]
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


class Body(BaseModel):
    """A misspelt field is refused, not ignored, and "3" is not 3."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class NewTable(Body):
    """Opens a table, with its creator as host."""

    name: Name
    id: Id | None = None
    rules: Switches | None = None
    bots: Annotated[list[Level], Field(max_length=MAX_PLAYERS - 1)] | None = None


class Join(Body):
    """Takes a seat, or a place to watch from once the match has begun."""

    name: Name
    id: Id | None = None


class Claim(Body):
    """Asks for a player's place: by their seat code, or by naming an absent `player`."""

    seat_code: Annotated[str, Field(max_length=40)] | None = None
    player: Number | None = None
    id: Id | None = None


class RulesQuery(Body):
    """Asks for a rule set to be explained: switches, or the text of a rules file."""

    rules: Switches | None = None
    toml: str | None = None
    name: Name | None = None
    players: Number | None = None


class Argument(Body):
    """Asks whether `cards` may go on `top`. The `penalty` is the top card's own, unless given."""

    rules: Switches | None = None
    players: Annotated[int, Field(ge=2, le=MAX_PLAYERS)] = 4
    top: Level
    color: Literal["R", "G", "B", "Y"] | None = None
    side: Literal["light", "dark"] = "light"
    penalty: Annotated[int, Field(ge=0, le=99)] | None = None
    cards: Annotated[list[Level], Field(min_length=1, max_length=16)]
    others: Annotated[list[Level], Field(max_length=40)] = []
    when: Literal["turn", "drawn", "off_turn"] = "turn"
    last: bool = False


class _Command(Body):
    id: Id

    def arguments(self) -> dict[str, Any]:
        """Its own fields, as a room takes them."""
        return {key: value for key, value in vars(self).items() if key not in ("id", "type")}


class MakeMove(_Command):
    """A move in the notation. `seq` is the state that it answers."""

    type: Literal["move"] = "move"
    move: Annotated[str, Field(max_length=MAX_MOVE_LENGTH)]
    seq: Number | None = None


class Deal(_Command):
    """Starts the match or its next round."""

    type: Literal["deal"] = "deal"


class Plain(_Command):
    """The commands that need no more than their name."""

    type: Literal[
        "rematch", "leave", "back", "pause", "resume", "end", "send_away", "last_round", "crown"
    ]


class Aimed(_Command):
    """The commands about one player: the sender, unless another is named."""

    type: Literal["stand_in", "seat_code"]
    player: Number | None = None


class Reseat(_Command):
    """The commands that must name another player."""

    type: Literal["remove", "take_seat", "make_host", "confirm", "decline"]
    player: Number


class AskSeat(_Command):
    """A watcher asks to be dealt in at the next round, or takes that back."""

    type: Literal["ask_seat"]
    wanted: bool = True


class Configure(_Command):
    """Changes the settings that it names. An empty `rules_name` takes the name away."""

    type: Literal["configure"]
    title: Name | None = None
    rules: Switches | None = None
    rules_name: Name | None = None
    real_cards: bool | None = None
    turn_seconds: Annotated[int, Field(ge=0, le=600)] | None = None
    speed: Speed | None = None
    hints: bool | None = None
    timer_opt_out: bool | None = None
    locked: bool | None = None


class AddBot(_Command):
    """Seats a bot."""

    type: Literal["add_bot"]
    level: Level = "normal"


class SetBot(_Command):
    """Changes a bot's level."""

    type: Literal["set_bot"]
    player: Number
    level: Level


class Order(_Command):
    """Reorders the seats."""

    type: Literal["order"]
    players: Annotated[list[Number], Field(max_length=MAX_PLAYERS)]


class Rename(_Command):
    """Changes a name: the sender's, unless the host names another player."""

    type: Literal["rename"]
    name: Name
    player: Number | None = None


class Strike(_Command):
    """Leaves a past match out of the league, or puts it back."""

    type: Literal["strike"]
    match: Number
    struck: bool = True


class ChooseFace(_Command):
    """Changes the sender's face and its colour."""

    type: Literal["face"]
    face: Annotated[int, Field(ge=0, lt=24)]
    color: Annotated[int, Field(ge=0, lt=10)]


class SetAids(_Command):
    """Sets a player's aids, all at once."""

    type: Literal["aids"]
    aids: Annotated[list[Aid], Field(max_length=20)]
    player: Number | None = None


class Contribute(_Command):
    """Adds the device's own randomness to the shuffles that `commitment` stands for."""

    type: Literal["contribute"]
    commitment: Hex
    entropy: Hex


class React(_Command):
    """Table talk."""

    type: Literal["react"]
    reaction: Reaction | Phrase


class AddPlayer(_Command):
    """With real cards: seats someone who has no device."""

    type: Literal["add_player"]
    name: Name


class Sit(_Command):
    """With real cards: someone joins the game, or leaves it."""

    type: Literal["sit"]
    player: Number | None = None
    seated: bool = True


class Hand(Body):
    """What a player is left with: their cards, or what those add up to, or a knock-out."""

    player: Number
    cards: Annotated[list[Level], Field(max_length=400)] | None = None
    total: Annotated[int, Field(ge=0, le=9999)] | None = None
    knocked_out: bool = False


class _OnThePad(_Command):
    round: Number

    def arguments(self) -> dict[str, Any]:
        """Its own fields, as a room takes them."""
        return self.model_dump(exclude={"id", "type"})


class Enter(_OnThePad):
    """Shows everyone part of the round that is being entered."""

    type: Literal["enter"]
    winner: Number | None = None
    hand: Hand | None = None


class Score(_OnThePad):
    """Adds the next round to the scorepad, or corrects an earlier one."""

    type: Literal["score"]
    winner: Number
    hands: Annotated[list[Hand], Field(max_length=MAX_PLAYERS)]


class Undo(_OnThePad):
    """Takes a round off the scorepad, on which the sender saw so many `rounds`."""

    type: Literal["undo"]
    rounds: Number


Command = Annotated[
    MakeMove
    | Deal
    | Plain
    | Aimed
    | Reseat
    | AskSeat
    | Configure
    | AddBot
    | SetBot
    | Order
    | Rename
    | Strike
    | ChooseFace
    | SetAids
    | Contribute
    | React
    | AddPlayer
    | Sit
    | Enter
    | Score
    | Undo,
    Field(discriminator="type"),
]

_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)


def read_command(data: object) -> Command:
    """The command in some parsed JSON. Raises pydantic's ValidationError, a ValueError."""
    return _COMMAND.validate_python(data)
