"""What both front ends draw: the table at one moment, and the news since the last."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from unomesa.engine import Event, Move, RoundResult, Rules, Side, View
from unomesa.protocol.state import Status


@dataclass(frozen=True, slots=True)
class PlayerInfo:
    """Whoever has a seat."""

    name: str
    score: int = 0
    bot: str | None = None  # its level
    away: bool = False
    slow: bool = False  # their connection is poor
    head_start: int = 0  # cards fewer


@dataclass(frozen=True, slots=True)
class Offer:
    """Something to do that is not a move: deal, add a bot, take over the keyboard."""

    label: str
    accept: Callable[[], object] = field(compare=False)
    main: bool = False  # the one that Enter accepts
    choices: tuple[Offer, ...] = ()  # with these, it only opens a menu of them


@dataclass(frozen=True, slots=True)
class News:
    """Something to tell the people at the keyboard."""

    text: str | None
    event: Event | None = None
    # A refusal or a secret is for whoever has the keyboard now, and stays out of the log.
    aside: bool = False
    side: Side | None = None  # of the cards that it names


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything on the table at one moment."""

    status: Status
    rules: Rules
    players: tuple[PlayerInfo, ...]
    round_number: int
    view: View | None  # a spectator's while the hands are covered; None in the lobby
    mine: tuple[int, ...]  # the seats played from this keyboard
    prompt: str  # what to do now, or what the table is waiting for
    preset: str | None = None  # that the rules were built from
    ranking: tuple[int, ...] = ()  # the seats, from the first place down
    offers: tuple[Offer, ...] = ()
    result: RoundResult | None = None  # between rounds and at the end
    # Under `jump_in`, the plays of the keyboard's seats that are not on turn. They may belong to
    # a covered hand, so nothing is drawn from them until their owner speaks up.
    jump_ins: Mapping[int, tuple[Move, ...]] = field(default_factory=dict)
    sending: bool = False  # a move or a command from here is still on its way
    checking: bool = False  # a finished round's shuffles, against the server's record
    last_events: tuple[Event, ...] = ()
    armed: bool = False  # the hand on show says "Uno" with the play that needs it
    forced: bool = False  # it has one possible move, which `Client.make_forced_move` makes
    covered_for: int | None = None  # on a shared keyboard, who has to take it over
    warning: str | None = None  # it stays in sight: a failed save, a lost connection
    link: str | None = None  # where others can join
    seconds_left: int | None = None  # on the turn timer

    @property
    def names(self) -> tuple[str, ...]:
        """By seat."""
        return tuple(player.name for player in self.players)

    @property
    def seat(self) -> int | None:
        """Whose hand is on show."""
        return self.view.seat if self.view else None

    @property
    def side(self) -> Side | None:
        """The side of the cards that is in play, if they have two."""
        return self.view.side if self.view else None

    @property
    def you(self) -> int | None:
        """The seat that sentences call "you"; on a shared keyboard everyone goes by name."""
        return self.mine[0] if len(self.mine) == 1 else None

    @property
    def shared(self) -> bool:
        """Whether several people take turns at this keyboard."""
        return len(self.mine) > 1

    @property
    def main_offer(self) -> Offer | None:
        """What Enter does when there is no card to play."""
        return next((offer for offer in self.offers if offer.main), None)

    @property
    def my_turn(self) -> bool:
        """Whether the hand on show owes a move."""
        return self.seat is not None and self.view is not None and self.view.turn == self.seat


class GameOver(Exception):
    """The game cannot go on here. The message is a sentence for the player."""

    def __init__(self, sentence: str, *, failed: bool = False) -> None:
        super().__init__(sentence)
        self.failed = failed
