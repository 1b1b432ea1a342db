import random
import re
from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import sqrt
from pathlib import Path

import pytest

from tests.support.fair_rounds import PLAYERS, as_file, fair_round
from unomesa import Rules
from unomesa.engine.editions import CLASSIC
from unomesa.records import WrongRecord, parse_record, verify
from unomesa.records.fair import Fair, _below, commit, new_secret

SECRET, PART = "00" * 32, "ab" * 32
DOC = Path(__file__).parents[2] / "docs" / "shuffles.md"


def test_the_algorithm_is_frozen():
    fair = Fair.of(SECRET, [PART, None])
    assert fair.commitment == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    assert " ".join(map(str, fair.shuffled(0, CLASSIC.deck)[:8])) == "YR B4 Y4 R9 B0 G1 G9 W+4"
    assert " ".join(map(str, fair.shuffled(1, CLASSIC.deck)[:8])) == "B7 Y+2 G4 Y0 R6 R1 BS W"


def test_the_manual_s_own_program_gives_the_same_shuffles():
    manual = {}
    exec(re.search(r"```python\n(.*?)```", DOC.read_text(encoding="utf-8"), re.S)[1], manual)
    rng = random.Random(1)
    for number in range(20):
        fair = Fair.of(rng.randbytes(32).hex(), [None, rng.randbytes(32).hex()])
        cards = rng.sample(CLASSIC.deck * 2, rng.randint(1, 216))
        theirs = manual["shuffled"](fair.secret, fair.contributions, number, map(str, cards))
        assert theirs == list(map(str, fair.shuffled(number, cards)))


def test_every_part_changes_the_order():
    fairs = [
        Fair.of(SECRET, [PART, None]),
        Fair.of(SECRET, [None, PART]),
        Fair.of(SECRET, [None, None]),
        Fair.of(SECRET, [PART, PART]),
        Fair.of(PART, [PART, None]),
    ]
    assert (
        len({tuple(fair.shuffled(number, CLASSIC.deck)) for fair in fairs for number in (0, 1)})
        == 10
    )


def test_secrets_are_fresh_and_committed_in_hex():
    one, other = new_secret(), new_secret()
    assert one != other
    assert re.fullmatch("[0-9a-f]{128}", one + commit(one))


def test_a_shuffler_can_pick_up_in_the_middle_of_a_round():
    fair, cards = Fair.of(SECRET, [PART, None]), list(CLASSIC.deck)
    fair.shuffler(done=3)(cards)
    assert fair.gives(3, cards)
    assert not fair.gives(2, cards)


def test_words_that_would_favour_low_places_are_passed_over():
    usable = 2**32 - 2**32 % 108
    assert _below(108, iter([usable, 2**32 - 1, usable - 1])) == 107


def deviations(seen, expected, freedom):
    """How far Pearson's chi-squared is from its mean, in standard deviations."""
    statistic = sum((seen[cell] - count) ** 2 / count for cell, count in expected.items())
    return abs(statistic - freedom) / sqrt(2 * freedom)


def deals(count, cards):
    """Only one contribution varies, and only as a counter: the least luck that a round can get."""
    return (Fair.of(SECRET, [f"{n:064x}", None]).shuffled(0, cards) for n in range(count))


def test_every_order_of_five_cards_is_as_likely():
    seen = Counter(map(tuple, deals(12_000, CLASSIC.faces[:5])))
    assert deviations(seen, dict.fromkeys(permutations(CLASSIC.faces[:5]), 100), 119) < 3.5


def test_every_card_is_as_likely_at_every_place_in_the_deck():
    seen = Counter(cell for deck in deals(2_160, CLASSIC.deck) for cell in enumerate(deck))
    expected = {
        (place, card): 20 * CLASSIC.deck.count(card)
        for place in range(108)
        for card in CLASSIC.faces
    }
    assert deviations(seen, expected, 108 * 53) < 3.5


def test_that_measure_would_notice_a_biased_shuffle():
    rng, seen = random.Random(1), Counter()
    for _ in range(12_000):
        pile = list(CLASSIC.faces[:5])
        for place in range(5):
            other = rng.randrange(5)
            pile[place], pile[other] = pile[other], pile[place]
        seen[tuple(pile)] += 1
    assert deviations(seen, dict.fromkeys(permutations(CLASSIC.faces[:5]), 100), 119) > 10


def wrong(header, entries):
    with pytest.raises(WrongRecord) as caught:
        verify(parse_record(as_file(header, entries)))
    return int(caught.value.details["line"]), caught.value.details["problem"].code


@pytest.fixture(scope="module")
def reshuffled():
    """A round with at least one reshuffle."""
    rules, players = Rules(hand_size=14), PLAYERS * 2
    rounds = (fair_round(seed, rules, players) for seed in range(50))
    return next(one for one in rounds if any(entry.shuffles for entry in one[1][1:]))


def test_an_honest_record_passes_in_either_letter_case(reshuffled):
    data = as_file(*reshuffled)
    assert verify(parse_record(data)).match.results
    shouted = re.sub(rb"[0-9a-f]{64}", lambda digits: digits[0].upper(), data)
    assert verify(parse_record(shouted)).match.results


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda fair: {"secret": SECRET}, "commitment_broken"),
        (lambda fair: {"commitment": SECRET}, "commitment_broken"),
        (lambda fair: {"secret": SECRET, "commitment": commit(SECRET)}, "shuffle_not_derived"),
        (lambda fair: {"contributions": [None, None, None]}, "shuffle_not_derived"),
        (lambda fair: {"contributions": [PART, None, None]}, "shuffle_not_derived"),
        (
            lambda fair: {"contributions": [None, fair["contributions"][0], None]},
            "shuffle_not_derived",
        ),
        (lambda fair: {"contributions": [None, None, PART]}, "bot_contributed"),
        (lambda fair: {"contributions": [None]}, "fair_unreadable"),
        (lambda fair: {"contributions": [7, None, None]}, "fair_unreadable"),
        (lambda fair: {"secret": None}, "fair_unreadable"),
        (lambda fair: {"secret": fair["secret"] + "\n"}, "fair_unreadable"),
        (lambda fair: {"algorithm": 2}, "fair_unreadable"),
        (lambda fair: {"algorithm": True}, "fair_unreadable"),
    ],
)
def test_an_altered_reveal_is_named_at_the_deal(change, code):
    header, (deal, *steps) = fair_round()
    altered = replace(deal, fair=deal.fair | change(deal.fair))
    assert wrong(header, [altered, *steps]) == (2, code)


def test_two_cards_exchanged_in_any_shuffle_are_named_at_that_line(reshuffled):
    header, entries = reshuffled
    for place, entry in enumerate(entries):
        if entry.shuffles:
            *before, cards = entry.shuffles
            # At the bottom of the pile, where no move would give it away.
            other = max(n for n, card in enumerate(cards) if card is not cards[-1])
            altered = (*cards[:other], *reversed(cards[other:]))
            forged = [*entries[:place], replace(entry, shuffles=(*before, altered))]
            assert wrong(header, forged) == (place + 2, "shuffle_not_derived")
