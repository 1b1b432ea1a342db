"""What one seat may know. It is built by adding, never by deleting from the truth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from unomesa.engine.cards import Card, Cards, Color, in_order, notation
from unomesa.engine.errors import Code, Refusal
from unomesa.engine.events import Event, Unknown
from unomesa.engine.legality import legal_moves, why_not_seat
from unomesa.engine.moves import Move
from unomesa.engine.playable import followers, holds_color, may_jump_in, why_not_card
from unomesa.engine.rules import Rules
from unomesa.engine.state import Phase, RoundState


@dataclass(frozen=True, slots=True)
class View:
    """A seat's, or a spectator's, picture of a round. Bots and clients get nothing else."""

    seat: int | None
    rules: Rules
    hand: Cards  # sorted; `why_not` and `followers` go with it, card by card
    why_not: tuple[Code | None, ...]  # None for a card that can be played now
    followers: tuple[Cards, ...]  # the held cards that may follow it in the same move
    drawn: Card | None  # one's own, during the play-or-pass step
    legal_moves: tuple[Move, ...]
    counts: tuple[int, ...]
    out: tuple[int, ...]
    top: Card
    discards: Cards  # top first
    pile_count: int
    color: Color | None
    turn: int | None
    direction: int
    phase: Phase
    penalty: int
    penalty_rank: str | None
    exposed: tuple[int, ...]
    winner: int | None
    points: int | None
    history: tuple[Event, ...]  # what this seat has seen this round
    jump_in_open: bool = False  # for whoever holds the right card

    @property
    def players(self) -> int:
        """The number of seats, with any that are out."""
        return len(self.counts)

    @property
    def partner(self) -> int | None:
        """The seat that shares this one's score, under `teams`."""
        team = () if self.seat is None else self.rules.team_of(self.seat, self.players)
        return next((seat for seat in team if seat != self.seat), None)

    def next_seat(self, seat: int, direction: int | None = None) -> int:
        """The seat in play after this one, in the current direction unless another is given."""
        seat = (seat + (direction or self.direction)) % self.players
        return self.next_seat(seat, direction) if seat in self.out else seat

    def would_bluff(self, card: Card) -> bool:
        """Whether this is a +4 that would start a penalty although the hand has the colour."""
        return card.is_wild_draw and not self.penalty and holds_color(self.hand, self.color)

    def refusal(self, card: Card) -> Refusal | None:
        """Why this card cannot be played now, ready for `text.explain`; None if it can."""
        code = self.why_not[self.hand.index(card)] if card in self.hand else Code.CARD_NOT_HELD
        return Refusal(code, card, self.top, self.color, self.penalty) if code else None

    def to_dict(self, *, brief: bool = False) -> dict[str, Any]:
        """JSON-ready. `brief` leaves out `rules`, `discards` and `history`: the bulky parts."""
        data: dict[str, Any] = {
            "seat": self.seat,
            "hand": notation(self.hand),
            "why_not": [code and str(code) for code in self.why_not],
            "followers": [notation(cards) if cards else [] for cards in self.followers],
            "drawn": self.drawn and self.drawn.text,
            "legal_moves": list(map(str, self.legal_moves)),
            "counts": list(self.counts),
            "out": list(self.out),
            "top": self.top.text,
            "pile_count": self.pile_count,
            "color": self.color and str(self.color),
            "turn": self.turn,
            "direction": self.direction,
            "phase": self.phase,
            "penalty": self.penalty,
            "penalty_rank": self.penalty_rank,
            "exposed": list(self.exposed),
            "winner": self.winner,
            "points": self.points,
            "jump_in_open": self.jump_in_open,
        }
        if not brief:
            data["rules"] = self.rules.to_dict()
            data["discards"] = notation(self.discards)
            data["history"] = [event.to_dict() for event in self.history]
        return data

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> View:
        """The view that `to_dict` wrote, less what is newer. Add `rules` to a brief one first."""
        history = map(Event.from_dict, data.get("history", ()))
        as_written = ("seat", "pile_count", "turn", "direction", "phase", "penalty", "penalty_rank")
        return cls(
            **{key: data[key] for key in (*as_written, "winner", "points")},
            rules=Rules.from_wire(data["rules"]),
            hand=_cards(data["hand"]),
            why_not=tuple(Code.from_wire(code) if code else None for code in data["why_not"]),
            followers=tuple(map(_cards, data["followers"])),
            drawn=Card.parse(data["drawn"]) if data["drawn"] else None,
            legal_moves=Move.from_wire(data["legal_moves"]),
            counts=tuple(data["counts"]),
            out=tuple(data["out"]),
            top=Card.parse(data["top"]),
            discards=_cards(data.get("discards", [data["top"]])),
            color=Color(data["color"]) if data["color"] else None,
            exposed=tuple(data["exposed"]),
            history=tuple(event for event in history if not isinstance(event, Unknown)),
            jump_in_open=data.get("jump_in_open", False),
        )


def build_view(state: RoundState, seat: int | None, history: tuple[Event, ...]) -> View:
    """The public facts, and for a seat its own hand and choices."""
    hand: Cards = ()
    why_not: tuple[Code | None, ...] = ()
    moves: list[Move] = []
    if seat is not None:
        hand, moves = in_order(state.hands[seat]), legal_moves(state, seat)
        idle = why_not_seat(state, seat)
        why_not = tuple([idle or why_not_card(state, seat, card) for card in hand])
    more: list[Cards] = [()] * len(hand)
    if seat is not None and state.book.following:
        for place, card in enumerate(hand):
            if why_not[place] is None:
                others = hand[:place] + hand[place + 1 :]
                more[place] = followers(state, seat, (card,), others) or ()
    return View(
        seat=seat,
        rules=state.rules,
        hand=hand,
        why_not=why_not,
        followers=tuple(more),
        drawn=state.drawn if seat == state.turn else None,
        legal_moves=tuple(moves),
        counts=state.counts(),
        out=state.out,
        top=state.discards[-1],
        discards=tuple(state.discards[::-1]),
        pile_count=len(state.draw_pile),
        color=state.color,
        turn=None if state.phase == "over" else state.turn,
        direction=state.direction,
        phase=state.phase,
        penalty=state.penalty,
        penalty_rank=state.penalty_card.rank if state.penalty_card else None,
        exposed=tuple(sorted(state.exposed)),
        winner=state.winner,
        points=state.points,
        history=history,
        jump_in_open=may_jump_in(state),
    )


def _cards(texts: list[str]) -> Cards:
    return tuple(map(Card.parse, texts))
