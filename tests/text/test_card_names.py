"""A card has one name in each language, and a move reads as a player would say it."""

import re

import pytest

from unomesa import text
from unomesa.engine import events
from unomesa.engine.cards import whole_card

# What else people call the cards. The terminal understands these, and no screen writes them.
OTHER_NAMES = {
    "es": r"[Cc]ambia color|\bSaltar\b|Invierte|de saltar",
    "fr": r"[Ii]nversion",
    "de": r"[Ff]arbwahl|Richtungswechsel",
    "it": r"Cambia colore|[Ii]nversione",
    "pt": r"\bPular\b|\bInverter\b|[Cc]oringa",
}


@pytest.mark.parametrize("lang", [lang for lang in text.LANGUAGES if lang != "en"])
def test_no_sentence_calls_a_card_by_a_second_name(lang):
    strays = [
        key
        for key, sentence in text.catalogue(lang).items()
        if not key.startswith("terminal.words.") and re.search(OTHER_NAMES[lang[:2]], sentence)
    ]
    assert strays == []


@pytest.mark.parametrize(
    ("lang", "card", "sentence"),
    [
        ("es", "BS", "Tiras un Salto azul."),
        ("es", "RR", "Tiras un Cambio de sentido rojo."),
        ("it", "R7", "Giochi un 7 rosso."),
        ("it", "R0", "Giochi uno 0 rosso."),
        ("pt-BR", "BS", "Você joga um Bloqueio azul."),
    ],
)
def test_a_play_is_told_with_a_noun_and_its_article(lang, card, sentence):
    played = events.Played(0, (whole_card(card),), whole_card(card).color, False, False)
    assert text.Narrator(lang, ["Ana"], 0).tell(played) == sentence
