"""Every byte sent to a seat and to a spectator, held against the match's true record.

What each may know is worked out here from the whole truth, without the engine's own filter.
"""

import json
import random
import re
from dataclasses import dataclass

import httpx
import pytest
from websockets.sync.client import connect

from unomesa import text
from unomesa.engine import events
from unomesa.engine.editions import EDITIONS
from unomesa.protocol import Seat
from unomesa.records import Deal, RecordedMatch, parse_record, replay

ROUNDS = 8
NOTATION = re.compile(r"(?<![\w+])(?:[RGBY](?:[0-9SRDEF]|\+\d)|W(?:R?\+\d+|[CLMX])?)(?![\w+])")
# Sentences about the rules mention Wilds and +4s in general, so only coloured cards go by name.
NAMES = {
    text.card_name(card, text.on_side("en", side)).lower(): card.text
    for edition in ("classic", "flip")
    for side, cards in EDITIONS[edition].sides.items()
    for card in cards
    if card.color
}


@dataclass
class Moment:
    """The truth just after a deal or a move."""

    hands: list
    top: str
    events: tuple  # the round's so far
    secrets: list  # of the rounds that have not ended
    pile_top: str = ""

    def known_to(self, seat, since):
        known = {self.top.partition("/")[0], self.pile_top.partition("/")[2]}
        for holder, hand in enumerate([] if seat is None else self.hands):
            known |= {card.partition("/")[0 if holder == seat else 2] for card in hand}
        played = {one.seat: one.cards[-1] for one in self.events if isinstance(one, events.Played)}
        known |= {card.text for card in played.values()}  # each seat's last
        for event in self.events[since:]:
            known |= {card.text for card in shown_by(event, seat)}
        return known


def shown_by(event, seat):
    match event:
        case events.TurnedUp():
            return [event.card]
        case events.Played():
            return event.cards
        case events.Flipped():
            return [event.top, *(() if seat is None else event.hands[seat])]
        case events.RoundEnded():
            return [card for hand in event.hands for card in hand]
        case events.Drew() if event.seat == seat or event.reason == "roulette":
            return event.cards
        case events.Challenged() if event.seat == seat:
            return event.hand
        case (
            events.Dealt() | events.HandsSwapped() | events.HandsPassed() | events.HandsShuffled()
        ) if seat is not None:
            return event.hands[seat]
    return []


def moments_of(record):
    """By round, and by how many events it has had."""
    match, moments = RecordedMatch(record.header), {}
    secrets = [entry.fair["secret"] for entry in record.entries if isinstance(entry, Deal)]
    for entry, _ in replay(record, match):
        if isinstance(entry, Deal):
            number = entry.round
        position, so_far = match.match.round.position(), match.match.round.events
        unrevealed = secrets[len(match.match.results) :]
        moment = Moment(
            position["hands"],
            position["discards"][0],
            so_far,
            unrevealed,
            *position["draw_pile"][:1],
        )
        moments[number, len(so_far)] = moment
    return moments


def leaks(message, moment, seat, since):
    named = {card for name, card in NAMES.items() if name in message.lower()}
    cards = {*NOTATION.findall(message), *named} - moment.known_to(seat, since)
    return cards | {secret for secret in moment.secrets if secret in message}


def leaks_over_socket(messages, moments, seat):
    """A brief state may name only the hand, the cards on show and what its own events showed."""
    found, number, count = set(), 0, 0
    for message in messages:
        state, since = json.loads(message).get("state"), count
        if state:
            if state["round"] != number:
                number, since, count = state["round"], 0, 0
            count += sum(event["type"] not in ("notice", "reaction") for event in state["events"])
        moment = moments.get((number, count)) if number else Moment([[]], "", (), [])
        over = moment.events and isinstance(moment.events[-1], events.RoundEnded)
        found |= leaks(message, moment, seat, min(since, count - 1) if over else since)
    return found


def play_and_record(seat, socket, screen, http):
    """Play seat 0, drawing and challenging often, and asking for all that a seat can ask for."""
    chance, pushed, shown, fetched = random.Random(0), [], [], []

    def send(command, **fields):
        socket.send(json.dumps({"type": command, "id": f"{len(pushed)} {command}", **fields}))

    while True:
        pushed.append(socket.recv(60))
        if not (state := json.loads(pushed[-1]).get("state")):
            continue
        while not shown or json.loads(shown[-1])["state"]["seq"] < state["seq"]:
            shown.append(screen.recv(60))
        if state["status"] != "playing":
            if state["round"] == ROUNDS or state["winners"]:
                return pushed, shown, fetched
            send("deal")
        elif state["view"]["turn"] == 0:
            if chance.random() < 0.2:
                fetched.append(http.get(f"{seat.link.api}?after=1").text)
                send("deal")  # refused
            moves = state["legal_moves"]
            send("move", move=moves[0 if chance.random() < 0.7 else -1], seq=state["seq"])


@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "official", "teams": True},
        {"preset": "party", "draw4": "challenge", "edition": "modern"},
        {"preset": "flip", "rounds": 3},
    ],
    ids=["partners", "swaps", "backs"],
)
def test_no_hidden_card_or_secret_reaches_a_seat_or_a_spectator(server, rules):
    rules = {**rules, "target": 10_000, "hand_size": 4}
    with (
        Seat.create(server.url, "Ana", rules=rules, bots=["normal"] * 3) as seat,
        connect(seat.link.socket, max_queue=None) as socket,
        connect(seat.link.socket, max_queue=None) as screen,
        httpx.Client(headers={"Authorization": f"Bearer {seat.token}"}) as http,
    ):
        screen.send(json.dumps({"type": "hello", "lang": "en"}))
        socket.send(json.dumps({"type": "hello", "lang": "en", "token": seat.token}))
        pushed, shown, fetched = play_and_record(seat, socket, screen, http)
        moments = moments_of(parse_record(seat.record().encode()))

    assert leaks_over_socket(pushed, moments, 0) == set()
    assert leaks_over_socket(shown, moments, None) == set()
    for reply in fetched:
        state = json.loads(reply)
        moment = moments[state["round"], len(state["view"]["history"])]
        # A recap may reach back into the round before, whose hands have been laid down.
        dealt = [place for place, one in enumerate(state["events"]) if one["type"] == "dealt"]
        state["events"] = state["events"][max(dealt, default=0) :]
        if state["view"].get("side"):  # a Flip has turned the discards over, for all to see
            del state["view"]["discards"]
        assert leaks(json.dumps(state), moment, 0, since=0) == set()
    # The same search does find the seat's cards, if they are taken as sent to a spectator.
    assert leaks_over_socket(pushed, moments, None)
