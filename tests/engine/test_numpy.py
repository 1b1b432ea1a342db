"""NumPy's integers and booleans go wherever Python's do, and never come back out."""

import json
import random

import pytest

from unomesa import Match, Move, Round, Rules, Verb, bots
from unomesa.lab import arena

np = pytest.importorskip("numpy")


def played(whole, switch):
    """All that a program gets from a round, as JSON."""
    rules = Rules.preset("party", hand_size=whole(3), jump_in=switch(False), target=whole(0))
    match = Match(rules, whole(3), whole(1), random.Random(1).shuffle)
    round_, bot, seen = match.deal(), bots.create("easy", whole(5)), [rules.to_dict()]
    while match.turn is not None:
        view = round_.view(seat := whole(match.turn))
        move = bot.choose(view)
        target = move.target if move.target is None else whole(move.target)
        move = Move(move.verb, move.cards, move.color, target, switch(move.uno))
        seen += [view.to_dict(), *(event.to_dict() for event in match.apply(seat, move))]
    dealt = Round.deal(rules, whole(4), whole(1), random.Random(2).shuffle, out=[whole(2)])
    again = Round.from_position(rules, dealt.position() | {"turn": whole(3)})
    seen += [dealt.view(whole(0)).to_dict(), again.position(), match.results[0].to_dict()]
    return json.dumps([*seen, match.players, match.dealer])


@pytest.mark.parametrize("whole", ["int64", "uint8"])
def test_a_round_is_the_same_and_ready_for_json(whole):
    assert played(getattr(np, whole), np.bool_) == played(int, bool)


def test_a_contest_and_an_environment():
    def contest(whole):
        result = arena.run(["easy", "baseline"], rounds=whole(2), seed=whole(7), jobs=whole(1))
        return json.dumps({key: result.to_dict()[key] for key in ("seed", "results")})

    assert contest(np.int64) == contest(int)
    assert len(pytest.importorskip("unomesa.env").env(np.int8(20)).possible_agents) == 20


def test_what_python_would_refuse_is_still_refused():
    for wrong in (np.float64(7), np.bool_(True), np.array([7, 7])):
        with pytest.raises(ValueError, match="hand_size cannot be"):
            Rules(hand_size=wrong)
    with pytest.raises(ValueError, match="do not make a move"):
        Move(Verb.CATCH, target=np.float64(1))
