"""An episode as a strict sequence of single choices, which is what a learner needs."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from unomesa.bots.memory import Memory
from unomesa.engine import Cards, Event, Match, Move, Round, Rules
from unomesa.engine.cards import notation
from unomesa.engine.errors import native, quoted
from unomesa.lab.envs import observation
from unomesa.lab.envs.actions import actions_of

RENDER_MODES = ["ansi", "human"]


@dataclass(frozen=True)
class EnvConfig:
    """What an environment's episodes all share. A bad one raises ValueError."""

    players: int
    rules: Rules
    episode: str
    render_mode: str | None = None

    def __post_init__(self) -> None:
        self.rules.check_deal(self.players)
        if self.episode not in ("round", "match"):
            raise ValueError(f"an episode is a 'round' or a 'match', not {quoted(self.episode)}")
        if self.render_mode not in (None, *RENDER_MODES):
            mode = quoted(self.render_mode)
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {mode}")

    @cached_property
    def action_names(self) -> tuple[str, ...]:
        """Each action in the notation."""
        return actions_of(self.rules.edition).names(self.players)

    @cached_property
    def parts(self) -> dict[str, slice]:
        """Where each part lies in an observation."""
        return dict(observation.parts(self.players, self.rules.edition))

    def row_space(self, hands: int = 0) -> Any:
        """The space of an observation, followed by so many more hands."""
        by_part = observation.ceilings(self.players, self.rules.edition)
        most = np.concatenate([*by_part.values(), *[by_part["hand"]] * hands]).astype(np.uint8)
        return spaces.Box(np.zeros_like(most), most, dtype=np.uint8)

    def rewards(self, winners: Iterable[int]) -> list[float]:
        """By seat: 1 for a winner, and the others share the loss, so that they add up to 0."""
        won = set(winners)
        loss = -len(won) / (self.players - len(won))
        return [1.0 if seat in won else loss for seat in range(self.players)]


class Episode:
    """`seat` must `take` one of its `choices`, until there are none.

    Every play says "Uno", so nobody is ever caught. A seat that could jump in is asked before the
    seat on turn. Several cards are picked one at a time, and played together.
    """

    seat: int
    choices: dict[int, Move | None]  # what each action would make of the move; None declines

    def __init__(
        self, config: EnvConfig, chance: np.random.Generator, options: Mapping[str, Any] | None
    ) -> None:
        rules, self._players = config.rules, config.players
        self._config, self._chance, self._actions = config, chance, actions_of(rules.edition)
        self._several = bool(rules.book.following)
        self._observer = observation.observer_of(rules, self._players)
        self.picked: Cards = ()
        self.match: Match | None = None
        dealer = int(chance.random() * self._players)
        if options:
            self._begin(self._as_asked(options, dealer))
        else:
            self._begin(self._deal(dealer))

    def _deal(self, dealer: int) -> Round:
        rules, shuffle = self._config.rules, self._chance.shuffle
        if self._config.episode == "round":
            return Round.deal(rules, self._players, dealer, shuffle)
        self.match = Match(rules, self._players, dealer, shuffle)
        return self.match.deal()

    def _as_asked(self, options: Mapping[str, Any], dealer: int) -> Round:
        # Only a warning, since libraries pass options of their own. PettingZoo's is "options".
        if unknown := sorted(map(quoted, options.keys() - {"dealer", "position", "options"})):
            message = f"reset takes the options 'dealer' and 'position', not {', '.join(unknown)}"
            warnings.warn(message, stacklevel=4)
        if "position" not in options:
            return self._deal(native(options.get("dealer", dealer)))
        if self._config.episode != "round" or "dealer" in options:
            raise ValueError("a position starts a single round, and has no dealer")
        round_ = Round.from_position(self._config.rules, options["position"], self._chance.shuffle)
        if round_.players != self._players or round_.turn is None:
            raise ValueError(f"the position must be of a round in play, for {self._players} seats")
        if round_.exposed:
            raise ValueError("the position cannot have exposed seats: everyone says “Uno” here")
        return round_

    def _begin(self, round_: Round) -> None:
        self.round = round_
        self._memory = Memory(round_.view(None, history=False))  # clues are public: one serves all
        self._after(round_.events)

    @property
    def winners(self) -> tuple[int, ...]:
        """Once there are no choices left: a seat, or a team."""
        if self.match:
            return self.match.winners
        return self.round.rules.team_of(self.round.winner or 0, self._players)

    def take(self, action: int) -> None:
        """Carry out one of `choices`."""
        move = self.choices[action]
        if move is None:
            self._ask_next()
        elif (
            self._several
            and action != self._actions.decline
            and (followers := self._may_follow(move))
        ):
            self.picked, self.choices = move.cards, self._actions.to_follow(move, followers)
        else:
            self.picked = ()
            move = self._actions.saying_uno(action, move)
            self._after((self.match or self.round).apply(self.seat, move))

    def play(self, move: Move | None) -> None:
        """Carry out a bot's whole move. Raises IllegalMove, or ValueError if it owes one."""
        if move:
            self._after((self.match or self.round).apply(self.seat, move.saying_uno()))
        elif self.seat == self.round.turn:
            raise ValueError(f"the bot in seat {self.seat} returned None on its turn")
        else:
            self._ask_next()

    def row(self, seat: int) -> bytearray:
        """The seat's observation. Another seat's half-made choice does not show in it."""
        acting = seat == self.seat and bool(self.choices)
        view = self.round.view(seat, history=False)
        return self._observer.row(view, self._memory, acting, self.picked)

    def state(self) -> NDArray[np.uint8]:
        """Seat 0's observation, and then the `hand` of each other seat."""
        hands = (self.row(seat)[self._config.parts["hand"]] for seat in range(1, self._players))
        return np.frombuffer(bytearray().join((self.row(0), *hands)), np.uint8)

    def render(self) -> str | None:
        """The table with every hand face up: for the researcher's eyes, not an agent's."""
        if self._config.render_mode is None:
            return None
        table = self.round.view(None, history=False)
        lines = [f"top {table.top}, colour {table.color or '?'}, penalty {table.penalty}"]
        for seat in range(self._players):
            mark = ">" if seat == table.turn else " "
            lines.append(" ".join([mark, f"player_{seat}:", *notation(self.round.view(seat).hand)]))
        if self._config.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def _after(self, events: Iterable[Event]) -> None:
        for event in events:
            self._memory.note(event.seen_by(None))
        self._jumpers = self.round.off_turn_seats()
        if self._jumpers:
            self._chance.shuffle(self._jumpers)
        self._ask_next()

    def _ask_next(self) -> None:
        turn = self.round.turn
        if turn is None:
            self.choices = {}
            if self.match and not self.match.winners:
                self._begin(self.match.deal())
            return
        seat = self.seat = self._jumpers.pop() if self._jumpers else turn
        self.choices = self._actions.by_action(self.round.legal_moves(seat), seat, self._players)
        if seat != turn:
            self.choices[self._actions.decline] = None

    def _may_follow(self, move: Move) -> Cards:
        return (
            self.round.view(self.seat, history=False).may_follow(move.cards) if move.cards else ()
        )
