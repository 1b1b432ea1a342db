"""The line mode, one moment at a time and through whole matches."""

import io
import random
from unittest import mock

import pytest

from tests.support.terminal import converse, local_game, moves
from unomesa import Move, bots, records
from unomesa.terminal.lines.console import Console
from unomesa.terminal.lines.loops import play_here
from unomesa.terminal.sentences import Sentences

pytestmark = pytest.mark.usefixtures("no_fsync")


def at(*hands, top="R5", **more):
    return {"hands": hands, "top": top, **more}


@pytest.mark.parametrize(
    ("seats", "lang", "rules"),
    [
        ("me,normal,normal,normal", "es", {}),
        ("me,easy,me", "en", {"preset": "party", "multi_play": True, "deflect": True}),
        ("me,me,easy,easy", "es", {"preset": "official", "teams": True, "target": 200}),
        ("me,normal,normal", "en", {"preset": "strict", "scoring": "elimination", "target": 150}),
        ("me,normal,me", "es", {"preset": "flip", "play_on": True, "runs": True, "rounds": 2}),
        ("me,hard,easy", "en", {"preset": "no_mercy", "multi_action": True, "rounds": 1}),
        ("me,hard,easy", "en", {"preset": "modern", "draw_ends_turn": True, "rounds": 2}),
    ],
)
def test_a_whole_match_by_always_taking_the_first_choice(tmp_path, seats, lang, rules):
    game = local_game(tmp_path, seats, lang=lang, **rules)
    told = converse(game, *["1"] * 5000, lang=lang, interactive=False)
    match = records.verify(records.read_record(game.host.saved.file.path)).match
    assert match.winners
    assert told.splitlines()[-1] == Sentences(lang).scores(match.scores, game.scene().names)
    assert "\x1b" not in told


def test_whoever_was_put_out_first_is_ranked_last_whatever_their_score(tmp_path):
    rules = {"scoring": "elimination", "target": 50, "hand_size": 3}
    game = local_game(tmp_path, "me,easy,easy", seed=6, **rules)
    converse(game, *["1"] * 5000, interactive=False)
    scene = game.scene()
    assert [scene.players[seat].score for seat in scene.ranking] == [48, 64, 51]


@pytest.mark.parametrize("line", ["1", "rojo 7", "7 rojo", "R7", "RED 7", "siete"])
def test_ways_to_play_a_card(tmp_path, line):
    game = local_game(tmp_path, position=at("R7 G1 B2", "G2 G3 G4"))
    converse(game, line)
    assert moves(game)[0] == "0 play R7"


def test_nonsense_gets_a_hint_and_the_same_prompt(tmp_path):
    game = local_game(tmp_path, position=at("R7 G1 B2", "G2 G3 G4"))
    told = converse(game, "banana", "9", "", "x" * 100_000, "red 7 Koala Koala")
    assert told.count("I did not understand") == 5
    assert told.count("1) red 7\n") == 6
    assert moves(game) == []


def test_a_refusal_names_the_rule(tmp_path):
    game = local_game(tmp_path, lang="es", position=at("R7 W+4 B2", "G2 G3 G4"))
    assert "No puedes tirar +4: tienes una carta roja." in converse(game, "+4 azul", lang="es")
    assert moves(game) == []


@pytest.mark.parametrize("lines", [["+4 azul"], ["+4", "azul"], ["1", "3"], ["1 azul", "1"]])
def test_a_wild_and_its_colour(tmp_path, lines):
    game = local_game(tmp_path, position=at("W+4 G1 B2", "G2 G3 G4"))
    converse(game, *lines)
    assert moves(game)[0] == "0 play W+4:B"


def test_cancelling_the_colour_keeps_the_card_and_the_turn(tmp_path):
    game = local_game(tmp_path, position=at("R7 W B2", "G2 G3 G4"))
    converse(game, "wild", "cancel", "1")
    assert moves(game)[0] == "0 play R7"


def test_an_opening_wild_gets_its_colour(tmp_path):
    game = local_game(tmp_path, position=at("R7 B2", "G2 G3", top="W", color=None, phase="color"))
    converse(game, "azul")
    assert moves(game) == ["0 color B"]


@pytest.mark.parametrize(
    ("lines", "made"),
    [
        (["red 7 uno"], ["0 play R7 uno"]),
        (["uno", "1"], ["0 play R7 uno"]),
        (["1", "uno"], ["0 play R7", "0 uno"]),
        (["1", ""], ["0 play R7", "1 catch 0"]),
    ],
)
def test_uno_before_with_or_just_after_the_play(tmp_path, lines, made):
    game = local_game(tmp_path, position=at("R7 B2", "G2 G3 G4"))
    converse(game, *lines)
    assert moves(game)[: len(made)] == made


def one_card_left(tmp_path, play):
    game = local_game(tmp_path, "me,easy,normal", position=at("B1 B2", "R7 G2", "G3 G4", turn=1))
    with mock.patch.object(bots, "create") as create:
        create().choose.return_value = Move.parse(play)
        game.host.skip_ahead()
        game._receive()
    return game


def test_the_pause_does_not_give_a_lapse_away(tmp_path):
    said, forgot = (converse(one_card_left(tmp_path, p)) for p in ("play R7 uno", "play R7"))
    assert said.replace(" “Uno!”", "") == forgot
    assert "has one card. Speak up" in forgot


def test_a_person_catches_before_any_bot(tmp_path):
    game = one_card_left(tmp_path, "play R7")
    converse(game, "catch")
    assert moves(game)[1] == "0 catch 1"


def test_a_script_need_not_answer_the_pauses(tmp_path):
    game = one_card_left(tmp_path, "play R7 uno")
    converse(game, "draw", interactive=False)
    assert "0 draw" in moves(game)


@pytest.mark.parametrize("lines", [["R7 Leo"], ["1", "leo"], ["R7", "2"], ["play R7:2"]])
def test_a_seven_names_whom_to_swap_with(tmp_path, lines):
    position = at("R7 G1 B2", "G2 G3 G4", "Y9 Y8")
    game = local_game(tmp_path, "me,easy,easy:Leo", seven_zero=True, position=position)
    assert "Your 2 cards: yellow 8 and yellow 9." in converse(game, *lines, "table")
    assert moves(game)[0] == "0 play R7:2"


@pytest.mark.parametrize(
    ("lines", "made"),
    [
        (["3 rojo azul verde"], "R3 B3 G3"),
        (["R3", "blue", "2"], "R3 B3 G3"),
        (["1", "green 3", ""], "R3 G3"),
        (["1", "1"], "R3"),
    ],
)
def test_several_cards_in_the_order_given(tmp_path, lines, made):
    game = local_game(tmp_path, multi_play=True, position=at("R3 G3 B3 Y1 Y2", "G2 G4 G6"))
    converse(game, *lines)
    assert moves(game)[0] == f"0 play {made}"


@pytest.mark.parametrize(
    ("line", "second"), [("jump", "0 play R7"), ("R7", "0 play R7"), ("", "2 draw")]
)
def test_jumping_in_is_offered(tmp_path, line, second):
    position = at("R7 B1 B2", "R7 G1 G2", "G3 G4", turn=1)
    game = local_game(tmp_path, "me,easy,easy", jump_in=True, position=position)
    assert "You hold red 7 too." in converse(game, line)
    assert moves(game)[:2] == ["1 play R7", second]


def test_jumping_in_on_a_shared_keyboard_goes_by_name(tmp_path):
    position = at("R7 B1 B2", "G1 G2 G6", "R7 G3 G4")
    game = local_game(tmp_path, "me:Ana,me:Leo,me:Eva", jump_in=True, position=position)
    told = converse(game, "", "1", "jump", "jump Ana", "Eva R7")
    assert "Say who jumps in" in told
    assert moves(game) == ["0 play R7", "2 play R7"]


def test_a_shared_screen_is_cleared_before_the_next_hand(tmp_path):
    class Screen(io.StringIO):
        def isatty(self):
            return True

    game = local_game(tmp_path, "me:Ana,me:Leo", position=at("B8 B9", "G1 G2", pile="Y3 Y4"))
    screen, typed = Screen(), io.BytesIO(b"\ndraw\npass\n\n")
    play_here(game, Sentences("en"), Console(typed, screen, interactive=True))
    anas, leos, left = screen.getvalue().split("\x1b[3J")
    assert "green 1" not in left
    assert "yellow 3" in anas
    assert "green 1" not in anas
    assert "Ana draws a card." in leos
    assert "green 1" in leos
    assert "yellow 3" not in leos
    assert "blue 8" not in leos


def test_only_the_challenger_hears_the_hand(tmp_path):
    position = at("W+4 B8 B9", "G1 G2", "R1 R2")
    game = local_game(tmp_path, "me:Ana,me:Leo,me:Eva", preset="official", position=position)
    told = converse(game, "", "+4 red", "", "challenge", "", "R1 uno", "", "draw", "pass", "")
    before, after = told.rsplit("Show Leo's cards", 1)
    assert "blue 8" not in before.split("Show Leo's cards")[1].split("Show Ana's cards")[0]
    assert "blue 8 and blue 9" in after


def test_partners_and_the_rules_page(tmp_path):
    told = converse(local_game(tmp_path, "me,easy,easy:Leo,easy", teams=True), "rules", "scores")
    assert "Leo (bot, easy, team A)" in told
    assert "Leo (your partner, " in told
    assert "differs from the box" in told


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_typing_in_any_encoding(tmp_path, encoding):
    game = local_game(tmp_path, position=at("W G1 B2", "G2 G3 G4"))
    typed = io.BytesIO("COMODÍN azul\r\n".encode(encoding))
    play_here(game, Sentences("es"), Console(typed, io.StringIO()))
    assert moves(game)[0] == "0 play W:B"


def test_an_ascii_screen_gets_the_nearest_letters():
    written = io.BytesIO()
    Console(None, screen := io.TextIOWrapper(written, "ascii")).tell("¡Íñigo dice «Uno»! 🐙")
    assert screen.detach().getvalue().strip() == b'Inigo dice "Uno"! ?'


WORDS = """1 1 1 2 3 7 0 5 red azul y +4 +2 wild skip R7 G5 W:B R7:1 R7:9 draw pass uno catch
challenge jump Ana Leo cancel menu table scores ok"""


@pytest.mark.parametrize("seats", ["me:Ana,easy:Leo", "me:Ana,me:Leo,easy"])
@pytest.mark.parametrize("interactive", [True, False])
def test_no_typing_breaks_the_game_or_its_record(tmp_path, seats, interactive):
    chance, words = random.Random(seats), WORDS.split()
    lines = [" ".join(chance.choices(words, k=chance.choice([0, 1, 1, 2, 3]))) for _ in range(2000)]
    rules = {"preset": "party", "multi_play": True, "draw4": "challenge", "target": 10_000}
    game = local_game(tmp_path, seats, **rules)
    converse(game, *lines, interactive=interactive)
    assert len(moves(game)) > 100
    saved = records.verify(records.read_record(game.host.saved.file.path)).match
    assert saved.round.position() == game.host.saved.room()._state.live.round.position()


def test_uno_said_with_three_cards_is_not_used_up(tmp_path):
    game = local_game(tmp_path, position=at("RS R7 B2", "G2 G3 G4"))
    converse(game, "uno", "uno", "red skip", "red 7")
    assert moves(game)[:2] == ["0 play RS", "0 play R7 uno"]


@pytest.fixture
def bots_notice_nothing(monkeypatch):
    monkeypatch.setattr("unomesa.bots.simple.EasyBot.NOTICES", 0)


@pytest.mark.usefixtures("bots_notice_nothing")
@pytest.mark.parametrize("seats", ["me,easy,easy:Leo,easy", "me,me,easy:Leo,easy"])
@pytest.mark.parametrize(
    ("exposed", "line", "made"),
    [([2, 3], "catch", ["0 catch 3"]), ([2], "catch", [])],
)
def test_a_catch_never_takes_a_partner(tmp_path, seats, exposed, line, made):
    position = at("R7 G1 B2", "G2 G3", "G4", "G6", exposed=exposed)
    game = local_game(tmp_path, seats, teams=True, position=position)
    converse(game, "", line)
    assert [move for move in moves(game) if move[0] in "01"] == made


@pytest.mark.usefixtures("bots_notice_nothing")
def test_nor_by_name(tmp_path):
    position = at("R7 G1 B2", "G2 G3", "G4", "G6", exposed=[2, 3])
    game = local_game(tmp_path, "me,easy,easy:Leo,easy", teams=True, position=position)
    assert "your own partner" in converse(game, "catch Leo")
    assert moves(game) == []


def test_no_does_not_deal_or_lift_a_cover(tmp_path):
    game = local_game(tmp_path, "me:Ana,me:Leo", position=at("B8 B9", "G1 G2"))
    assert "blue 8" not in converse(game, "no", "hint", "table", "uno", "catch", "jump Ana")


def test_a_hint_in_words(tmp_path):
    game = local_game(tmp_path, lang="es", position=at("R7 G1 B2", "G2 G3 G4"))
    assert "7 rojo: es la única carta" in converse(game, "pista", lang="es")


def test_the_sheet_says_why_a_last_card_added_cards(tmp_path):
    game = local_game(tmp_path, position=at("R+2", "G2 G3"))
    assert "The last card still counts: Chispa draws 2" in converse(game, "1")


@pytest.mark.parametrize(("interactive", "made"), [(True, ["0 pass"]), (False, [])])
def test_a_pass_is_made_for_a_person_but_not_for_a_script(tmp_path, interactive, made):
    game = local_game(tmp_path, position=at("B1 B2", "G2 G3 G4"))
    assert "You draw yellow 1." in converse(game, "draw", interactive=interactive)
    assert moves(game)[:2] == ["0 draw", *made]
