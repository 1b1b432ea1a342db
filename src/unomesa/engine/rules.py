"""The switches that make a rule set, and the presets."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from unomesa.engine.base_rules import BaseRules
from unomesa.engine.cards import Card, Cards, Effect
from unomesa.engine.editions import EDITIONS
from unomesa.engine.errors import BadRules, native, quoted
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.house_rules.deflect import Deflect
from unomesa.engine.house_rules.draw_ends_turn import DrawEndsTurn
from unomesa.engine.house_rules.finish_on_number import FinishOnNumber
from unomesa.engine.house_rules.jump_in import JumpIn
from unomesa.engine.house_rules.mercy import Mercy
from unomesa.engine.house_rules.multi_action import MultiAction
from unomesa.engine.house_rules.multi_play import MultiPlay
from unomesa.engine.house_rules.play_on import PlayOn
from unomesa.engine.house_rules.rounds import Rounds
from unomesa.engine.house_rules.runs import Runs
from unomesa.engine.house_rules.scoring import Scoring
from unomesa.engine.house_rules.seven_zero import SevenZero
from unomesa.engine.house_rules.teams import Teams
from unomesa.engine.rulebook import Rulebook

MIN_PLAYERS = 2
MAX_PLAYERS = 20
MIN_PILE = 20  # cards that a deal must leave

Setting = bool | int | str


@dataclass(frozen=True, kw_only=True)
class Rules(BaseRules):
    """A whole rule set. The defaults are the `family` preset; docs/rules.md explains each.

    Its fields are the one list of switches. A house rule's is annotated with its class.
    """

    edition: Annotated[str, tuple(EDITIONS)] = "classic"

    seven_zero: Annotated[bool, SevenZero] = False
    jump_in: Annotated[bool, JumpIn] = False
    deflect: Annotated[bool, Deflect] = False
    multi_play: Annotated[bool, MultiPlay] = False
    finish_on_number: Annotated[bool, FinishOnNumber] = False
    multi_action: Annotated[bool, MultiAction] = False
    runs: Annotated[bool, Runs] = False
    draw_ends_turn: Annotated[bool, DrawEndsTurn] = False
    mercy: Annotated[int, Mercy] = 0
    play_on: Annotated[bool, PlayOn] = False
    teams: Annotated[bool, Teams] = False
    scoring: Annotated[str, Scoring] = "winner"
    rounds: Annotated[int, Rounds] = 0

    def __post_init__(self) -> None:
        for switch, allowed in _VALUES.items():
            object.__setattr__(self, switch, value := native(getattr(self, switch)))
            # Compare types too: to Python, True is 1 and 7.0 is 7.
            if type(value) is not type(allowed[0]) or value not in allowed:
                details = {"switch": switch, "value": quoted(value), "allowed": _listed(allowed)}
                message = "{switch} cannot be {value}: it takes {allowed}".format(**details)
                raise BadRules(message, "bad_value", **details)
        EDITIONS[self.edition].check(self)
        house_rules = _house_rules(self)
        for rule in house_rules.values():
            rule.check(house_rules.keys())

    @classmethod
    def preset(cls, name: str = "family", /, **switches: Any) -> Rules:
        """A preset with any switches set on top. A bad name or value raises a ValueError."""
        if not isinstance(name, str) or name not in PRESETS:
            raise _unknown("preset", name, PRESETS)
        return PRESETS[name].with_switches(**switches)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Rules:
        """Read `{"preset": ..., switch: value, ...}`; the preset is `family` unless named."""
        switches = dict(data)
        return cls.preset(switches.pop("preset", "family"), **switches)

    @classmethod
    def from_wire(cls, data: Mapping[str, Any]) -> Rules:
        """Read what a server sent, ignoring the switches and values of a newer version."""
        return cls(**{name: v for name, v in data.items() if v in SWITCHES.get(name, ())})

    def with_switches(self, /, **switches: Any) -> Rules:
        """These rules with some switches changed."""
        for switch in switches:
            if switch not in SWITCHES:
                raise _unknown("switch", switch, SWITCHES)
        return replace(self, **switches) if switches else self

    def to_dict(self) -> dict[str, Setting]:
        """Every switch and its value."""
        return {switch: getattr(self, switch) for switch in SWITCHES}

    def changes_from(self, other: Rules) -> dict[str, Setting]:
        """The switches in which these rules differ from `other`, with their values here."""
        return {name: v for name, v in self.to_dict().items() if v != getattr(other, name)}

    def nearest_preset(self) -> str:
        """The preset that these rules differ from least, of those with their deck."""
        alike = [name for name, preset in PRESETS.items() if preset.edition == self.edition]
        return min(alike or PRESETS, key=lambda name: len(self.changes_from(PRESETS[name])))

    @cached_property
    def book(self) -> Rulebook:
        """These rules, worked out for play. Not public."""
        return _resolve(self)

    def __getstate__(self) -> dict[str, Setting]:
        return {switch: getattr(self, switch) for switch in _VALUES}  # without the book

    def effect(self, card: Card) -> Effect:
        """What playing the card asks for and does."""
        return self.book.effects[card]

    def points(self, card: Card) -> int:
        """What a card left in a hand is worth."""
        return self.book.points[card]

    def deck(self, players: int) -> Cards:
        """The cards that a table of this size plays with: one deck in order, or two in a row."""
        return self.book.edition.deck * self.book.edition.decks_for(players)

    def ranking(self, scores: Sequence[int]) -> list[int]:
        """The seats, from whoever leads the match down. Partners stay together."""
        sign = 1 if self.book.lowest_leads else -1
        seats, players = range(len(scores)), max(len(scores), MIN_PLAYERS)
        return sorted(seats, key=lambda seat: (sign * scores[seat], self.team_of(seat, players)))

    def leaders(self, scores: Sequence[int], out: Collection[int] = ()) -> tuple[int, ...]:
        """The seats with the best score, of those that are not out."""
        ranked = [seat for seat in self.ranking(scores) if seat not in out]
        return tuple(sorted(seat for seat in ranked if scores[seat] == scores[ranked[0]]))

    def check_seats(self, players: int) -> None:
        """Raise BadRules unless this many people can sit at a table with these rules."""
        if type(players := native(players)) is not int or not MIN_PLAYERS <= players <= MAX_PLAYERS:
            message = f"a table has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {quoted(players)}"
            raise BadRules(message, "player_count", players=players)
        for rule in self.book.house_rules:
            rule.check_seats(players)

    def check_deal(self, players: int) -> None:
        """Raise BadRules unless a round can be dealt to this many players."""
        self.check_seats(players)
        most = (len(self.deck(players)) - MIN_PILE) // players
        if self.hand_size > most:
            message = (
                f"hand_size {self.hand_size} for {players} players leaves fewer than "
                f"{MIN_PILE} cards to draw: deal at most {most}"
            )
            details = {"players": players, "hand_size": self.hand_size, "most": most}
            raise BadRules(message, "too_many_cards", **details)

    def team_of(self, seat: int, players: int) -> tuple[int, ...]:
        """The seats that share this seat's score, ascending: itself, and any partner."""
        return self.book.team_of(seat, players)


def _values(hint: Any) -> Sequence[Setting]:
    if get_origin(hint) is Annotated:
        return getattr(note := get_args(hint)[1], "values", note)  # type: ignore[no-any-return]
    return get_args(hint) or (False, True)


_HINTS = get_type_hints(Rules, include_extras=True)
_VALUES = {switch: _values(hint) for switch, hint in _HINTS.items()}

SWITCHES = MappingProxyType({name: values for name, values in _VALUES.items() if len(values) > 1})
"""Every switch that offers a choice, and its values, in the order that a rules page lists them."""

HOUSE_RULES: Mapping[str, type[HouseRule]] = {
    switch: note
    for switch, hint in _HINTS.items()
    for note in get_args(hint)[1:]
    if isinstance(note, type)
}


def changes_round(switch: str) -> bool:
    """False for a house rule that is only about the match."""
    return HOUSE_RULES.get(switch, HouseRule).changes_round


def _house_rules(rules: Rules) -> dict[str, HouseRule]:
    """Those that are on, by switch."""
    return {
        switch: rule(rules, value)
        for switch, rule in HOUSE_RULES.items()
        if (value := getattr(rules, switch)) != rule.values[0]
    }


@lru_cache(maxsize=256)
def _resolve(rules: Rules) -> Rulebook:
    return Rulebook(rules, EDITIONS[rules.edition], list(_house_rules(rules).values()))


def is_scale(allowed: Sequence[Setting]) -> bool:
    """Whether a switch's values are too many numbers to list: a range, with 0 apart or not."""
    return type(allowed[0]) is int and len(allowed) > 2


def _listed(allowed: Sequence[Setting]) -> str:
    if isinstance(allowed, range):
        return f"{allowed[0]}..{allowed[-1]}"
    if is_scale(allowed):
        return f"{allowed[0]}, {allowed[1]}..{allowed[-1]}"
    return ", ".join(str(value).lower() for value in allowed)


def _unknown(kind: str, name: object, known: Collection[str]) -> BadRules:
    from difflib import get_close_matches  # slow to import, and only mistakes need it

    message = f"there is no {kind} {quoted(name)}"
    if isinstance(name, str) and (close := get_close_matches(name[:40].lower(), known, n=1)):
        message += f": did you mean {close[0]!r}?"
        return BadRules(message, f"misspelt_{kind}", name=quoted(name), suggestion=close[0])
    listed = ", ".join(known)
    message += f": choose from {listed}"
    return BadRules(message, f"unknown_{kind}", name=quoted(name), known=listed)


_BOX = Rules(stacking="none", draw4="challenge", draw_at_will=True, draw2_points=20, clockwise=True)

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "family": Rules(),
        "strict": Rules(
            draw4="last_resort",
            draw4_skips=False,
            color_first=True,
            two_player_reverse_skips=False,
            last_card_draws=False,
            catch_window="open",
        ),
        "official": _BOX,
        "party": replace(_BOX, stacking="mixed", draw4="free", seven_zero=True, jump_in=True),
        "modern": replace(_BOX, edition="modern"),
        "flip": replace(_BOX, edition="flip"),
        "no_mercy": replace(
            _BOX,
            edition="no_mercy",
            stacking="upwards",
            mercy=25,
            draw4="free",
            draw_at_will=False,
            draw_until_playable=True,
            must_play_drawn=True,
            last_card_draws=False,
            seven_zero=True,
            target=1000,
        ),
    }
)
