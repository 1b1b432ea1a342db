"""A Room with a clock that tests move by hand, and the log that a store would keep."""

import random
from collections import Counter
from contextlib import contextmanager, nullcontext
from unittest import mock

import orjson
import pytest

from unomesa import bots
from unomesa.engine.cards import whole_card
from unomesa.hosting.commands import read_command
from unomesa.protocol import view_of
from unomesa.records.fair import Fair
from unomesa.rooms import CommandRefused, Held, Room, Venue
from unomesa.rooms.results.league import league

WEEK = 7 * 24 * 3600


def state_of(room, player, lang, now, after=None, full=False):
    return orjson.loads(orjson.dumps(room.state(player, lang, now, after, full=full)))


class LastSeatDeals(random.Random):
    def randrange(self, seats):
        return seats - 1


class Evening:
    """People are players 0, 1... in the order named, and the bots sit after them."""

    def __init__(self, *names, bots=(), seed=0, **rules):
        self.now = 1_800_000_000.0
        self.venue = Venue()
        self.chance = random.Random(seed)
        self.room = Room.create(
            "123456", names[0], "token-0", self.now, self.venue, rules=rules, chance=self.chance
        )
        self._log = []
        for name in names[1:]:
            self.join(name)
        for level in bots:
            self.send(0, "add_bot", level=level)

    @property
    def log(self):
        self._log += [orjson.dumps(entry) for entry in self.room.take_entries()]
        return [orjson.loads(entry) for entry in self._log]

    def take_log(self, log):
        """Carry on from this log, to which a host may have added."""
        self.room.take_entries()
        self._log = list(map(orjson.dumps, log))
        self.restart()

    def join(self, name, beside=None):
        return self.room.entrance.join(name, f"token-{self.room.seq}", self.now, beside)

    def send(self, sender, command, **fields):
        read_command({"type": command, "id": "x", **fields})  # it could have come over the wire
        return self.room.run(sender, command, self.now, **fields)

    def deal(self, *hands, top="R5", pile=""):
        """Deal these hands, of `hand_size` cards each, or without any an honest shuffle."""
        dealt = [card for turn in zip(*map(str.split, hands), strict=True) for card in turn]
        stacked = [whole_card(card) for card in [*dealt, top, *pile.split()]]

        def stack(fair, number, cards):
            rest = list((Counter(cards) - Counter(stacked)).elements())
            assert len(stacked) + len(rest) == len(cards), "the deck has not so many of a card"
            self.chance.shuffle(rest)
            return stacked + rest

        with mock.patch.object(Fair, "shuffled", stack) if hands else nullcontext():
            self.send(0, "deal")
        return self

    def move(self, player, move, seq=None):
        self.send(player, "move", move=str(move), seq=seq)

    def state(self, player=None, lang="en", after=None, full=False):
        return state_of(self.room, player, lang, self.now, after, full)

    def standings(self):
        return self.room.reports.book().standings(self.filed())

    def filed(self):
        latest = {one["summary"]["number"]: one["summary"] for one in self.log if "summary" in one}
        return [result for _, result in sorted(latest.items()) if result["rounds"] != []]

    def league(self, period=""):
        return league(self.room.reports.book(), self.filed(), period, self.now)

    def notices(self, after, player=None):
        events = self.state(player, after=after)["events"]
        return [(event["notice"], event["player"]) for event in events if "notice" in event]

    def drop(self, *players):
        self.room.attendance.attend(self.room.attendance.present - set(players), self.now)

    def come_back(self, *players):
        self.room.attendance.attend(self.room.attendance.present | set(players), self.now)

    def step(self):
        """Jump to the next thing that the table owes, and let it happen."""
        self.now = max(self.now, self.room.due_at())
        if request := self.room.advance(self.now):
            self.room.answer(request, request.choose(), self.now)

    def wait(self, seconds):
        until = self.now + seconds
        while (due := self.room.due_at()) is not None and due <= until:
            self.step()
        self.now = until

    def restart(self):
        """Load the room as a server does: from the last checkpoint."""
        log = self.log
        start = max(place for place, entry in enumerate(log) if entry.get("checkpoint"))
        self.room = Room.load(log[start:], self.venue, self.chance)

    @property
    def on_turn(self):
        """The player who owes a move."""
        state = self.state()
        return state["seats"][state["view"]["turn"]]["player"]

    def take_turn(self):
        """Whoever is on turn, bot or person, plays sensibly."""
        player = self.on_turn
        if player not in self.room.attendance.present:
            return self.step()
        view = view_of(self.state(player))
        try:
            self.move(player, bots.create("normal", self.room.seq).choose(view))
        except Held as held:
            self.wait(held.until - self.now)

    def finish_round(self):
        while self.room.status == "playing":
            self.take_turn()

    def finish_match(self):
        while self.room.status != "finished":
            if self.room.status != "playing":
                self.send(self.state()["host"], "deal")
            self.finish_round()

    @contextmanager
    def refused(self, code):
        """The block is refused with this code, and changes nothing."""
        before = self.room.seq, self.state(0, full=True)
        with pytest.raises(CommandRefused) as caught:
            yield caught
        assert caught.value.code == code
        assert 400 <= caught.value.status < 500
        assert caught.value.message("en") != caught.value.message("es")
        assert (self.room.seq, self.state(0, full=True)) == before


def evening_when(moment, *names, **options):
    """A seeded match, played on until `moment(evening)` holds."""
    for seed in range(200):
        evening = Evening(*names, seed=seed, **options)
        evening.send(0, "deal")
        while evening.room.status == "playing":
            if moment(evening):
                return evening
            evening.take_turn()
    raise AssertionError("no seed led to that moment")
