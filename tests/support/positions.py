"""Moments at the table, written as text."""

from unomesa import Move, Round, Rules, events


def stacked(*orders):
    """A shuffle whose nth call puts the nth order's cards on top, and the rest in text order."""
    pending = list(orders)

    def shuffle(cards):
        cards.sort(key=str)
        wanted = pending.pop(0).split() if pending else []
        cards[:0] = [cards.pop([str(card) for card in cards].index(text)) for text in wanted]

    return shuffle


def position(hands, top, pile="", rules=None, shuffle=None, **keys):
    """A round from hands such as "R1 W+4"; `top` is the discards, top first."""
    cards = {
        "hands": [h.split() for h in hands],
        "discards": top.split(),
        "draw_pile": pile.split(),
    }
    return Round.from_position(rules or Rules(), cards | keys, shuffle or stacked())


def dealt(*args, **keys):
    """As `position`, with a history that opens as a real round's does: bots read that."""
    round_ = position(*args, **keys)
    state = round_._state
    state.events += [
        events.Dealt(0, state.counts(), state.sorted_hands()),
        events.TurnedUp(state.discards[-1], returned=False),
    ]
    return round_


def play(round_, *steps):
    """Make moves such as "0 play R1", and return all their events."""
    events = []
    for step in steps:
        seat, move = step.split(" ", 1)
        events += round_.apply(int(seat), Move.parse(move))
    return events
