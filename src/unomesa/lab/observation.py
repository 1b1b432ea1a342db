"""What a seat's view holds, as a row of small whole numbers. The classic row is frozen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import accumulate

from unomesa.engine import COLORS, Cards, Color, Event, Glance, View
from unomesa.engine.editions import EDITIONS
from unomesa.engine.events import (
    ColorNamed,
    Covered,
    Drew,
    Flipped,
    HandsPassed,
    HandsShuffled,
    HandsSwapped,
    Played,
    Reshuffled,
    TurnedUp,
)

# The kinds of decision: the engine's phases, adding to a play, and playing out of turn.
STEPS = {step: n for n, step in enumerate(("color", "play", "drawn", "follow", "jump_in"))}
_COLORS = {color: n for n, color in enumerate(COLORS)}
_WIDTH = len(COLORS)
_TELLS = 2 * _WIDTH  # a seat's: the colours it drew on, then the colour its last play left
_RARER = {
    *(TurnedUp, Covered, ColorNamed, Reshuffled),
    *(HandsSwapped, HandsPassed, HandsShuffled, Flipped),
}
_ONLY = {color: bytes(other is color for other in COLORS) for color in (*COLORS, None)}
MOST = 255  # an entry is a byte, and two of the largest deck have more cards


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
        "color": [1] * _WIDTH,
        "step": [1] * len(STEPS),
        "penalty": [min(stack * decks, MOST)],
        "penalty_card": [1] * len(draw_ranks(edition)),
        "reversed": [1],
        "pile": [cards],
        "turn": [1] * players,
        "counts": [cards] * players,
        "tells": [1] * players * _TELLS,
    } | (two_sided if len(sides) > 1 else {})


@cache
def parts(players: int, edition: str) -> dict[str, slice]:
    """Where each part lies in a row."""
    sizes = {name: len(most) for name, most in ceilings(players, edition).items()}
    ends = accumulate(sizes.values())
    return {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}


@cache
def _starts(players: int, edition: str) -> tuple[list[int], dict[str, int]]:
    starts = {name: part.start for name, part in parts(players, edition).items()}
    ranks = enumerate(draw_ranks(edition), starts["penalty_card"])
    return list(starts.values()), {rank: place for place, rank in ranks}


class Observer:
    """Follows a round's public events, so that a row costs the same however long the round is."""

    def __init__(self, players: int, edition: str = "classic") -> None:
        self._places, self._large = (
            EDITIONS[edition].places,
            2 * len(EDITIONS[edition].deck) > MOST,
        )
        starts, self._penalty_cards = _starts(players, edition)
        _, self._discards, self._top_at, self._drawn, self._picked, self._color_at = starts[:6]
        self._step, self._penalty, _, self._reversed, self._pile, self._turn = starts[6:12]
        self._shared = bytearray(self._turn + players)  # up to `counts`, with only its discards
        self._tells = bytearray(players * _TELLS)
        self._top = 0
        self._color: Color | None = None

    def start_from(self, view: View) -> None:
        """Take in a position, which has no events."""
        self._shared[self._discards : self._top_at] = self._counted(view.discards)
        self._top, self._color = self._discards + self._places[view.top], view.color

    def watch(self, events: Iterable[Event]) -> None:
        """Take in the next events. It reads only the fields that a spectator sees."""
        for event in events:
            if type(event) is Played:
                tells, own = self._tells, event.seat * _TELLS
                for card in event.cards:
                    self._top = top = self._discards + self._places[card]
                    self._shared[top] += 1
                    if card.color:
                        tells[own + _COLORS[card.color]] = 0
                self._color = event.color
                tells[own + _WIDTH : own + _TELLS] = _ONLY[event.color]
            elif type(event) is Drew:
                if event.reason == "turn" and self._color:
                    self._tells[event.seat * _TELLS + _COLORS[self._color]] = 1
            elif type(event) in _RARER:
                self._watch_rarer(event)

    def _watch_rarer(self, event: Event) -> None:
        match event:
            case TurnedUp(card, returned=False) | Flipped(top=card):
                if isinstance(event, Flipped):
                    self._shared, self._tells = map(
                        bytearray, map(len, (self._shared, self._tells))
                    )
                self._top, self._color = self._discards + self._places[card], card.color
                self._shared[self._top] += 1
            case ColorNamed(seat, color):
                self._color = color
                self._tells[seat * _TELLS + _WIDTH : (seat + 1) * _TELLS] = _ONLY[color]
            case Reshuffled():
                self._shared = bytearray(len(self._shared))
                self._shared[self._top] = 1
            case HandsSwapped() | HandsPassed() | HandsShuffled():
                self._tells = bytearray(len(self._tells))

    def row(self, seat: int, seen: Glance, acting: bool, picked: Cards) -> bytearray:
        """Seats are counted up from `seat`. One that is `acting` may have `picked` some cards."""
        hand, drawn, counts, top, pile, color, turn, direction, phase, penalty, penalty_rank = seen
        if self._large:
            pile, penalty, *sizes = (min(number, MOST) for number in (pile, penalty, *counts))
            counts = tuple(sizes)
        row, places = self._shared.copy(), self._places
        for card in hand:
            row[places[card]] += 1
        row[self._top_at + places[top]] = 1
        if drawn:
            row[self._drawn + places[drawn]] = 1
        if color:
            row[self._color_at + _COLORS[color]] = 1
        if acting:
            step = "follow" if picked else phase if turn == seat else "jump_in"
            row[self._step + STEPS[step]] = 1
            if picked:
                row[self._picked + places[picked[-1]]] = 1
                for card in picked:
                    row[places[card]] -= 1
        if penalty_rank:
            row[self._penalty] = penalty
            row[self._penalty_cards[penalty_rank]] = 1
        row[self._reversed] = direction < 0
        row[self._pile] = pile
        if turn is not None:
            row[self._turn + (turn - seat) % len(counts)] = 1
        row.extend(counts[seat:] + counts[:seat])
        row += self._tells[seat * _TELLS :]
        row += self._tells[: seat * _TELLS]
        return row

    def with_sides(self, row: bytearray, view: View) -> bytearray:
        """The row, with what two-sided cards add. Only a view has the discards after a Flip."""
        assert view.seat is not None
        row[self._discards : self._top_at] = self._counted(view.discards)
        row.append(view.side == "dark")
        row += self._counted((view.pile_back,) if view.pile_back else ())
        for backs in view.backs[view.seat + 1 :] + view.backs[: view.seat]:
            row += self._counted(backs)
        return row

    def _counted(self, cards: Cards) -> bytearray:
        counts = bytearray(len(self._places))
        for card in cards:
            counts[self._places[card]] += 1
        return counts
