"""A language is a folder."""

import gettext
import json
import re
import shutil
from pathlib import Path

import pytest
from babel import Locale, localedata

from scripts.languages import facts
from tests.support.copies import ROOT, copy_package, environment, python
from unomesa import text

COUNTS = [*range(130), 1000, 1001, 1_000_000]


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_each_folder_has_what_babel_says_of_it(lang):
    assert text.catalogue(lang, ["language"]) == facts(lang), "run scripts/languages.py"


def test_the_rule_written_for_any_language_agrees_with_babel():
    for tag in sorted(tag for tag in localedata.locale_identifiers() if len(tag) == 2):
        written = facts(tag)
        forms = written["language.plural_forms"].split()
        place = gettext.c2py(written["language.plural_rule"])
        assert [forms[place(n)] for n in COUNTS] == list(map(Locale(tag).plural_form, COUNTS)), tag


def test_a_form_that_is_not_worded_falls_back_to_other():
    assert text.say("es", "game.drew", name="Ana", count=1_000_000) == "Ana roba 1000000 cartas."


@pytest.mark.parametrize("tag", ["es_MX.UTF-8", "es-419", "es-us", "Spanish_Argentina"])
def test_the_americas_get_their_own_spanish(tag):
    assert text.pick_language(tag) == "es-419"
    assert {text.pick_language(one) for one in ("es", "es_ES@euro", "Spanish_Spain")} == {"es"}


def test_no_word_of_spain_alone_reaches_the_americas():
    spains = re.compile(r"\b(ordenador|móvil|pill[aeé]|farol|cog[ei]|cortafuegos|vosotr)", re.I)
    said = {key: words for key, words in text.catalogue("es-419").items() if "words." not in key}
    assert [key for key, words in said.items() if spains.search(words)] == []


def test_a_new_language_and_a_regional_one_need_only_their_folders(tmp_path):
    catalogue = copy_package(tmp_path) / "text" / "catalogue"
    forms = {"one": "kartę", "few": "karty", "many": "kart", "other": "karty"}
    shutil.copytree(catalogue / "en", catalogue / "pl")
    drew = {f"game.drew.{form}": f"{{count}} {word}" for form, word in forms.items()}
    (catalogue / "pl" / "game.json").write_text(json.dumps(drew))
    (catalogue / "es-MX").mkdir()
    (catalogue / "es-MX" / "cards.json").write_text(json.dumps({"rank.W": "Joker"}))
    env = environment(tmp_path)
    python(env, Path(ROOT, "scripts", "languages.py"), catalogue)
    program = """if True:
        import json
        from unomesa.text import *
        print(json.dumps([
            [say("pl", "game.drew", count=count) for count in (1, 2, 5, 22)],
            [pick_language(tag) for tag in ("es_MX.UTF-8", "ES-mx", "es-AR", "pl-PL", "esp")],
            [say(lang, key) for lang in ("es-MX", "es") for key in ("rank.W", "color.R")],
            catalogue("es-MX", ["game"]) == catalogue("es-419", ["game"]),
        ]))"""
    assert json.loads(python(env, "-c", program)) == [
        ["1 kartę", "2 karty", "5 kart", "22 karty"],
        ["es-MX", "es-MX", "es-419", "pl", None],
        ["Joker", "rojo", "Comodín", "rojo"],
        True,
    ]
