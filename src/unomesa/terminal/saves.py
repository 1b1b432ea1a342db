"""Where the terminal keeps its matches, and which one `--resume` carries on."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from unomesa.records import BadFile, RecordedMatch, WrongRecord, read_record, replay
from unomesa.text import pick_language

FILES_SEARCHED = 50  # the latest, for a match to resume
_ELSEWHERE = "elsewhere.txt"  # names the last match that was saved outside the folder
_LANGUAGES = "languages.json"  # of the latest matches, by path: a record has none


@dataclass(frozen=True, slots=True)
class Saves:
    """The folder where a match is saved unless `--save` says otherwise."""

    folder: Path
    lang: str | None = None  # that matches are played in

    def new_path(self) -> Path:
        """A file that does not exist yet, named for the moment."""
        stem = datetime.now().strftime("%Y-%m-%d_%H%M%S")
        paths = (self.folder / f"{stem}{f'-{n}' if n > 1 else ''}.jsonl" for n in count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def remember(self, path: Path) -> None:
        """Let `--resume` find a match wherever it is, and its language. Only a convenience."""
        if self.lang:
            others = [item for item in self._languages().items() if item[0] != str(path.resolve())]
            latest = dict([*others[-FILES_SEARCHED:], (str(path.resolve()), self.lang)])
            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True)
                (self.folder / _LANGUAGES).write_text(json.dumps(latest), encoding="ascii")
        if path.parent != self.folder:
            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True)
                (self.folder / _ELSEWHERE).write_bytes(os.fsencode(path.absolute()))

    def language_of(self, path: Path) -> str | None:
        """The language in which that match was last played here."""
        with suppress(OSError, ValueError):
            return pick_language(str(self._languages().get(str(path.resolve()), "")))
        return None

    def _languages(self) -> dict[str, object]:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            return dict(json.loads((self.folder / _LANGUAGES).read_bytes()))
        return {}

    def latest(self) -> list[Path]:
        """The latest records, newest first. An empty file is a save that never began."""
        paths: list[Path] = []
        with suppress(OSError):
            paths += self.folder.glob("*.jsonl")
            paths.append(Path(os.fsdecode((self.folder / _ELSEWHERE).read_bytes())))
        changed = {}
        for path in paths:
            with suppress(OSError, ValueError):
                if (status := path.stat()).st_size:
                    changed[path] = status.st_mtime_ns
        return sorted(changed, key=changed.__getitem__, reverse=True)[:FILES_SEARCHED]

    def unfinished(self) -> Path | None:
        """The last match that a person left unfinished, or failing that the last demonstration.

        A damaged record is returned and not passed over, so that its owner hears of it.
        """
        demonstration = None
        for path in self.latest():
            try:
                record = read_record(path)
                recorded = RecordedMatch(record.header)
                for _ in replay(record, recorded):
                    pass
            except (BadFile, WrongRecord):
                return demonstration or path
            if not recorded.match.winners:
                if not all(player.bot for player in recorded.players):
                    return path
                demonstration = demonstration or path
        return demonstration
