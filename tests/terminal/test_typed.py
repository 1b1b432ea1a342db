"""What people type in the line mode."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from unomesa import text
from unomesa.engine import COLORS, Card, Color
from unomesa.engine.editions import EDITIONS
from unomesa.terminal.typed import Typed, read_typed
from unomesa.terminal.words import Word, folded, understood

NAMES = ("Ana", "José María", "Jugador 2", "Rojo", "3", "R7", "7 rojo")


def play(cards, **parts):
    return Typed(cards=tuple(map(Card.parse, cards.split())), **parts)


MEANINGS = [
    (Typed(choice=3), ["3", " 3 \r\n", "3.", "3)", "\ufeff3", "３"]),
    (Typed(choice=3, rank="3"), ["play 3", "tiro el 3", "the 3"]),
    (Typed(choice=3, uno=True), ["3 uno", "¡UNO! 3"]),
    (play("R7"), ["rojo 7", "7 rojo", "R7", "r7", "7r", "RED 7", "rojo7", "tiro el siete rojo"]),
    (play("R7", uno=True), ["7 rojo uno", "play R7 uno", "uno, red 7"]),
    (play("R1"), ["uno rojo", "rojo uno", "red one"]),
    (play("R1", uno=True), ["uno rojo uno", "1 rojo uno"]),
    (
        play("Y5"),
        ["Y5", "y 5", "5 y", "play y 5", "tiro el y 5", "5 y por favor", "5 amarillo", "am5"],
    ),
    (play("GS"), ["GS", "saltar verde", "Green Skip", "v s"]),
    (play("RR"), ["RR", "Invierte sentido rojo", "reverse red"]),
    (play("B+2"), ["B+2", "+2 azul", "azul + 2", "más dos azul", "MAS 2 AZUL", "blue draw two"]),
    (play("W"), ["W", "wild", "cambia color", "COMODÍN", "comodi\u0301n", "comodin"]),
    (play("W", color=Color.GREEN), ["W:G", "wild green", "cambia color a verde"]),
    (play("W+4"), ["+4", "W+4", "wild draw four", "más cuatro", "play draw four", "wd4"]),
    (
        play("W+4", color=Color.BLUE),
        ["+4 azul", "azul +4", "W+4:B", "draw 4 blue", "wd4 blue", "+4b"],
    ),
    (play("R5 G5 B5"), ["R5 G5 B5", "5 rojo, verde y azul", "red 5, green 5 and blue 5"]),
    (play("R7", seat=1), ["R7:1", "7 rojo con jose maria", "red 7 José María"]),
    (play("R7", seat=2), ["rojo 7 jugador 2"]),
    (Typed(rank="S"), ["saltar", "skip"]),
    (Typed(rank="+2"), ["+2", "play draw two", "tiro el roba dos", "plus two"]),
    (Typed(rank="1"), ["one", "tiro el uno"]),
    (Typed(color=Color.RED), ["rojo", "color R", "Red"]),
    (Typed(Word.DRAW), ["robar", "ROBO", "draw", "draw a card", "robar carta"]),
    (Typed(Word.DRAW, rank="+2"), ["draw 2", "draw two", "robar 2", "d2"]),
    (None, ["play draw", "draw skip", "draw Ana", "5 r y g", "7 y uno", "wild +2", "play"]),
    (Typed(Word.CHALLENGE), ["desafío", "DESAFIO", "challenge"]),
    (Typed(Word.UNO), ["uno", "¡Uno!", "UNO!!!"]),
    (Typed(Word.CATCH), ["pillar", "¡te pillé!", "catch"]),
    (Typed(Word.CATCH, seat=0), ["pillo a Ana", "catch ana", "catch 0"]),
    (Typed(Word.JUMP, seat=0), ["Ana se cuela", "jump Ana"]),
    (Typed(Word.HELP), ["?", "ayuda", "help?"]),
    (Typed(Word.GO_ON), ["", "\r\n", "vale"]),
    (None, ["hola", "a7", "rojo 12", "-1", "3 4", "wild red blue", "robar rojo", "7" * 5000, "٣"]),
]


@pytest.mark.parametrize(("meaning", "lines"), MEANINGS, ids=[m[1][0] for m in MEANINGS])
def test_spellings(meaning, lines):
    assert {line: read_typed(line, NAMES) for line in lines} == dict.fromkeys(lines, meaning)


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_whatever_is_shown_can_be_typed_back(lang):
    for edition in EDITIONS.values():
        for side, cards in edition.sides.items():
            for card in set(cards):
                for line in (text.card_name(card, text.on_side(lang, side)), card.text):
                    assert read_typed(line, (), edition.faces, side, lang) == play(card.text), line
    for color in COLORS:
        assert read_typed(text.color_name(color, lang), lang=lang) == Typed(color=color)


@pytest.mark.parametrize("reader", text.LANGUAGES)
def test_no_spelling_has_two_meanings(reader):
    meanings = {}
    for lang in understood(reader):
        for key, spellings in text.catalogue(lang, ["terminal"]).items():
            for spelling in spellings.split("|") if key.startswith("terminal.words.") else ():
                meanings.setdefault(folded(spelling), set()).add(key)
    article = {"terminal.words.filler", "terminal.words.1"}  # read by what stands around it
    assert [word for word, keys in meanings.items() if len(keys) > 1 and keys != article] == []


RED_SEVENS = {
    "de": ["eine rote 7", "spiele eine rote sieben"],
    "en": ["a red 7", "play a red seven"],
    "es": ["un 7 rojo", "tiro un siete rojo"],
    "es-419": ["un 7 rojo", "juego un siete rojo"],
    "fr": ["un 7 rouge", "je joue un sept rouge"],
    "it": ["un 7 rosso", "gioco un sette rosso"],
    "pt-BR": ["um 7 vermelho", "jogo um sete vermelho"],
}


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_an_article_before_a_card_is_not_a_one(lang):
    for line in RED_SEVENS[lang]:
        assert read_typed(line, lang=lang) == play("R7"), line


@pytest.mark.parametrize(
    ("lang", "line", "meaning"),
    [
        ("es", "más un", Typed(rank="+1")),
        ("es", "tiro un más un rojo", play("R+1")),
        ("es", "robar una", Typed(Word.DRAW, rank="+1")),
        ("es", "un uno rojo", play("R1")),
        ("es", "un 5 rojo y un 5 azul", play("R5 B5")),
        ("pt-BR", "um vermelho", play("R1")),
        ("pt-BR", "um vermelho uno", play("R1", uno=True)),
        ("pt-BR", "jogo um um vermelho", play("R1")),
        ("pt-BR", "mais um azul", play("B+1")),
        ("pt-BR", "comprar uma carta", Typed(Word.DRAW, rank="+1")),
        ("it", "un uno rosso", play("R1")),
        ("it", "più uno blu", play("B+1")),
    ],
)
def test_an_article_is_a_one_where_it_counts(lang, line, meaning):
    assert read_typed(line, (), EDITIONS["flip"].faces, None, lang) == meaning


WORDS = sorted({word for _, lines in MEANINGS for line in lines for word in line[:30].split()})


@settings(max_examples=600)
@given(
    st.text(max_size=400) | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join),
    st.lists(st.text(max_size=8), max_size=3),
)
@example("r:" + "9" * 250, [""])
@example("a " * 150, ["a a"])
def test_any_line_is_read_or_declined(line, names):
    typed = read_typed(line, names)
    assert typed is None or not (typed.word and (typed.cards or typed.choice is not None))
    if line.isascii():
        assert read_typed(line.swapcase(), names) == typed
