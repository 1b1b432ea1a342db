"""A match's result, as its table's log keeps it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, replace
from hashlib import sha256

from unomesa.engine import RoundResult, Rules
from unomesa.rooms.data import Json
from unomesa.rooms.play.feed import Seating
from unomesa.rooms.results import places
from unomesa.rooms.scorepad import Scorepad, Sheet, Sums
from unomesa.rooms.state import RoomState

VERSION = 2  # the first had no `version`, and knew only who was seated at the end

_BY_PLAYER = ("names", "bots", "scores", "head_starts")


def match_id(*facts: object) -> str:
    """Names a match at every table that comes to have it. The letter keeps it text in a sheet."""
    return "m" + sha256(repr(facts).encode()).hexdigest()[:16]


def begin_match(room: RoomState, draw: object) -> None:
    """`draw` is something of its first deal that another copy of this table would not repeat."""
    room.began, room.match_id = room.seq, match_id(room.seed, room.match, float(room.at), draw)


def credit_round(room: RoomState) -> None:
    """The table remembers those who finished this round."""
    room.seatings.append(room.seating)
    for member in room.roster.seated():
        member.has_played = True


def file_match(room: RoomState) -> None:
    """Owe the log this match's result. That of a match that goes on after all has no rounds."""
    over = room.status == "finished"
    # A correction leaves a match on its day. Playing on does not.
    if over and (room.ended_at is None or len(room.rounds) > room.ended_after):
        room.ended_at, room.ended_after = room.at, len(room.rounds)
    result: Json = result_of(room) if over else result_of(room) | {"rounds": []}
    room.unfiled[room.match] = {"summary": result, "span": [room.began, room.seq]}


def result_of(room: RoomState) -> Json:
    """This match as it stands."""
    rules, pad = room.rules, room.pad
    rounds = [(one, at.players) for one, at in zip(room.rounds, room.seatings, strict=True)]
    if not room.winners:
        winners = []
    elif pad:
        winners = _pad_winners(rules, rounds)
    else:
        winners = places.earners(rules, rounds, room.winners)
    settled = places.settle(rules, rounds, winners, by_seat=not pad, walked_out=room.walked_out)
    members = [room.roster.anyone(player) for player in settled["players"]]
    fewer = list(map(room.head_start, members))
    return {
        "version": VERSION,
        "id": room.match_id,
        "number": room.match,
        "ended_at": room.ended_at if room.status == "finished" else None,
        "rules": rules.to_dict(),
        "target": rules.target,
        "scoring": rules.scoring,
        "real_cards": room.real_cards,
        **settled,
        "names": [one.name for one in members],
        "bots": [one.bot for one in members],
        **({"head_starts": fewer} if any(fewer) else {}),
        **({"occasion": room.occasion} if room.occasion else {}),
        "feats": room.feats,
        "rounds": places.round_by_round(rules, rounds, settled["players"]),
        **({"pad": asdict(pad), "last_round": room.last_round} if pad else {}),
    }


def outcome(room: RoomState) -> tuple[RoundResult, Seating]:
    """The last score sheet, as it tells of the match's winners, and whom it is about."""
    result = result_of(room)
    told = replace(room.rounds[-1], eliminated=(), match_winners=tuple(result["winners"]))
    people = list(map(room.roster.today, result["players"]))
    return told, Seating(tuple(one.id for one in people), tuple(one.name for one in people))


def announce_winners(room: RoomState) -> None:
    """Tells everyone's feed who won the match."""
    room.feed.add(room.seq, *outcome(room))


def corrected(result: Json, rules: Rules, number: int, sheet: Sheet) -> Json:
    """A scorepad's match of the past, with another sheet for one round.

    It cannot be played on, so if nobody reaches the target any more, the leader has won it.
    """
    pad = Scorepad(**result["pad"])
    pad.sheets = [*pad.sheets[: number - 1], sheet, *pad.sheets[number:]]
    sums = Sums(pad, rules, sheet["players"], result["last_round"])
    rounds = list(zip(sums.results, sums.lineups, strict=True))
    won = result["winners"] or rounds[-1][0].match_winners
    settled = places.settle(
        rules, rounds, _pad_winners(rules, rounds) if won else [], by_seat=False
    )
    names = dict(zip(result["players"], result["names"], strict=True))
    return result | {
        **settled,
        "names": [names.get(player, "") for player in settled["players"]],
        "bots": [None] * len(settled["players"]),
        "rounds": places.round_by_round(rules, rounds, settled["players"]),
        "pad": asdict(pad),
    }


def upgraded(summary: Json) -> Json:
    """A summary of the first kind is filed again from its log, unless that is damaged."""
    if "version" in summary:
        return summary
    rules = Rules(scoring=summary["scoring"], target=summary["target"])
    rounds, kept, names = [], [], dict[int, str]()
    for number, one in enumerate(summary["rounds"], 1):
        players, scores = one.get("players", summary["players"]), tuple(one["scores"])
        names.update(zip(players, one.get("names", summary["names"]), strict=True))
        sheet = RoundResult(number, one["winners"][0], 0, False, (), (), (), scores, (), ())
        rounds.append((sheet, players))
        kept.append({"winners": one["winners"], "scores": one["scores"], "players": players})
    winners = places.earners(rules, rounds, summary["winners"])
    settled = places.settle(rules, rounds, winners, by_seat=not summary.get("real_cards"))
    return {
        "id": match_id(summary["number"], summary["ended_at"]),
        "rules": None,
        "real_cards": False,
        "feats": {},
        **summary,
        **settled,
        "version": VERSION,
        "names": [names[player] for player in settled["players"]],
        "bots": [None] * len(settled["players"]),
        "rounds": kept,
    }


def renumbered(result: Json, who: Callable[[int], int]) -> Json:
    """With each player's number changed. Two who become one have the better of their places."""
    players = [who(player) for player in result["players"]]
    if players == result["players"]:
        return result
    best: dict[int, int] = {}
    for index in sorted(range(len(players)), key=result["places"].__getitem__):
        best.setdefault(players[index], index)
    kept = [best[player] for player in dict.fromkeys(players)]
    feats: dict[str, dict[str, int]] = {feat: {} for feat in result["feats"]}
    for feat, counts in result["feats"].items():
        for player, count in sorted(counts.items(), key=lambda item: item[1]):
            feats[feat][str(who(int(player)))] = count
    return result | {
        **{key: [result[key][index] for index in kept] for key in _BY_PLAYER if key in result},
        "players": [players[index] for index in kept],
        "places": places.ranked([result["places"][index] for index in kept]),
        "winners": [place for place, index in enumerate(kept) if index in result["winners"]],
        "feats": feats,
        "rounds": result["rounds"]
        and [
            one | {"players": list(map(who, one.get("players", result["players"])))}
            for one in result["rounds"]
        ],
    }


def _pad_winners(rules: Rules, rounds: places.Rounds) -> list[int]:
    last, players = rounds[-1]
    return [players[seat] for seat in last.match_winners] or places.leaders(rules, rounds)
