"""A contest's result for a person: a table with a chart, and what a change of rules does."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions
from rich.table import Column, Table
from rich.text import Text

from unomesa import kernel, text
from unomesa.bots import expert
from unomesa.engine import Rules
from unomesa.kernel import lacking_switches
from unomesa.lab.arena.entrants import Entrant
from unomesa.lab.arena.ratings import RoundRobin
from unomesa.lab.arena.results import Result
from unomesa.lab.arena.tally import Estimate

_COLORS = ("red", "green", "blue", "yellow")
_MOST_COLUMNS = 8
_BLOCKS, _ASCII = ("█", "░", "│"), ("#", "=", "|")  # surely won, the interval, an even share


def notices(
    entrants: Sequence[Entrant], rule_sets: Sequence[Rules], recorded: bool, lang: str
) -> Iterator[str]:
    """For a whole run: why the kernel is not playing, and whether that weakens a bot."""
    own = text.say(lang, "arena.own_bots")
    levels = [bot.level if bot.is_ours else own for bot in entrants]
    lacking = [switch for rules in rule_sets for switch in lacking_switches(rules)]
    lacking += [level for level in levels if level not in kernel.BOTS]
    if lacking:
        what = text.listed(lang, list(dict.fromkeys(lacking)))
        yield text.say(lang, "arena.fallback.lacks", what=what)
    elif recorded or not kernel.installed():
        yield text.say(lang, f"arena.fallback.{'recorded' if recorded else 'extra'}")
    if "expert" in levels and not all(map(expert.outplays_hard, rule_sets)):
        yield text.say(lang, "arena.expert_as_hard")


@dataclass(frozen=True)
class _Bar:
    """A win rate, as wide as its column."""

    rate: Estimate
    even: float
    scale: float
    color: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        sure, doubt, mark = _ASCII if options.ascii_only else _BLOCKS
        cell = self.scale / options.max_width
        low, high = round(self.rate.low / cell), round(self.rate.high / cell)
        cells = list((sure * low + doubt * (high - low)).ljust(options.max_width))
        even = min(int(self.even / cell), options.max_width - 1)
        cells[even] = mark
        bar = Text("".join(cells), self.color)
        bar.stylize("default", even, even + 1)
        yield bar


class Report:
    """Prints in one language, numbers included."""

    def __init__(self, console: Console, lang: str) -> None:
        self._console, self._lang = console, lang
        marks = {".": self._say("decimal"), ",": self._say("thousands")}
        self._marks = str.maketrans(marks)

    def show(self, results: Sequence[Result]) -> None:
        """One contest, or the same contest under two rule sets."""
        first = results[0].contest.rules
        titles = [self._title(result.contest.rules, first) for result in results]
        for result, title in zip(results, titles, strict=True):
            self._standings(result, title)
        self._rounds(results, titles)
        if len(results) > 1:
            self._verdict(*results)

    def show_ratings(self, robin: RoundRobin) -> None:
        """The bots from the best down, and how often each beat each other."""
        contest = next(iter(robin.results.values())).contest
        games = self._count("matches" if contest.matches else "rounds", contest.games)
        rules, each = text.rules_title(contest.rules, self._lang), self._say("each", games=games)
        self._line(self._say("title", rules=rules, games=each, seed=robin.seed), "bold")
        rates = {pair: robin.share(pair).value for pair in robin.results}
        rates |= {(other, one): 1 - rate for (one, other), rate in rates.items()}
        ranked = {robin.names.index(name): rating for name, rating in robin.ratings.items()}
        table = Table(
            Column(""), Column(self._say("bot"), overflow="fold"), box=None, pad_edge=False
        )
        against = ranked if len(ranked) <= _MOST_COLUMNS else {}
        timed, faults = contest.time_limit is not None, robin.faults
        headings = map(self._say, ("rating", "interval", *["faults"] * timed))
        for heading in (*headings, *range(1, len(against) + 1)):
            table.add_column(str(heading), justify="right", no_wrap=True)
        for place, (bot, rating) in enumerate(ranked.items(), 1):
            value, low, high = (self._number(part, 0, "+") for part in rating)
            won = (self._number(100 * rates[bot, n], 1) if n != bot else "" for n in against)
            interval = self._say("range", low=low, high=high)
            failed = [self._number(faults[robin.names[bot]])] * timed
            table.add_row(str(place), Text(robin.names[bot]), value, interval, *failed, *won)
        self._console.print(table)
        self._line(self._say("rating.note"), "dim")

    def show_list(self, heading: str, sentences: Sequence[str]) -> None:
        """If there are any. Each stays on one line, so that a path in it can be copied."""
        if sentences:
            self._console.print()
            self._line(self._say(heading), "bold")
        for sentence in sentences:
            self._console.print(Text(text.printable(sentence)), soft_wrap=True)

    def _title(self, rules: Rules, first: Rules) -> str:
        changes = rules.changes_from(first)
        if not 0 < len(changes) <= 2:
            return text.rules_title(rules, self._lang)
        return ", ".join(f"{switch} = {json.dumps(value)}" for switch, value in changes.items())

    def _standings(self, result: Result, title: str) -> None:
        contest, tally = result.contest, result.tally
        games = self._count("rounds", tally.rounds)
        if contest.matches:
            games = f"{self._count('matches', tally.games)} ({games})"
        if contest.balanced:
            games = self._say("balanced", games=games)
        self._line(self._say("title", rules=title, games=games, seed=contest.seed), "bold")

        _, doubt, mark = _ASCII if self._console.options.ascii_only else _BLOCKS
        table = Table(box=None, pad_edge=False, width=min(self._console.width, 100))
        table.add_column(self._say("bot"), overflow="fold", max_width=self._console.width // 3)
        timed = contest.time_limit is not None
        for heading in ("wins", "win_rate", "interval", *["faults"] * timed):
            table.add_column(self._say(heading), justify="right", no_wrap=True)
        legend = Text(self._say("legend", doubt=doubt, even=mark), "not bold", no_wrap=True)
        table.add_column(legend, ratio=1, overflow="crop")
        labels = [name.rpartition(":")[2] for name in contest.names]
        if len(set(labels)) < len(set(contest.names)):
            labels = contest.names  # two modules have a class of the same name
        even = sum(tally.wins) / tally.games / len(tally.wins)
        scale = min(1.0, 2 * max(rate.high for rate in result.win_rates))
        for seat, rate in enumerate(result.win_rates):
            value, low, high = (self._number(100 * part, 1) for part in rate)
            table.add_row(
                Text(labels[seat]),
                self._number(tally.wins[seat]),
                self._say("percent", number=value),
                self._say("range", low=low, high=high),
                *[self._number(result.faults[seat])] * timed,
                _Bar(rate, even, scale, _COLORS[seat % len(_COLORS)]),
            )
        self._console.print(table)
        engine = "kernel" if contest.compiled else "reference"
        decisions, seconds = self._number(tally.decisions), self._number(result.seconds, 2)
        self._line(self._say(f"speed.{engine}", decisions=decisions, seconds=seconds), "dim")
        self._console.print()

    def _rounds(self, results: Sequence[Result], titles: Sequence[str]) -> None:
        table = Table("", *titles, box=None, pad_edge=False, show_header=len(results) > 1)
        table.add_row(self._say("length"), *(self._spread(r.round_length) for r in results))
        advantages = (self._spread(r.first_seat_advantage, 100, "+") for r in results)
        table.add_row(self._say("advantage"), *advantages)
        if any(result.tally.blocked for result in results):
            table.add_row(self._say("blocked"), *(self._number(r.tally.blocked) for r in results))
        self._console.print(table)
        self._line(self._say("advantage.note"), "dim")

    def _verdict(self, before: Result, after: Result) -> None:
        self._console.print()
        was, now = before.round_length, after.round_length
        change = self._say(
            "percent", number=self._number(100 * abs(now.value / (was.value or 1) - 1), 1)
        )
        key = "longer" if now > was else "shorter"
        self._line(
            self._say(key if now.differs_from(was) else "same_length", change=change), "bold"
        )
        was, now = before.first_seat_advantage, after.first_seat_advantage
        key = "first_gains" if now > was else "first_loses"
        self._line(self._say(key if now.differs_from(was) else "same_advantage"), "bold")

    def _spread(self, estimate: Estimate, times: int = 1, sign: str = "") -> str:
        value, low, high = (self._number(times * part, 1, sign) for part in estimate)
        return f"{value} ({self._say('range', low=low, high=high)})"

    def _count(self, what: str, count: int) -> str:
        return self._say(what, count=count, number=self._number(count))

    def _number(self, number: float, places: int = 0, sign: str = "") -> str:
        return f"{number:{sign}z,.{places}f}".translate(self._marks)

    def _say(self, key: str, **args: object) -> str:
        return text.say(self._lang, f"arena.{key}", **args)

    def _line(self, words: str, style: str) -> None:
        self._console.print(Text(words, style))
