"""The second version of an observation, which adds the rules, the match and clues with an age."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import accumulate

from unomesa.bots.memory import Memory
from unomesa.engine import COLORS, Cards, Rules, View
from unomesa.engine.editions import EDITIONS
from unomesa.kernel import clues
from unomesa.lab import observation
from unomesa.lab.observation import MOST, STEPS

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
    *(
        "multi_play",
        "finish_on_number",
        "multi_action",
        "runs",
        "draw_ends_turn",
        "play_on",
        "teams",
    ),
)
_MOST_TENTHS = 20
_SEAT = [*[clues.MOST_SHOWN] * 12, *[1] * 4, *[8] * 4, clues.MOST_SHOWN]


@cache
def ceilings(players: int, edition: str) -> dict[str, list[int]]:
    """The parts of a row, in order, with the most that each entry can be."""
    first = {k: v for k, v in observation.ceilings(players, edition).items() if k != "tells"}
    flags = [1] * (sum(map(len, _CHOICES.values())) + len(_FLAGS))
    return first | {
        "pile": [MOST // 10 + 1],
        "clues": _SEAT * players,
        "rules": [*flags, 10],
        "match": [1, 100, 1],
        "scores": [_MOST_TENTHS] * players,
    }


@cache
def parts(players: int, edition: str) -> dict[str, slice]:
    """Where each part lies in a row."""
    sizes = {name: len(most) for name, most in ceilings(players, edition).items()}
    ends = accumulate(sizes.values())
    return {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}


@lru_cache(maxsize=64)
def blank(rules: Rules, players: int, in_match: bool) -> bytes:
    """A row with only what no move changes."""
    at = parts(players, rules.edition)
    row = bytearray(at["scores"].stop)
    chosen = [getattr(rules, name) == v for name, values in _CHOICES.items() for v in values]
    row[at["rules"]] = [*chosen, *(getattr(rules, name) for name in _FLAGS), rules.mercy // 5]
    if in_match:
        row[at["match"]] = 1, rules.target // 100, 0
    return bytes(row)


def row_of(view: View, memory: Memory, acting: bool, picked: Cards = ()) -> bytearray:
    """Seats are counted up from the view's. One that is `acting` may have `picked` some cards."""
    assert view.seat is not None
    rules, seat, players = view.rules, view.seat, view.players
    match = view.match if rules.target else None
    row = bytearray(blank(rules, players, match is not None))
    at = {name: part.start for name, part in parts(players, rules.edition).items()}
    places, seats = EDITIONS[rules.edition].places, [*range(seat, players), *range(seat)]
    piles = {"hand": view.hand, "discards": view.discards, "top": (view.top,)}
    piles |= {"drawn": (view.drawn,) if view.drawn else (), "picked": picked[-1:] * acting}
    for name, cards in piles.items():
        for card in cards:
            row[at[name] + places[card]] += 1
    if acting:
        step = "follow" if picked else view.phase if view.turn == seat else "jump_in"
        row[at["step"] + STEPS[step]] = 1
        for card in picked:
            row[at["hand"] + places[card]] -= 1
    if view.color:
        row[at["color"] + COLORS.index(view.color)] = 1
    if view.penalty_rank:
        row[at["penalty"]] = min(view.penalty, MOST)
        row[at["penalty_card"] + observation.draw_ranks(rules.edition).index(view.penalty_rank)] = 1
    row[at["reversed"]], row[at["pile"]] = (
        view.direction < 0,
        (min(view.pile_count, MOST) + 9) // 10,
    )
    if view.turn is not None:
        row[at["turn"] + seats.index(view.turn)] = 1
    for away, other in enumerate(seats):
        row[at["counts"] + away] = min(view.counts[other], MOST)
        clues.show(memory.rival(other), memoryview(row)[at["clues"] + away * clues.SHOWN :])
        if match:
            row[at["scores"] + away] = min(_MOST_TENTHS, 10 * match.scores[other] // rules.target)
    if match:
        row[at["match"] + 2] = match.last
    if view.side:
        row[at["dark"]] = view.side == "dark"
        backs = [(view.pile_back,) if view.pile_back else (), *(view.backs[n] for n in seats[1:])]
        for away, cards in enumerate(backs):  # `backs` comes straight after `pile_back`
            for card in cards:
                row[at["pile_back"] + away * len(places) + places[card]] += 1
    return row
