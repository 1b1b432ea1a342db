"""A book's matches as CSV. `sheets` reads it back."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import repeat
from typing import Any

from unomesa.text import say

# The name comes first: there its quotes hold even for a spreadsheet that splits at semicolons.
COLUMNS = (
    *("name", "match", "ended", "round", "score", "won_round", "won_match"),
    *("hand", "place", "struck", "day", "bot", "id"),
)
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
    return "\ufeff" + _csv([[say(lang, f"features.csv.{column}") for column in COLUMNS]])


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
    """A player's place is on their last row. One who finished no round has a row with none."""
    ended = match["ended_at"] and f"{datetime.fromtimestamp(match['ended_at'], UTC):%Y-%m-%d %H:%M}"
    index_of = {player: index for index, player in enumerate(match["players"])}
    lines: list[tuple[int, int | None, int, int, int | None]] = [
        (index_of[player], number, score, int(seat in one["winners"]), hand)
        for number, one in enumerate(match["rounds"], 1)
        for seat, (player, score, hand) in enumerate(
            zip(one["players"], one["scores"], one.get("hands") or repeat(None), strict=False)
        )
    ]
    totals = {(index, score): row for row, (index, _, score, *_) in enumerate(lines)}
    for index, score in enumerate(match["scores"]):
        if (index, score) not in totals:
            totals[index, score] = len(lines)
            lines.append((index, None, score, 0, None))
    for row, (index, number, score, won_round, hand) in enumerate(lines):
        last = row == totals[index, match["scores"][index]]
        won_match = int(last and index in match["winners"])
        place = match["places"][index] if last and ended else None
        yield [
            *(as_text(match["names"][index]), match["number"], ended, number, score, won_round),
            *(won_match, hand, place, int(match["struck"]), match["day"]),
            *(match["bots"][index], match["id"]),
        ]
