"""One round, from the deal until a hand is empty."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import index
from typing import Any

from unomesa.engine.cards import Card, Cards, Shuffle, Side, in_order
from unomesa.engine.errors import native, quoted
from unomesa.engine.events import Event
from unomesa.engine.moves import Move
from unomesa.engine.play import ending, legality, turns
from unomesa.engine.play.playable import may_jump_in
from unomesa.engine.play.state import RoundState, Suspect
from unomesa.engine.refusals import IllegalMove
from unomesa.engine.results import Standing
from unomesa.engine.rules import Rules
from unomesa.engine.setup import dealing
from unomesa.engine.setup.position import read_position, write_position
from unomesa.engine.shuffling import fork, system_shuffle
from unomesa.engine.view import View, build_view


class Round:
    """Start one with `Round.deal` or `Round.from_position`."""

    __slots__ = ("_rules", "_seen", "_state")

    def __init__(self, rules: Rules, state: RoundState) -> None:
        self._rules, self._state = rules, state
        self._seen: dict[int | None, list[Event]] = {}

    @classmethod
    def deal(
        cls,
        rules: Rules,
        players: int,
        dealer: int = 0,
        shuffle: Shuffle | None = None,
        *,
        out: Iterable[int] = (),
        head_starts: Iterable[int] = (),
    ) -> Round:
        """Deal a round. Seats that are `out` keep their numbers but get no cards.

        `head_starts` says, by seat, how many cards fewer to deal. Nobody gets fewer than two.
        """
        shuffle = system_shuffle if shuffle is None else shuffle
        out = tuple(sorted(map(native, out)))
        state = dealing.deal(rules, native(players), native(dealer), shuffle, out, head_starts)
        return cls(rules, state)

    @classmethod
    def from_position(
        cls, rules: Rules, position: Mapping[str, Any], shuffle: Shuffle | None = None
    ) -> Round:
        """Carry on from a position. Only `hands`, `draw_pile` and `discards` are needed."""
        shuffle = system_shuffle if shuffle is None else shuffle
        return cls(rules, read_position(rules, position, shuffle))

    def clone(self, shuffle: Shuffle | None = None) -> Round:
        """An independent round with the same history, so that every view is equal.

        It never calls this round's shuffle. Unless it is given its own, it carries on from where a
        `random.Random` stands, or else uses the operating system's randomness.
        """
        shuffle = fork(self._state.shuffle) if shuffle is None else shuffle
        twin = Round(self._rules, self._state.copy(shuffle))
        twin._seen = {seat: seen.copy() for seat, seen in self._seen.items()}
        return twin

    def __copy__(self) -> Round:
        return self.clone()

    def place_in(self, standing: Standing | None, history: Iterable[Event] = ()) -> None:
        """Tell the round how its match stands, and what went before its position. Not public."""
        self._state.standing = standing
        self._state.events += history

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    @property
    def players(self) -> int:
        """The number of seats, with any that are out."""
        return len(self._state.hands)

    @property
    def turn(self) -> int | None:
        """The seat that owes a move; None once the round is over."""
        return None if self._state.phase == "over" else self._state.turn

    @property
    def winner(self) -> int | None:
        """None until the round is over."""
        return self._state.winner

    @property
    def points(self) -> int | None:
        """The cards left in the losers' hands; None until the round is over."""
        return self._state.points

    @property
    def blocked(self) -> bool:
        """Whether it ended because nobody went out in 5,000 turn moves."""
        return self._state.blocked

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._state.counts()

    @property
    def side(self) -> Side | None:
        """The side in play, if the cards have two."""
        return self._state.side

    @property
    def finished(self) -> tuple[int, ...]:
        """Under `play_on`, the seats that have gone out, in order."""
        return self._state.finished

    @property
    def knocked_out(self) -> tuple[int, ...]:
        """Under `mercy`, the seats that have been knocked out, in order."""
        return self._state.knocked_out

    @property
    def exposed(self) -> tuple[int, ...]:
        """The seats that can be caught."""
        return tuple(sorted(self._state.exposed))

    @property
    def jump_in_open(self) -> bool:
        """Whether a seat that held the right card could jump in now. Everyone may know this."""
        return may_jump_in(self._state)

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything so far, the deal too. The whole truth: never send it out unfiltered."""
        return tuple(self._state.events)

    def legal_moves(self, seat: int) -> list[Move]:
        """Each move that the seat may make now, without `uno` or any further cards."""
        return legality.legal_moves(self._state, seat)

    def off_turn_seats(self) -> list[int]:
        """The seats not on turn that have a move, ascending. Keep it secret: it tells of cards."""
        state = self._state
        if not (state.exposed or state.jump_in_open):
            return []
        return [seat for seat in state.seats() if seat != state.turn and self.legal_moves(seat)]

    def check(self, seat: int, move: Move) -> None:
        """Raise IllegalMove if `apply` would."""
        if not isinstance(move, Move):
            raise TypeError(f"expected a Move, not {quoted(move)}: use Move.parse")
        if code := legality.why_not(self._state, seat, move):
            refusal = legality.refusal(self._state, code, move.card)
            raise IllegalMove(refusal, f"seat {seat} cannot {move}")

    def apply(self, seat: int, move: Move) -> list[Event]:
        """Make a move and return its events, or raise IllegalMove and change nothing."""
        self.check(seat, move)
        events = self._state.events
        before = len(events)
        turns.make_move(self._state, int(seat), move)  # int: NumPy's numbers are not JSON
        return events[before:]

    def position(self) -> dict[str, Any]:
        """The whole truth, as JSON-ready data."""
        return write_position(self._rules, self._state)

    def view(self, seat: int | None, *, history: bool = True) -> View:
        """What the seat may know; `None` is a spectator. Without `history` it is cheaper."""
        if seat is not None and not 0 <= seat < self.players:
            raise ValueError(f"there is no seat {quoted(seat)} at a table of {self.players}")
        seat = seat if seat is None else index(seat)  # NumPy's numbers are not JSON
        return build_view(self._rules, self._state, seat, self._history(seat) if history else ())

    def worth(self, seat: int) -> int:
        """What the seat counts for, if it loses. Not public: it tells of hidden cards."""
        return ending.worth(self._state, seat)

    def hidden(self) -> tuple[list[list[Card]], list[Card], Suspect | None]:
        """The hands, the draw pile and any +4 in doubt. Not public: only read them."""
        return self._state.hands, self._state.draw_pile, self._state.suspect

    def hand(self, seat: int) -> Cards:
        """The seat's sorted cards, without the cost of a view. Not public."""
        return in_order(self._state.hands[seat])

    def _history(self, seat: int | None) -> tuple[Event, ...]:
        seen = self._seen.setdefault(seat, [])
        seen += [event.seen_by(seat) for event in self._state.events[len(seen) :]]
        return tuple(seen)
