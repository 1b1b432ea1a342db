"""The one narrator: from what a seat has seen to sentences."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from unomesa.engine import Card, Event, RoundResult, Side, events
from unomesa.text.cards import card_name, color_name
from unomesa.text.sentences import listed, on_side, say

_FEW = 4  # cards: any more are counted before they are named
_Z_SOUND = re.compile("0|S[^aeiou]")  # Italian says "un 7", but "uno 0"
_MOVES = (
    events.Played,
    events.Passed,
    events.Challenged,
    events.SaidUno,
    events.Caught,
    events.ColorNamed,
)


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells `you`, or a spectator, what happened. It never points out a forgotten "Uno"."""

    lang: str
    names: Sequence[str]
    you: int | None = None

    def on(self, side: Side | None) -> Narrator:
        """The narrator for a side of the cards, which gives the colours their names."""
        return replace(self, lang=on_side(self.lang, side))

    def after(self, event: Event) -> Narrator:
        """The narrator for what follows this event."""
        turns = isinstance(event, events.Dealt | events.Flipped)
        return self.on(events.side_after(event, None)) if turns else self

    def tell(self, event: Event) -> str:
        """The sentence for an event. It names every card in it: pass it `seen_by` first.

        An event without a case here is `game.KIND`, whose blanks are its fields. One of a newer
        version is told as "".
        """
        match event:
            case events.Played():
                return self._played(event)
            case events.Drew():
                return self._drew(event)
            case events.PenaltyFaced():
                return self._faced(event)
            case events.Flipped(side, top):
                card = card_name(top, on_side(self.lang, side))
                return say(self.lang, f"game.flipped.{side}", card=card)
            case events.WentOut(seat, place=1):
                return self._about(seat, "went_out_first")
            case events.Dealt(dealer, counts):
                ahead = (
                    self._about(seat, "head_start", cards=count)
                    for seat, count in enumerate(counts)
                    if 0 < count < max(counts)
                )
                return " ".join((self._about(dealer, "dealt"), *ahead))
            case events.TurnedUp(card, returned):
                key = "game.returned" if returned else f"game.{event.kind}"
                return say(self.lang, key, card=card_name(card, self.lang))
            case events.ColorNamed(seat, color):
                return self._about(seat, "color_named", color=color_name(color, self.lang))
            case events.Challenged():
                return self._challenged(event)
            case events.Caught(by=seat, seat=other) | events.HandsSwapped(seat=seat, other=other):
                return self._between(seat, event.kind, other)
            case events.RoundEnded():
                ending = self._about(event.winner, "round_won", count=event.points)
                return f"{say(self.lang, 'game.blocked')} {ending}" if event.blocked else ending
            case events.Unknown():
                return ""
        if hasattr(event, "seat"):
            facts = {key: value for key, value in event.to_dict().items() if key != "seat"}
            return self._about(event.seat, event.kind, **facts)
        return say(self.lang, f"game.{event.kind}")

    def moves(self, history: Iterable[Event]) -> list[str]:
        """A round as its viewer saw it: one line for each move, with all that came of it."""
        lines: list[list[str]] = []
        narrator, last = self, None
        for event in history:
            owed = isinstance(last, events.Challenged | events.Caught | events.ColorNamed)
            if (
                not lines
                or isinstance(event, _MOVES)
                or (isinstance(event, events.Drew) and not owed)
            ):
                lines.append([])
            lines[-1].append(narrator.tell(event))
            narrator, last = narrator.after(event), event
        return [" ".join(line) for line in lines]

    def outcome(self, result: RoundResult) -> list[str]:
        """Who leaves the match with this round, and who wins it."""
        lines = [self._about(seat, "eliminated") for seat in result.eliminated]
        if len(result.match_winners) == 1:
            lines.append(self._about(result.match_winners[0], "match_won"))
        elif result.match_winners:
            team = listed(self.lang, (self.names[seat] for seat in result.match_winners))
            lines.append(say(self.lang, "game.team_won", names=team))
        return lines

    def _about(self, seat: int, key: str, **args: object) -> str:
        person = ".you" if seat == self.you else ""
        return say(self.lang, f"game.{key}{person}", name=self.names[seat], **args)

    def _cards(self, cards: Iterable[Card]) -> str:
        return listed(self.lang, (self._a(card_name(card, self.lang)) for card in cards))

    def _a(self, name: str) -> str:
        key = "game.a_card.before_z" if _Z_SOUND.match(name) else "game.a_card"
        return say(self.lang, key, card=name)

    def _between(self, seat: int, key: str, other: int) -> str:
        if other == self.you:
            return say(self.lang, f"game.{key}.to_you", name=self.names[seat])
        return self._about(seat, key, other=self.names[other])

    def _played(self, event: events.Played) -> str:
        buried = event.cards[:-1] if event.cards[-1].effect.buries else ()
        cards = self._cards(event.cards[len(buried) :])
        key = "played_wild" if event.cards[0].effect.names_color else "played"
        key = "jumped_in" if event.jumped_in else key
        color = event.color and color_name(event.color, self.lang)
        line = self._about(event.seat, key, cards=cards, color=color)
        if buried:
            line += " " + say(self.lang, "game.buried", cards=self._cards(buried))
        return f"{line} {say(self.lang, 'game.uno')}" if event.uno else line

    def _faced(self, event: events.PenaltyFaced) -> str:
        if isinstance(event, events.ColorFaced):
            return self._about(event.seat, event.kind, color=color_name(event.color, self.lang))
        key = ("deflected" if event.deflected else "faces") + "_one" * (event.penalty == 1)
        return self._about(event.seat, key, penalty=event.penalty)

    def _drew(self, event: events.Drew) -> str:
        if not event.count:
            return self._about(event.seat, "drew_nothing")
        if event.cards:
            key = "drew_many" if event.count > _FEW else "drew_cards"
            line = self._about(event.seat, key, count=event.count, cards=self._cards(event.cards))
        else:
            line = self._about(event.seat, "drew", count=event.count)
        if event.reason == "roulette":
            line = say(self.lang, "game.roulette", line=line)
        return line if event.count == event.owed else f"{line} {say(self.lang, 'game.forgiven')}"

    def _challenged(self, event: events.Challenged) -> str:
        lines = [
            self._between(event.seat, "challenged", event.accused),
            say(self.lang, "game.bluff" if event.bluff else "game.honest"),
        ]
        if event.hand:
            cards = self._cards(event.hand)
            lines.append(say(self.lang, "game.shown", name=self.names[event.accused], cards=cards))
        return " ".join(lines)
