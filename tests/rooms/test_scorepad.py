"""Keeping score for a game with real cards."""

import random
from contextlib import suppress
from unittest import mock

import pytest

from harness.patches import patched
from tests.support.rooms import Evening
from unomesa import Match, Rules, bots
from unomesa.engine import PRESETS
from unomesa.hosting.patches import patch
from unomesa.rooms import CommandRefused, Room


class Pad(Evening):
    """Ana holds the one phone."""

    def __init__(self, *others, **rules):
        super().__init__("Ana", **rules)
        self.send(0, "configure", real_cards=True)
        for name in others:
            self.send(0, "add_player", name=name)
        self.deal()

    def score(self, winner, totals, number=None):
        hands = [{"player": player, "total": total} for player, total in totals.items()]
        number = number or len(self.state()["pad"]["rounds"]) + 1
        self.send(0, "score", round=number, winner=winner, hands=hands)

    @property
    def scores(self):
        return {seat["name"]: seat["score"] for seat in self.state()["seats"]}

    @property
    def totals(self):
        return {p["name"]: (p["matches_won"], p["rounds_won"]) for p in self.standings()["players"]}


def test_it_adds_up_by_the_tables_rules_and_passes_the_deal():
    pad = Pad("Beto", "Cruz")
    dealer, starts = pad.state()["pad"]["dealer"], pad.state()["pad"]["starts"]
    assert starts == (dealer + 1) % 3
    hands = [{"player": 1, "cards": ["r7", "G+2", "W"]}, {"player": 2, "total": 5}]
    pad.send(0, "score", round=1, winner=0, hands=hands)
    assert pad.scores == {"Ana": 7 + 10 + 50 + 5, "Beto": 0, "Cruz": 0}
    names = [pad.room.names[(starts + step) % 3] for step in (0, 1)]
    assert pad.state()["prompt"] == "{} deals, and {} starts.".format(*names)
    with pad.refused("bad_card"):
        pad.send(0, "score", round=2, winner=0, hands=[{"player": 1, "cards": ["W+10"]}])


VARIANTS = [{}, {"scoring": "lowest"}, {"scoring": "elimination"}, {"teams": True, "mercy": 0}]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("switches", [*VARIANTS, {"play_on": True}, {"rounds": 2}])
def test_it_agrees_with_a_match_that_the_engine_played(preset, switches):
    switches = {"preset": preset, "hand_size": 3, "target": 150, **switches}
    pad, bot = Pad("Beto", "Cruz", "Dani", **switches), bots.create("easy", 1)
    dealer = pad.state()["pad"]["dealer"]
    match = Match(Rules.from_dict(switches), 4, dealer, random.Random(1).shuffle)
    while not match.winners:
        assert pad.state()["pad"]["dealer"] == match.dealer
        round_ = match.deal()
        while (seat := round_.turn) is not None:
            match.apply(seat, bot.choose(round_.view(seat)))
        result = match.results[-1]
        hands = [
            {
                "player": seat,
                "cards": list(map(str, hand)),
                "knocked_out": seat in result.knocked_out,
            }
            for seat, hand in enumerate(result.hands)
        ]
        pad.send(0, "score", round=result.number, winner=result.winner, hands=hands)
        assert tuple(pad.scores.values()) == match.scores
    assert pad.state()["winners"] == list(match.winners)


def test_a_correction_reopens_a_match_and_takes_its_win_back():
    pad = Pad("Beto", target=100)
    pad.score(0, {1: 60})
    pad.score(0, {1: 70})
    assert (pad.state()["winners"], pad.totals["Ana"]) == ([0], (1, 2))
    pad.score(1, {0: 60}, number=1)
    assert (pad.state()["status"], pad.scores) == ("between_rounds", {"Ana": 70, "Beto": 60})
    assert pad.totals == {"Ana": (0, 1), "Beto": (0, 1)}
    pad.score(1, {0: 100}, number=1)
    assert (pad.state()["winners"], pad.totals["Beto"]) == ([1], (1, 1))
    assert pad.state()["pad"]["rounds"][1]["scores"] is None, "it is kept, but does not count"
    pad.send(0, "undo", round=1, rounds=2)
    with pad.refused("stale"):
        pad.send(0, "undo", round=1, rounds=2)
    assert pad.scores == {"Ana": 70, "Beto": 0}


def test_people_come_and_go_in_mid_match():
    pad = Pad("Beto", "Cruz", scoring="lowest")
    pad.score(0, {1: 30, 2: 50})
    pad.send(0, "sit", player=1, seated=False)
    pad.send(0, "add_player", name="Dani")
    assert pad.scores == {"Ana": 0, "Dani": 50, "Cruz": 50}
    pad.score(3, {0: 9, 2: 1})
    pad.send(0, "sit", player=1)
    assert pad.scores == {"Ana": 9, "Dani": 50, "Cruz": 51, "Beto": 30}
    pad.send(0, "crown")
    assert pad.state()["prompt"].startswith("Ana wins")


def test_under_teams_a_newcomer_takes_a_place_that_was_left():
    pad = Pad("Beto", "Cruz", "Dani", teams=True)
    pad.score(1, {0: 10, 2: 20, 3: 99})
    with pad.refused("teams_fixed"):
        pad.send(0, "add_player", name="Eva")
    pad.send(0, "sit", player=1, seated=False)
    with pad.refused("teams_fixed"):
        pad.score(0, {})
    pad.send(0, "add_player", name="Eva")
    assert pad.scores == {"Ana": 0, "Eva": 30, "Cruz": 0, "Dani": 30}


def test_two_newcomers_take_the_two_chairs_that_were_left():
    pad = Pad("Beto", "Cruz", "Dani", teams=True)
    pad.score(1, {0: 10, 2: 20})
    for player in (0, 2):
        pad.send(0, "sit", player=player, seated=False)
    for name in ("Eva", "Fran"):
        pad.send(0, "add_player", name=name)
    assert list(pad.scores.items()) == [("Eva", 0), ("Beto", 30), ("Fran", 0), ("Dani", 30)]
    older = [{key: value for key, value in one.items() if key != "place"} for one in pad.log]
    assert Room.load(older, pad.venue).names == ["Fran", "Eva", "Beto", "Dani"], "as it was stored"


def test_a_name_that_the_table_knows_is_that_person():
    pad = Pad("Pepe", "Cruz")
    pad.score(1, {0: 30})
    with pad.refused("already_playing"):
        pad.send(0, "add_player", name="PEPE")
    pad.send(0, "sit", player=1, seated=False)
    pad.send(0, "add_player", name=" pepe")
    assert (pad.scores, pad.state()["watchers"]) == ({"Ana": 0, "Pepe": 30, "Cruz": 0}, [])


@pytest.mark.parametrize("undone", [False, True])
def test_reopening_a_match_seats_those_who_were_playing(undone):
    pad = Pad("Beto", "Cruz", target=100)
    pad.score(0, {1: 35})
    pad.send(0, "sit", player=2, seated=False)
    pad.send(0, "add_player", name="Dani")
    pad.score(0, {1: 3540}, number=1)
    assert list(pad.scores) == ["Ana", "Beto", "Cruz"]
    pad.room.write_bookkeeping(checkpoint=True)
    pad.restart()
    if undone:
        pad.send(0, "undo", round=1, rounds=1)
    else:
        pad.score(0, {1: 40}, number=1)
    assert list(pad.scores) == ["Ana", "Beto", "Dani"]


def test_people_choose_who_deals_first_and_change_chairs():
    pad = Pad("Beto", "Cruz")
    for player in (2, 0):
        pad.send(0, "first_dealer", player=player)
        assert pad.state()["pad"]["dealer"] == player
    pad.score(1, {0: 30})
    with pad.refused("not_now"):
        pad.send(0, "first_dealer", player=2)
    pad.send(0, "order", players=[1, 0, 2])
    assert list(pad.scores.items()) == [("Beto", 30), ("Ana", 0), ("Cruz", 0)]
    assert pad.state()["prompt"] == "Beto deals, and Ana starts."
    pad.score(2, {1: 500})
    with pad.refused("match_over"):
        pad.send(0, "order", players=[0, 1, 2])


def test_a_team_takes_its_score_to_other_chairs():
    pad = Pad("Beto", "Cruz", "Dani", teams=True)
    pad.score(1, {0: 30})
    with pad.refused("teams_fixed"):
        pad.send(0, "order", players=[1, 0, 2, 3])
    pad.send(0, "order", players=[1, 0, 3, 2])
    pad.send(0, "sit", player=1, seated=False)
    pad.send(0, "add_player", name="Eva")
    assert list(pad.scores.items()) == [("Eva", 30), ("Ana", 0), ("Dani", 30), ("Cruz", 0)]
    pad.score(0, {3: 5})
    assert pad.scores == {"Eva": 30, "Ana": 5, "Dani": 30, "Cruz": 5}
    pad.send(0, "undo", round=2, rounds=2)
    assert pad.scores == {"Eva": 30, "Ana": 0, "Dani": 30, "Cruz": 0}


def test_a_stray_winner_is_cleared_with_the_hands_that_the_sender_may_enter():
    pad = Pad("Beto", "Cruz")
    pad.room.entrance.come_back_as(1, "his phone", pad.now)
    for player in (0, 1):
        pad.send(0, "enter", round=1, winner=2, hand={"player": player, "total": 5})
    for sender, left in ((1, [0]), (0, [])):
        pad.send(sender, "enter", round=1, clear=True)
        entered = pad.state()["pad"]
        assert (entered["winner"], [hand["player"] for hand in entered["hands"]]) == (None, left)


def test_a_full_pad_says_so_and_can_still_be_corrected_and_crowned():
    pad = Pad("Beto")
    for number in range(1, 201):
        pad.score(0, {1: 1}, number)
    with pytest.raises(CommandRefused, match="pad_full"):
        pad.score(0, {1: 1})
    state = pad.state(0)
    assert (state["pad"]["full"], "enter" in state["can"]) == (True, False)
    assert state["prompt"].startswith("The scorepad is full.")
    pad.score(0, {1: 2}, number=200)
    pad.send(0, "crown")
    assert (pad.scores["Ana"], pad.state()["winners"]) == (201, [0])


def test_each_round_is_added_up_once_when_a_pad_is_opened_and_never_for_a_tap():
    pad = Pad("Beto", "Cruz")
    for number in range(1, 41):
        pad.score(0, {1: 1}, number)
    counted = mock.patch.object(Match, "score_hands", autospec=True, side_effect=Match.score_hands)
    with counted as added_up:
        pad.restart()
        before = pad.room.shown(0, "en", pad.now, pad.room.seq)
        pad.send(0, "enter", round=41, winner=0)
        after = pad.room.shown(0, "en", pad.now, pad.room.seq)
    assert added_up.call_count == 40
    assert patch(before, after, of_pad=True)["pad"] == {"winner": 0}
    assert len(patch(before, after)["set"]["pad"]["rounds"]) == 40, "unless it was asked for"


def test_each_may_enter_their_own_hand_and_a_restart_keeps_it():
    pad = Pad("Beto", "Cruz")
    pad.room.entrance.come_back_as(1, "his phone", pad.now)
    pad.send(1, "enter", round=1, winner=2, hand={"player": 1, "cards": ["R7", "BS"]})
    with pad.refused("not_host"):
        pad.send(1, "enter", round=1, hand={"player": 0, "total": 99})
    pad.restart()
    entered = pad.state()["pad"]
    assert (entered["winner"], entered["hands"][0]["worth"]) == (2, 27)
    pad.score(2, {1: 27})
    with pad.refused("stale"):
        pad.send(1, "enter", round=1, winner=1)
    assert pad.state()["pad"]["hands"] == []


@mock.patch("unomesa.rooms.ledger.CHECKPOINT_EVERY", 7)
@pytest.mark.parametrize("seed", range(12))
def test_random_entries_keep_the_totals_true_and_survive_a_restart(seed):
    chance = random.Random(seed)
    pad = Pad("Beto", "Cruz", "Dani", target=100, **VARIANTS[seed % 4])
    shown = pad.room.shown(0, "en", pad.now, pad.room.seq)
    for _ in range(150):
        rounds = len((pad.state()["pad"] or {}).get("rounds", ()))
        anyone, number = chance.randrange(6), chance.randint(1, rounds + 1)
        hands = [
            {"player": s["player"], "total": chance.randrange(60)} for s in pad.state()["seats"]
        ]
        command, fields = chance.choice(
            [
                *[("score", {"round": rounds + 1, "winner": anyone, "hands": hands})] * 6,
                *[("score", {"round": number, "winner": anyone, "hands": hands[:2]})] * 3,
                *[("sit", {"player": anyone, "seated": chance.random() < 0.7})] * 3,
                ("undo", {"round": number, "rounds": rounds}),
                ("add_player", {"name": "Eva"}),
                ("remove", {"player": anyone}),
                ("deal", {}),
                ("order", {"players": chance.sample([h["player"] for h in hands], len(hands))}),
                ("first_dealer", {"player": anyone}),
                (chance.choice(["crown", "end", "last_round", "rematch"]), {}),
            ]
        )
        with suppress(CommandRefused):
            pad.send(0, command, **fields)
        before = pad.state(0, after=pad.room.seq)
        shown, last = pad.room.shown(0, "en", pad.now, pad.room.seq), shown
        assert patched(last.whole(), patch(last, shown, of_pad=True)) == shown.whole()
        pad.restart()
        assert pad.state(0, after=pad.room.seq) == before
    standings = pad.standings()
    assert Room.load(pad.log, pad.venue).reports.book().standings(pad.filed()) == standings
    won = [m["players"][seat] for m in standings["matches"] for seat in m["winners"]]
    assert sum(one["matches_won"] for one in standings["players"]) == len(won)


def test_whoever_acts_for_the_host_adds_rounds_and_changes_none_that_is_past():
    pad = Evening("Ana", "Beto", target=100)
    pad.send(0, "configure", title="Casa", real_cards=True)
    pad.deal().send(0, "score", round=1, winner=0, hands=[{"player": 1, "total": 60}])
    pad.drop(0)
    pad.wait(61)
    assert pad.state(1)["host"] == 1

    def cannot_change_the_past(rounds):
        theirs = {"round": 1, "winner": 1, "hands": [{"player": 0, "total": 500}]}
        for command, fields in (("score", theirs), ("undo", {"round": 1, "rounds": rounds})):
            with pytest.raises(CommandRefused, match="not_host"):
                pad.send(1, command, **fields)

    cannot_change_the_past(1)
    pad.send(1, "score", round=2, winner=0, hands=[{"player": 1, "total": 60}])
    cannot_change_the_past(2)
    assert (pad.state(1)["winners"], {"score", "undo"} & pad.state(1)["can"].keys()) == ([0], set())
