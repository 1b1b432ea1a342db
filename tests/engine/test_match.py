import pytest

from tests.support.positions import play, position
from unomesa import IllegalMove, Match, Move, Rules


def finish(match, *hands):
    """Play a round in which the seat holding only R1 goes out at once."""
    match.deal()
    winner = hands.index("R1")
    match.round = position(hands, "R5", rules=match.rules, turn=winner, out=match.out)
    play(match, f"{winner} play R1")
    return match.results[-1]


def test_the_winner_scores_and_the_deal_moves_up_until_the_target():
    match = Match(Rules(target=100), 3, dealer=2)
    result = finish(match, "R1", "W G9", "B+2")
    assert (result.points, result.counted, match.scores) == (69, (0, 59, 10), (69, 0, 0))
    assert (match.dealer, match.winners) == (0, ())
    finish(match, "R1", "GS G9", "B2")
    assert (match.scores, match.winners) == ((100, 0, 0), (0,))
    with pytest.raises(ValueError, match="over"):
        match.deal()


def test_nothing_is_dealt_over_a_round_or_played_before_one():
    match = Match(Rules(), 2)
    with pytest.raises(IllegalMove):
        match.apply(0, Move.parse("draw"))
    match.deal()
    with pytest.raises(ValueError, match="still in play"):
        match.deal()


def test_the_first_dealer_is_drawn_by_lot():
    assert {Match(Rules(), 3).dealer for _ in range(200)} == {0, 1, 2}


@pytest.mark.parametrize("scoring", ["winner", "lowest", "elimination"])
def test_with_no_target_the_rounds_winner_wins(scoring):
    match = Match(Rules(target=0, scoring=scoring), 3)
    result = finish(match, "G0", "R1", "W")
    assert (match.winners, result.eliminated, result.points) == ((1,), (), 50)


def test_partners_share_a_score_and_the_win():
    match = Match(Rules(teams=True, target=10), 4)
    finish(match, "G5", "W", "G6", "R1")
    assert (match.scores, match.winners) == ((0, 11, 0, 11), (1, 3))


def test_a_tie_for_lowest_plays_another_round():
    match = Match(Rules(scoring="lowest", target=50), 3)
    finish(match, "R1", "G0", "W")
    assert (match.scores, match.winners) == ((0, 0, 50), ())
    finish(match, "G2", "G1", "R1")
    assert match.winners == (1,)


def test_a_team_adds_both_hands_and_the_winning_team_nothing():
    match = Match(Rules(scoring="lowest", teams=True, target=50), 4)
    result = finish(match, "R1", "G5", "W+4", "W")
    assert (match.scores, result.points, match.winners) == ((0, 55, 0, 55), 55, (0, 2))


def test_the_eliminated_keep_their_seats_and_the_decks_stay():
    match = Match(Rules(scoring="elimination", target=50), 11, dealer=0)
    result = finish(match, "R1", *["W"] * 9, "G9")
    assert (result.eliminated, match.dealer, match.winners) == (tuple(range(1, 10)), 10, ())
    round_ = Match(match.rules, 11, match.dealer, results=match.results).deal()
    assert sum(round_.counts) + round_.view(None).pile_count == 215
    assert round_.counts == (7, *[0] * 9, 7)
    finish(match, "W", *[""] * 9, "R1")
    assert match.winners == (10,)


def test_a_team_leaves_together():
    match = Match(Rules(scoring="elimination", teams=True, target=50), 6)
    assert finish(match, "R1", "GS", "G1", "W", "GS G+2", "G1").eliminated == (1, 4)
    finish(match, "W", "", "R1", "G1", "", "W")
    assert match.winners == (2, 5)


@pytest.mark.parametrize("called", [False, True])
def test_after_the_last_round_the_best_score_wins_and_a_tie_plays_another(called):
    match = Match(Rules(rounds=0 if called else 2), 3)
    finish(match, "R1", "G5", "G0")
    if called:
        assert not match.is_last_round
        match.call_last_round()
    assert (match.winners, match.is_last_round) == ((), True)
    finish(match, "G5", "R1", "G0")
    assert (match.scores, match.winners) == ((5, 5, 0), ())
    finish(match, "G3", "G3", "R1")
    assert match.winners == (2,)


def test_the_last_rounds_winner_need_not_win_the_match():
    match = Match(Rules(rounds=2, teams=True), 4)
    finish(match, "R1", "W", "G1", "W")
    finish(match, "G1", "R1", "G1", "G1")
    assert match.winners == (0, 2)


@pytest.mark.parametrize("scoring", ["lowest", "elimination"])
def test_the_best_score_may_be_the_lowest(scoring):
    match = Match(Rules(rounds=1, scoring=scoring), 3)
    finish(match, "G5", "R1", "W")
    assert match.winners == (1,)


def test_stopping_drops_the_round_and_tied_leaders_share_the_win():
    match = Match(Rules(), 3)
    with pytest.raises(ValueError, match="no round"):
        match.stop()
    finish(match, "R1", "G5", "G0")
    finish(match, "G5", "R1", "G0")
    match.deal()
    match.stop()
    assert (match.winners, match.turn, len(match.results)) == ((0, 1), None, 2)
    assert Match(match.rules, 3, results=match.results).winners == (0, 1)
    for late in (match.stop, match.call_last_round, match.deal):
        with pytest.raises(ValueError, match="over"):
            late()
