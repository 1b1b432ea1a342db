"""The other decks and the newer house rules, in the line mode and on the screen."""

import pytest

from tests.support.terminal import converse, local_game, moves
from tests.terminal.test_table import Sat, at, in_a_loop
from unomesa.engine.editions import EDITIONS
from unomesa.terminal.screen.faces import badge

pytestmark = pytest.mark.usefixtures("no_fsync")

SWAP = {"preset": "modern", "position": at("WX G1 G2", "B1 B2", "Y1 Y2")}
DARK = {
    "preset": "flip",
    "position": at("R7/G1 W/G2 B1/G3", "B2/Y9 B3/W+2", top="R5/B1", pile="Y1/G4", side="dark"),
}


def test_no_two_cards_of_a_deck_have_one_badge():
    for edition in EDITIONS.values():
        badges = [badge(card, side) for side, cards in edition.sides.items() for card in set(cards)]
        assert len(set(badges)) == len(badges) - (len(edition.sides) - 1)  # a Wild is on both
        assert max(map(len, badges)) <= 3


@pytest.mark.parametrize("lines", [["1", "2", "2"], ["swap hands", "green", "2"], ["WX:G:2"]])
def test_swap_hands_asks_for_the_colour_and_then_the_seat(tmp_path, lines):
    game = local_game(tmp_path, "me,easy,easy", **SWAP)
    converse(game, *lines)
    assert moves(game)[0] == "0 play WX:G:2"


@in_a_loop
async def test_the_screen_does_too(tmp_path):
    async with Sat(tmp_path, "me,easy,easy", **SWAP) as table:
        await table.press("w")
        assert "You swap hands with the player" in " ".join((await table.text()).split())
        await table.press("enter", "g", "2")
        assert table.moves[0] == "0 play WX:G:2"


def test_the_dark_side_has_its_own_names_and_shows_only_the_others_backs(tmp_path):
    game = local_game(tmp_path, **DARK)
    told = converse(game, "table", "red 7", "pink 7")
    assert "Your 3 cards: pink 7, purple 1 and Wild." in told
    assert "cards: yellow 9 and Wild +2." in told
    assert "green 1" not in told
    assert (told.count("I did not understand"), moves(game)[0]) == (1, "0 play R7")


@in_a_loop
async def test_the_screen_shows_the_dark_side_and_the_backs(tmp_path):
    async with Sat(tmp_path, **DARK) as table:
        screen = await table.text()
        assert ("◆ PINK" in screen, "+29★" in screen, "1♣" in screen) == (True, True, False)


def test_a_run_is_typed_whole_or_card_by_card(tmp_path):
    for lines in (["red 4 3 2"], ["red 4", "red 3", "red 2"]):
        game = local_game(tmp_path, runs=True, position=at("R4 R3 R2 G1 G2", "B1 B2"))
        converse(game, *lines)
        assert moves(game)[0] == "0 play R4 R3 R2"


def test_an_uno_said_early_goes_with_discard_all(tmp_path):
    game = local_game(tmp_path, preset="no_mercy", position=at("RD R1 R2 G1", "B1 B2"))
    converse(game, "uno", "red discard all")
    assert moves(game)[0] == "0 play RD uno"
