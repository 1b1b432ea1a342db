"""The standings as CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from unomesa.text import say

# The name comes first: there its quotes hold even for a spreadsheet that splits at semicolons.
_COLUMNS = ("name", "match", "ended", "round", "score", "won_round", "won_match")
_MONTHS = "jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|oct|nov|dec|dic"
_NOT_READ_AS_TEXT = re.compile(rf"({_MONTHS}).*\d.*|true|false|verdadero|falso", re.IGNORECASE)


def rounds_csv(standings: Mapping[str, Any], lang: str) -> str:
    """A row for each player in each round, so that a spreadsheet can add up anything."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(say(lang, f"features.csv.{column}") for column in _COLUMNS)
    for match in standings["matches"]:
        writer.writerows(_rows(match))
    return f"\ufeff{file.getvalue()}"  # without the mark, Excel garbles accents


def as_text(name: str) -> str:
    """An apostrophe goes before a name that could be taken for a formula, a number or a date."""
    return name if name[:1].isalpha() and not _NOT_READ_AS_TEXT.fullmatch(name) else f"'{name}"


def _rows(match: Mapping[str, Any]) -> Iterator[list[object]]:
    ended = match["ended_at"] and f"{datetime.fromtimestamp(match['ended_at'], UTC):%Y-%m-%d %H:%M}"
    for number, round_ in enumerate(match["rounds"], 1):
        last = number == len(match["rounds"])
        for seat, name in enumerate(match["names"]):
            won = int(seat in round_["winners"]), int(last and seat in match["winners"])
            yield [as_text(name), match["number"], ended, number, round_["scores"][seat], *won]
