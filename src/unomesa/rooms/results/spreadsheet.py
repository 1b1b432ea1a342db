"""The standings as CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from unomesa.text import say

# The name comes first: there its quotes hold even for a spreadsheet that splits at semicolons.
_COLUMNS = ("name", "match", "ended", "round", "score", "won_round", "won_match")
_MONTH = """jan(uary)?|feb(ruary|rero)?|mar(ch|zo)?|apr(il)?|mayo?|jun(e|io)?|jul(y|io)?|aug(ust)?
    |sep(t|tember|tiembre)?|oct(ober|ubre)?|nov(ember|iembre)?|dec(ember)?
    |ene(ro)?|abr(il)?|ago(sto)?|dic(iembre)?
    |janeiro|fev(ereiro)?|março|maio?|junho|julho|set(embro|tembre)?|out(ubro)?|novembr[eo]
    |dez(embro|ember)?|janv(ier)?|févr?(ier)?|mars|avr(il)?|juin|juil(let)?|août|septembre
    |octobre|déc(embre)?|januar|februar|märz?|mrz|juni|juli|okt(ober)?|gen(naio)?|febbraio
    |aprile|mag(gio)?|giu(gno)?|lug(lio)?|ott(obre)?|dicembre"""
_TRUTH = "true|false|verdadero|falso|verdadeiro|vrai|faux|wahr|falsch|vero"
_NOT_READ_AS_TEXT = re.compile(rf"({_MONTH})[\W_]*\d[\d\W]*|{_TRUTH}", re.IGNORECASE | re.VERBOSE)


def heading(lang: str) -> str:
    """The file's first line. Without the mark before it, Excel garbles accents."""
    return "\ufeff" + _csv([[say(lang, f"features.csv.{column}") for column in _COLUMNS]])


def rows(matches: Iterable[Mapping[str, Any]]) -> str:
    """A row for each player in each round, so that a spreadsheet can add up anything."""
    return _csv(row for match in matches for row in _rows(match))


def _csv(lines: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    return file.getvalue()


def as_text(name: str) -> str:
    """An apostrophe goes before a name that could be taken for a formula, a number or a date."""
    return name if name[:1].isalpha() and not _NOT_READ_AS_TEXT.fullmatch(name) else f"'{name}"


def _rows(match: Mapping[str, Any]) -> Iterator[list[object]]:
    ended = match["ended_at"] and f"{datetime.fromtimestamp(match['ended_at'], UTC):%Y-%m-%d %H:%M}"
    for number, round_ in enumerate(match["rounds"], 1):
        last = number == len(match["rounds"])
        for seat, name in enumerate(round_.get("names", match["names"])):
            won = int(seat in round_["winners"]), int(last and seat in match["winners"])
            yield [as_text(name), match["number"], ended, number, round_["scores"][seat], *won]
