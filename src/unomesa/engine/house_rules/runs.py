"""Before drawing, a number may be followed by those of its colour that go up, or down, by one."""

from __future__ import annotations

from itertools import count, takewhile

from unomesa.engine.cards import Card, Cards
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.refusals import Code
from unomesa.engine.several_cards import Tail


class Runs(HouseRule):
    wrong_tail = Code.NOT_A_RUN

    def tails(self, first: Card, held: Cards, *, answering: bool) -> list[Tail] | None:
        if not first.is_number:
            return None
        suit = {int(c.rank): c for c in held if c.color is first.color and c.is_number}
        ways = (count(int(first.rank) + step, step) for step in (1, -1))
        return [Tail.run(suit[n] for n in takewhile(suit.__contains__, way)) for way in ways]
