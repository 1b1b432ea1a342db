import random
from contextlib import suppress

import pytest

from unomesa import Round
from unomesa.engine import PRESETS, SWITCHES, BadRules, Color, IllegalMove, Move
from unomesa.engine.cards import buried_by
from unomesa.engine.moves import DRAW, Verb
from unomesa.engine.rules import changes_round
from unomesa.rooms import CommandRefused, ruling


def ask(top, cards, lang="en", **moment):
    verdict = ruling(lang, top, cards.split(), **moment)
    return verdict["allowed"], verdict["text"]


def test_a_stack_says_what_it_comes_to():
    assert ask("R+2", "G+2", penalty=4) == (
        True,
        "The next player faces 6 cards. If they draw, they also lose their turn.",
    )
    assert ask("R+2", "G+2", rules={"preset": "official"}) == (
        False,
        "You cannot play green +2: it does not answer the penalty.",
    )
    assert ask("R+2", "R5", penalty=0) == (True, "Then the next player plays.")


def test_a_yes_that_hangs_on_the_rest_of_the_hand_says_so():
    rules = {"draw4": "no_color"}
    assert ask("R5", "W+4", rules=rules)[1].startswith("But only if you do not hold a red card.")
    assert ask("R5", "W+4", rules=rules, others=["R1"])[0] is False
    assert "may challenge" in ask("R5", "W+4", rules={"draw4": "challenge"})[1]


def test_the_moment_and_the_house_rules_count():
    assert ask("R5", "R5", when="off_turn")[0] is False
    assert ask("R5", "R5", when="off_turn", rules={"jump_in": True})[0] is True
    assert ask("R5", "G5 B5", rules={"multi_play": True})[0] is True
    assert ask("R5", "G5 B5", rules={"multi_play": True}, when="drawn")[0] is False
    assert ask("R5", "RS", last=True) == (True, "You go out.")
    assert ask("R5", "RS", last=True, rules={"finish_on_number": True})[0] is False
    assert ask("R5", "RR", players=2, rules={"preset": "official"}, lang="es")[1].endswith(
        "Tu rival pierde el turno. Vuelves a jugar tú."
    )
    assert "pink" in ask("R5", "G3", rules={"preset": "flip"}, side="dark")[1]


@pytest.mark.parametrize(
    ("question", "code"),
    [
        ({"top": "WX"}, "bad_card"),
        ({"top": "W"}, "bad_request"),
        ({"rules": {"teams": True}}, "cannot_deal"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(question, code):
    with pytest.raises(CommandRefused) as refused:
        ruling("en", **{"top": "R1", "cards": ["R2"], "players": 3} | question)
    assert refused.value.code == code


FLIP, NO_MERCY = {"preset": "flip"}, {"preset": "no_mercy"}


@pytest.mark.parametrize(
    ("top", "cards", "moment", "reason"),
    [
        ("R+2", "G+2", {"when": "drawn"}, "whole penalty"),
        ("R5", "R6", {"when": "drawn", "rules": {"draw_ends_turn": True}}, "ended your turn"),
        ("R5", "R6", {"when": "drawn", "others": ["R1"]}, "You cannot draw"),
        ("R5", "R6", {"when": "drawn", "last": True}, "your only one"),
        ("WL", "W+10", {"rules": NO_MERCY, "color": "R"}, "cannot answer"),
        ("WL", "W+10", {"rules": NO_MERCY}, "cannot answer"),
        ("R5", "R+2", {"penalty": 2}, "never leave 2"),
        ("R+2", "G+2", {"penalty": 3}, "never leave 3"),
        ("R+2", "G+2", {"penalty": 18, "rules": {"stacking": "draw2"}}, "never leave 18"),
        ("R+2", "G+2", {"penalty": 4, "rules": {"stacking": "none"}}, "never leave 4"),
        ("R0", "R0", {}, "only one red 0"),
        ("R5", "R+1", {"rules": FLIP, "side": "dark"}, "other side"),
        ("RF", "RF", {"rules": FLIP | {"jump_in": True}, "when": "off_turn"}, "not your turn"),
    ],
)
def test_a_play_that_could_never_be_reached_is_a_no_with_its_reason(top, cards, moment, reason):
    allowed, text = ask(top, cards, **moment)
    assert not allowed
    assert reason in text


def test_what_follows_is_what_the_card_does():
    assert ask("WL", "W+10", rules=NO_MERCY, color="R", penalty=0)[0]
    assert ask("R5", "WC", rules=FLIP, side="dark")[1].startswith(
        "You choose the colour. The next player draws until that colour comes"
    )
    assert "count what is on their other side" in ask("R5", "RF", rules=FLIP, last=True)[1]
    assert ask("R5", "R7", rules={"seven_zero": True, "play_on": True}, last=True) == (
        True,
        "You go out. Then the next player plays.",
    )
    passed_on = ask("RS", "G+2", rules={"deflect": True}, penalty=2)
    assert passed_on[1].endswith("if the last draw card was red +2.")


def rule_sets():
    """Each value of each switch in each edition, on top of a seeded choice of the others."""
    chance = random.Random(0)
    switches = {
        name: values if len(values) < 6 else [values[0], values[1], values[-1]]
        for name, values in SWITCHES.items()
        if changes_round(name) and name not in ("edition", "hand_size", "target", "draw2_points")
    }
    for preset in {rules.edition: rules for rules in PRESETS.values()}.values():
        owed = [(name, value) for name, values in switches.items() for value in values]
        chance.shuffle(owed)
        for _ in range(8):
            rules = preset
            for name, value in [*((n, chance.choice(v)) for n, v in switches.items()), *owed]:
                with suppress(BadRules):
                    rules = rules.with_switches(**{name: value})
            owed = [(name, value) for name, value in owed if getattr(rules, name) != value]
            yield rules
        assert all(preset.edition == "no_mercy" and name == "draw4" for name, _ in owed), owed


def engine_allows(round_, seat, cards):
    """With some choice of colour and of seat."""
    color = Color.RED if cards[0].effect.names_color else None
    for target in (None, *range(round_.players)):
        with suppress(ValueError, IllegalMove):  # some cards and choices are no move at all
            round_.check(seat, Move(Verb.PLAY, cards, color, target))
            return True
    return False


def questions(round_, chance):
    """What could be asked now: the pile, when, who, the cards, and the round that judges them."""
    turn = round_.turn
    view = round_.view(turn, history=False)
    roulette = view.phase == "color" and view.top.effect.roulette
    if view.phase != "play" and not roulette:
        return
    pile = {"color": view.color, "penalty": view.penalty or int(roulette)}
    pile |= {"top": str(view.top), "side": view.side or "light"}
    for card in chance.sample(view.hand, min(2, len(view.hand))):
        yield pile, "turn", turn, (card,), round_
    for move in view.legal_moves:
        if move.cards and (view.penalty or chance.random() < 0.3):
            yield pile, "turn", turn, move.cards, round_
            if len(view.hand) > 1:
                rest = list(view.hand)
                rest.remove(move.card)
                alike = [card for card in rest if card.rank == move.card.rank]
                yield pile, "turn", turn, (move.card, chance.choice(alike or rest)), round_
    for seat in range(round_.players):
        if seat != turn and view.top in round_.hand(seat) and round_.jump_in_open:
            yield pile, "off_turn", seat, (view.top,), round_
    if DRAW in view.legal_moves:
        after = round_.clone(lambda cards: None)
        drew = after.apply(turn, DRAW)[0].cards
        kept_on = after.turn == turn and len(after.finished + after.knocked_out) == len(
            round_.finished + round_.knocked_out
        )
        if drew and after.hand(turn) and (len(drew) == 1 or not kept_on):
            yield pile, "drawn", turn, drew[-1:], after


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(rule_sets())))
def test_it_agrees_with_the_engine_in_every_edition_and_under_every_switch(seed, rules):
    chance, asked = random.Random(seed), 0
    players = 4 if rules.teams else chance.choice([2, 3, 4])
    while asked < 150:
        round_ = Round.deal(rules, players, 0, chance.shuffle)
        while round_.turn is not None and asked < 150:
            covered = round_.position()["penalty_rank"] not in (None, round_.view(None).top.rank)
            for pile, when, seat, cards, judge in questions(round_, chance):
                others = list(judge.hand(seat))
                for card in cards:
                    others.remove(card)
                last = len(buried_by(cards[0], [cards[0], *others])) == len(others)
                moment = {"others": list(map(str, others)), "last": last, "when": when, **pile}
                moment |= {"rules": rules.to_dict(), "players": players}
                verdict = ruling("en", cards=list(map(str, cards)), **moment)
                assert "{" not in verdict["text"]
                assert "never leave" not in verdict["text"], moment
                # Under a Skip that passed it on, the question cannot say whose penalty it is.
                if not covered or verdict["text"].endswith(f"{round_.position()['penalty_rank']}."):
                    assert verdict["allowed"] == engine_allows(judge, seat, cards), (cards, moment)
                    asked += 1
            moves = round_.legal_moves(round_.turn)
            # Penalties are where arguments start, so they are made to pile up.
            harsh = [move for move in moves if move.cards and move.card.effect.stops_next]
            round_.apply(round_.turn, chance.choice(harsh or moves))
