import shlex

import pytest

from unomesa import cli


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("R7 G+2 W", 67),
        ("r7 g+2 w --rules official", 77),
        ("W W+4 W +4", 200),
        ("rojo 7 verde +2 comodín", 67),
        ("7 red 8 blue skip", 35),
        ("'red 7, green draw two, wild +4'", 67),
        ("red 7, wild +4, 0", 57),
        ("7 salta +2 +4 cambia color", 137),
        ("wild wild", 100),
        ("wild draw four", 50),
        ("'5 red green blue' 'R1 R1'", 17),
        ("R+1 BE WC 'pink 3' flip --rules flip", 123),
        ("R+4 WR+4 W+10 ruleta --rules no_mercy", 170),
    ],
)
def test_the_total_is_the_last_thing_printed(capsys, line, total):
    assert cli.run(["score", *shlex.split(line)]) == 0
    assert capsys.readouterr().out.split()[-1] == str(total)


def test_each_card_is_named_as_it_was_understood(capsys):
    cli.run(["score", "R7", "+2", "--lang", "es"])
    assert capsys.readouterr().out.split() == ["7", "rojo", "7", "+2", "10", "Total", "17"]


@pytest.mark.parametrize("word", ["R12", "WX", "red", "12", "draw", "uno", "R7/G3", "x" * 5000])
def test_what_is_no_card_of_the_deck_is_named(capsys, word):
    assert cli.run(["score", "R1", word, "--lang", "en"]) == 2
    out, error = capsys.readouterr()
    assert (out, word[:5] in error, "is not a card" in error) == ("", True, True)
