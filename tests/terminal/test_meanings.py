"""A typed line never makes a move that its words did not mean. In doubt, the game asks."""

import io
from functools import cache
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.terminal import converse, local_game, moves
from unomesa import Round, Rules, Verb, text
from unomesa.engine.editions import EDITIONS
from unomesa.terminal.lines.console import Console
from unomesa.terminal.lines.dialogue import Dialogue
from unomesa.terminal.scene import PlayerInfo, Scene
from unomesa.terminal.sentences import Sentences

pytestmark = pytest.mark.usefixtures("no_fsync")


def spellings(lang, key):
    key = f"terminal.words.{key}"
    return text.say(lang, key).split("|") if text.has(key) else []


@cache
def rank_names(rank, lang):
    """Every way in which the catalogue lets a rank be said, "draw two" included."""
    if rank.isdigit():
        return [rank, *spellings(lang, rank)]
    names = [text.say(lang, f"rank.{rank}"), *spellings(lang, f"rank.{rank}")]
    if rank.startswith("+"):
        verbs = spellings(lang, "plus") + spellings(lang, "draw")
        names += [f"{verb} {count}" for verb in verbs for count in rank_names(rank[1:], lang)]
    return names


@cache
def names_of(card, lang):
    names = [card.text, text.card_name(card, lang)]
    if card.color is None:
        return names + rank_names(card.rank, lang)
    colors = [*spellings(lang, card.color), card.color.value]
    pairs = [(color, rank) for color in colors for rank in rank_names(card.rank, lang)]
    return names + [" ".join(pair[::order]) for pair in pairs for order in (1, -1)]


def typing(view, line, lang="en"):
    """The moves that the line makes, and what is asked next."""
    game = mock.Mock()
    players = tuple(PlayerInfo(name) for name in ("Ana", "Leo", "Eva"))
    game.scene.return_value = Scene("playing", view.rules, players, 1, view, (view.seat,), "")
    dialogue = Dialogue(
        game, Sentences(lang), Console(None, io.StringIO(), interactive=True), pauses=False
    )
    dialogue.answer(line)
    return [call.args[1] for call in game.play.call_args_list], dialogue.question


@st.composite
def turns(draw, edition):
    """A turn some way into a round, and a card: most often a held one."""
    stacking = draw(st.sampled_from(["none", "draw2", "mixed"]))
    rules = Rules(edition=edition, stacking=stacking, draw4="free", draw_at_will=True, hand_size=12)
    chance = draw(st.randoms(use_true_random=True))
    round_ = Round.deal(rules, 3, shuffle=chance.shuffle)
    for _ in range(draw(st.integers(0, 12))):
        legal = round_.legal_moves(round_.turn)
        drawing = [move for move in legal if move.card and move.card.effect.draws]
        round_.apply(round_.turn, chance.choice(drawing or legal))
    view = round_.view(round_.turn)
    return view, chance.choice(chance.choice([view.hand, view.hand, rules.book.edition.faces]))


@pytest.mark.parametrize("lang", text.LANGUAGES)
@pytest.mark.parametrize("edition", EDITIONS)
@settings(max_examples=120)
@given(st.data())
def test_a_cards_name_plays_that_card_or_nothing(edition, lang, data):
    view, card = data.draw(turns(edition))
    lang = text.on_side(lang, view.side)
    chance, verb = data.draw(st.randoms(use_true_random=True)), spellings(lang, "play")[0]
    names = [*names_of(card, lang)[:2], *chance.choices(names_of(card, lang), k=4)]
    for name in names:
        for line in (name, f"{verb} {name}"):
            made, question = typing(view, line, lang)
            if made and made[0].verb is Verb.DRAW:
                # "Draw 4" is also how the list offers a penalty of four, to a hand with no +4.
                assert (line, view.penalty, card in view.hand) == (name, card.effect.draws, False)
            else:
                assert [move.cards for move in made] in ([], [(card,)]), line
            if card in view.hand and not view.refusal(card) and not made:
                assert question.play or question.words == Sentences(lang)("ask.meant"), line
                assert card in [move.card for _, move in question.options], line


@pytest.mark.parametrize("edition", EDITIONS)
@settings(max_examples=60)
@given(st.data())
def test_a_rank_alone_plays_a_card_of_that_rank_or_nothing(edition, data):
    view, card = data.draw(turns(edition))
    for lang in text.LANGUAGES if card in view.hand else ():
        for name in rank_names(card.rank, lang)[:8]:
            made, _ = typing(view, f"{spellings(lang, 'play')[0]} {name}", lang)
            assert [move.card and move.card.rank for move in made] in ([], [card.rank]), name


@pytest.mark.parametrize(
    ("hand", "penalty", "lines", "made"),
    [
        ("R+2 G1 B2", 0, ["play draw two"], "play R+2"),
        ("W+4 G1 B2", 0, ["play draw four", "blue"], "play W+4:B"),
        ("W+4 G1 B2", 0, ["wd4 blue"], "play W+4:B"),
        ("R7 Y+2 Y1", 0, ["play y +2"], "play Y+2"),
        ("R7 R8 Y1", 0, ["play y 1"], None),
        ("G1 B2 B3", 2, ["draw 2"], "draw"),
        ("G1 B2 B3", 2, ["draw 4"], None),
        ("G+2 B2 B3", 2, ["draw two"], None),
        ("G+2 B2 B3", 2, ["draw two", "1"], "play G+2"),
        ("G+2 B2 B3", 2, ["draw two", "2"], "draw"),
        ("R0 R2 R1", 0, ["play 1"], None),
        ("R0 R2 R1", 0, ["play 1", "1"], "play R1"),
        ("R5 R6 R7", 0, ["play 1"], "play R5"),
        ("R5 G6 G7", 0, ["play 2"], None),
        ("W G6 G7", 0, ["1 azul"], None),
        ("W R1", 0, ["wild", "rojo uno"], None),
        ("R+2 G+2 B3", 0, ["+2", "no", "3"], "draw"),
    ],
)
def test_lines_that_could_be_misread(tmp_path, hand, penalty, lines, made):
    position = {"hands": [hand, "G2 G3 G4"], "top": "R+2", "penalty": penalty}
    game = local_game(tmp_path, position=position, draw_at_will=True, draw4="free")
    converse(game, *lines, interactive=not game.scene().forced)  # only a script types a forced move
    assert moves(game)[:1] == ([f"0 {made}"] if made else [])
