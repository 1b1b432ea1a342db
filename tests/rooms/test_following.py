"""Everyone can tell what happened: big moments, each seat's last move, and a table that waits."""

import pytest

from tests.support.rooms import Evening, LastSeatDeals
from unomesa.rooms import Room
from unomesa.rooms.play.pace import Pace


def seated(*names, **options):
    """An evening at which seat 0 will start."""
    evening = Evening(*names, **options)
    evening.room = Room.load(evening.log, evening.venue, LastSeatDeals(0))
    return evening


def table(own, *names, top="R5", pile="", **rules):
    """Ana, who starts, against a bot that holds only low greens."""
    evening = seated("Ana", *names, bots=["easy"], hand_size=4, **rules)
    others = ["Y1 Y2 Y3 Y4"] * len(names)
    return evening.deal(own, *others, "G1 G2 G3 G4", top=top, pile=pile)


def staged(evening):
    events = evening.state(0, after=evening.room.seq - 1)["events"]
    return [event["moment"] for event in events if "moment" in event]


@pytest.mark.parametrize(
    ("move", "moment"),
    [
        ("WL", "roulette"),
        ("RD", "played"),
        ("W+6:G", "penalty_faced"),
        ("R7:1", "hands_swapped"),
        ("R+2", None),
        ("R2", None),
    ],
)
def test_bots_wait_for_exactly_the_moves_that_screens_stage(move, moment):
    evening = table(f"{move.split(':')[0]} R1 B1 B2", preset="no_mercy")
    evening.move(0, f"play {move}")
    assert staged(evening) == ([moment] if moment else [])
    wait = Pace().big_moment if moment else Pace().think
    assert evening.room.due_at() - evening.now == pytest.approx(wait)


def test_a_bot_that_plays_again_waits_until_that_has_been_seen():
    evening = seated("Ana", bots=["easy"], preset="no_mercy", hand_size=4)
    evening.deal("R1 B1 B2 B3", "RE G2 G3 G4").move(0, "play R1")
    evening.step()
    assert staged(evening) == ["goes_again"]
    assert evening.room.due_at() - evening.now == pytest.approx(Pace().big_moment)


def test_a_roulettes_result_names_the_roulette_and_the_colour():
    evening = table("WL R1 B1 B2", "Luis", preset="no_mercy", pile="R2 B3")
    evening.move(0, "play WL")
    evening.move(1, "color B")
    events = evening.state(after=evening.room.seq - 1)["events"]
    assert [event["text"] for event in events[:2]] == [
        "Luis chooses blue.",
        "Roulette! Luis draws red 2 and blue 3.",
    ]
    assert staged(evening) == ["roulette_result"]
    assert evening.room.due_at() - evening.now == pytest.approx(2 * Pace().big_moment)


def test_a_knock_out_that_ends_the_round_is_what_is_staged():
    evening = seated("Ana", "Luis", preset="no_mercy", mercy=16)
    evening.deal("W+10 G1 G2 G3 G4 G6 G8", "B1 B2 B3 B4 B6 B8 B9").move(0, "play W+10:R")
    evening.move(1, "draw")
    assert evening.room.status != "playing"
    assert staged(evening) == ["knocked_out"]


def test_each_seat_has_its_last_card_or_that_it_drew_and_never_what():
    evening = table("W R1 B1 B2", "Luis", pile="B9")
    assert evening.state()["last_moves"] == [None] * 3
    evening.move(0, "play W:G")
    evening.move(1, "draw")
    evening.restart()
    for viewer in (0, 1, None):
        assert evening.state(viewer)["last_moves"] == ["W:G", "draw", None]


def test_the_table_of_one_person_waits_until_they_look_back_or_come_back():
    evening = table("R1 R2 B1 B2")
    evening.move(0, "play R1")
    evening.send(0, "wait")
    evening.wait(600)
    evening.restart()
    assert evening.room.due_at() is None
    assert "pause" in evening.state(0)["can"]
    evening.send(0, "wait", waiting=False)
    assert evening.room.due_at() - evening.now == pytest.approx(Pace().think)

    evening.send(0, "wait")
    evening.drop(0)
    evening.come_back(0)
    assert evening.room.due_at() is not None


def test_nobody_can_make_other_people_wait():
    evening = table("R1 R2 B1 B2", "Luis")
    with evening.refused("not_now"):
        evening.send(0, "wait")
