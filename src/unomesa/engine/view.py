"""What one seat may know. It is built by adding, never by deleting from the truth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from unomesa.engine.cards import Card, Cards, Color, Side, buried_by, in_order, notation
from unomesa.engine.events import Event, Unknown
from unomesa.engine.moves import Move
from unomesa.engine.plain import to_plain
from unomesa.engine.play.legality import legal_moves, why_not_seat
from unomesa.engine.play.playable import holds_color, may_jump_in, why_not_card
from unomesa.engine.play.state import Phase, RoundState
from unomesa.engine.refusals import Code, Refusal
from unomesa.engine.results import Standing
from unomesa.engine.rules import Rules
from unomesa.engine.several_cards import Tail

History = tuple[Event, ...]


@dataclass(frozen=True)
class View:
    """A seat's, or a spectator's, picture of a round. Bots and clients get nothing else."""

    seat: int | None
    rules: Rules
    hand: Cards  # sorted; `why_not` and `followers` go with it, card by card
    why_not: tuple[Code | None, ...]  # None for a card that can be played now
    followers: tuple[Cards, ...]  # the held cards that may come next in the same move
    drawn: Card | None  # one's own, during the play-or-pass step
    legal_moves: tuple[Move, ...]
    counts: tuple[int, ...]
    out: tuple[int, ...]  # eliminated, finished or knocked out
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
    history: History  # what this seat has seen this round
    jump_in_open: bool = False  # for whoever holds the right card
    color_ends_turn: bool = False  # for whoever names it in the phase `color`
    finished: tuple[int, ...] = ()  # in the order that they went
    knocked_out: tuple[int, ...] = ()
    set_aside: int = 0  # cards
    side: Side | None = None  # None unless the cards have two
    backs: tuple[Cards, ...] = ()  # by seat, sorted: never one's own, and none for a spectator
    pile_back: Card | None = None  # the other face of the draw pile's top card
    match: Standing | None = None  # None for a round that is no part of one

    @property
    def players(self) -> int:
        """The number of seats, with any that are out."""
        return len(self.counts)

    @property
    def partner(self) -> int | None:
        """The seat that shares this one's score, under `teams`."""
        team = () if self.seat is None else self.rules.team_of(self.seat, self.players)
        return next((seat for seat in team if seat != self.seat), None)

    @property
    def penalty_color(self) -> Color | None:
        """The colour that must come up, if the penalty is to draw until it does."""
        last = self.rules.book.draw_cards[self.penalty_rank] if self.penalty_rank else None
        return self.color if last and last.effect.until_color else None

    def tails(self, card: Card) -> tuple[Tail, ...]:
        """The ways in which more cards may follow this held one in its move."""
        if not self.followers[self.hand.index(card)]:
            return ()
        return self.rules.book.tails(self.hand, card, self.penalty > 0)

    def may_follow(self, cards: Cards) -> Cards:
        """The held cards that may come next in a play that so far has these, each once."""
        tails = self.tails(cards[0]) if cards and cards[0] in self.hand else ()
        more = (c for tail in tails for c in tail.cards if tail.allows((*cards[1:], c)))
        return tuple(dict.fromkeys(more))

    def left_after(self, move: Move) -> int:
        """How many cards a play leaves in the hand, before any hand moves."""
        buried = buried_by(move.cards[0], self.hand) if move.cards else ()
        return len(self.hand) - len(move.cards) - len(buried)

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
        return Refusal(code, card, self.top, self.color, self.penalty, self.side) if code else None

    def to_dict(self, *, brief: bool = False) -> dict[str, Any]:
        """JSON-ready. `brief` leaves out `rules`, `discards`, `history` and `match`."""
        return own_part(self) | common_part(self) | ({} if brief else bulky_part(self))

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
            color_ends_turn=data.get("color_ends_turn", False),
            finished=tuple(data.get("finished", ())),
            knocked_out=tuple(data.get("knocked_out", ())),
            set_aside=data.get("set_aside", 0),
            side=data.get("side"),
            backs=tuple(map(_cards, data.get("backs", ()))),
            pile_back=Card.parse(data["pile_back"]) if data.get("pile_back") else None,
            match=Standing.from_dict(data["match"]) if data.get("match") else None,
        )


def build_view(rules: Rules, state: RoundState, seat: int | None, history: History = ()) -> View:
    """The public facts, and for a seat its own hand and choices."""
    hand: Cards = ()
    why_not: tuple[Code | None, ...] = ()
    moves: list[Move] = []
    if seat is not None:
        hand, moves = in_order(state.hands[seat]), legal_moves(state, seat)
        idle = why_not_seat(state, seat)
        why_not = tuple([idle or why_not_card(state, seat, card) for card in hand])
    more: list[Cards] = [()] * len(hand)
    if rules.book.following and seat == state.turn and state.phase == "play":
        for place, card in enumerate(hand):
            if why_not[place] is None:
                tails = rules.book.tails(hand, card, state.penalty > 0)
                more[place] = in_order(
                    c for t in tails for c in t.cards[: 1 if t.ordered else None]
                )
    fields: dict[str, Any] = {
        "seat": seat,
        "rules": rules,
        "hand": hand,
        "why_not": why_not,
        "followers": tuple(more),
        "drawn": state.drawn if seat == state.turn else None,
        "legal_moves": tuple(moves),
        "counts": state.counts(),
        "out": state.out,
        "top": state.discards[-1],
        "discards": tuple(state.discards[::-1]),
        "pile_count": len(state.draw_pile),
        "color": state.color,
        "turn": None if state.phase == "over" else state.turn,
        "direction": state.direction,
        "phase": state.phase,
        "penalty": state.penalty,
        "penalty_rank": state.penalty_card.rank if state.penalty_card else None,
        "exposed": tuple(sorted(state.exposed)),
        "winner": state.winner,
        "points": state.points,
        "history": history,
        "jump_in_open": may_jump_in(state),
        "color_ends_turn": state.color_ends_turn,
        "finished": state.finished,
        "knocked_out": state.knocked_out,
        "set_aside": len(state.set_aside),
        "side": state.side,
    }
    if state.standing:
        fields["match"] = state.standing
    if state.side:
        fields["backs"], fields["pile_back"] = state.backs_seen_by(seat)
    # A frozen class's own constructor would cost as much as all the rest.
    object.__setattr__(view := object.__new__(View), "__dict__", fields)
    return view


def own_part(view: View) -> dict[str, Any]:
    """The keys of `to_dict` that differ from seat to seat, less the history."""
    data: dict[str, Any] = {
        "seat": view.seat,
        "hand": notation(view.hand),
        "why_not": [code and str(code) for code in view.why_not],
        "followers": [notation(cards) if cards else [] for cards in view.followers],
        "drawn": view.drawn and view.drawn.text,
        "legal_moves": list(map(str, view.legal_moves)),
    }
    if any(view.followers):
        data["tails"] = [list(map(to_plain, view.tails(card))) for card in view.hand]
    if view.backs:
        data["backs"] = list(map(notation, view.backs))
    if view.pile_back:
        data["pile_back"] = view.pile_back.text
    return _with_buries(data, view.hand)


def _with_buries(data: dict[str, Any], hand: Cards) -> dict[str, Any]:
    """What each Discard All would take with it, so that no client has to work it out."""
    if any(buried_by(card, hand) for card in hand if card.effect.buries):
        data["buries"] = [notation(buried_by(card, hand)) for card in hand]
    return data


def waiting_part(seat: int, hand: Cards) -> dict[str, Any]:
    """The `own_part` of a seat that holds these one-sided cards and has no move, without a View."""
    data = {
        "seat": seat,
        "hand": notation(hand),
        "why_not": [str(Code.NOT_YOUR_TURN)] * len(hand),
        "followers": [[]] * len(hand),
        "drawn": None,
        "legal_moves": [],
    }
    return _with_buries(data, hand)


def common_part(view: View) -> dict[str, Any]:
    """The keys of a brief `to_dict` that are the same for everyone."""
    data: dict[str, Any] = {
        "counts": list(view.counts),
        "out": list(view.out),
        "top": view.top.text,
        "pile_count": view.pile_count,
        "color": view.color and str(view.color),
        "turn": view.turn,
        "direction": view.direction,
        "phase": view.phase,
        "penalty": view.penalty,
        "penalty_rank": view.penalty_rank,
        "exposed": list(view.exposed),
        "winner": view.winner,
        "points": view.points,
        "jump_in_open": view.jump_in_open,
    }
    if view.out or view.side or view.color_ends_turn or view.set_aside or view.penalty_color:
        data |= _unless_empty(
            color_ends_turn=view.color_ends_turn,
            finished=list(view.finished),
            knocked_out=list(view.knocked_out),
            set_aside=view.set_aside,
            side=view.side,
            penalty_color=view.penalty_color and str(view.penalty_color),
        )
    return data


def bulky_part(view: View) -> dict[str, Any]:
    """The keys that a brief `to_dict` leaves out."""
    return {
        "rules": view.rules.to_dict(),
        "discards": notation(view.discards),
        "history": [event.to_dict() for event in view.history],
    } | _unless_empty(match=view.match and view.match.to_dict())


def _unless_empty(**keys: object) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _cards(texts: list[str]) -> Cards:
    return tuple(map(Card.parse, texts))
