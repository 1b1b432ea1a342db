"""The scorepad's commands, as in `handlers`."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from unomesa.engine import Rules
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.rooms.commands.context import Context
from unomesa.rooms.log import LogEntry, scoring
from unomesa.rooms.refusals import CommandRefused, refusing
from unomesa.rooms.rule_sets import read_card
from unomesa.rooms.scorepad import Hand, Sheet, former_seats
from unomesa.rooms.seating.roster import MAX_WATCHERS
from unomesa.rooms.state import RoomState
from unomesa.text import clean_name, name_key


def add_player(context: Context, name: str) -> LogEntry:
    """Whoever has this name here, or had it, sits down again with their totals."""
    roster = context.room.roster
    with refusing("bad_name"):
        name = clean_name(name)
    people = (one for one in roster.people() if one.claims is None)
    known = next((one for one in people if name_key(one.name) == name_key(name)), None)
    if known and known.id in roster.seats:
        raise CommandRefused("already_playing", name=known.name)
    _check_chair(context.room)
    if known:
        return scoring.Sat(known.id, True, _place(context.room, known.id))
    if len(roster.members) >= MAX_PLAYERS + MAX_WATCHERS:
        raise CommandRefused("table_full")
    before = roster.remembered(name)
    player = before.id if before else None
    return scoring.PlayerAdded(roster.free_name(name, before), player, _place(context.room, player))


def sit(context: Context, seated: bool = True) -> LogEntry | None:
    """Into the game, or out of it."""
    room, about = context.room, context.about
    if seated == (about.id in room.roster.seats):
        return None
    if seated:
        _check_chair(room)
    return scoring.Sat(about.id, seated, _place(room, about.id) if seated else None)


def change_chairs(room: RoomState, players: Sequence[int]) -> LogEntry:
    """Once teams have a score, partners stay opposite each other."""
    assert room.sums is not None
    if room.rules.teams and room.sums.lineups:
        before = room.sums.lineups[-1]
        if len(before) != len(players) or not former_seats(before, players, room.rules):
            raise CommandRefused("teams_fixed.chairs")
    return scoring.ChairsChanged(list(players))


def first_dealer(context: Context) -> LogEntry | None:
    """In place of whoever was drawn by lot."""
    pad, player = context.room.pad, context.about.id
    assert pad is not None
    return None if player == pad.first_dealer else scoring.FirstDealerChosen(player)


def enter(
    context: Context,
    round: int,
    winner: int | None = None,
    hand: Mapping[str, Any] | None = None,
    clear: bool = False,
) -> LogEntry | None:
    """Anyone may name or clear the winner, and their own hand. The host may do so for any hand."""
    room, sender = context.room, context.sender
    pad, playing = room.pad, _playing(room)
    assert pad is not None
    if round != len(pad.sheets) + 1:
        raise CommandRefused("stale")
    if clear:
        held = (hand["player"] for hand in pad.hands)
        theirs = [player for player in held if sender.id in (player, room.roster.acting_host)]
        return scoring.Cleared(theirs) if theirs or pad.winner is not None else None
    if winner is not None and winner not in playing:
        raise CommandRefused("no_such_player")
    read = _read_hand(hand, playing, room.rules) if hand else None
    if read and sender.id not in (read["player"], room.roster.acting_host):
        raise CommandRefused("not_host")
    if winner in (None, pad.winner) and read in (None, *pad.hands):
        return None
    return scoring.Entered(winner, read)


def score(
    context: Context, round: int, winner: int, hands: Sequence[Mapping[str, Any]]
) -> LogEntry | None:
    """The next round, or a correction to one. A hand that is left out is empty."""
    room, pad = context.room, context.room.pad
    assert pad is not None
    before = pad.sheets[round - 1] if 1 <= round <= len(pad.sheets) else None
    if before is None:
        _check_next_round(room, round)
    elif context.sender.id != room.roster.host:  # whoever acts for them changes nothing past
        raise CommandRefused("not_host")
    players = before["players"] if before else list(room.roster.seats)
    if winner not in (players if before else _playing(room)):
        raise CommandRefused("no_such_player")
    sheet = read_sheet(players, winner, hands, room.rules)
    return None if sheet == before else _scored(context, round, sheet)


def read_sheet(
    players: list[int], winner: int, hands: Sequence[Mapping[str, Any]], rules: Rules
) -> Sheet:
    """One round, as a pad keeps it."""
    read = {hand["player"]: _read_hand(hand, players, rules) for hand in hands}
    return {"players": players, "winner": winner, "hands": [read[one] for one in sorted(read)]}


def undo(context: Context, round: int, rounds: int) -> LogEntry:
    """`rounds` is how many the sender saw, so that a second tap takes no other round away."""
    pad = context.room.pad
    assert pad is not None
    if not 1 <= round <= rounds == len(pad.sheets):
        raise CommandRefused("stale")
    return _scored(context, round, None)


def _scored(context: Context, round: int, sheet: Sheet | None) -> LogEntry:
    pad, here = context.room.pad, {one.id for one in context.room.roster.people()}
    assert pad is not None
    seats = [player for player in pad.seated_at_end or () if player in here]
    return scoring.Scored(context.sender.id, round, sheet, seats or None)


def _place(room: RoomState, player: int | None) -> int | None:
    return room.pad.place_for(player, room.roster.seats) if room.pad else None


def _playing(room: RoomState) -> list[int]:
    return [member.id for member in room.roster.seated() if not room.is_out(member)]


def _check_chair(room: RoomState) -> None:
    sheets, seats = room.pad.sheets if room.pad else [], len(room.roster.seats)
    if seats >= MAX_PLAYERS:
        raise CommandRefused("table_full")
    if room.rules.teams and sheets and seats >= len(sheets[-1]["players"]):
        raise CommandRefused("teams_fixed")


def _check_next_round(room: RoomState, number: int) -> None:
    assert room.pad is not None
    sheets, seats = room.pad.sheets, len(room.roster.seats)
    if room.status == "finished":
        raise CommandRefused("match_over")
    if room.pad.is_full:
        raise CommandRefused("pad_full")
    if number != len(sheets) + 1:
        raise CommandRefused("stale")
    if room.rules.teams and sheets and seats != len(sheets[-1]["players"]):
        raise CommandRefused("teams_fixed")
    with refusing("cannot_deal"):
        room.rules.check_deal(seats)


def _read_hand(hand: Mapping[str, Any], players: Collection[int], rules: Rules) -> Hand:
    if hand["player"] not in players:
        raise CommandRefused("no_such_player")
    read = {"player": hand["player"]}
    if hand.get("knocked_out") and rules.mercy:
        return read | {"knocked_out": True}
    if hand.get("total") is not None:
        return read | {"total": hand["total"]}
    return read | {"cards": [read_card(text, rules).text for text in hand.get("cards") or ()]}
