"""The switches that make a rule set, and the presets."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, Literal

from unomesa.engine.cards import DECK, DRAW2, Card, Cards, decks_for
from unomesa.engine.errors import BadRules, quoted

MIN_PLAYERS = 2
MAX_PLAYERS = 20
MIN_PILE = 20  # cards that a deal must leave

Setting = bool | int | str

_BOOL = (False, True)
SWITCHES: Mapping[str, Sequence[Setting]] = MappingProxyType(
    {
        "stacking": ("none", "draw2", "same", "mixed"),
        "draw4": ("no_color", "last_resort", "challenge", "free"),
        "draw4_skips": _BOOL,
        "color_first": _BOOL,
        "draw_at_will": _BOOL,
        "draw_until_playable": _BOOL,
        "must_play_drawn": _BOOL,
        "two_player_reverse_skips": _BOOL,
        "last_card_draws": _BOOL,
        "catch_window": ("next_move", "open"),
        "uno_penalty": range(11),
        "draw2_points": (10, 20),
        "hand_size": range(2, 16),
        "target": range(10_001),
        "clockwise": _BOOL,
        "seven_zero": _BOOL,
        "jump_in": _BOOL,
        "deflect": _BOOL,
        "multi_play": _BOOL,
        "finish_on_number": _BOOL,
        "teams": _BOOL,
        "scoring": ("winner", "lowest", "elimination"),
    }
)
"""Every switch and the values it takes, in the order that a rules page lists them."""

HOUSE_SWITCHES = tuple(SWITCHES)[tuple(SWITCHES).index("seven_zero") :]
MATCH_SWITCHES = ("scoring",)  # they change no round


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A whole rule set. The defaults are the `family` preset; docs/rules.md explains each."""

    stacking: Literal["none", "draw2", "same", "mixed"] = "draw2"
    draw4: Literal["no_color", "last_resort", "challenge", "free"] = "no_color"
    draw4_skips: bool = True
    color_first: bool = False
    draw_at_will: bool = False
    draw_until_playable: bool = False
    must_play_drawn: bool = False
    two_player_reverse_skips: bool = True
    last_card_draws: bool = True
    catch_window: Literal["next_move", "open"] = "next_move"
    uno_penalty: int = 2
    draw2_points: int = 10
    hand_size: int = 7
    target: int = 500
    clockwise: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    deflect: bool = False
    multi_play: bool = False
    finish_on_number: bool = False
    teams: bool = False
    scoring: Literal["winner", "lowest", "elimination"] = "winner"

    def __post_init__(self) -> None:
        for switch, allowed in SWITCHES.items():
            value = getattr(self, switch)
            # Compare types too: to Python, True is 1 and 7.0 is 7.
            if type(value) is not type(allowed[0]) or value not in allowed:
                details = {"switch": switch, "value": quoted(value), "allowed": _listed(allowed)}
                message = "{switch} cannot be {value}: it takes {allowed}".format(**details)
                raise BadRules(message, "bad_value", **details)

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
        """The preset that these rules differ from least."""
        return min(PRESETS, key=lambda name: len(self.changes_from(PRESETS[name])))

    def points(self, card: Card) -> int:
        """What a card left in a hand is worth."""
        if card.is_number:
            return int(card.rank)
        return 50 if card.is_wild else self.draw2_points if card.rank == DRAW2 else 20

    def deck(self, players: int) -> Cards:
        """The cards that a table of this size plays with: one sorted deck, or two in a row."""
        return DECK * decks_for(players)

    def ranking(self, scores: Sequence[int]) -> list[int]:
        """The seats, from whoever leads the match down. Partners stay together."""
        sign, players = -1 if self.scoring == "winner" else 1, max(len(scores), MIN_PLAYERS)
        return sorted(
            range(len(scores)), key=lambda s: (sign * scores[s], self.team_of(s, players))
        )

    def check_seats(self, players: int) -> None:
        """Raise BadRules unless this many people can sit at a table with these rules."""
        if type(players) is not int or not MIN_PLAYERS <= players <= MAX_PLAYERS:
            message = f"a table has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {quoted(players)}"
            raise BadRules(message, "player_count", players=players)
        if self.teams and (players < 4 or players % 2):
            message = f"teams need an even number of players, four or more, not {players}"
            raise BadRules(message, "teams_need_pairs", players=players)

    def check_deal(self, players: int) -> None:
        """Raise BadRules unless a round can be dealt to this many players."""
        self.check_seats(players)
        most = (len(DECK) * decks_for(players) - MIN_PILE) // players
        if self.hand_size > most:
            message = (
                f"hand_size {self.hand_size} for {players} players leaves fewer than "
                f"{MIN_PILE} cards to draw: deal at most {most}"
            )
            details = {"players": players, "hand_size": self.hand_size, "most": most}
            raise BadRules(message, "too_many_cards", **details)

    def team_of(self, seat: int, players: int) -> tuple[int, ...]:
        """The seats that share this seat's score, ascending: itself, and any partner."""
        half = players // 2
        return (seat % half, seat % half + half) if self.teams else (seat,)


def _listed(allowed: Sequence[Setting]) -> str:
    if isinstance(allowed, range):
        return f"{allowed[0]}..{allowed[-1]}"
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
    }
)
