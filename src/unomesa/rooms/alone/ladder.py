"""The ladder's steps, each of which brings in one house rule or one box.

`python -m benchmarks.ladder` measures their order. Results name a step by its `id`: change none.
"""

from __future__ import annotations

from dataclasses import dataclass

from unomesa.engine import Rules
from unomesa.engine.rules import Setting


@dataclass(frozen=True, slots=True)
class Step:
    """The catalogue's `alone.who.ID` says who the opponent is."""

    id: str
    name: str
    bots: tuple[str, ...]  # their levels, the named opponent's first
    brings: dict[str, Setting]  # a preset, or one change to the family's rules
    cards: tuple[int, int] = (7, 7)  # dealt to the player, and to each bot
    rounds: int = 2
    reward: str | None = None  # a felt or a card back

    @property
    def rules(self) -> Rules:
        """Of its match."""
        return Rules.from_dict(self.brings | {"rounds": self.rounds, "hand_size": self.cards[1]})

    @property
    def head_start(self) -> int:
        """The player's."""
        return self.cards[1] - self.cards[0]


_RANDOM, _EASY, _NORMAL, _HARD = ("random",), ("easy",), ("normal",), ("hard",)

STEPS = (
    Step("first", "Pompón", _RANDOM, {"preset": "family"}, (5, 10)),
    Step("several", "Confeti", _RANDOM, {"multi_play": True}, (5, 7), reward="felt_sea"),
    Step("until_playable", "Tofu", _RANDOM, {"draw_until_playable": True}, (5, 9), 1),
    Step("stacking", "Pila", _EASY, {"stacking": "mixed"}, (4, 8), reward="back_sunset"),
    Step("at_will", "Hucha", _EASY, {"draw_at_will": True}, (5, 7), 1),
    Step("on_a_number", "Ábaco", _NORMAL, {"finish_on_number": True}, (5, 7), reward="felt_wine"),
    Step("challenge", "Naipe", _NORMAL, {"draw4": "challenge"}, (6, 7)),
    Step("runs", "Escala", _NORMAL, {"runs": True}, reward="back_waves"),
    Step("teams", "Dúo", _HARD + _NORMAL * 2, {"teams": True}),
    Step("modern", "Vinilo", _EASY * 2, {"preset": "modern"}, reward="felt_slate"),
    Step("deflect", "Espejo", _HARD, {"deflect": True}),
    Step("seven_zero", "Trueque", _NORMAL * 2, {"seven_zero": True}, reward="felt_dusk"),
    Step("jump_in", "Rayo", _HARD + _NORMAL, {"jump_in": True}),
    Step("flip", "Eclipse", _HARD * 2, {"preset": "flip"}, reward="back_stars"),
    Step("no_mercy", "Titán", _HARD * 3, {"preset": "no_mercy"}, rounds=1, reward="back_gold"),
)
BY_ID = {step.id: step for step in STEPS}
