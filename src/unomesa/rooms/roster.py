"""Who is at a table, where they sit and who is host."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from itertools import count
from typing import Any

from unomesa.rooms.refusals import known_fields
from unomesa.text import MAX_NAME
from unomesa.text.bot_names import BOT_NAMES

MAX_WATCHERS = 20


@dataclass(slots=True, eq=False)
class Member:
    """A person or a bot. On the wire, its `id` is called `player`."""

    id: int
    name: str
    bot: str | None = None
    token: str | None = None  # its hash
    beside: int | None = None  # whose device they share
    aids: list[str] = field(default_factory=list)

    away_since: float | None = None
    generation: int = 0  # the seq of their latest connection
    called: bool = False  # a stand-in was sent for
    covered: bool = False  # a stand-in has played for them since they went away

    seat_code: str | None = None  # its hash
    seat_code_until: float = 0.0
    seat_code_for_absence: bool = False  # void if they come back by themselves
    reacted: list[float] = field(default_factory=list)  # the last few times

    matches: int = 0
    matches_won: int = 0
    rounds_won: int = 0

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

    def __getitem__(self, player: int) -> Member:
        return self.members[player]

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
        return [member for member in self.seated() if member.token] or self.watchers()

    def seat_of(self, player: int | None) -> int | None:
        """None for a watcher or a spectator."""
        return self.seats.index(player) if player in self.seats else None

    def successor(self) -> Member | None:
        """The best host there is: present, and with a device of their own."""
        return min(
            self.regulars(), key=lambda one: (not one.present, one.beside is not None), default=None
        )

    def settle_host(self) -> Member | None:
        """Someone inherits when the host leaves for good. Returns whoever has just taken over."""
        regulars, before = [member.id for member in self.regulars()], self.acting_host
        if self.host not in regulars:
            heir = self[before] if before in regulars else self.successor()
            self.host = heir.id if heir else None
        if self.host is None or before not in regulars or self[self.host].present:
            self.acting_host = self.host
        if before is None or self.acting_host is None or self.acting_host == before:
            return None
        return self[self.acting_host]

    def add(self, name: str, *, bot: str | None = None, token: str | None = None) -> Member:
        """A new member, not yet seated."""
        member = self.members[self.next_id] = Member(self.next_id, name, bot, token)
        self.next_id += 1
        return member

    def drop(self, member: Member, heir: Member | None = None) -> None:
        """Forget a member. Their seat goes to `heir`, or else is closed up."""
        if (seat := self.seat_of(member.id)) is not None:
            self.seats[seat : seat + 1] = [heir.id] if heir else []
        self.part_devices(member)
        del self.members[member.id]

    def part_devices(self, member: Member) -> None:
        """This member no longer shares a device with anyone."""
        member.beside = None
        for other in self.members.values():
            if other.beside == member.id:
                other.beside = None

    def free_name(self, name: str, renaming: Member | None = None) -> str:
        """The name, with a number if someone else has it."""
        taken = {one.name.casefold() for one in self.members.values() if one is not renaming}
        numbered = (f"{name[: MAX_NAME - 3].rstrip()} {number}" for number in count(2))
        if name.casefold() not in taken:
            return name
        return next(other for other in numbered if other.casefold() not in taken)

    def bot_name(self) -> str:
        """A name for one more bot."""
        unused = (name for name in BOT_NAMES if self.free_name(name) == name)
        return next(unused, None) or self.free_name(BOT_NAMES[0])

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready, sharing nothing with the roster."""
        return {
            "members": [asdict(member) for member in self.members.values()],
            "seats": list(self.seats),
            "owner": self.host,
            "host": self.acting_host,
            "next_id": self.next_id,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Roster:
        """The roster that `to_dict` wrote."""
        known_fields(data, ("members", "seats", "owner", "host", "next_id"))
        known = [field.name for field in fields(Member)]
        members = {one["id"]: Member(**known_fields(one, known)) for one in data["members"]}
        return cls(members, list(data["seats"]), data["owner"], data["host"], data["next_id"])
