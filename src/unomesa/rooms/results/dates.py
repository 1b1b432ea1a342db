"""Dates as people and their spreadsheets write them, in any of our languages."""

from __future__ import annotations

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

MONTHS = (
    "january enero janeiro janvier januar jänner gennaio",
    "february febrero fevereiro février februar febbraio",
    "march marzo março mars märz mrz",
    "april abril avril aprile",
    "may mayo maio mai maggio",
    "june junio junho juin juni giugno",
    "july julio julho juillet juli luglio",
    "august agosto août",
    "september septiembre setiembre setembro septembre settembre",
    "october octubre outubro octobre oktober ottobre",
    "november noviembre novembro novembre",
    "december diciembre dezembro décembre dezember dicembre",
)
_YEARS = range(1971, 2200)  # the game is no older
_SERIAL_ZERO = date(1899, 12, 30)  # a spreadsheet counts days from here
_TIME = re.compile(r"t?(?<!\d)(\d{1,2}):(\d\d)(?::\d\d(?:[.,]\d+)?)?\s*([ap])?.*")


def plain(text: str) -> str:
    """In lower case, with no accents."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(one for one in letters if not unicodedata.combining(one)).strip()


_NAMES = [plain(names).split() for names in MONTHS]


class Written(NamedTuple):
    """What a date is with its day first, and with its month first. Most are the same either way."""

    dmy: datetime | None
    mdy: datetime | None


def read_date(text: str, *, serial: bool = False) -> Written | None:
    """None if it is no date. With `serial`, a spreadsheet's count of days is one."""
    text, clock = plain(text[:80]).lstrip("'"), time(12)
    if serial and re.fullmatch(r"\d{5}([.,]\d+)?", text):
        day = datetime.combine(_SERIAL_ZERO, time()) + timedelta(float(text.replace(",", ".")))
        day = (day + timedelta(seconds=30)).replace(second=0, microsecond=0)
        return Written(day, day) if day.year in _YEARS else None
    if found := _TIME.search(text):
        hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
        text, clock = text[: found.start()], time(hour % 24, int(found[2]) % 60)
    if compact := re.fullmatch(r"\s*(\d{4})(\d\d)(\d\d)\s*", text):
        text = "-".join(compact.groups())
    numbers = re.findall(r"\d+", text)
    # The last, since a weekday comes first, and Tuesday is "mar" in three languages.
    months = [month for word in re.findall("[a-z]{3,}", text) if (month := _month(word))]
    if len(numbers) == 2 and months:
        day_, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        orders = [(year, str(months[-1]), day_)] * 2
    elif len(numbers) == 3 and len(numbers[0]) == 4:
        orders = [(numbers[0], numbers[1], numbers[2])] * 2
    elif len(numbers) == 3:
        orders = [(numbers[2], numbers[1], numbers[0]), (numbers[2], numbers[0], numbers[1])]
    else:
        return None
    written = Written(*(_moment(*order, clock) for order in orders))
    return written if any(written) else None


def _month(word: str) -> int | None:
    months = [n for n, names in enumerate(_NAMES, 1) if any(one.startswith(word) for one in names)]
    return months[0] if len(months) == 1 else None


def _moment(year: str, month: str, day: str, clock: time) -> datetime | None:
    number = int(year) + (0 if len(year) != 2 else 1900 if int(year) > 70 else 2000)
    try:
        moment = datetime.combine(date(number, int(month), int(day)), clock)
    except (ValueError, OverflowError):
        return None
    return moment if number in _YEARS else None
