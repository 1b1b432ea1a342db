"""Run by test_contributing.py, on a package that has `fives_skip` and the edition `gifts`."""

import json
import random

import pytest

from harness import invariants
from tests.support.matches import recorded_match
from tests.support.positions import play, position
from unomesa import Card, Round, Rules, View, bots, kernel, records, text
from unomesa.bots.beliefs import Beliefs
from unomesa.coaching.hints import advise

BOTH = {"fives_skip": True, "edition": "gifts"}
TOYS = Rules(**BOTH)


def test_they_do_what_they_say_and_are_told():
    round_ = position(["R5 R1 R2", "G1", "WG B1"], "R3", "Y1 Y2", TOYS)
    happened = play(round_, "0 play R5", "2 play WG:B uno")
    assert (round_.counts, round_.turn, round_.view(0).color) == ((3, 2, 1), 0, "B")
    narrator = text.Narrator("en", ["Ana", "Leo", "Eva"])
    told = " ".join(narrator.tell(event.seen_by(None)) for event in happened)
    assert all(words in told for words in ("Leo loses a turn", "Gift", "Ana draws", "Leo draws"))
    assert (TOYS.points(Card.parse("WG")), len(TOYS.deck(2))) == (40, 112)


def test_neither_is_there_unless_it_is_chosen():
    round_ = position(["R5 R1", "G1", "B1"], "R3")
    play(round_, "0 play R5")
    assert (round_.turn, len(Rules().deck(2))) == (1, 108)
    with pytest.raises(ValueError, match="another edition"):
        position(["WG", "G1"], "R3")


def test_a_hint_knows_that_the_five_stops_whoever_is_about_to_win():
    view = position(["R5 G1 G2", "B1", "B2 B3 B4"], "R3", "Y1", TOYS).view(0)
    assert advise(view).reason.code == "stop"


@pytest.mark.parametrize("preset", ["family", "official", "party"])
def test_every_bot_plays_them_and_no_view_leaks(preset):
    rules, rng, gifts = Rules.preset(preset, **BOTH), random.Random(1), 0
    for seed in range(4):
        round_ = Round.deal(rules, len(bots.NAMES), 0, rng.shuffle)
        while (seat := round_.turn) is not None:
            view = round_.view(seat)
            if rng.random() < 0.1:
                assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
                invariants.check_view(round_, seat, rng)
                invariants.check_listed_moves(round_)
                invariants.check_cards(Round.from_position(rules, Beliefs(view).sample(rng)))
            move = bots.create(bots.NAMES[seat], seed).choose(view)
            gifts += move.card is Card.parse("WG")
            round_.apply(seat, move)
        invariants.check_cards(round_)
    assert gifts
    assert kernel.lacking_switches(TOYS) == ["edition", "fives_skip"]


def test_a_record_holds_them():
    header, entries, match = recorded_match(TOYS.with_switches(target=300))
    written = records.record_text(header, entries)
    assert "play WG:" in written
    assert records.verify(records.parse_record(written.encode())).match.results == match.results
    assert header.to_dict()["rules"].items() >= BOTH.items()
    assert records.parse_rules(records.write_rules(TOYS).encode()) == TOYS


@pytest.mark.parametrize("lang", ["en", "es"])
def test_they_are_offered_and_explained(lang):
    for shown in (text.switch_guide(lang), text.rules_page(TOYS, lang)):
        assert all(f'"switch": "{switch}"' in json.dumps(shown) for switch in BOTH)
