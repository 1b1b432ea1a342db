"""A record told from start to end, with every hand face up."""

from __future__ import annotations

from collections.abc import Iterator

from unomesa import text
from unomesa.engine import Event, Side, events
from unomesa.records import Call, Deal, Record, RecordedMatch, replay
from unomesa.terminal.sentences import Sentences


def story(record: Record, say: Sentences, only_round: int | None = None) -> Iterator[str]:
    """Its lines. Raises WrongRecord on reaching a move, shuffle or score that is wrong."""
    recorded = RecordedMatch(record.header)
    match = recorded.match
    players = (
        f"{text.isolated(p.name)} ({say('seat.bot', level=say.level(p.bot).lower())})"
        if p.bot
        else p.name
        for p in recorded.players
    )
    yield say("lines.match", match=say.match(match.rules))
    yield say("lines.players", players=say.listed(players))
    side: Side | None = None
    for entry, happened in replay(record, recorded):
        number = len(match.results) + (match.turn is not None)
        if only_round not in (None, number):
            continue
        narrator = text.Narrator(say.lang, [player.name for player in recorded.players])
        if isinstance(entry, Call):
            yield text.say(say.lang, f"game.call.{entry.call}")
            if entry.winners:
                yield narrator.outcome(match.results[-1])[-1]
            continue
        if isinstance(entry, Deal):
            side = None
            yield from ("", say("round", number=number))
        for event in happened:
            yield narrator.on(side).tell(event)
            side = events.side_after(event, side)
            yield from _hands(event, say.on(side), narrator)
        if match.turn is None:
            yield from say.last_draw(happened, narrator.names)
            yield from say.score_sheet(match.results[-1], narrator.names)
            yield from narrator.outcome(match.results[-1])
    if not match.winners and only_round is None:
        yield from ("", say("replay.unfinished"))


def _hands(event: Event, say: Sentences, narrator: text.Narrator) -> Iterator[str]:
    if isinstance(
        event,
        events.Dealt
        | events.HandsSwapped
        | events.HandsPassed
        | events.HandsShuffled
        | events.Flipped,
    ):
        for seat, (name, hand) in enumerate(zip(narrator.names, event.hands, strict=True)):
            moved = not isinstance(event, events.HandsSwapped) or seat in (event.seat, event.other)
            if hand and moved:
                yield f"  {text.isolated(name)}: {say.cards(hand)}."
