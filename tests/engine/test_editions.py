"""The other decks and the newer house rules, beyond what a case can say."""

import copy
import pickle
import random

import pytest

from harness.invariants import check_cards
from tests.support.matches import recorded_match
from tests.support.positions import play, position, stacked
from unomesa import Card, Match, Move, Round, Rules, records, text
from unomesa.engine import PRESETS
from unomesa.engine.cards import notation
from unomesa.records.fair import Fair

FLIP = Rules.preset("flip")
NEW = ["modern", "flip", "no_mercy"]


def test_the_presets_are_the_official_rules_with_these_changes():
    changes = {name: PRESETS[name].changes_from(PRESETS["official"]) for name in NEW}
    assert changes == {
        "modern": {"edition": "modern"},
        "flip": {"edition": "flip"},
        "no_mercy": {
            **{"edition": "no_mercy", "stacking": "upwards", "mercy": 25, "draw4": "free"},
            **{"draw_until_playable": True, "must_play_drawn": True, "seven_zero": True},
            **{"target": 1000, "draw_at_will": False, "last_card_draws": False},
        },
    }
    sizes = [[len(PRESETS[name].deck(players)) for players in (6, 7, 10, 11)] for name in NEW]
    assert sizes == [[112, 112, 112, 224], [112, 112, 112, 224], [168, 336, 336, 336]]


def test_classic_rules_are_never_called_by_another_decks_name():
    assert PRESETS["no_mercy"].with_switches(edition="classic").nearest_preset() == "party"


@pytest.mark.parametrize(
    ("switches", "reason"),
    [
        ({"teams": True, "mercy": 20}, "partner alone"),
        ({"teams": True, "play_on": True}, "one partner goes out"),
        ({"edition": "no_mercy"}, "draw4 = free"),
        ({"mercy": 15}, r"takes 0, 16\.\.50"),
    ],
)
def test_what_cannot_go_together_is_refused_with_its_reason(switches, reason):
    with pytest.raises(ValueError, match=reason) as refused:
        Rules(**switches)
    assert all(text.describe(refused.value, lang) for lang in text.LANGUAGES)


def test_no_mercy_without_knock_outs_comes_with_a_warning():
    assert "run long" in text.rules_page(Rules.preset("no_mercy", mercy=0), "en")["summary"]
    assert (
        text.rules_warning(PRESETS["no_mercy"], "en") is text.rules_warning(Rules(), "en") is None
    )


def test_a_seat_sees_the_others_backs_and_a_spectator_only_the_piles():
    round_ = position(["R1/G9 R2/WC", "B1/Y+5 B2/RE"], "R5/B3", "Y1/G4 Y2/G5", FLIP)
    seen = [round_.view(seat).to_dict() for seat in (0, 1, None)]
    assert [view["backs"] for view in seen] == [[[], ["RE", "Y+5"]], [["G9", "WC"], []], [[], []]]
    assert {view["pile_back"] for view in seen} == {"G4"}
    assert not any(hidden in str(seen[0]) for hidden in ("G9", "WC", "B1", "B3", "Y1", "G5"))


@pytest.mark.parametrize(
    ("hands", "rules", "keys", "why"),
    [
        (["R1", "G1/G1"], FLIP, {}, "both its faces"),
        (["R1/G1", "G1"], Rules(), {}, "another edition"),
        (["R0/G1", "G1/G1"], FLIP, {}, "another edition"),
        (["R1/G1", "G1/G1"], FLIP, {"side": "grey"}, "side"),
        (["R1", "G1", ""], Rules(), {"finished": [2]}, "play_on"),
        (["R1", "G1", ""], Rules(play_on=True), {"finished": [2], "out": [2]}, "once"),
        (["R1", ""], Rules(mercy=16), {"knocked_out": [1]}, "two seats"),
    ],
)
def test_a_position_that_cannot_be_is_refused(hands, rules, keys, why):
    with pytest.raises(ValueError, match=why):
        position(hands, "R5/R5" if rules is FLIP else "R5", rules=rules, **keys)


def test_a_move_names_only_the_face_in_play():
    with pytest.raises(ValueError, match="not a card"):
        Move.parse("play R7/G3")


def test_no_mercy_deals_again_if_no_number_is_left_to_turn_up():
    rules = Rules.preset("no_mercy", hand_size=14)
    numbers = " ".join(card.text for card in rules.deck(6) if card.is_number)
    round_ = Round.deal(rules, 6, 0, stacked(numbers))
    assert round_.view(0).top.is_number
    assert [event.kind for event in round_.events].count("dealt") == 1
    check_cards(round_)
    with pytest.raises(ValueError, match="never leaves"):
        Round.deal(rules, 6, 0, lambda cards: cards.sort(key=lambda card: not card.is_number))


def test_a_view_says_how_a_play_may_go_on():
    rules = Rules(runs=True, multi_play=True, multi_action=True, finish_on_number=True)
    view = position(["R2 R3 R4 R5 G3", "B1"], "R9", rules=rules).view(0)
    assert view.to_dict()["tails"][1] == [
        {"cards": ["G3"], "ordered": False, "most": 1},
        {"cards": ["R4", "R5"], "ordered": True, "most": 2},
        {"cards": ["R2"], "ordered": True, "most": 1},
    ]
    assert notation(view.followers[1]) == ["R2", "R4", "G3"]
    assert notation(view.may_follow(Move.parse("play R3 R4").cards)) == ["R5"]
    view = position(["RS GS BS", "B1"], "R9", rules=rules).view(0)
    assert view.to_dict()["tails"][0] == [{"cards": ["GS", "BS"], "ordered": False, "most": 1}]


def test_a_knock_out_counts_250_on_the_score_sheet_and_lasts_one_round():
    match = Match(Rules(mercy=16, play_on=True, scoring="lowest"), 4)
    match.deal()
    match.round = position(["R+2", "G1 " * 14, "R1", "B9"], "R5", "Y1 Y2", match.rules)
    play(match, "0 play R+2", "1 draw", "2 play R1")
    result = match.results[-1]
    assert (result.finished, result.knocked_out, result.points) == ((0, 2), (1,), 259)
    assert result.counted == match.scores == (0, 250, 0, 9)
    assert (type(result).from_dict(result.to_dict()), all(match.deal().counts)) == (result, True)


@pytest.mark.parametrize("preset", NEW)
def test_a_match_is_recorded_and_verified_and_a_round_can_be_copied(preset):
    header, entries, match = recorded_match(Rules.preset(preset, rounds=3), "ABC")
    record = records.parse_record(records.record_text(header, entries).encode())
    assert (record.header.version, records.verify(record).match.results) == (1, match.results)
    round_ = Round.deal(header.rules, 3, 0, random.Random(1).shuffle)
    for twin in (copy.deepcopy(round_), pickle.loads(pickle.dumps(round_))):
        assert (twin.position(), twin.view(1)) == (round_.position(), round_.view(1))


@pytest.mark.parametrize("preset", NEW)
def test_a_checkable_shuffle_starts_from_the_order_that_the_manual_gives(preset):
    classic = [*"0123456789SR", "+2", "", "+4"]

    def place(face):
        rank = face[1:]
        return "RGBYW".index(face[0]), [*classic, rank].index(rank), len(rank), rank

    deck = list(PRESETS[preset].deck(2))
    by_hand = sorted(notation(deck), key=lambda card: list(map(place, card.split("/"))))
    assert notation(sorted(deck)) == by_hand
    fair = Fair.of("00" * 32, [None, None])
    assert fair.shuffled(0, deck) == fair.shuffled(0, deck[::-1])


@pytest.mark.parametrize("lang", text.LANGUAGES)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_kind_of_card_has_a_name_and_a_sentence_of_its_own(preset, lang):
    kinds = [kind for kind in text.card_kinds(PRESETS[preset], lang) if not kind["name"].isdigit()]
    assert (
        len({kind["name"] for kind in kinds}) == len({kind["text"] for kind in kinds}) == len(kinds)
    )
    assert any(kind["new"] for kind in kinds) == (preset in NEW)


def test_a_cards_sentence_follows_the_tables_rules():
    def said(card, **switches):
        return text.card_help(Card.parse(card), Rules(**switches), "en")

    assert "swap hands" in said("R7", seven_zero=True)
    assert "swap hands" not in said("R7")
    assert ("stack" in said("R+2"), "stack" in said("W+4")) == (True, False)
    assert "and then plays" in said("W+4", draw4_skips=False)
