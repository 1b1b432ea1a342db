"""A finished round of a record, step by step or reviewed."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from unomesa import records
from unomesa.coaching.puzzles import puzzle_of
from unomesa.coaching.review import MOST_DECISIONS, Decision, Moment, is_choice, review
from unomesa.coaching.words import advice_words, move_words
from unomesa.engine import Event, Move, Round
from unomesa.engine.editions import new_faces
from unomesa.records import Deal, RecordedMatch, Step
from unomesa.text import Narrator, UserError, on_side

Json = dict[str, Any]
_SHOWN = ("color", "turn", "direction", "penalty", "side", "finished", "knocked_out")


class NotThere(UserError):
    """The record is sound, but lacks what was asked for."""


class FinishedRound:
    """One round of a record, just dealt. A round that has no ending cannot be opened."""

    def __init__(self, data: bytes, number: int | None, people: Sequence[Json]) -> None:
        """`number` counts from 1, and is the last finished round unless given.

        `people` are those in its seats as their table knows them, if it is from a table.
        """
        record = records.parse_record(data)
        # Every line is checked before any is shown, but a torn last line spoils nothing.
        self.rounds = len(records.verify(replace(record, torn_line=None)).match.results)
        self.number = self.rounds if number is None else number
        if not self.rounds and (record.entries or record.torn_line):
            raise NotThere("cut_off")
        if not 1 <= self.number <= self.rounds:
            raise NotThere("round_not_finished" if self.rounds else "no_finished_round")
        self._recorded = RecordedMatch(record.header)
        self._entries = iter(record.entries)
        for entry in self._entries:
            self.opening = self._recorded.redo(entry).events
            if isinstance(entry, Deal) and entry.round == self.number:
                break
        assert self._recorded.match.round is not None  # it has just been dealt
        self.round: Round = self._recorded.match.round
        recorded = [{"name": one.name, "bot": one.bot} for one in self._recorded.players]
        self.players = people if len(people) == len(recorded) else recorded
        self.names = [str(player["name"]) for player in self.players]

    def next_step(self) -> Step | None:
        """The move to `redo` next; None once the round is over."""
        steps = (entry for entry in self._entries if isinstance(entry, Step))
        return None if self.round.turn is None else next(steps)

    def redo(self, step: Step) -> Sequence[Event]:
        """Make that move."""
        return self._recorded.redo(step).events


def replay_of(data: bytes, number: int | None, lang: str, people: Sequence[Json] = ()) -> Json:
    """The table after the deal and after each move, with every hand."""
    played = FinishedRound(data, number, people)
    round_, narrator = played.round, Narrator(lang, played.names)

    def frame(seat: int | None, events: Sequence[Event]) -> Json:
        nonlocal narrator
        position, told = round_.position(), []
        for event in events:
            told.append(narrator.tell(event))
            narrator = narrator.after(event)
        return {
            "seat": seat,
            "text": " ".join(told),
            "hands": [list(map(_front, hand)) for hand in position["hands"]],
            "top": _front(position["discards"][0]),
            "pile_count": len(position["draw_pile"]),
            **{key: position[key] for key in _SHOWN if key in position},
        }

    steps = [frame(None, played.opening)]
    while step := played.next_step():
        steps.append(frame(step.seat, played.redo(step)))
    rules = round_.rules
    return {
        "round": played.number,
        "rounds": played.rounds,
        "players": [
            {
                **player,
                "team": rules.team_of(seat, round_.players)[0] if rules.teams else None,
                "out": not steps[0]["hands"][seat],
            }
            for seat, player in enumerate(played.players)
        ],
        "winner": round_.winner,
        "steps": steps,
        **({"edition": rules.edition} if new_faces(rules.book.edition) else {}),
    }


def _front(card: str) -> str:
    return card.partition("/")[0]


def review_of(
    data: bytes, number: int | None, seat: int, lang: str, people: Sequence[Json] = ()
) -> Json:
    """What the coach has to say to one seat."""
    played = FinishedRound(data, number, people)
    round_ = played.round
    if seat >= round_.players:
        raise NotThere("seat_not_in_record")
    decisions: deque[Decision] = deque(maxlen=MOST_DECISIONS)
    for place, step in enumerate(iter(played.next_step, None), 1):
        mine = step.seat == seat and step.move.is_turn_move
        if mine and is_choice(round_.view(seat, history=False)):
            decisions.append(Decision(place, round_.view(seat), step.move))
        played.redo(step)
    moments = [_moment(moment, played.names, lang) for moment in review(decisions)]
    return {"round": played.number, "seat": seat, "decisions": len(decisions), "moments": moments}


def _moment(moment: Moment, names: Sequence[str], lang: str) -> Json:
    view = moment.decision.view

    def option(move: Move) -> Json:
        return {"move": str(move), "text": move_words(move, names, on_side(lang, view.side))}

    return {
        "step": moment.decision.step,
        "verdict": moment.verdict,
        "certain": moment.certain,
        "text": advice_words(moment.advice, names, lang),
        "made": option(moment.decision.move),
        "rival": option(moment.rival),
        "puzzle": puzzle_of(view) if moment.certain and moment.verdict == "costly" else None,
        "top": str(view.top),
        "color": view.color,
        **({"side": view.side} if view.side else {}),
    }
