"""Where the hidden cards probably are, from what one seat has seen. Pure Python."""

from __future__ import annotations

import random
from collections import Counter
from itertools import chain, cycle
from typing import Any

from unomesa.bots.inference import is_known, read_hands
from unomesa.bots.memory import Memory, color_before
from unomesa.engine import Card, Code, Round, Verb, View, events
from unomesa.engine.cards import TwoFaced, notation, other_side
from unomesa.engine.play.playable import holds_color


class Beliefs:
    """Build it once for a view, then `sample` as many worlds as needed."""

    def __init__(self, view: View) -> None:
        if view.seat is None:
            raise ValueError("beliefs belong to a seat, not to a spectator")
        self.view = view
        self.hands = read_hands(view)
        cards = Counter(deck := view.rules.book.edition.faces_for(view.players, view.side))
        self.unseen: list[Card] = list((cards - Counter(view.hand + view.discards)).elements())
        hidden = sum(view.counts) - len(view.hand) + view.pile_count + view.set_aside
        # A position may be made up of any cards, even more of a face than the decks have.
        self.unseen += (deck * 2)[: max(0, hidden - len(self.unseen))]
        self.accused = _accused(view)
        self.color_before = None if self.accused is None else color_before(view, Memory(view))

    def round(self, rng: random.Random) -> Round:
        """As `sample`, with the match and what the seat has seen."""
        view, shuffle = self.view, random.Random(rng.getrandbits(64)).shuffle
        round_ = Round.from_position(view.rules, self.sample(rng), shuffle)
        round_.place_in(view.match, view.history)
        return round_

    def sample(self, rng: random.Random) -> dict[str, Any]:
        """One whole position that fits the view, for `Round.from_position`."""
        view, pile = self.view, self.unseen.copy()
        places = view.rules.book.edition.places
        hands = [list(view.hand) if seat == view.seat else [] for seat in range(view.players)]
        for seat, likelihood in self._places(rng):
            for _ in range(8):  # usually one of a few tries is accepted, which is quicker
                if rng.random() < likelihood[places[pile[at := int(rng.random() * len(pile))]]]:
                    break
            else:
                at = rng.choices(range(len(pile)), [likelihood[places[c]] for c in pile])[0]
            hands[seat].append(pile.pop(at))
        rng.shuffle(pile)
        drawn = view.drawn or (hands[view.turn or 0][-1] if view.phase == "drawn" else None)
        shown = view.to_dict(brief=True)
        public = ("color", "turn", "direction", "phase", "penalty", "penalty_rank", "exposed")
        refused = view.seat != view.turn and Code.NOT_AN_ANSWER in view.why_not
        rarer = ("side", "color_ends_turn", "finished", "knocked_out")
        aside = pile[view.pile_count :][: view.set_aside]
        piles = [pile[: view.pile_count], list(view.discards), aside]
        *held, draw_pile, discards, aside = self._with_backs(hands + piles, rng)
        return {
            **{key: shown[key] for key in (*public, "winner", "points")},
            # The moment may be open although even the top card's twin would be refused.
            "jump_in_open": view.jump_in_open or Code.NOT_IDENTICAL in view.why_not or refused,
            **{key: shown[key] for key in rarer if key in shown},
            **({"set_aside": notation(aside)} if aside else {}),
            "out": [seat for seat in view.out if seat not in view.finished + view.knocked_out],
            "hands": [notation(hand) for hand in held],
            "draw_pile": notation(draw_pile),
            "discards": notation(discards),
            "drawn": drawn and drawn.text,
            "suspect": self._suspect(hands),
        }

    def _with_backs(self, heaps: list[list[Card]], rng: random.Random) -> list[list[Card]]:
        """The hands and then the piles, with any second faces: those seen, and the rest by lot.

        Which face is behind which is fixed, but a person would not know it, so neither do we.
        """
        view = self.view
        if view.side is None:
            return heaps
        seen = [rng.sample(backs, len(backs)) for backs in view.backs]
        seen += [[view.pile_back] if view.pile_back else [], [], []]
        deck = view.rules.book.edition.faces_for(view.players, other_side(view.side))
        spare = list((Counter(deck) - Counter(chain(*seen))).elements())
        rng.shuffle(spare)
        unseen = chain(spare, cycle(deck))
        return [
            list(map(TwoFaced.of, fronts, chain(backs, unseen)))
            for fronts, backs in zip(heaps, seen, strict=True)
        ]

    def _places(self, rng: random.Random) -> list[tuple[int, list[float]]]:
        """Each hidden card's seat and likelihood; those that have fewest faces to take first."""
        places = []
        for seat, groups in enumerate(self.hands):
            # One offset rounds all of a hand's groups, which keeps the total exact.
            mark = rng.uniform(0.001, 0.999)
            for group in groups:
                mark -= group.count
                while mark < 0:
                    places.append((seat, group.likelihood))
                    mark += 1
        return sorted(places, key=lambda place: not is_known(place[1]))

    def _suspect(self, hands: list[list[Card]]) -> dict[str, Any] | None:
        if self.accused is None:
            return None
        hand = hands[self.accused]
        bluff = self.color_before is not None and holds_color(hand, self.color_before)
        return {"seat": self.accused, "bluff": bluff, "hand": notation(hand)}


def _accused(view: View) -> int | None:
    """The seat whose +4 can still be challenged."""
    if view.turn is None or view.rules.draw4 != "challenge":
        return None
    seat = view.next_seat(view.turn, -view.direction)
    if view.seat == view.turn:
        return seat if any(move.verb is Verb.CHALLENGE for move in view.legal_moves) else None
    plays = (event.seat for event in reversed(view.history) if isinstance(event, events.Played))
    started_it = view.top.is_wild_draw and view.penalty == view.top.effect.draws
    return seat if started_it and next(plays, seat) == seat else None


_latest: list[Beliefs] = []


def sample(view: View, rng: random.Random | None = None) -> Round:
    """A whole round that fits all that the seat has seen, and gives it the same view.

    Hidden cards are dealt by how likely they are. The round's history is the seat's own.
    """
    # A search samples one view many times, and reading its history is most of the cost.
    beliefs = next((known for known in _latest if known.view is view), None) or Beliefs(view)
    _latest[:] = [beliefs]
    return beliefs.round(rng or random.Random())
