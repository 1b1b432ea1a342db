"""`uno replay` and `uno verify`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from unomesa import records, text
from unomesa.cli.common import CHECK_FAILED, LangOption, explained, language
from unomesa.cli.play import saved_matches, user_path
from unomesa.records.errors import placed

FileArgument = Annotated[str | None, typer.Argument(metavar="FILE")]


def replay(
    file: FileArgument = None,
    round_: Annotated[int | None, typer.Option("--round", metavar="N", min=1)] = None,
    lang: LangOption = None,
) -> None:
    """Show a recorded match, with every hand face up."""
    from unomesa.terminal.lines.console import standard_console
    from unomesa.terminal.sentences import Sentences
    from unomesa.terminal.story import story

    say = Sentences(language(lang))
    with explained(say.lang), standard_console() as console:
        path = _path(file)
        record = records.read_record(path)
        with placed("in_file", path=path):
            rounds = sum(isinstance(entry, records.Deal) for entry in record.entries)
            if round_ and round_ > rounds:
                raise text.UserError("terminal_no_such_round", number=round_, rounds=rounds)
            for line in story(record, say, round_):
                console.tell(line)
            if record.torn_line:
                console.tell(say("replay.torn", line=record.torn_line))


def verify(file: FileArgument = None, lang: LangOption = None) -> None:
    """Check every move, shuffle and score of a record."""
    from unomesa.terminal.lines.console import standard_console
    from unomesa.terminal.sentences import Sentences

    say = Sentences(language(lang))
    with explained(say.lang):
        path = _path(file)
        record = records.read_record(path)
    with explained(say.lang, CHECK_FAILED), placed("in_file", path=path):
        recorded = records.verify(record)
    deals = [entry for entry in record.entries if isinstance(entry, records.Deal)]
    names, results = [player.name for player in recorded.players], recorded.match.results
    rounds = say("verify.rounds", count=len(deals))
    moves = say("verify.moves", count=sum(isinstance(e, records.Step) for e in record.entries))
    lines = [say("verify.right", rounds=rounds, moves=moves)]
    fair = sum(deal.fair is not None for deal in deals)
    lines.append(say("verify.fair", fair=fair, rounds=len(deals)))
    lines.append(say.scores(recorded.match.scores, names))
    calls = (entry.call for entry in record.entries if isinstance(entry, records.Call))
    lines += [text.say(say.lang, f"game.call.{call}") for call in calls]
    if recorded.match.winners:
        lines.append(text.Narrator(say.lang, names).outcome(results[-1])[-1])
    else:
        lines.append(say("replay.unfinished"))
    with explained(say.lang), standard_console() as console:
        console.tell(*lines)


def _path(file: str | None) -> Path:
    if path := user_path(file) or next(iter(saved_matches().latest()), None):
        return path
    raise text.UserError("terminal_nothing_saved")
