"""What a server sends. These are plain dictionaries; docs/protocol.md describes each key."""

from dataclasses import replace
from typing import Annotated, Any, Literal, NotRequired

from pydantic import GetPydanticSchema

# Before Python 3.12, pydantic can describe only this TypedDict in /openapi.json.
from typing_extensions import TypedDict

from unomesa.engine import Event, Move, View
from unomesa.hosting.commands import Aid, Speed
from unomesa.protocol.replies import Problem as Problem
from unomesa.protocol.replies import Reveal, RoundResult, SeatView, Setting, TableEvent
from unomesa.protocol.scorepad import Pad

Status = Literal["lobby", "playing", "between_rounds", "finished"]


def _described_as(shape: object) -> GetPydanticSchema:
    """Gives a plain value its shape in /openapi.json."""
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(shape))


class Ticket(TypedDict):
    """A place at a table. The token is the only proof of it."""

    code: str
    seat: int | None
    token: str
    player: int


class You(TypedDict):
    """Whose state this is."""

    player: int
    seat: int | None


class _Somebody(TypedDict):
    player: int
    name: str
    present: bool
    face: int
    color: int
    gone: NotRequired[bool]  # they have retired, and are shown only until the rematch


class Watcher(_Somebody):
    """A latecomer without a seat, or someone who says that they are the player `claims`."""

    wants_seat: bool
    claims: int | None


class Seated(_Somebody):
    """A person or a bot in a seat."""

    bot: str | None
    stand_in: bool
    stand_in_at: float | None
    delay: float
    beside: int | None
    aids: list[Annotated[str, _described_as(Aid)]]
    head_start: int  # how many cards fewer they are dealt
    score: int
    out: bool
    team: int | None


class Shuffles(TypedDict):
    """The commitments to the next round and to this one, and a finished round's secret."""

    next: str | None
    current: str | None
    reveal: Annotated[dict[str, Any], _described_as(Reveal)] | None


class LengthChoice(TypedDict):
    """A value of the `rounds` switch, and about how long it would take."""

    rounds: int
    minutes: int


class Length(TypedDict):
    """About how long the match will take at this table, and what else could be chosen."""

    minutes: int
    choices: list[LengthChoice]


class Award(TypedDict):
    """Who did the most of something in a match, and how much."""

    award: Literal["swallowed", "stack", "catches", "comeback"]
    seats: list[int]
    players: list[int]
    count: int


class Placed(TypedDict):
    """Someone who has played in this match. One who has left it has no `seat`."""

    player: int
    name: str
    bot: str | None
    face: int
    color: int
    seat: int | None
    place: int
    score: int
    won: bool


class Forced(TypedDict):
    """A move that has no alternative, and how long to wait before making it for the player."""

    move: str
    seconds: float


class Occasion(TypedDict):
    """What a lone player's match is: a step of the ladder, a daily deal, or with no key neither."""

    step: NotRequired[str]
    day: NotRequired[str]
    retry: NotRequired[bool]


class State(TypedDict):
    """All that one viewer may know of a table, and may do at it."""

    code: str
    link: NotRequired[str]
    key: NotRequired[str | None]
    from_afar: NotRequired[bool]
    seq: int
    now: float
    title: str | None
    status: Status
    match: int
    round: int
    paused: bool
    you: You | None
    host: int | None
    lasting_host: int | None
    shared: bool
    locked: bool
    alone: NotRequired[bool]
    occasion: NotRequired[Occasion]
    expert_as_hard: NotRequired[bool]
    watch_code: str | None
    next_round: bool
    starting_score: int | None
    timer_opt_out: bool
    seats: list[Seated]
    watchers: list[Watcher]
    rules: dict[str, Annotated[Any, _described_as(Setting)]]
    preset: str
    new_cards: bool
    rules_name: str | None
    turn_seconds: int
    speed: Speed
    length: Length | None
    suggested_head_start: int | None  # in the lobby: the cards fewer for a small child
    last_round: bool
    hints: bool
    problem: Problem | None
    view: Annotated[dict[str, Any], _described_as(SeatView)] | None
    legal_moves: list[str]
    why_not: list[str | None]
    forced: Forced | None
    uno_near: bool
    last_moves: list[str | None]
    prompt: str
    deadline: float | None
    can: dict[str, bool | list[int]]
    events: list[Annotated[dict[str, Any], _described_as(TableEvent)]]
    recap: bool
    result: Annotated[dict[str, Any], _described_as(RoundResult)] | None
    winners: list[int]
    awards: list[Award]
    ranking: list[int]
    places: list[Placed]
    real_cards: bool
    pad: Pad | None
    shuffle: Shuffles
    reply: NotRequired[dict[str, Any]]


def view_of(state: State) -> View | None:
    """The state's view as a bot takes it, listing only the moves that would be accepted now."""
    if state["view"] is None:
        return None
    view = View.from_dict({"rules": state["rules"], **state["view"]})
    return replace(view, legal_moves=tuple(map(Move.parse, state["legal_moves"])))


def events_of(state: State) -> list[Event]:
    """The game's events in a state, without the table's notices and reactions."""
    events = (event for event in state["events"] if event["type"] not in ("notice", "reaction"))
    return [Event.from_dict(event) for event in events]
