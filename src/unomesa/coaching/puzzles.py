"""Win from here: a position in which some order of play wins whatever the others hold.

A puzzle has only what is on show, so it can be solved without counting cards. As in the guided
round nothing is kept: the page sends the puzzle and the moves so far, and they are played again.
"""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Any

from unomesa.bots.base import turn_moves, whole_moves, with_uno
from unomesa.bots.beliefs import Beliefs
from unomesa.bots.forced_win import forced_wins
from unomesa.bots.normal import NormalBot
from unomesa.coaching.practice import LEARNER, state_of
from unomesa.engine import Card, Event, Move, Round, Rules, View, events
from unomesa.engine.cards import TwoFaced, notation, other_side
from unomesa.text import Narrator, on_side, say
from unomesa.text.bot_names import BOT_NAMES

Json = dict[str, Any]
Played = tuple[Round, Sequence[Event]]

MOST_CARDS = 10  # in the learner's hand
_LONGEST = 20  # moves that show what goes wrong
_FRONT = re.compile("^[^/]+")  # of a card that may have two faces
_TROUBLES = ("goes_out", "answers", "stuck", "their_turn")  # the most telling first


def puzzle_of(view: View) -> Json | None:
    """The position of the seat on turn, if a win can be proved from what is on show."""
    assert view.seat is not None
    if view.phase != "play" or view.finished or len(view.hand) > MOST_CARDS:
        return None
    seats = [(view.seat + step * view.direction) % view.players for step in range(view.players)]
    preset = view.rules.nearest_preset()
    puzzle = {
        "rules": {"preset": preset} | view.rules.changes_from(Rules.preset(preset)),
        "hand": notation(view.hand),
        "top": str(view.top),
        "color": str(view.color),
        "others": [view.counts[s] for s in seats[1:] if view.counts[s] or view.rules.teams],
        **({"penalty": view.penalty, "penalty_rank": view.penalty_rank} if view.penalty else {}),
        **({"side": view.side} if view.side else {}),
    }
    return puzzle if winning_moves(lay_out(puzzle).view(LEARNER)) else None


def lay_out(puzzle: Mapping[str, Any], seed: int = 0) -> Round:
    """The puzzle as a round, with the hidden cards dealt by lot. Raises ValueError."""
    rules, side, chance = Rules.from_dict(puzzle["rules"]), puzzle.get("side"), random.Random(seed)
    shown = [Card.parse(card) for card in (puzzle["top"], *puzzle["hand"])]
    edition, players = rules.book.edition, 1 + len(puzzle["others"])
    if side not in edition.sides:
        raise ValueError("a puzzle names a side only if its cards have two, and then it must")
    hidden = list((Counter(edition.faces_for(players, side)) - Counter(shown)).elements())
    if sum(puzzle["others"]) > len(hidden):
        raise ValueError("the others hold more cards than the deck has")
    cards = shown + chance.sample(hidden, len(hidden))
    if side:
        backs = edition.faces_for(players, other_side(side))
        cards = list(map(TwoFaced.of, cards, cycle(chance.sample(backs, len(backs)))))
    left = iter(notation(cards))
    sizes = (1, len(puzzle["hand"]), *puzzle["others"])
    top, *hands = ([card for _, card in zip(range(n), left, strict=False)] for n in sizes)
    position = {key: puzzle.get(key) for key in ("color", "side", "penalty", "penalty_rank")}
    position |= {"hands": hands, "discards": top, "draw_pile": list(left)}
    position["out"] = [seat for seat, hand in enumerate(hands) if not hand]
    return Round.from_position(rules, position, chance.shuffle)


def winning_moves(view: View, also: Sequence[Move] = ()) -> list[Move]:
    """Those that are proved to win, of the usual ones and these."""
    moves = list(dict.fromkeys([*whole_moves(view), *also]))
    return forced_wins(view, moves, [()] * view.players)


def attempt(puzzle: Mapping[str, Any], moves: Sequence[Move], lang: str) -> list[Json]:
    """The states that follow the learner's last move, of which the last has the lesson.

    Its topic is `solving`, `solved` or `wrong`. Raises ValueError, of which IllegalMove is a kind.
    """
    round_ = lay_out(puzzle)
    names = [say(lang, "features.guide.you"), *BOT_NAMES[: round_.players - 1]]
    shown: list[Played] = [(round_, ())]
    trouble = None
    for move in (replace(move, uno=False) for move in moves):
        if trouble:
            raise ValueError("a wrong move must be taken back before another is made")
        round_.check(LEARNER, move)
        if move in winning_moves(view := round_.view(LEARNER), [move]):
            shown = list(_play_on(round_, with_uno(view, move)))
        else:
            trouble, shown = _refute(view, with_uno(view, move))
        round_ = shown[-1][0]
    sides = [puzzle.get("side"), *(after.side for after, _ in shown)]
    states = [
        state_of(after, told, Narrator(on_side(lang, side), names, LEARNER), ["auto_uno"])
        for (after, told), side in zip(shown, sides, strict=False)
    ]
    topic = "wrong" if trouble else "solved" if _is_over(round_) else "solving"
    kind, seat = trouble or (topic, LEARNER)
    hint = winning_moves(round_.view(LEARNER))[:1] if topic == "solving" else []
    text = say(lang, f"alone.puzzle.{kind}", name=names[seat])
    states[-1]["lesson"] = {"topic": topic, "text": text, "move": str(hint[0]) if hint else None}
    return states


def _is_over(round_: Round) -> bool:
    return round_.turn is None or bool(round_.finished)


def _play_on(round_: Round, move: Move) -> Iterator[Played]:
    """A winning move, and what the others are made to do until the turn comes back."""
    seat: int | None = LEARNER
    while seat is not None:
        told = (round_ := round_.clone()).apply(seat, move)
        yield round_, told
        seat = None if _is_over(round_) or round_.turn == LEARNER else round_.turn
        move = move if seat is None else turn_moves(round_.view(seat, history=False))[0]


def _refute(view: View, move: Move) -> tuple[tuple[str, int], list[Played]]:
    """What goes wrong and at whose hands, and the moves that show it."""
    beliefs = Beliefs(view)
    position = beliefs.sample(random.Random(0))
    # One card of each sort that could matter is tried in every other hand.
    threats = {(card.color, card.effect): card for card in beliefs.unseen}
    lines = [_go_wrong(_holding(view.rules, position, card), move) for card in threats.values()]
    return min(lines, key=lambda line: (_rank(line[0][0]), len(line[1])))


def _holding(rules: Rules, position: Json, card: Card) -> Round:
    mine, *others = position["hands"]
    hands = [mine, *(one and [_FRONT.sub(str(card), one[0]), *one[1:]] for one in others)]
    return Round.from_position(rules, position | {"hands": hands}, random.Random(0).shuffle)


def _rank(trouble: str) -> int:
    return _TROUBLES.index(trouble) if trouble in _TROUBLES else len(_TROUBLES)


def _go_wrong(round_: Round, move: Move) -> tuple[tuple[str, int], list[Played]]:
    """Plays on, for the learner too, until they must draw or someone else gets to play."""
    bot, seat, shown = NormalBot(0), LEARNER, list[Played]()
    while True:
        facing = round_.view(seat, history=False).penalty
        told = (round_ := round_.clone()).apply(seat, move)
        shown.append((round_, told))
        if seat != LEARNER and any(isinstance(event, events.Played) for event in told):
            kind = "goes_out" if not round_.counts[seat] else "answers" if facing else "their_turn"
            return (kind, seat), shown
        if seat == LEARNER and not (move.cards or move.color):
            return ("stuck" if len(shown) > 1 else "no_card", seat), shown
        if _is_over(round_) or len(shown) == _LONGEST:
            return ("lucky", seat), shown
        assert round_.turn is not None
        seat, view = next(
            ((s, v) for s in round_.off_turn_seats() if turn_moves(v := round_.view(s))),
            (round_.turn, round_.view(round_.turn)),
        )
        move = bot.choose(replace(view, legal_moves=tuple(turn_moves(view)))) or turn_moves(view)[0]
