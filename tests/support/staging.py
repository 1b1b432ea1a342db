"""Tables played up to a chosen moment by a Room, and then put in a real server's database.

The server has no way in for tests: it loads these as it would after a restart.
"""

import json
import time
from contextlib import closing
from itertools import count

from tests.support.browser import PHONE
from tests.support.rooms import Evening, LastSeatDeals
from unomesa.hosting.keys import hash_token
from unomesa.rooms import Room, Venue
from unomesa.server.runtime.journal import rows_of
from unomesa.server.store import open_store

_CODES = count(400_001)
HOURS_AGO = 6


class Stage(Evening):
    """An Evening that browsers can walk into. Seat 0 starts the first round.

    stage = Stage(server, "Ana", "Luis", bots=["easy"], hand_size=2)
    stage.deal("R1 R2", "G1 G2", "B1 B2", top="R5", pile="Y1 Y2")
    stage.move(0, "play R1 uno")
    ana, luis = stage.open(devices, 0), stage.open(devices, 1, DESKTOP, lang="es")
    """

    def __init__(self, server, *names, bots=(), seed=0, **rules):
        self.server, self.code = server, str(next(_CODES))
        self.url = f"{server.url}/t/{self.code}"
        self.now, self.venue = time.time() - HOURS_AGO * 3600, Venue()
        self.chance = LastSeatDeals(seed)
        self.tokens = {0: f"{self.code}-0"}
        token = hash_token(self.tokens[0])
        self.room = Room.create(
            self.code, names[0], token, self.now, self.venue, rules=rules, chance=self.chance
        )
        self._log, self._stored = [], False
        for name in names[1:]:
            self.join(name)
        for level in bots:
            self.send(0, "add_bot", level=level)

    def join(self, name, beside=None):
        token = f"{self.code}-{len(self.tokens)}"
        player = self.room.entrance.join(name, hash_token(token), self.now, beside)
        self.tokens[player] = token
        return player

    def store(self):
        """Everyone goes home, and the server's database gets the log. From here on it plays."""
        if not self._stored:
            self._stored = True
            self.drop(*self.room.attendance.present)
            with closing(open_store(self.server.db)) as store:
                log = self.log
                for start in range(0, len(log), 1000):
                    store.append(rows_of(self.code, log[start : start + 1000]))
        return self

    def open(self, devices, players=None, device=PHONE, prefs=None, **options):
        """The table's page on a device that holds a player's token, several players' or none."""
        self.store()
        players = [players] if isinstance(players, int) else players or []
        tokens = {player: self.tokens[player] for player in players}
        table = {"code": self.code, "tokens": tokens, "seats": [], "status": "lobby", "round": 0}
        remembers = {"tables": json.dumps([{**table, "at": 0}])} if tokens else {}
        remembers |= {key: json.dumps(value) for key, value in (prefs or {}).items()}
        return devices.open(self.url, device, remembers=remembers, **options)

    def open_tv(self, devices, device, **options):
        """The shared screen."""
        return devices.open(f"{self.store().server.url}/tv/{self.code}", device, **options)
