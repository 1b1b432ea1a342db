import random

import pytest

from unomesa import Round, bots
from unomesa.engine import PRESETS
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


@pytest.mark.parametrize("preset", PRESETS)
def test_it_agrees_with_real_rounds(preset):
    rules, asked = PRESETS[preset], 0
    round_, bot = Round.deal(rules, 4, shuffle=random.Random(1).shuffle), bots.create("easy", 1)
    while round_.turn is not None and asked < 300:
        view = round_.view(round_.turn)
        plain = view.phase == "play" and (not view.penalty or view.top.effect.draws)
        hand = list(map(str, view.hand))
        for place, card in enumerate(hand if plain else ()):
            others = (hand[:place] + hand[place + 1 :])[:40]
            moment = {"color": view.color, "penalty": view.penalty, "side": view.side or "light"}
            moment |= {"rules": rules.to_dict(), "others": others, "last": not others}
            allowed, text = ask(str(view.top), card, "es", **moment)
            assert (allowed, "{" in text) == (view.why_not[place] is None, False)
            asked += 1
        round_.apply(round_.turn, bot.choose(view))
    assert asked > 20
