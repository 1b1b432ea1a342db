import json
import random
import re
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest

from harness.invariants import random_moves
from harness.soak import allowed
from tests.support.positions import play, position
from unomesa import Card, IllegalMove, Round, Rules, events, text
from unomesa.engine import SWITCHES, Code, Refusal

FOLDER = Path(text.__file__).with_name("catalogue")
OTHERS = [lang for lang in text.LANGUAGES if lang != "en"]


def placeholders(lang):
    """Each key's, with a plural's forms taken together, since languages have different ones."""
    found = defaultdict(set)
    for key, sentence in text.catalogue(lang).items():
        plural = re.sub(r"\.(zero|one|two|few|many)$", ".other", key)
        names = {name for _, name, _, _ in Formatter().parse(sentence) if name}
        found[plural if text.has(plural) else key] |= names
    return found


@pytest.mark.parametrize("lang", OTHERS)
def test_every_language_has_the_same_keys_and_placeholders(lang):
    assert placeholders(lang) == placeholders("en")


def test_no_key_stands_in_two_areas():
    keys = [key for path in (FOLDER / "en").iterdir() for key in json.loads(path.read_bytes())]
    assert sorted(keys) == sorted(set(keys))


def test_lists_are_spelt_as_they_sound():
    assert text.listed("es", ["Ana", "Leo", "Inés"]) == "Ana, Leo e Inés"
    assert text.listed("es", ["Inés", "Hiena"]) == "Inés y Hiena"


def test_a_refusal_names_the_rule():
    with pytest.raises(IllegalMove) as refused:
        play(position(["W+4 R1", "G1"], "R5"), "0 play W+4:B")
    assert text.explain(refused.value.refusal, "es") == "No puedes tirar +4: tienes una carta roja."
    assert text.explain(refused.value.refusal, "en") == "You cannot play +4: you have a red card."


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_every_refusal_has_its_own_sentence(lang):
    card = Card.parse("R1")
    said = {text.explain(Refusal(code, card, card, card.color, 2), lang) for code in Code}
    assert len(said) == len(Code)


def test_the_narrator_speaks_to_you_and_keeps_a_lapse_to_itself():
    round_ = position(["R+2 R1", "G1 G2"], "R5", "Y1 W B2 B3")
    happened = play(round_, "0 play R+2", "1 catch 0", "1 draw")
    narrator = text.Narrator("es", ["{name}", "Luis"], you=1)
    assert [narrator.tell(event.seen_by(1)) for event in happened] == [
        "{name} tira un +2 rojo.",
        "Te caen 2 cartas.",
        "¡Pillas a {name} sin decir «Uno»!",
        "{name} roba 2 cartas.",
        "Robas un 2 azul y un 3 azul.",
    ]


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_every_event_can_be_told_to_everyone(lang):
    rng, kinds = random.Random(2), set()
    house = {"draw4": "challenge", "deflect": True, "multi_play": True}
    tables = [Rules.preset("party", **house), Rules.preset("no_mercy", play_on=True)] * 2
    for rules in [*tables, Rules.preset("modern"), Rules.preset("flip")] * 25:
        round_ = Round.deal(rules, 3, 0, rng.shuffle)
        for seat, move in random_moves(round_, rng):
            round_.apply(seat, move)
        for seat in (0, None):
            for event in round_.view(seat).history:
                assert text.Narrator(lang, "ABC", seat).tell(event)[-1] in ".!»”“"
                kinds.add(type(event))
    assert kinds == set(events.KINDS.values())


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_every_switch_changes_the_rules_page(lang):
    for switch, values in SWITCHES.items():
        pages = [text.rules_page(Rules(**allowed({switch: value})), lang) for value in values[:4]]
        assert len({json.dumps(page["sections"]) for page in pages}) == len(pages)
    guide = text.switch_guide(lang)
    assert {s["switch"] for part in guide["sections"] for s in part["switches"]} == set(SWITCHES)


def test_the_rules_page_says_how_a_table_differs_from_the_box():
    page = text.rules_page(Rules.preset("official", jump_in=True), "en")
    differing = [r for part in page["sections"] for r in part["rulings"] if r["box"]]
    assert [(r["switch"], r["box"]) for r in differing] == [
        ("jump_in", "Nobody plays out of turn.")
    ]
    assert page["title"] == "Official with 1 change"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Jose\u0301 \t Luis\n", "José Luis"),
        ("\x1b[31mAna\u202e\u200b", "[31mAna"),
        ("<b>👨‍👩‍👧</b>", "<b>👨‍👩‍👧</b>"),
        ("A\ud800", "A"),
    ],
)
def test_a_name_is_text(typed, name):
    assert text.clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", " ", "\u200b\u3164", "\u0301", "x" * 25])
def test_a_name_must_show_and_fit(typed):
    with pytest.raises(text.UserError, match="a name"):
        text.clean_name(typed)


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "es_MX.UTF-8"}, "es-419"),
        ({"LANG": "es_ES", "LC_ALL": "en_GB"}, "en"),
        ({"LANGUAGE": "ca:es", "LANG": "ca_ES"}, "es"),
        ({"LANG": "la_VA"}, "en"),
    ],
)
def test_the_language_follows_the_locale(variables, lang, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert text.default_language() == lang


SCOTLAND, WALES = (
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in code) + "\U000e007f"
    for code in ("gbsct", "gbwls")
)


@pytest.mark.parametrize(
    "name", ["علی\u200cرضا", "അര്\u200dജുന്\u200d", f"Isla {SCOTLAND}", "❤\ufe0f"]
)
def test_a_name_keeps_what_its_script_needs(name):
    assert text.clean_name(name) == name


def test_names_are_compared_by_what_is_seen():
    alike = [
        "Ana",
        "A\u200dna",
        "An\u200ca",
        "Ana\ufe0f",
        "ＡＮＡ",
        "\u0410n\u0430",
        "Ana\U000e0067",
    ]
    assert len({text.name_key(text.clean_name(name)) for name in alike}) == 1
    unlike = ["Ana", "Aña", "Ana 2", f"Ana {SCOTLAND}", f"Ana {WALES}", "Ана"]
    assert len(set(map(text.name_key, unlike))) == len(unlike)


def test_right_to_left_names_keep_their_places():
    sara, david = "\u2068שרה\u2069", "\u2068דוד\u2069"
    assert text.listed("en", ["שרה", "דוד", "Ana"]) == f"{sara}, {david} and Ana"
    told = text.say("es", "game.caught", name="שרה", other="דוד")
    assert told.startswith(f"¡{sara} pilla a {david} ")
    assert text.printable(told, keep=text.ISOLATES) == told
    assert text.clean_name(sara) == "שרה"
