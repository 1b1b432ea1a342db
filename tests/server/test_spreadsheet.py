import csv
import io

import pytest

from tests.support.rooms import Evening
from unomesa.rooms.results import spreadsheet
from unomesa.rooms.results.spreadsheet import as_text


def rows_of(evening, lang="en", **dialect):
    text = spreadsheet.heading(lang) + spreadsheet.rows(
        evening.room.reports.book().matches(evening.filed())
    )
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:], newline=""), **dialect))


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+34",
        "-Ana",
        "@SUM(A1)",
        "＝1+1",
        "007",
        "1e5",
        "1/2",
        "TRUE",
        "Falso",
        "Abril 2",
        "Mar 2",
        "sept-12",
        "'x",
    ],
)
def test_a_name_that_would_not_stay_text_gets_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name",
    [
        "Ana",
        "Ana 2",
        "Mario 2",
        "Julia 3",
        "Marta 2",
        "Agostina 2",
        "Ángel",
        "Abril",
        "李明",
        'Jo "el, rápido"',
    ],
)
def test_an_ordinary_name_is_left_alone(name):
    assert as_text(name) == name


def test_a_name_is_one_cell_whichever_separator_a_spreadsheet_splits_at():
    evening = Evening('a;=1+1,"b"', "=2+2", target=0)
    evening.finish_match()
    assert [row[0] for row in rows_of(evening)[1:]] == ['a;=1+1,"b"', "'=2+2"]
    assert [len(row) for row in rows_of(evening, delimiter=";")] == [1, 1, 1]


def test_the_rows_add_up_to_the_standings():
    evening = Evening("Ana", "Luis", "Eva", "José", teams=True, target=100)
    evening.finish_match()
    evening.send(0, "rematch")
    evening.finish_match()
    head, *rows = rows_of(evening, "es")
    assert head[:2] == ["nombre", "partida"]
    for player in evening.standings()["players"]:
        own = [row for row in rows if row[0] == player["name"]]
        assert sum(int(row[5]) for row in own) == player["rounds_won"]
        assert sum(int(row[6]) for row in own) == player["matches_won"]
    assert [int(row[4]) for row in rows[-4:]] == evening.state()["result"]["scores"]
