"""The terminal's sentences in one language, for both front ends and for `uno replay`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from unomesa import text
from unomesa.engine import Card, Color, Event, Move, RoundResult, Rules, Side, Verb, View, events
from unomesa.engine.cards import other_side
from unomesa.terminal.scene import Scene


@dataclass(frozen=True, slots=True)
class Sentences:
    """Call it with a key of the catalogue's `terminal` area, without the prefix."""

    lang: str

    def __call__(self, key: str, /, **args: object) -> str:
        return text.say(self.lang, f"terminal.{key}", **args)

    def on(self, side: Side | None) -> Sentences:
        """The same, with the names that the colours have on this side of the cards."""
        return Sentences(text.on_side(self.lang, side))

    def color(self, color: Color) -> str:
        """`red`."""
        return text.color_name(color, self.lang)

    def card(self, card: Card) -> str:
        """`red 7`."""
        return text.card_name(card, self.lang)

    def cards(self, cards: Iterable[Card]) -> str:
        """`red 7 and blue 7`."""
        return text.card_names(cards, self.lang)

    def listed(self, items: Iterable[str]) -> str:
        """`a, b and c`."""
        return text.listed(self.lang, items)

    def level(self, bot: str) -> str:
        """A bot's level; a record may name one that we do not have."""
        return text.say(self.lang, f"bot.{bot}") if text.has(f"bot.{bot}") else bot

    def match(self, rules: Rules, preset: str | None = None) -> str:
        """`Family · to 500`."""
        goal = self(f"goal.{rules.scoring}", target=rules.target) if rules.target else self("goal")
        return f"{text.rules_title(rules, self.lang, preset)} · {goal}"

    def team_letter(self, scene: Scene, seat: int) -> str:
        """A for the first pair, B for the second; nothing without teams."""
        team = scene.rules.team_of(seat, len(scene.players))
        paired = len(team) > 1 and len(scene.players) % 2 == 0  # a lobby may still be odd
        return ascii_uppercase[team[0]] if paired else ""

    def player(self, scene: Scene, seat: int) -> str:
        """A name, with whatever else there is to know about the player."""
        player, team = scene.players[seat], self.team_letter(scene, seat)
        notes = [
            scene.you == seat and self("seat.you"),
            player.bot and self("seat.bot", level=self.level(player.bot).lower()),
            team and self("seat.team", letter=team),
            self("seat.head_start", count=player.head_start) if player.head_start else "",
            self("seat.away") if player.away else player.slow and self("seat.slow"),
        ]
        said = ", ".join(note for note in notes if note)
        return f"{text.isolated(player.name)} ({said})" if said else player.name

    def move(self, move: Move, view: View) -> str:
        """What a button or a numbered choice says for a turn move."""
        if move.card and move.color:
            return f"{self.card(move.card)} ({self.color(move.color)})"
        if move.card:
            return self.card(move.card)
        if move.color:
            return self.color(move.color)
        if move.verb is Verb.DRAW and view.penalty and not view.penalty_color:
            return self("move.draw_penalty", penalty=view.penalty)
        return self(f"move.{move.verb}")

    def help(self, card: Card, rules: Rules) -> str:
        """`Wild +6: You choose the colour. The next player…`"""
        return f"{self.card(card)}: {text.card_help(card, rules, self.lang)}"

    def new_cards(self, rules: Rules) -> list[str]:
        """What this deck has that the classic one lacks."""
        page = text.rules_page(rules, self.lang)
        title = text.say(self.lang, "rules.section.cards")
        for section in page["sections"]:
            if section["title"] == title:
                return [section["text"], *(ruling["text"] for ruling in section["rulings"])]
        return []

    def absence(self, shown: View | RoundResult, seat: int) -> str:
        """Why a seat holds no cards."""
        if seat in shown.finished:
            return self("seat.finished", place=shown.finished.index(seat) + 1)
        return self("seat.knocked_out" if seat in shown.knocked_out else "seat.out")

    def backs(self, scene: Scene, view: View) -> list[str]:
        """The other faces that the view shows."""
        other = self.on(other_side(view.side))
        named = [
            (name, cards) for name, cards in zip(scene.names, view.backs, strict=False) if cards
        ]
        lines = [self("backs.hand", name=name, cards=other.cards(cards)) for name, cards in named]
        return lines + (
            [self("backs.pile", card=other.card(view.pile_back))] if view.pile_back else []
        )

    def way(self, scene: Scene, way: Move) -> str:
        """One answer to "swap with whom?"."""
        assert scene.view is not None
        assert way.target is not None
        return self.holding(scene, scene.view, way.target)

    def holding(self, scene: Scene, view: View, seat: int) -> str:
        """`Ana (5 cards)`."""
        key = "holding.partner" if seat == view.partner else "holding"
        return self(key, name=scene.names[seat], count=view.counts[seat])

    def score_sheet(
        self, result: RoundResult, names: Sequence[str], you: int | None = None
    ) -> list[str]:
        """The cards that were counted, and the scores that they make."""
        lines = []
        for seat, hand in enumerate(result.hands):
            if seat in result.knocked_out:
                lines.append(
                    self("sheet.knocked_out", name=names[seat], count=result.counted[seat])
                )
            elif hand:
                cards, count = self.on(result.side).cards(hand), result.counted[seat]
                key = "sheet.held.you" if seat == you else "sheet.held"
                lines.append(self(key, name=names[seat], cards=cards, count=count))
        return [*lines, self.scores(result.scores, names)]

    def last_draw(self, happened: Sequence[Event], names: Sequence[str]) -> list[str]:
        """Why a hand grew as the round ended, if it did."""
        match happened:
            case [*_, events.Drew(seat, count, reason="penalty"), events.RoundEnded(blocked=False)]:
                return [self("sheet.last_draw", name=names[seat], count=count)] if count else []
        return []

    def scores(self, scores: Sequence[int], names: Sequence[str]) -> str:
        """`Scores: Ana 120, Leo 35.`"""
        pairs = (
            f"{text.isolated(name)} {score}" for name, score in zip(names, scores, strict=True)
        )
        return self("sheet.scores", scores=", ".join(pairs))
