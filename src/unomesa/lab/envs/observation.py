"""What a seat's view holds, as a row of small whole numbers. docs/learning.md lists the parts."""

from __future__ import annotations

from collections import Counter
from functools import cache, lru_cache
from itertools import accumulate

from unomesa.bots.memory import Memory
from unomesa.engine import COLORS, Cards, Rules, View
from unomesa.engine.cards import DARK
from unomesa.engine.editions import EDITIONS
from unomesa.engine.errors import quoted
from unomesa.policy import clues

VERSION = 2
MOST = 255  # an entry is a byte, and two of the largest deck have more cards

# The kinds of decision: the engine's phases, adding to a play, and playing out of turn.
STEPS = {step: n for n, step in enumerate(("color", "play", "drawn", "follow", "jump_in"))}

# Frozen, like the rest of a row: a newer switch needs a newer version.
_CHOICES = {
    "stacking": ("none", "draw2", "same", "mixed", "upwards"),
    "draw4": ("no_color", "last_resort", "challenge", "free"),
    "scoring": ("winner", "lowest", "elimination"),
    "draw2_points": (20,),
}
_FLAGS = (
    *("draw4_skips", "color_first", "draw_at_will", "draw_until_playable", "must_play_drawn"),
    *("two_player_reverse_skips", "last_card_draws", "seven_zero", "jump_in", "deflect"),
    *("multi_play", "finish_on_number", "multi_action", "runs", "draw_ends_turn", "play_on"),
    "teams",
)
_MOST_TENTHS = 20
_SEAT = [*[clues.MOST_SHOWN] * 12, *[1] * 4, *[8] * 4, clues.MOST_SHOWN]


def check_version(version: object) -> None:
    """Raise ValueError unless there is an observation of this version."""
    if version == 1:
        raise ValueError(
            "version 1 of the observation is gone: leave `version` out, and train the policy again"
        )
    if version != VERSION:
        raise ValueError(f"the observation's version is {VERSION}, not {quoted(version)}")


@cache
def draw_ranks(edition: str) -> list[str]:
    """The kinds of draw card, in the order of `penalty_card`."""
    return list({card.rank: 0 for card in EDITIONS[edition].faces if card.effect.draws})


@cache
def ceilings(players: int, edition: str) -> dict[str, list[int]]:
    """The parts of a row, in order, with the most that each entry can be."""
    box = EDITIONS[edition]
    decks, sides = box.decks_for(players), [Counter(faces) for faces in box.sides.values()]
    copies = [max(side[card] for side in sides) * decks for card in box.faces]
    any_face, cards = [1] * len(box.faces), min(len(box.deck) * decks, MOST)
    stack = max(sum(card.effect.draws for card in side.elements()) for side in sides)
    two_sided = {"dark": [1], "pile_back": any_face, "backs": copies * (players - 1)}
    return {
        "hand": copies,
        "discards": copies,
        "top": any_face,
        "drawn": any_face,
        "picked": any_face,
        "color": [1] * len(COLORS),
        "step": [1] * len(STEPS),
        "penalty": [min(stack * decks, MOST)],
        "penalty_card": [1] * len(draw_ranks(edition)),
        "reversed": [1],
        "pile": [MOST // 10 + 1],
        "turn": [1] * players,
        "counts": [cards] * players,
        **(two_sided if len(sides) > 1 else {}),
        "clues": _SEAT * players,
        "rules": [*[1] * (sum(map(len, _CHOICES.values())) + len(_FLAGS)), 10],
        "match": [1, 100, 1],
        "scores": [_MOST_TENTHS] * players,
    }


@cache
def parts(players: int, edition: str) -> dict[str, slice]:
    """Where each part lies in a row."""
    sizes = {name: len(most) for name, most in ceilings(players, edition).items()}
    ends = accumulate(sizes.values())
    return {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}


def blank(rules: Rules, players: int, in_match: bool) -> bytes:
    """A row with only what no move changes."""
    at = parts(players, rules.edition)
    row = bytearray(at["scores"].stop)
    chosen = [getattr(rules, name) == v for name, values in _CHOICES.items() for v in values]
    row[at["rules"]] = [*chosen, *(getattr(rules, name) for name in _FLAGS), rules.mercy // 5]
    if in_match:
        row[at["match"]] = 1, rules.target // 100, 0
    return bytes(row)


class Observer:
    """Writes the rows of one kind of table. Get one from `observer_of`."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._at = {name: part.start for name, part in parts(players, rules.edition).items()}
        self._places, self._draw_ranks = rules.book.edition.places, draw_ranks(rules.edition)
        self._blanks = blank(rules, players, False), blank(rules, players, True)

    def row(self, view: View, memory: Memory, acting: bool, picked: Cards = ()) -> bytearray:
        """Seats are counted up from the view's. One that is `acting` may have `picked` cards."""
        assert view.seat is not None
        at, places, counts = self._at, self._places, view.counts
        seats = [*range(view.seat, len(counts)), *range(view.seat)]
        match = view.match if view.rules.target else None
        row = bytearray(self._blanks[match is not None])
        self._count(row, at["hand"], view.hand)
        self._count(row, at["discards"], view.discards)
        row[at["top"] + places[view.top]] = 1
        if view.drawn:
            row[at["drawn"] + places[view.drawn]] = 1
        if acting:
            step = "follow" if picked else view.phase if view.turn == view.seat else "jump_in"
            row[at["step"] + STEPS[step]] = 1
            if picked:
                row[at["picked"] + places[picked[-1]]] = 1
                self._count(row, at["hand"], picked, -1)
        if view.color:
            row[at["color"] + COLORS.index(view.color)] = 1
        if view.penalty_rank:
            row[at["penalty"]] = min(view.penalty, MOST)
            row[at["penalty_card"] + self._draw_ranks.index(view.penalty_rank)] = 1
        row[at["reversed"]] = view.direction < 0
        row[at["pile"]] = (min(view.pile_count, MOST) + 9) // 10
        if view.turn is not None:
            row[at["turn"] + seats.index(view.turn)] = 1
        for away, other in enumerate(seats):
            row[at["counts"] + away] = min(counts[other], MOST)
            start = at["clues"] + away * clues.SHOWN
            row[start : start + clues.SHOWN] = _shown(*memory.clues_of(other), counts[other])
        if match:
            row[at["match"] + 2] = match.last
            tenths = (10 * match.scores[other] // view.rules.target for other in seats)
            row[at["scores"] :] = [min(_MOST_TENTHS, score) for score in tenths]
        if view.side:
            row[at["dark"]] = view.side == DARK
            self._count(row, at["pile_back"], (view.pile_back,) if view.pile_back else ())
            for away, other in enumerate(seats[1:]):
                self._count(row, at["backs"] + away * len(places), view.backs[other])
        return row

    def _count(self, row: bytearray, start: int, cards: Cards, each: int = 1) -> None:
        places = self._places
        for card in cards:
            row[start + places[card]] += each


observer_of = lru_cache(maxsize=64)(Observer)


@lru_cache(maxsize=256)  # a move changes the clues of one seat, and the others' are met again
def _shown(*rival: int) -> bytes:
    clues.show(clues.Rival(*rival), row := bytearray(clues.SHOWN))
    return bytes(row)
