"""The shapes of the server's other replies, and of a state's parts, for /openapi.json.

The browser's types are generated from that document. docs/protocol.md describes each key.
"""

from typing import Any, Literal, NotRequired

from pydantic import with_config

# Before Python 3.12, pydantic can describe only this TypedDict.
from typing_extensions import TypedDict

from unomesa.protocol.league import Result

Setting = bool | int | str
Cards = list[str]
Side = Literal["light", "dark"]


class Problem(TypedDict):
    """A stable code, and a sentence for the player."""

    code: str
    message: str


class Tail(TypedDict):
    """A play may go on with up to `most` of `cards`: from the first if `ordered`, or else any."""

    cards: Cards
    ordered: bool
    most: int


class SeatView(TypedDict):
    """What one seat may know of a round. A full view adds rules, discards, history and match."""

    seat: int | None
    hand: Cards
    why_not: list[str | None]
    followers: list[Cards]
    drawn: str | None
    legal_moves: list[str]
    counts: list[int]
    out: list[int]
    top: str
    pile_count: int
    color: str | None
    turn: int | None
    direction: int
    phase: str
    penalty: int
    penalty_rank: str | None
    exposed: list[int]
    winner: int | None
    points: int | None
    jump_in_open: bool
    tails: NotRequired[list[list[Tail]]]
    buries: NotRequired[list[Cards]]
    penalty_color: NotRequired[str]
    color_ends_turn: NotRequired[bool]
    finished: NotRequired[list[int]]
    knocked_out: NotRequired[list[int]]
    set_aside: NotRequired[int]
    side: NotRequired[Side]
    backs: NotRequired[list[Cards]]
    pile_back: NotRequired[str]


@with_config(extra="allow")
class TableEvent(TypedDict):
    """Something that happened. Its other keys depend on its type."""

    seq: int
    type: str
    text: str | None
    public_text: NotRequired[str]
    moment: NotRequired[str]
    beats: NotRequired[int]


class RoundResult(TypedDict):
    """A round's score sheet, by seat."""

    number: int
    winner: int
    points: int
    blocked: bool
    hands: list[Cards]
    values: list[list[int]]
    counted: list[int]
    gained: list[int]
    scores: list[int]
    eliminated: list[int]
    match_winners: list[int]
    finished: NotRequired[list[int]]
    knocked_out: NotRequired[list[int]]
    side: NotRequired[Side]
    players: list[int]
    names: list[str]


class Reveal(TypedDict):
    """What a round's shuffles derive from, in hex."""

    algorithm: int
    commitment: str
    secret: str
    contributions: list[str | None]


class NamedPlayer(TypedDict):
    """A seat in a record."""

    name: str
    bot: NotRequired[str]


class OpenedShuffles(TypedDict):
    """A finished round's shuffles, each top first."""

    fair: Reveal
    players: list[NamedPlayer]
    shuffles: list[Cards]


class Qr(TypedDict):
    """A link and its QR code."""

    link: str
    svg: str
    rows: list[str]
    addresses: list[str]
    local: bool


class Sharing(TypedDict):
    """How the tunnel is, and a shared table's public link while it is up."""

    status: Literal["off", "missing", "starting", "up", "failed"]
    shared: bool
    link: str | None
    svg: str | None
    help: str | None


class Ruling(TypedDict):
    """How one case is played, and how the box plays it if that differs."""

    text: str
    box: str | None


class RulesSection(TypedDict):
    """One topic of a rules page."""

    title: str
    text: str
    rulings: list[Ruling]


class RulesPage(TypedDict):
    """A rule set in words."""

    title: str
    summary: str
    sections: list[RulesSection]


class CardKind(TypedDict):
    """What a kind of card does at a table. `card` is the red one, or the Wild."""

    card: str
    side: Side | None
    name: str
    text: str
    points: int
    new: bool


class RuleSet(TypedDict):
    """Every switch, the nearest preset, and the rules as a page and as a file."""

    name: str | None
    preset: str
    rules: dict[str, Setting]
    changes: dict[str, Setting]
    page: RulesPage
    cards: list[CardKind]
    warning: str | None
    expert_as_hard: bool
    toml: str
    problem: Problem | None


class Verdict(TypedDict):
    """Whether a play is allowed, what follows or why not, and the penalty that was pending."""

    allowed: bool
    text: str
    penalty: int


class SwitchValue(TypedDict):
    """One value of a switch."""

    value: Setting
    label: str
    text: str


class Switch(TypedDict):
    """It has either `values`, or `text`, `min` and `max`, and perhaps a value for `off`."""

    switch: str
    label: str
    values: NotRequired[list[SwitchValue]]
    text: NotRequired[str]
    min: NotRequired[int]
    max: NotRequired[int]
    off: NotRequired[int]


class SwitchGroup(TypedDict):
    """Switches on one topic."""

    title: str
    switches: list[Switch]


class Preset(TypedDict):
    """A named value for every switch."""

    preset: str
    label: str
    text: str
    switches: dict[str, Setting]


class RuleOptions(TypedDict):
    """All that a host can choose from. Each deck is in the order that a shuffle starts from."""

    presets: list[Preset]
    sections: list[SwitchGroup]
    bots: list[str]
    decks: list[Cards]
    two_decks_from: list[int]


class Hint(TypedDict):
    """A move and the reason for it."""

    move: str | None
    text: str


class RoundMoves(TypedDict):
    """A round so far, with one line for each move."""

    moves: list[str]


class ReplayPlayer(TypedDict):
    """A seat in a replay."""

    name: str
    bot: str | None
    team: int | None
    out: bool
    player: NotRequired[int]  # these three, if it is from a table
    face: NotRequired[int]
    color: NotRequired[int]


class ReplayStep(TypedDict):
    """The table after the deal, or after a move."""

    seat: int | None
    text: str
    hands: list[Cards]
    top: str
    pile_count: int
    color: str | None
    turn: int | None
    direction: int
    penalty: int
    side: NotRequired[Side]
    finished: NotRequired[list[int]]
    knocked_out: NotRequired[list[int]]


class Replay(TypedDict):
    """A finished round with every hand."""

    round: int
    rounds: int
    players: list[ReplayPlayer]
    winner: int
    steps: list[ReplayStep]
    edition: NotRequired[str]  # unless it is the classic one


class ReviewedMove(TypedDict):
    """A move, in the notation and in words."""

    move: str
    text: str


class Moment(TypedDict):
    """A decision beside its rival. `text` names the better of the two, and says why."""

    step: int
    verdict: Literal["good", "costly"]
    certain: bool
    text: str
    made: ReviewedMove
    rival: ReviewedMove
    puzzle: dict[str, Any] | None
    top: str
    color: str | None
    side: NotRequired[Literal["light", "dark"]]


class Review(TypedDict):
    """What the coach has to say to one seat."""

    round: int
    seat: int
    decisions: int
    moments: list[Moment]


class Wins(TypedDict):
    """Of some matches. `expected` is what pure luck would have given."""

    name: NotRequired[str]
    matches: int
    wins: int
    expected: float


class LadderStep(TypedDict):
    """One opponent of the ladder."""

    id: str
    name: str
    bot: str
    face: int
    color: int
    brings: dict[str, Setting]
    opponents: int
    rounds: int
    head_start: int
    reward: str | None
    passed: bool


class DailyResult(TypedDict):
    """The points that were won, or else left in hand."""

    won: bool
    points: int


class Daily(TypedDict):
    """The day's deal. `result` and `hard` are null until its first try has been played out."""

    day: str
    tried: bool
    result: DailyResult | None
    hard: DailyResult | None
    streak: int
    best_streak: int


class Progress(Wins):
    """What a lone player has done."""

    streak: int
    best_streak: int
    by_level: list[Wins]
    by_box: list[Wins]
    latest: list[Wins]
    ladder: list[LadderStep]
    daily: Daily
    solved: list[str]


class PlayerTotal(TypedDict):
    """One player's wins at a table."""

    player: int
    name: str
    bot: str | None
    face: int
    color: int
    matches: int
    matches_won: int
    rounds_won: int


class PastRound(TypedDict):
    """Who won a round, and the scores after it."""

    winners: list[int]
    scores: list[int]
    hands: NotRequired[list[int]]
    players: list[int]
    names: list[str]


class PastMatch(Result):
    """A match's course."""

    rounds: list[PastRound]


class Standings(TypedDict):
    """A table's history."""

    players: list[PlayerTotal]
    matches: list[PastMatch]
