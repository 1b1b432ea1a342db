"""Where the arena puts records, rows and plots. Nothing is ever overwritten."""

from __future__ import annotations

import csv
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from unomesa.records import SaveFailed
from unomesa.records.errors import placed
from unomesa.text import system_cause


def prepare(folder: Path) -> None:
    """Make the folder, and refuse one that holds an earlier contest's records."""
    with _saving(folder):
        if folder.exists() and not folder.is_dir():
            raise FileExistsError
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob("game-*.jsonl")):
            raise SaveFailed("arena_folder_used")


def keep(folder: Path, records: Mapping[int, str], games: int) -> None:
    """Write each game's record, with names that sort in order."""
    for number, record in records.items():
        path = folder / f"game-{number:0{len(str(games - 1))}}.jsonl"
        with _saving(path), path.open("xb") as file:
            file.write(record.encode())


def keep_failure(folder: Path | None, record: str) -> Path:
    """Write a failed game's record under a new name, by default among the temporary files."""
    with (
        _saving(folder or Path(tempfile.gettempdir())),
        tempfile.NamedTemporaryFile(
            prefix="uno-failed-", suffix=".jsonl", dir=folder, delete=False
        ) as file,
    ):
        file.write(record.encode())
    return Path(file.name)


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    with placed("in_file", path=path):
        try:
            yield
        except FileExistsError:
            raise SaveFailed("file_exists") from None
        except OSError as error:
            raise SaveFailed("save_failed", cause=system_cause(error)) from None


def check_new(path: Path) -> None:
    """Refuse, before any play, a file that exists or whose folder does not."""
    with _saving(path):
        path.touch(exist_ok=False)
        path.unlink()


def keep_rows(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    """Write the games as CSV."""
    with _saving(path), path.open("x", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows({key: _as_text(cell) for key, cell in row.items()} for row in rows)


def _as_text(cell: object) -> object:
    """A bot is named by someone else's file, and a spreadsheet must not take that for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell


def keep_plot(path: Path, plot: Callable[[Path], object]) -> None:
    """Draw a result into the file."""
    with _saving(path):
        plot(path)
