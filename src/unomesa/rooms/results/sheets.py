"""A sheet of past scores, read as matches: a row for each, or else our own spreadsheet.

Each match is a result whose players are numbered from 0, for `adding` to find by name.
"""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from unomesa.bots import LEVELS
from unomesa.engine.errors import quoted
from unomesa.records.decoding import decode
from unomesa.rooms.data import Json
from unomesa.rooms.refusals import CommandRefused
from unomesa.rooms.results import filing, places, spreadsheet
from unomesa.rooms.results.book import Book
from unomesa.rooms.results.dates import plain, read_date
from unomesa.text import LANGUAGES, UserError, clean_name, name_key, say

MOST_MATCHES = 10_000
MOST_COLUMNS = 200

_DATE = re.compile(r"(dates?|day|when|fecha|dia|data|datum|tag|jour|giorno)\b")
_WINNER = re.compile(
    r"(winners?|won( by)?|ganador(a|es)?|gano|gewinner(in)?|sieger(in)?|gagnante?s?|vainqueurs?"
    r"|vincit(ore|rice|ori)|vencedor(a|es)?|ganhador(a|es)?)\b"
)
_SUMS = re.compile(
    r"(grand |sub)?(tota(l|ls|les|le|li|is|ux)|sum|suma|soma|somm[ae]|summe|gesamt\w*|insgesamt"
    r"|average|mean|media|promedio|moyenne|durchschnitt|mittelwert|wins|victorias|vitorias"
    r"|victoires|vittorie|siege)\b"
)
_NOT_A_PERSON = re.compile(
    r"\W*|n[or]?\W*|num\w*\W*|id|index|unnamed.*|column ?\d+|match(es)?|games?|partidas?|partit[ae]"
    r"|parties?|spiele?|jogos?|juegos?|rounds?|rondas?|runden?|manches?|rodadas?|not[ae]s?"
    r"|notiz(en)?|comm?ent\w*|kommentar|observa\w*|year|ano|anno|annee|jahr|time|hora|heure|ora"
)
_NO_SCORE = re.compile(r"[\W_]*|x|n/?[ad]|#n/[ad]|null|none|nan")
_SCORE = re.compile(r"(-?\d{1,3}(?:[.,'’ ]\d{3})+|-?\d{1,9})(?:[.,]0{1,2})?(?: ?p\w*\.?)?")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def wrong(self, problem: str, value: str = "") -> CommandRefused:
        return CommandRefused(f"bad_sheet.{problem}", line=self.line, value=quoted(value))

    def score(self, column: int) -> int | None:
        """None for someone who did not play."""
        if (score := _score(text := self.at(column))) is None and not _NO_SCORE.fullmatch(
            plain(text)
        ):
            raise self.wrong("score", text)
        return score

    def name(self, column: int) -> str:
        text = self.at(column)
        try:
            return clean_name(text[1:] if spreadsheet.as_text(text[1:]) == text else text)
        except UserError:
            raise self.wrong("name", text) from None


def read_sheet(data: bytes, book: Book, order: str | None = None) -> list[Json]:
    """`order` is `dmy` or `mdy`, for dates that do not say. Raises CommandRefused."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CommandRefused("bad_sheet.workbook")
    try:
        text = decode(data)
    except UserError:
        raise CommandRefused("bad_sheet") from None
    scoring = book.scoring
    for separator in "\t;,|":
        rows = _rows(text, separator)
        if ours := _our_rows(rows):
            matches = _our_matches(ours, book, scoring, order)
        elif found := _heading(rows):
            matches = _matches(rows[found[0]], rows[found[0] + 1 :], found[1], scoring, order)
        else:
            continue
        if read := _with_ids(matches):
            return read
    raise CommandRefused("bad_sheet")


def _rows(text: str, separator: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = (_Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
        return [row for row in rows if any(row.cells)]
    except csv.Error:
        return []


def _score(text: str) -> int | None:
    text = plain(text[:40]).replace("−", "-").lstrip("+'")
    if re.fullmatch(r"\d([.,]\d+)?e\+?0?\d", text):  # a spreadsheet's scientific format
        return round(float(text.replace(",", ".")))
    found = _SCORE.fullmatch(text)
    return int(re.sub(r"[^\d-]", "", found[1])) if found else None


def _heading(rows: Sequence[_Row]) -> tuple[int, int] | None:
    """The row of names and the column of dates. Under the names there may be a row of units."""
    for place, row in enumerate(rows[1:50], 1):
        names = (at for at in range(place - 1, -1, -1) if _names_a_date(rows[at]))
        heading = next(names, place - 1)
        above, cells = rows[heading], row.cells[:MOST_COLUMNS]
        titled = [c for c in range(len(cells)) if _DATE.match(plain(above.at(c)))]
        dates = [
            c for c in (*titled, *range(len(cells))) if read_date(cells[c], serial=c in titled)
        ]
        dates = dates or titled
        scored = [c for c, cell in enumerate(cells) if c not in dates and _score(cell) is not None]
        named = sum(bool(cell) and not read_date(cell) for cell in above.cells[:MOST_COLUMNS])
        if dates and named >= 2 and (scored or (titled and read_date(cells[titled[0]]))):
            return heading, dates[0]
    return None


def _names_a_date(row: _Row) -> bool:
    titles = [plain(cell) for cell in row.cells[:MOST_COLUMNS] if cell]
    return len(titles) > 2 and any(map(_DATE.match, titles))


def _matches(
    heading: _Row, rows: Sequence[_Row], when: int, scoring: str, order: str | None
) -> Iterator[Json]:
    titles = [plain(cell) for cell in heading.cells[:MOST_COLUMNS]]
    rows = [row for row in rows if [*map(plain, row.cells)][: len(titles)] != titles]
    winner = next((column for column, title in enumerate(titles) if _WINNER.match(title)), None)
    people = {
        column: heading.name(column)
        for column, title in enumerate(titles)
        if column not in (when, winner)
        and not (_NOT_A_PERSON.fullmatch(title) or _SUMS.fullmatch(title))
        and any(_score(row.at(column)) is not None for row in rows)
    }
    for name, count in Counter(map(name_key, people.values())).items():
        if count > 1:
            raise heading.wrong("twice", name)
    played = list(_played(rows, when, people))
    days = _moments([(row, written) for row, written, _ in played], order)
    for (row, _, scores), moment in zip(played, days, strict=True):
        names = [people[column] for column in scores]
        named = "" if winner is None else row.at(winner)
        winners = [] if _NO_SCORE.fullmatch(plain(named)) else _named(row, named, names)
        yield _result(names, list(scores.values()), winners, scoring, moment)


def _played(
    rows: Sequence[_Row], when: int, people: Iterable[int]
) -> Iterator[tuple[_Row, str, dict[int, int]]]:
    """The rows that are matches, each with its date and scores. Under a date, one may have none."""
    sums, written, count = Counter[int](), "", 0
    for row in rows:
        dated = read_date(row.at(when), serial=True)
        labels = (plain(cell) for column, cell in enumerate(row.cells) if column not in people)
        scored = any(_score(row.at(column)) is not None for column in people)
        if not dated and (not scored or any(map(_SUMS.match, labels))):
            continue
        scores = {column: score for column in people if (score := row.score(column)) is not None}
        if not row.at(when) and count > 1 and +Counter(scores) == +sums:
            continue
        if not dated and (row.at(when) or not written):
            raise row.wrong("date", row.at(when))
        if len(scores) == 1:
            raise row.wrong("alone")
        written = row.at(when) or written
        if scores:
            sums.update(scores)
            count += 1
            yield row, written, scores


def _moments(written: Sequence[tuple[_Row, str]], order: str | None) -> list[datetime]:
    """One date that can be read only one way says how to read them all."""
    dates = []
    for row, text in written:
        if not (date := read_date(text, serial=True)):
            raise row.wrong("date", text)
        dates.append(date)
    telling = next((date for date in dates if not all(date)), None)
    order = ("dmy" if telling.dmy else "mdy") if telling else order
    moments = []
    for (row, text), date in zip(written, dates, strict=True):
        if order is None and date.dmy != date.mdy:
            raise CommandRefused("ambiguous_dates", line=row.line, value=quoted(text))
        if not (moment := date.mdy if order == "mdy" else date.dmy):
            raise row.wrong("date", text)
        moments.append(moment.replace(tzinfo=UTC))
    return moments


def _named(row: _Row, text: str, names: Sequence[str]) -> list[int]:
    keys = list(map(name_key, names))
    parts = [text] if name_key(text) in keys else re.split(r"[,;&+/]| (?:and|y|e|et|und) ", text)
    if any(name_key(part) not in keys for part in parts):
        raise row.wrong("winner", text)
    return sorted({keys.index(name_key(part)) for part in parts})


def _result(
    names: list[str], scores: list[int], winners: list[int], scoring: str, ended: datetime
) -> Json:
    """With no `winners`, whoever has the best total has won."""
    standing = [-score if scoring == "winner" else score for score in scores]
    winners = winners or [index for index, one in enumerate(standing) if one == min(standing)]
    return {
        "version": filing.VERSION,
        "ended_at": ended.timestamp(),
        "dated": ended.date().isoformat(),
        "day": ended.date().isoformat(),
        "struck": False,
        "rules": None,
        "target": 0,
        "scoring": scoring,
        "real_cards": True,
        "players": list(range(len(names))),
        "names": names,
        "bots": [None] * len(names),
        "scores": scores,
        "places": places.ranked(
            [(i not in winners, one * (i not in winners)) for i, one in enumerate(standing)]
        ),
        "winners": winners,
        "feats": {},
        "rounds": None,
    }


def _with_ids(matches: Iterable[Json]) -> list[Json]:
    """A match's id comes from what its row says, so it is known after a rename or a new date."""
    seen, read = Counter[object](), list[Json]()
    for match in matches:
        if len(read) == MOST_MATCHES:
            raise CommandRefused("bad_sheet.long", most=MOST_MATCHES)
        totals = sorted(zip(map(name_key, match["names"]), match["scores"], strict=True))
        seen[said := (match["day"], *totals)] += 1
        read.append({"id": filing.match_id(said, seen[said])} | match)
    return read


# Our own spreadsheet

_OURS = {column: place for place, column in enumerate(spreadsheet.COLUMNS)}


def _our_rows(rows: Sequence[_Row]) -> list[_Row]:
    """Those under our own heading, in any language, with their columns as we wrote them."""
    titles = {
        plain(say(lang, f"features.csv.{column}")): column
        for lang in LANGUAGES
        for column in spreadsheet.COLUMNS
    }
    for place, row in enumerate(rows[:50], 1):
        cells = list(map(plain, row.cells[:MOST_COLUMNS]))
        found = {titles[cell]: at for at, cell in enumerate(cells) if cell in titles}
        if found.keys() >= {"match", "ended", "round"}:
            found.setdefault("score", found["round"] + 1)  # it once had another title
            if not found.keys() >= {"name", "won_round", "won_match"}:
                raise CommandRefused("bad_sheet")
            return [
                _Row(one.line, [one.at(found[key]) if key in found else "" for key in _OURS])
                for one in rows[place:]
            ]
    return []


def _our_matches(
    rows: Sequence[_Row], book: Book, scoring: str, order: str | None
) -> Iterator[Json]:
    """The first release's had no column after `won_match`. A match in play has no end."""
    grouped: dict[int, list[_Row]] = {}
    for row in rows:
        if (number := _score(row.at(_OURS["match"]))) is not None and row.at(_OURS["ended"]):
            grouped.setdefault(number, []).append(row)
    firsts = [own[0] for own in grouped.values()]
    written = [
        (row, row.at(_OURS[column]) or row.at(_OURS["ended"]))
        for row in firsts
        for column in ("ended", "day")
    ]
    moments = _moments(written, order)
    for own, ended, day in zip(grouped.values(), moments[::2], moments[1::2], strict=True):
        match, dated = _our_match(own, scoring, ended), own[0].at(_OURS["day"])
        day_ = (day.date() if dated else book.day(ended.timestamp())).isoformat()
        yield match | {"day": day_, "dated": day_}


def _level(text: str) -> str | None:
    return text if text in LEVELS else "normal" if text else None


def _our_match(rows: Sequence[_Row], scoring: str, ended: datetime) -> Json:
    def number(row: _Row, column: str) -> int:
        return row.score(_OURS[column]) or 0

    spelt = dict[str, str]()
    names = [spelt.setdefault(name_key(one), one) for one in (r.name(_OURS["name"]) for r in rows)]
    last = dict(zip(names, rows, strict=True))  # each player's last row
    players = {name: player for player, name in enumerate(last)}
    rounds: dict[int, Json] = {}
    for name, row in zip(names, rows, strict=True):
        if number(row, "round"):
            one = rounds.setdefault(
                number(row, "round"), {"players": [], "scores": [], "winners": []}
            )
            one["winners"] += [len(one["players"])] * bool(number(row, "won_round"))
            one["players"].append(players[name])
            one["scores"].append(number(row, "score"))
            if row.at(_OURS["hand"]):
                one.setdefault("hands", []).append(number(row, "hand"))
        last[name] = row if number(row, "place") else last[name]
    won = {players[name] for name, row in zip(names, rows, strict=True) if number(row, "won_match")}
    scores = [number(row, "score") for row in last.values()]
    match = _result(list(last), scores, sorted(won), scoring, ended)
    if all(given := [number(row, "place") for row in last.values()]):
        match["places"] = places.ranked(given)
    for one in rounds.values():
        if len(one.get("hands", ())) != len(one["players"]):
            one.pop("hands", None)
    id_ = rows[0].at(_OURS["id"])
    return match | {
        **({"id": id_} if re.fullmatch("m[0-9a-f]{16}", id_) else {}),
        "winners": sorted(won),
        "bots": [_level(row.at(_OURS["bot"])) for row in last.values()],
        "struck": bool(number(rows[0], "struck")),
        "real_cards": False,
        "rounds": [rounds[one] for one in sorted(rounds)] or None,
    }
