"""What a newer server sends is passed over; what a newer version stored is refused."""

import pytest

from tests.support.positions import dealt
from unomesa import Card, Rules, View, events, text
from unomesa.engine import Code, Event


def test_a_view_is_read_without_what_is_newer():
    view = dealt(["G1 R1", "B1"], "R5", rules=Rules(jump_in=True)).view(0)
    data = view.to_dict() | {"weather": "fine"}
    data["rules"] |= {"juggling": 3, "scoring": "golf", "hand_size": [7]}
    data["legal_moves"] += ["juggle 2", "play R?"]
    data["history"] = [event | {"loud": True} for event in data["history"]] + [{"type": "juggled"}]
    assert View.from_dict(data) == view


def test_a_card_refused_for_a_newer_reason_is_still_refused_in_words():
    data = dealt(["G1", "B1"], "R5").view(0).to_dict() | {"why_not": ["too_heavy"]}
    refusal = View.from_dict(data).refusal(Card.parse("G1"))
    assert refusal.code is Code.UNKNOWN
    assert text.explain(refusal, "en") == "The rules of this table do not allow that now."


def test_a_newer_event_goes_untold():
    event = Event.from_dict({"type": "juggled", "seat": 0})
    assert (event, text.Narrator("es", "AB").tell(event)) == (events.Unknown(), "")


@pytest.mark.parametrize("switches", [{"juggling": 3}, {"scoring": "golf"}])
def test_stored_rules_are_never_guessed_at(switches):
    with pytest.raises(ValueError, match=next(iter(switches))):
        Rules.from_dict(switches)
