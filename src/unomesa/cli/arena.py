"""`uno arena`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from unomesa import text
from unomesa.cli.common import (
    CHECK_FAILED,
    BadInput,
    LangOption,
    RulesOption,
    explained,
    language,
    load_rules,
    need_extra,
)
from unomesa.engine import PRESETS, Rules
from unomesa.records.rules_text import rules_as_typed

if TYPE_CHECKING:
    from unomesa.lab.arena.contest import Contest
    from unomesa.lab.arena.ratings import RoundRobin
    from unomesa.lab.arena.results import Result
    from unomesa.lab.arena.supervising import Supervisor

DUEL = "hard,normal"
FAMILY = "normal,normal,normal,normal"  # the table on which rules are compared
LADDER = "hard,normal,easy,baseline,random"
INTERRUPTED = 130


def _option(metavar: str) -> object:
    return typer.Option(metavar=metavar, show_default=False)


def arena(
    seats: Annotated[str | None, _option("BOT,BOT...")] = None,
    rounds: Annotated[int | None, _option("N")] = None,
    matches: Annotated[int | None, _option("N")] = None,
    rules: RulesOption = "family",
    compare: Annotated[str | None, _option("NAME|FILE|SWITCH=VALUE,...")] = None,
    seed: Annotated[int | None, _option("N")] = None,
    jobs: Annotated[int | None, _option("N")] = None,
    cluster: Annotated[str | None, _option("ADDRESS")] = None,
    save: Annotated[Path | None, _option("FOLDER")] = None,
    balanced: Annotated[bool, typer.Option("--balanced")] = False,
    round_robin: Annotated[bool, typer.Option("--round-robin")] = False,
    players: Annotated[int | None, _option("N")] = None,
    time_limit: Annotated[float | None, _option("SECONDS")] = None,
    csv: Annotated[Path | None, _option("FILE")] = None,
    plot: Annotated[Path | None, _option("FILE")] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    lang: LangOption = None,
) -> None:
    """Play bots against bots, and see who is better or what a house rule does."""
    from unomesa.lab.arena import report, running, saving, workers

    lang = language(lang)
    with (
        explained(lang),
        _interruptible(lang),
        running.supervised(time_limit, cluster, lang) as supervisor,
    ):
        if cluster is not None:
            need_extra("cluster", "distributed")
        jobs = workers.cores() if jobs is None else jobs
        running.check_count("jobs", jobs, workers.MAX_JOBS)
        if (round_robin and (compare or save)) or (players is not None and not round_robin):
            raise text.UserError("arena_round_robin_options")
        _check_files(csv, plot)
        usual = LADDER if round_robin else FAMILY if compare else DUEL
        rule_sets = [chosen := load_rules(rules)]
        if compare is not None:
            rule_sets.append(_other_rules(compare, chosen))
        left_out: list[str] = []

        def leave_out(problem: text.UserError) -> None:
            left_out.append(text.describe(problem, lang))
            _note(left_out[-1])

        entrants = running.line_up(
            (usual if seats is None else seats).split(","), supervisor, leave_out
        )
        notices = report.notices(entrants, rule_sets, bool(save), lang)
        play = partial(
            _play, supervisor=supervisor, jobs=jobs, cluster=cluster, lang=lang, notices=notices
        )
        folders = [save, save and save / "compare"][: len(rule_sets)]
        results: list[Any]  # each a Result, or one RoundRobin
        if round_robin:
            table = 2 + 2 * chosen.teams if players is None else players
            results = [running.play_pairs(entrants, chosen, table, rounds, matches, seed, play)]
        else:
            options = {"recorded": bool(save), "balanced": balanced, "keeps_games": bool(csv)}
            contests: list[Contest] = []
            for rule_set in rule_sets:
                contests.append(running.plan(entrants, rule_set, rounds, matches, seed, **options))
                seed = contests[0].seed
            for folder in filter(None, folders):
                saving.prepare(folder)
            results = list(map(play, contests, folders))
        faults = [_kept_faults(r, folder, lang) for r, folder in zip(results, folders, strict=True)]
        _print(results, faults, left_out, as_json, lang)
        if csv:
            marks = [{"compare": n} if compare else {} for n in range(len(results))]
            rows = [mark | row for mark, r in zip(marks, results, strict=True) for row in r.rows()]
            saving.keep_rows(csv, rows)
        if plot:
            saving.keep_plot(plot, results[0].plot)
    if save:
        _note(text.say(lang, "arena.saved", path=save))


@contextmanager
def _interruptible(lang: str) -> Iterator[None]:
    from unomesa.lab.arena.supervising import Interrupted

    try:
        yield
    except Interrupted as stop:
        raise BadInput(text.describe(stop.problem, lang), INTERRUPTED) from None


def _check_files(csv: Path | None, plot: Path | None) -> None:
    from unomesa.lab.arena import plots, saving

    if plot:
        need_extra("plot", "matplotlib")
        if plot.suffix.lower() not in plots.FORMATS or plot == csv:
            raise text.UserError("arena_plot_format", formats=", ".join(plots.FORMATS))
    for path in filter(None, (csv, plot)):
        saving.check_new(path)


def _other_rules(wanted: str, rules: Rules) -> Rules:
    """A preset or a file; or `jump_in,stacking=mixed` on top of `rules`."""
    from difflib import get_close_matches

    like_a_preset = get_close_matches(wanted[:40].lower(), PRESETS, cutoff=0.75)
    if like_a_preset or os.path.lexists(wanted) or set(wanted) & set("./\\"):
        return load_rules(wanted)
    parts = [part.partition("=") for part in wanted.lower().replace("-", "_").split(",")]
    changes = {name.strip(): value if equals else "true" for name, equals, value in parts}
    return rules_as_typed(rules.to_dict() | changes)


def _play(
    contest: Contest,
    folder: Path | None = None,
    *,
    supervisor: Supervisor,
    jobs: int,
    cluster: str | None,
    lang: str,
    notices: Iterator[str],
) -> Result:
    from unomesa.lab.arena import running, saving
    from unomesa.lab.arena.referee import BotFailed

    for notice in notices:  # the first contest uses them up
        _note(notice)
    try:
        with _progress_bar(contest, lang) as show:
            return running.play(
                contest,
                supervisor=supervisor,
                jobs=jobs,
                cluster=cluster,
                folder=folder,
                progress=show,
            )
    except BotFailed as failure:
        problem, path = text.describe(failure, lang), saving.keep_failure(folder, failure.record)
        message = text.say(lang, "arena.failure", problem=problem, path=path)
        raise BadInput(message, CHECK_FAILED) from None


@contextmanager
def _progress_bar(contest: Contest, lang: str) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    hidden = not sys.stderr.isatty()
    with Progress(console=Console(file=sys.stderr), transient=True, disable=hidden) as bar:
        task = bar.add_task(text.rules_title(contest.rules, lang), total=contest.games)
        yield lambda done: bar.update(task, completed=done)


def _kept_faults(
    result: Result | RoundRobin, folder: Path | None, lang: str
) -> list[dict[str, Any]]:
    from unomesa.lab.arena import saving

    return [
        {
            "bot": fault.details["bot"],
            "problem": text.describe(fault, lang),
            "record": str(saving.keep_failure(folder, fault.record)),
        }
        for fault in result.first_faults
    ]


def _print(
    results: list[Any],
    faults: list[list[dict[str, Any]]],
    left_out: list[str],
    as_json: bool,
    lang: str,
) -> None:
    from rich.console import Console

    from unomesa.lab.arena.ratings import RoundRobin
    from unomesa.lab.arena.report import Report

    if as_json:
        first, *other = (
            r.to_dict() | {"first_faults": f} for r, f in zip(results, faults, strict=True)
        )
        print(json.dumps(first | {"left_out": left_out} | ({"compare": other[0]} if other else {})))
        return
    report = Report(Console(highlight=False), lang)
    if isinstance(results[0], RoundRobin):
        report.show_ratings(results[0])
    else:
        report.show(results)
    firsts = [
        text.say(lang, "arena.failure", problem=fault["problem"], path=fault["record"])
        for fault in chain(*faults)
    ]
    report.show_list("first_faults", firsts)


def _note(words: str) -> None:
    print(f"uno: {text.printable(words)}", file=sys.stderr)
