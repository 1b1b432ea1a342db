import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.strategies import tables
from unomesa import Rules, records, text
from unomesa.engine import BadRules
from unomesa.records.decoding import decode

CLEAN = '# Los García\npreset = "strict"\nstacking = "mixed"\njump_in = true\ntarget = 200\n'
RULES = Rules.preset("strict", stacking="mixed", jump_in=True, target=200)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.upper().encode(),
        CLEAN.replace('"', "").encode(),
        CLEAN.replace('= "', "=\u00a0“").replace('"', "”").encode(),
        CLEAN.replace("true", "Sí").replace("200", '"200"').replace("_", "-").encode(),
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(data):
    assert records.parse_rules(data) == RULES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["", "\n", "\r\n\x1a"])
def test_an_accent_on_the_last_line_is_read(encoding, end):
    assert records.parse_rules(f"jump_in = sí{end}".encode(encoding)) == Rules(jump_in=True)


def test_a_comment_that_names_an_encoding_is_only_a_comment():
    assert decode("ñ coding:cp1252".encode()) == "ñ coding:cp1252"


def test_a_comment_in_some_other_code_page_does_no_harm():
    assert records.parse_rules("# Güemes\njump_in = true\n".encode("cp850")) == Rules(jump_in=True)


@settings(max_examples=50)
@given(tables(), st.text(max_size=10))
def test_written_rules_read_back(table, name):
    assert records.parse_rules(records.write_rules(table[0], name).encode()) == table[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# nothing", "it is empty"),
        ("jumpin = true", "did you mean jump_in"),
        ('preset = "oficial"', "did you mean official"),
        ("hand_size = 40", r"hand_size cannot be 40: it takes 2 to 15"),
        ("target = 1.000", "target cannot be 1.0"),
        ("teams = true\nTEAMS = false", "set twice"),
        ("teams: true", "not TOML.*line 1"),
        ("a = " + "[" * 5000, "nested"),
        ("a." * 5000 + "a = 1", "nested"),
        ("#" * 20_000, "16 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_with_its_cause(content, cause, tmp_path):
    (path := tmp_path / "ours.toml").write_text(content)
    with pytest.raises(records.BadFile, match=f"ours.toml: .*{cause}"):
        records.read_rules(path)


def test_what_is_not_a_file_is_refused(tmp_path):
    with pytest.raises(records.BadFile, match="no such file"):
        records.read_rules(tmp_path / "none.toml")
    with pytest.raises(records.BadFile, match="a folder"):
        records.read_rules(tmp_path)


PIECES = ["preset", "target", "teams", "=", '"', "[", "]", "{", "\n", "1", "true", ".", "inf", " "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=9).map("".join))
def test_any_text_is_rules_or_one_clear_line(content):
    try:
        said = text.rules_title(records.parse_rules(content.encode()), "es")
    except (records.BadFile, BadRules) as problem:
        said = text.describe(problem, "es")
    assert said.isprintable()


@pytest.mark.parametrize("word", ["on", "ON", "1", '"1"', "yes", "Sí", "verdadero"])
def test_a_switch_is_turned_on_and_off_as_people_write_it(word):
    content = f"preset = party\nteams = {word}\njump_in = off\nseven_zero = 0\nstacking = off"
    rules = records.parse_rules(f"{content}\nuno_penalty = 1".encode())
    assert (rules.teams, rules.jump_in, rules.seven_zero) == (True, False, False)
    assert (rules.stacking, str(rules.uno_penalty)) == ("none", "1")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("hand_size = 40", "hand_size no puede ser 40: admite de 2 a 15"),
        ("teams = 2", "teams no puede ser 2: admite false, true"),
        ("teams = no\nhola", 'no es TOML: la línea 2 debería ser como stacking = "mixed"'),
        ("teams = no\nteams = sí\n", "la línea 2 repite algo que ya estaba puesto"),
    ],
)
def test_a_spanish_error_is_all_in_spanish(content, said):
    with pytest.raises((records.BadFile, BadRules)) as raised:
        records.parse_rules(content.encode())
    assert text.describe(raised.value, "es") == said


def test_so_is_the_systems(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(records.BadFile) as raised:
        records.read_rules(tmp_path / "file" / "ours.toml")
    assert text.describe(raised.value, "es").endswith("(parte de la ruta no es una carpeta)")
