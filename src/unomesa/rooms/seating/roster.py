"""Who is at a table, where they sit and who is host."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from unomesa.rooms.refusals import CommandRefused, known_fields
from unomesa.rooms.seating import faces
from unomesa.text import MAX_NAME, name_key
from unomesa.text.bot_names import BOT_NAMES

MAX_WATCHERS = 20

_REMEMBERED = ("aids", "head_start", "face", "color", "has_played")  # of one who has left
_TALLIES = ("matches", "matches_won", "rounds", "rounds_won")  # that older checkpoints hold


@dataclass(slots=True, eq=False)
class Member:
    """A person or a bot. On the wire, its `id` is called `player`."""

    id: int
    name: str
    bot: str | None = None
    token: str | None = None  # its hash
    beside: int | None = None  # whose device they share
    aids: list[str] = field(default_factory=list)
    head_start: int = 0  # the cards fewer that the host has asked for
    face: int = -1  # until the roster gives them one
    color: int = -1

    sits_out: bool = False  # of a game with real cards
    wants_seat: bool = False  # a watcher, at the next deal
    claims: int | None = None  # they are nobody yet, but say that they are this player

    from_afar: bool = False  # anyone could be asking, so only the host's word settles their claim

    delay: float = 0.0  # their connection's round trip in seconds, if it is poor
    away_since: float | None = None
    generation: int = 0  # the seq of their latest connection
    called: bool = False  # a stand-in was sent for
    covered: bool = False  # a stand-in has played for them since they went away

    seat_code: str | None = None  # its hash
    seat_code_until: float = 0.0
    seat_code_for_absence: bool = False  # void if they come back by themselves
    reacted: list[float] = field(default_factory=list)  # the last few times

    has_played: bool = False  # they are in a result here, so the table remembers them
    awaited: bool = False  # they are only in matches that were added, and have never come

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready, without the fields that are at their defaults."""
        blank = Member(-1, "")
        return {
            key: copy(value)
            for key in self.__dataclass_fields__
            if (value := getattr(self, key)) != getattr(blank, key) or key == "name"
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Member:
        """The member that `to_dict` wrote."""
        known = known_fields(data, (*cls.__dataclass_fields__, *_TALLIES))
        member = cls(**{key: value for key, value in known.items() if key not in _TALLIES})
        member.has_played |= any(data.get(tally) for tally in _TALLIES)
        return member

    @property
    def has_device(self) -> bool:
        """Some device holds their token."""
        return bool(self.token) and not str(self.token).startswith("none ")

    @property
    def present(self) -> bool:
        """A bot always is."""
        return self.away_since is None

    @property
    def has_stand_in(self) -> bool:
        """A stand-in is playing for them."""
        return self.called or self.covered

    @property
    def gone(self) -> bool:
        """They left after the match, whose score sheet still names them until the rematch."""
        return not (self.bot or self.token)


@dataclass(slots=True)
class Roster:
    """The host opened the table or inherited it. Someone acts for them while they are away."""

    members: dict[int, Member] = field(default_factory=dict)
    seats: list[int] = field(default_factory=list)
    host: int | None = None
    acting_host: int | None = None  # the host, whenever they are here
    next_id: int = 0
    former: list[Member] = field(default_factory=list)  # those who have played here, and left
    merged: dict[int, int] = field(
        default_factory=dict
    )  # a number that was someone's: who they are

    def __getitem__(self, player: int) -> Member:
        return self.members[player]

    def person(self, player: int) -> Member:
        """Refuses a bot, and anyone who has left."""
        if (member := self.members.get(player)) and member.token:
            return member
        raise CommandRefused("bad_token")

    def everyone(self) -> list[Member]:
        """Each person and bot whom the table knows, here or not, once."""
        known = (*self.members.values(), *self.former)
        return [one for one in known if one.claims is None and one.id not in self.merged]

    def anyone(self, player: int) -> Member:
        """A member, or one who has left; or whoever they have been merged into."""
        if member := self.members.get(player):
            return member
        left = (one for one in self.former if one.id == player)
        if player in self.merged:
            return self.anyone(self.merged[player])
        return next(left, None) or Member(player, "?")

    def today(self, player: int) -> Member:
        """Who a player of the past is now."""
        return self.anyone(self.merged.get(player, player))

    def alias(self, player: int, person: int) -> None:
        """All that was this player's is that person's."""
        self.merged = {old: person if now == player else now for old, now in self.merged.items()}
        self.merged[player] = person

    def in_seat(self, seat: int) -> Member:
        """Whoever has this seat."""
        return self.members[self.seats[seat]]

    def seated(self) -> list[Member]:
        """By seat."""
        return [self.members[player] for player in self.seats]

    def people(self) -> list[Member]:
        """Everyone who has a token."""
        return [member for member in self.members.values() if member.token]

    def watchers(self) -> list[Member]:
        """The latecomers without a seat."""
        return [member for member in self.members.values() if member.id not in self.seats]

    def regulars(self) -> list[Member]:
        """Those whose table it is: the people in seats or, if all have left, the watchers."""
        seated = [member for member in self.seated() if member.token]
        return seated or [member for member in self.watchers() if member.claims is None]

    def claimants(self) -> list[Member]:
        """Those who wait to be recognised."""
        return [member for member in self.members.values() if member.claims is not None]

    def remembered(self, name: str, *, bot: bool = False) -> Member | None:
        """Whoever had this name, and has left."""
        gone = (one for one in self.members.values() if one.gone and one.id not in self.merged)
        left = (*self.former, *gone)
        alike = (one for one in left if name_key(one.name) == name_key(name))
        return next((one for one in alike if bool(one.bot) == bot), None)

    def seat_of(self, player: int | None) -> int | None:
        """None for a watcher or a spectator."""
        return self.seats.index(player) if player in self.seats else None

    def successor(self) -> Member | None:
        """The best host there is: present, and with a device of their own."""
        return min(
            self.regulars(), key=lambda one: (not one.present, one.beside is not None), default=None
        )

    def settle_host(self, *, even_unseated: bool = False) -> Member | None:
        """Someone inherits when the host leaves for good. Returns whoever has just taken over."""
        regulars, before = [member.id for member in self.regulars()], self.acting_host
        may_host = [member.id for member in self.people()] if even_unseated else regulars
        if self.host not in may_host:
            heir = self[before] if before in regulars else self.successor()
            self.host = heir.id if heir else None
        if self.host is None or before not in regulars or self[self.host].present:
            self.acting_host = self.host
        if before is None or self.acting_host is None or self.acting_host == before:
            return None
        return self[self.acting_host]

    def add(self, name: str, *, bot: str | None = None, token: str | None = None) -> Member:
        """A new member, not yet seated, who carries on the results of any namesake that left."""
        member = self.members[self.next_id] = Member(self.next_id, name, bot, token)
        self.next_id += 1
        self.give_face(member)
        if (before := self.remembered(name, bot=bool(bot))) in self.former:
            self.former.remove(before)
            self.drop_claims(before)
            self.alias(before.id, member.id)
            member.has_played = True
        return member

    def add_absent(
        self, name: str, bot: str | None = None, face: int = -1, color: int = -1
    ) -> None:
        """Someone who played elsewhere. Their results are theirs when they come under this name."""
        member = Member(self.next_id, name, bot, has_played=True, awaited=True)
        alike = [(one.face, one.color) for one in self.everyone() if bool(one.bot) == bool(bot)]
        if face < 0 or not faces.is_free((face, color), alike):
            face, color = faces.first_look(name, alike, [color for _, color in alike])
        member.face, member.color, self.next_id = face, color, self.next_id + 1
        self.former.append(member)

    def add_claimant(self, claimed: Member, token: str) -> Member:
        """Someone who says that they are this player."""
        claimant = Member(self.next_id, claimed.name, token=token, claims=claimed.id)
        claimant.face, claimant.color = claimed.face, claimed.color
        self.members[claimant.id], self.next_id = claimant, self.next_id + 1
        return claimant

    def recall(self, player: int) -> Member:
        """Someone who had left is a member again."""
        for member in [one for one in self.former if one.id == player]:
            self.former.remove(member)
            self.members[player] = member
        self[player].away_since, self[player].awaited = None, False
        self.give_face(self[player])
        return self[player]

    def unseat(self, member: Member, heir: Member | None = None) -> None:
        """Their seat goes to `heir`, or else is closed up."""
        if (seat := self.seat_of(member.id)) is not None:
            self.seats[seat : seat + 1] = [heir.id] if heir else []

    def take_device(self, member: Member, at: float) -> None:
        """They stay a member, whom any device can claim. No token has this for its hash."""
        member.token, member.seat_code, member.away_since = f"none {member.id}", None, at
        self.part_devices(member)

    def retire(self, member: Member, at: float) -> None:
        """They are `gone`, and are dropped at the rematch."""
        member.token, member.away_since, member.seat_code = None, at, None
        self.part_devices(member)
        self.drop_claims(member)

    def drop(self, member: Member, heir: Member | None = None) -> None:
        """A member goes, and their seat as in `unseat`."""
        if member.id in self.merged and (person := self.today(member.id)).token:
            heir = None if person.id in self.seats else person
        self.unseat(member, heir)
        self.part_devices(member)
        self.drop_claims(member)
        del self.members[member.id]
        if member.has_played and member.id not in self.merged:
            kept = {name: getattr(member, name) for name in _REMEMBERED}
            self.former.append(Member(member.id, member.name, member.bot, **kept))

    def looks_of_others(self, member: Member) -> list[faces.Look]:
        """Of the other people, or for a bot, of the other bots."""
        others = (one for one in self.members.values() if member.id not in (one.id, one.claims))
        alike = (one for one in others if bool(one.bot) == bool(member.bot) and one.face >= 0)
        return [(one.face, one.color) for one in alike]

    def give_face(self, member: Member) -> None:
        """They keep the one that they have, if it is free."""
        taken = self.looks_of_others(member)
        if member.face < 0 or not faces.is_free((member.face, member.color), taken):
            colors = [one.color for one in self.members.values() if one is not member]
            member.face, member.color = faces.first_look(member.name, taken, colors)

    def drop_claims(self, member: Member) -> None:
        """Nobody else can be this member any more."""
        for claimant in self.claimants():
            if claimant.claims == member.id:
                del self.members[claimant.id]

    def part_devices(self, member: Member) -> None:
        """This member no longer shares a device with anyone."""
        member.beside = None
        for other in self.members.values():
            if other.beside == member.id:
                other.beside = None

    def free_name(self, name: str, renaming: Member | None = None) -> str:
        """The name, with a number if someone else has it."""
        everyone = (*self.members.values(), *(one for one in self.former if not one.bot))
        taken = {name_key(one.name) for one in everyone if one is not renaming}
        numbered = (f"{name[: MAX_NAME - 3].rstrip()} {number}" for number in count(2))
        if name_key(name) not in taken:
            return name
        return next(other for other in numbered if name_key(other) not in taken)

    def bot_name(self) -> str:
        """A name for one more bot."""
        unused = (name for name in BOT_NAMES if self.free_name(name) == name)
        return next(unused, None) or self.free_name(BOT_NAMES[0])

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready, sharing nothing with the roster."""
        return {
            "members": [member.to_dict() for member in self.members.values()],
            "seats": list(self.seats),
            "owner": self.host,
            "host": self.acting_host,
            "next_id": self.next_id,
            "former": [member.to_dict() for member in self.former],
            **({"merged": list(map(list, self.merged.items()))} if self.merged else {}),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Roster:
        """The roster that `to_dict` wrote."""
        known_fields(data, ("members", "seats", "owner", "host", "next_id", "former", "merged"))
        members, former = (
            list(map(Member.from_dict, data.get(key, ()))) for key in ("members", "former")
        )
        by_id, seats = {member.id: member for member in members}, list(data["seats"])
        roster = cls(by_id, seats, data["owner"], data["host"], data["next_id"], former)
        roster.merged = dict(data.get("merged", ()))
        for member in members:
            if member.face < 0:  # stored before there were faces
                roster.give_face(member)
        return roster
