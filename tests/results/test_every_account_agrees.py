"""Random histories of a table, after which every screen and file must tell the same story."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.support.homes import Home
from tests.support.rooms import Evening
from unomesa.records import parse_record, verify
from unomesa.rooms import CommandRefused, Room

pytestmark = pytest.mark.anyio

NAMES = ["Ana", "Beto", "Cruz", "Dani", "Eva", "Félix", "Gus"]
RULES = [{}, {"scoring": "lowest"}, {"scoring": "elimination"}, {"play_on": True}, {"teams": True}]


class Family:
    def __init__(self, seed):
        self.luck = random.Random(seed)
        self.home, self.away = Home(Evening("Ana", "Beto", "Cruz", seed=seed, hand_size=2)), None
        self.home.evening.send(0, "configure", title="Home")

    async def do_something(self):
        """Much of it is refused, as it would be at a table."""
        home = self.away if self.away and self.luck.random() < 0.3 else self.home
        home.evening.now += self.luck.choice([60, 400_000])
        deeds = [self.play] * 8 + [self.arrive, self.leave, self.amend] * 2
        with suppress(CommandRefused):
            await self.luck.choice([*deeds, self.correct, self.paste, self.travel])(home)

    def host(self, home, command, **fields):
        home.evening.send(home.evening.room.host, command, **fields)

    def somebody(self, home):
        return self.luck.choice(list(home.evening.room.reports.book().people))

    def hands(self, players):
        return [{"player": one, "total": self.luck.choice([0, 9, 9, 35])} for one in players]

    async def play(self, home):
        evening, luck = home.evening, self.luck
        evening.come_back(*range(99))
        state = evening.state()
        if state["status"] == "finished":
            self.host(home, "rematch")
            rules = {"hand_size": 2, "target": 60, "rounds": 3, **luck.choice(RULES)}
            self.host(home, "configure", rules=rules, real_cards=luck.random() < 0.5)
        elif state["round"] and luck.random() < 0.2:
            self.host(home, luck.choice(["crown", "crown", "end"]))
        elif state["pad"]:
            players = [one["player"] for one in state["seats"] if not one["out"]] or [0]
            sheet = {"winner": luck.choice(players), "hands": self.hands(players)}
            self.host(home, "score", round=len(state["pad"]["rounds"]) + 1, **sheet)
        elif state["status"] == "playing":
            evening.finish_round()
        elif state["problem"]:
            self.host(home, "configure", rules={"hand_size": 2, "target": 60})
            evening.join(luck.choice(NAMES))
        else:
            self.host(home, "deal")

    async def arrive(self, home):
        if self.luck.random() < 0.3:
            return self.host(home, "add_bot", level="easy")
        player = home.evening.join(self.luck.choice(NAMES))
        if home.evening.state()["real_cards"]:
            return self.host(home, "sit", player=player)
        with suppress(CommandRefused):
            return home.evening.send(player, "take_seat", player=self.somebody(home))
        return home.evening.send(player, "ask_seat")

    async def leave(self, home):
        player, way = self.somebody(home), self.luck.choice(["leave", "remove", "sit"])
        if way == "leave" and player != home.evening.room.host:
            home.evening.send(player, "leave")
        elif way != "leave":
            self.host(home, way, player=player, **({"seated": False} if way == "sit" else {}))

    async def amend(self, home):
        player, match = self.somebody(home), self.luck.randint(1, 6)
        command, fields = self.luck.choice(
            [
                ("rename", {"player": player, "name": self.luck.choice(NAMES) + "ita"}),
                ("merge", {"player": player, "into": self.somebody(home)}),
                ("merge", {"player": player, "into": self.somebody(home)}),
                ("strike", {"match": match}),
                ("date", {"match": match, "day": f"2025-0{match}-01"}),
            ]
        )
        self.host(home, command, **fields)

    async def correct(self, home):
        state, match = home.evening.state(), self.luck.randint(1, 4)
        pad = state["pad"] if state["pad"] and state["pad"]["rounds"] else None
        players = (pad or await home.ask("/league/pad", match=match))["rounds"][0]["players"]
        sheet = {"round": 1, "winner": self.luck.choice(players), "hands": self.hands(players)}
        if pad:
            self.host(home, "score", **sheet)
        else:
            await home.ask("/league/pad", {"match": match, **sheet})

    async def paste(self, home):
        names, day = ",".join(self.luck.sample(NAMES, 3)), self.luck.randint(10, 12)
        sheet = f"date,{names}\n2024-01-{day},500,20,{day}".encode()
        await home.ask("/league/import", sheet)
        assert (await home.ask("/league/import", sheet))["added"] == 0

    async def travel(self, home):
        if not self.away:
            self.away = await home.copy()
            return
        file = await (self.away if home is self.home else self.home).ask("/export")
        await home.ask("/owner/import", file)
        assert (await home.ask("/owner/import", file))["added"] == 0


def check_the_podium(evening):
    state = evening.state()
    if state["status"] != "finished" or not state["places"]:
        return
    [match] = [one for one in evening.league()["matches"] if one["number"] == state["match"]]
    shown = [(one["name"], one["place"], one["score"], one["won"]) for one in state["places"]]
    won = [index in match["winners"] for index in range(len(match["names"]))]
    filed = zip(match["names"], match["places"], match["scores"], won, strict=True)
    assert sorted(shown) == sorted(filed)
    assert all(name in state["prompt"] for name, _, _, won in shown if won)
    assert not any(won) or won == [place == 1 for place in match["places"]]


def added_up(rows):
    """Each person's wins and matches, and the rounds that they won."""
    decided = {row["match"] for row in rows if row["won the match"] == "1"}
    wins, played, rounds = Counter(), Counter(), Counter()
    for row in (row for row in rows if not row["bot"]):
        wins[row["name"]] += int(row["won the match"])
        rounds[row["name"]] += int(row["won the round"])
        played[row["name"]] += bool(row["place"]) and row["match"] in decided
    return {name: (wins[name], count) for name, count in played.items() if count}, +rounds


async def check_the_rest(home):
    league, standings = await home.ask("/league"), await home.ask("/standings")
    rows = await home.spreadsheet()
    ranked, _ = added_up([row for row in rows if row["does not count"] == "0"])
    assert await home.wins() == ranked
    people = [one for one in standings["players"] if not one["bot"]]
    assert added_up(rows) == (
        {one["name"]: (one["matches_won"], one["matches"]) for one in people if one["matches"]},
        +Counter({one["name"]: one["rounds_won"] for one in people}),
    )

    faces = {one["name"]: (one["face"], one["color"]) for one in league["people"]}
    for match in standings["matches"]:
        if match["kept"] == "record":
            replay, last = await home.ask("/replay", match=match["number"]), match["rounds"][-1]
            assert [one["name"] for one in replay["players"]] == last["names"]
            assert replay["winner"] in last["winners"]
            for one in replay["players"]:
                assert one["bot"] or (one["face"], one["color"]) == faces[one["name"]]
            record = parse_record(await home.ask("/record", match=match["number"]))
            assert list(verify(record).match.results[-1].scores) == last["scores"]

    sheet = await home.ask("/standings.csv")
    if league["matches"]:
        assert (await home.ask("/league/import", sheet))["added"] == 0
        elsewhere = Home(Evening("Nobody", seed=99))
        await elsewhere.ask("/league/import", sheet)
        assert await elsewhere.wins() == ranked
    assert (await (await home.copy()).ask("/league"))["players"] == league["players"]
    evening = home.evening
    whole = Room.load(evening.log, evening.venue)
    assert whole.reports.book().standings(evening.filed()) == evening.standings()


@pytest.mark.parametrize("seed", range(12))
async def test_every_account_agrees(seed):
    family = Family(seed)
    for _ in range(120):
        await family.do_something()
        check_the_podium(family.home.evening)
    assert family.home.evening.filed()
    for home in filter(None, (family.home, family.away)):
        await check_the_rest(home)
