"""What fills the screen between rounds and before the first, and the pages to read."""

from __future__ import annotations

import io
from dataclasses import dataclass
from math import ceil

import segno
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from unomesa import text
from unomesa.engine import Card, Cards, RoundResult, Rules, Side
from unomesa.terminal.scene import Scene
from unomesa.terminal.screen.faces import badge, look
from unomesa.terminal.sentences import Sentences

_ACCENT, _QUIET = "bold #ffd84d", "#9aa7b2"
_BAR = 8
_FACE_WIDTH, _FACE_HEIGHT = 5, 3
_AROUND_SHEET = 6  # rows: the bars, the prompt, the heading and its gap
_KEYS = "move play draw uno catch challenge jump hint what backs log pages quit"


def score_sheet(say: Sentences, scene: Scene) -> RenderableType:
    """The round's winner, the cards that were counted, and the standings."""
    result = scene.result
    if result is None:  # the host ended the match
        return scores(say, scene)
    narrator = text.Narrator(say.lang, scene.names, scene.you)
    you = ".you" if narrator.you == result.winner else ""
    won = text.say(
        say.lang, f"game.round_won{you}", name=scene.names[result.winner], count=result.points
    )
    blocked = [text.say(say.lang, "game.blocked")] if result.blocked else []
    told = [
        *blocked,
        *say.last_draw(scene.last_events, scene.names),
        won,
        *narrator.outcome(result),
    ]
    sheet = _columns(say, "player", "cards", "counted", "gained", "total")
    for seat in scene.ranking:
        hand, gained = result.hands[seat], result.gained[seat]
        note = say("sheet.went_out") if seat == result.winner else say.absence(result, seat)
        cards = _Left(hand, result, scene.rules, _AROUND_SHEET + len(told))
        sheet.add_row(
            _name(say, scene, seat),
            cards if hand else Text(note, style=_QUIET),
            str(result.counted[seat]) if hand or seat in result.knocked_out else "",
            Text(f"+{gained}" if gained else "", style=_ACCENT),
            _total(scene, seat),
        )
    headline = f"★  {told[-1]}  ★" if result.match_winners else told[-1]
    lines = [Text(line, justify="center") for line in told[:-1]]
    return Group(*lines, Text(headline, style=_ACCENT, justify="center"), "", sheet)


def scores(say: Sentences, scene: Scene) -> RenderableType:
    """The standings."""
    sheet = _columns(say, "player", "total")
    for seat in scene.ranking:
        sheet.add_row(Text(say.player(scene, seat)), _total(scene, seat))
    return sheet


def _columns(say: Sentences, *names: str) -> Table:
    sheet = Table(box=None, expand=True, header_style=_QUIET, pad_edge=False)
    for name in names:
        words = name in ("player", "cards")
        sheet.add_column(
            say(f"sheet.{name}"),
            justify="left" if words else "right",
            vertical="middle",
            no_wrap=name != "cards",
            ratio=1 if name == "cards" else None,
        )
    return sheet


def _name(say: Sentences, scene: Scene, seat: int) -> Text:
    team = say.team_letter(scene, seat)
    name = Text(f"[{team}]{scene.names[seat]}" if team else scene.names[seat])
    name.truncate(16, overflow="ellipsis")
    name.stylize("bold" if seat in scene.mine else "")
    return name


@dataclass(frozen=True, slots=True)
class _Left:
    """A hand in whatever room its column has: as small cards if all the hands fit that way."""

    hand: Cards
    result: RoundResult
    rules: Rules
    other_rows: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        across = max(1, options.max_width // _FACE_WIDTH)
        rows = sum(_FACE_HEIGHT * ceil(len(hand) / across) or 1 for hand in self.result.hands)
        fits = rows + self.other_rows <= console.height
        hand, side = self.hand, self.result.side
        yield _laid_down(hand, self.rules, side, across) if fits else _badges(hand, side)


def _laid_down(cards: Cards, in_force: Rules, side: Side | None, across: int) -> Text:
    """Small cards, each with its points on its lower edge."""
    lines: list[Text] = []
    for start in range(0, len(cards), across):
        faces = [
            [
                Text(line, style=look(side).paint[card.color])
                for line in _face(card, side, in_force.points(card))
            ]
            for card in cards[start : start + across]
        ]
        lines += map(Text().join, zip(*faces, strict=True))
    return Text("\n").join(lines)


def _face(card: Card, side: Side | None, points: int) -> tuple[str, ...]:
    return "╭───╮", f"│{badge(card, side):^3}│", f"╰{points:─>3}╯"


def _badges(cards: Cards, side: Side | None) -> Text:
    return Text(" ").join(
        Text(badge(card, side), style=look(side).paint[card.color]) for card in cards
    )


def _total(scene: Scene, seat: int) -> Text:
    score, target = scene.players[seat].score, scene.rules.target
    filled = min(_BAR, _BAR * score // target) if target else 0
    bar = [(" " + "█" * filled, _ACCENT), ("·" * (_BAR - filled), _QUIET)] if target else []
    return Text.assemble((str(score), "bold"), *bar)


def lobby(say: Sentences, scene: Scene) -> RenderableType:
    """Who has come, and how others can."""
    seats = [Text(f"{n + 1:>2}. {say.player(scene, n)}") for n in range(len(scene.players))]
    invitation = Text(say("lobby.invite"), style=_QUIET), Text(scene.link or "", style=_ACCENT)
    grid = Table.grid(padding=(0, 3), expand=True)
    grid.add_column(ratio=1, overflow="fold")
    grid.add_column(no_wrap=True)
    grid.add_row(Group(*invitation, "", *seats), _qr_code(scene.link or ""))
    return grid


def _qr_code(link: str) -> Text:
    segno.make_qr(link, error="L").terminal(drawn := io.StringIO(), border=2, compact=True)
    return Text(drawn.getvalue().removesuffix("\n"), style="#ffffff on #000000")


def rules(say: Sentences, scene: Scene) -> RenderableType:
    """Exactly how this table plays, and how that differs from the box."""
    page = text.rules_page(scene.rules, say.lang)
    title = text.rules_title(scene.rules, say.lang, scene.preset)
    parts: list[RenderableType] = [Text.assemble((f"{title}. ", "bold"), page["summary"])]
    for section in page["sections"]:
        rulings = Table.grid(padding=(0, 1))
        for ruling in section["rulings"]:
            box = ruling["box"] and text.say(say.lang, "rules.in_box", text=ruling["box"])
            rulings.add_row(
                "•", Text.assemble(ruling["text"], (f" ({box})" if box else "", _QUIET))
            )
        parts += ["", Text(section["title"], style=_ACCENT), Text(section["text"]), rulings]
    return Group(*parts)


def new_cards(say: Sentences, in_force: Rules) -> RenderableType:
    """The cards that this deck has and the classic one lacks, each beside its corner."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    opening, *lines = say.new_cards(in_force)
    kinds = (kind for kind in text.card_kinds(in_force, say.lang) if kind["new"])
    for kind, line in zip(kinds, lines, strict=True):
        grid.add_row(_badges((Card.parse(kind["card"]),), kind["side"]), Text(line))
    return Group(Text(opening), Padding(grid, (1, 0)), Text(say("help.new_cards"), style=_QUIET))


def keys(say: Sentences) -> RenderableType:
    """The help page."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style=_ACCENT, no_wrap=True)
    for name in _KEYS.split():
        grid.add_row(*map(Text, say(f"help.{name}").split("|")))
    return Group(Text(say("help.goal")), Padding(grid, (1, 0)), Text(say("help.mouse")))
