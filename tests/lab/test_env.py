import copy
import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

from tests.support.strategies import tables
from unomesa import Rules, bots
from unomesa.engine import COLORS, events
from unomesa.engine.editions import CLASSIC
from unomesa.env import encode, env

HOUSE = Rules.preset("party", multi_play=True, deflect=True, teams=True)


def allowed(game):
    return np.flatnonzero(game.observe(game.agent_selection)["action_mask"])


def names(game):
    return {game.action_names[action] for action in allowed(game)}


def part(game, agent, name):
    return game.observe(agent)["observation"][game.observation_parts[name]].tolist()


def take(game, name):
    game.step(game.action_names.index(name))


def decisions(game, seed):
    """Play a round at random, pausing before each decision."""
    chance = random.Random(seed)
    game.reset(seed=seed)
    while not game.terminations[game.agent_selection]:
        yield game.agent_selection
        game.step(chance.choice(allowed(game)))


def first_moment(game, wanted):
    return next(a for seed in range(200) for a in decisions(game, seed) if wanted(a))


def counted(cards):
    return [cards.count(card) for card in CLASSIC.faces]


@pytest.mark.filterwarnings("error::UserWarning", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    ("players", "rules"),
    [
        *((n, "family") for n in range(2, 11)),
        (3, "official"),
        (4, HOUSE),
        (20, HOUSE),
        (3, "modern"),
        (3, "flip"),
        (7, "no_mercy"),
    ],
)
def test_it_passes_pettingzoos_own_tests(players, rules):
    api_test(env(players, rules), num_cycles=300)
    seed_test(lambda: env(players, rules), num_cycles=50)


@settings(max_examples=25)
@given(tables(), st.integers(0, 999))
def test_under_any_rules_an_observation_is_the_seats_view_and_no_more(table, seed):
    rules, players = table
    game = env(players, rules)
    for _, agent in zip(range(60), decisions(game, seed), strict=False):
        assert game.observation_space(agent).contains(game.observe(agent))
        if part(game, agent, "step")[3]:
            continue  # picking several cards: tested below
        for who in (agent, game.possible_agents[seed % players]):
            from_view = encode(game.view(who)).observation
            if who != agent:  # nobody is shown a decision until they are asked for it
                from_view[game.observation_parts["step"]] = 0
            assert game.observe(who)["observation"].tolist() == from_view.tolist()
        assert len(names(game) - {"decline"}) == len(game.view(agent).legal_moves)


def test_each_part_says_what_the_manual_says():
    game, reshuffles = env(8, Rules.preset("party", hand_size=10)), 0
    for agent in decisions(game, 1):
        view = game.view(agent)
        round_the_table = [(view.seat + away) % 8 for away in range(8)]
        expected = {
            "hand": counted(view.hand),
            "discards": counted(view.discards),
            "top": counted([view.top]),
            "drawn": counted([view.drawn]),
            "color": [color is view.color for color in COLORS],
            "penalty": [view.penalty],
            "penalty_card": [view.penalty_rank == "+2", view.penalty_rank == "+4"],
            "reversed": [view.direction < 0],
            "pile": [math.ceil(view.pile_count / 10)],
            "turn": [seat == view.turn for seat in round_the_table],
            "counts": [view.counts[seat] for seat in round_the_table],
        }
        assert {name: part(game, agent, name) for name in expected} == expected
        reshuffles = sum(isinstance(event, events.Reshuffled) for event in view.history)
        if reshuffles > 1:
            break
    assert reshuffles


def test_a_draw_and_a_play_leave_their_clues():
    game = env()
    agent = first_moment(game, lambda a: names(game) == {"draw"} and not game.view(a).penalty)
    (other,) = set(game.agents) - {agent}
    color = COLORS.index(game.view(agent).color)
    drew_on = 4 + color  # among a seat's 21 clues
    assert part(game, other, "clues")[21 + drew_on] < 10
    take(game, "draw")
    assert part(game, other, "clues")[21 + drew_on] == part(game, agent, "clues")[drew_on] == 10

    agent = first_moment(game, lambda _: "play W:B" in names(game))
    take(game, "play W:B")
    assert part(game, agent, "clues")[8:12] == [0, 0, 10, 0]


def test_a_seat_that_can_jump_in_is_asked_first_and_nobody_else_can_tell():
    game = env(4, "party")
    agent = first_moment(game, lambda a: part(game, a, "step")[4])
    view = game.view(agent)
    bystander = next(a for n, a in enumerate(game.agents) if n not in (view.seat, view.turn))
    before = game.observe(bystander)["observation"].tolist()

    declined = copy.deepcopy(game)
    take(declined, "decline")
    assert declined.agent_selection == f"player_{view.turn}"
    assert declined.observe(bystander)["observation"].tolist() == before

    take(game, min(names(game) - {"decline"}))
    played = [event for event in game.view(agent).history if isinstance(event, events.Played)]
    assert (played[-1].seat, played[-1].jumped_in) == (view.seat, True)


def test_several_cards_are_picked_one_at_a_time_and_played_together():
    game = env(3, Rules(multi_play=True))
    agent = first_moment(game, lambda a: any(len(f) == 2 for f in game.view(a).followers))
    view = game.view(agent)
    first, (second, third) = next(
        pair for pair in zip(view.hand, view.followers, strict=True) if len(pair[1]) == 2
    )
    take(game, f"play {first}")
    assert names(game) == {f"play {second}", f"play {third}", "decline"}
    take(game, f"play {third}")
    assert names(game) == {f"play {second}", "decline"}
    assert (game.agent_selection, game.view(agent)) == (agent, view)
    assert sum(part(game, agent, "hand")) == len(view.hand) - 2
    assert part(game, agent, "picked") == counted([third])
    assert not any(any(part(game, other, "picked")) for other in game.agents if other != agent)

    stopped = copy.deepcopy(game)
    take(stopped, "decline")
    assert stopped.view(agent).discards[:3] == (third, first, view.top)
    take(game, f"play {second}")
    assert game.view(agent).discards[:3] == (second, third, first)


def test_a_swap_names_its_seat_by_how_far_up_it_is():
    game = env(4, "party")
    agent = first_moment(game, lambda a: a == "player_3" and "play R7:+2" in names(game))
    take(game, "play R7:+2")
    swap = game.view(agent).history[-1]
    assert (swap.seat, swap.other) == (3, 1)


@pytest.mark.parametrize(("players", "rules"), [(2, "family"), (5, "official"), (4, HOUSE)])
def test_bots_can_play_any_seat_and_the_rewards_add_up_to_nothing(players, rules):
    game, bot, seen = env(players, rules), bots.create("normal", 1), Counter()
    for seed in range(5):
        game.reset(seed=seed)
        rewards = {}
        for agent in game.agent_iter():
            _, rewards[agent], over, _, info = game.last()
            assert not game.view(agent).exposed
            game.step(None if over else game.ask(bot))
        view = game.view("player_0")
        winners = {f"player_{seat}" for seat in game.rules.team_of(view.winner, players)}
        assert {agent for agent, reward in rewards.items() if reward == 1} == winners
        assert sum(rewards.values()) == pytest.approx(0)
        assert info == {"winner": f"player_{view.winner}", "points": view.points}
        seen.update(len(e.cards) for e in view.history if isinstance(e, events.Played))
    assert (max(seen) > 1) == game.rules.multi_play


def test_a_masked_action_is_refused_and_changes_nothing():
    game = env()
    with pytest.raises(RuntimeError, match="reset"):
        game.step(0)
    game.reset(seed=1)
    before = game.view("player_0"), game.view("player_1"), game.agent_selection
    for action in (game.action_names.index("challenge"), -1, 10_000, None):
        with pytest.raises(ValueError, match=rf"cannot take action {action}, only \d+ \("):
            game.step(action)
    assert (game.view("player_0"), game.view("player_1"), game.agent_selection) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 1}, "2 to 20 players"),
        ({"rules": "famly"}, "did you mean 'family'"),
        ({"players": 5, "rules": HOUSE}, "even number"),
        ({"render_mode": "rgb_array"}, "'ansi', 'human' or None"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        env(**arguments)


def test_seeds_differ_and_every_seat_gets_to_start():
    game, deals = env(3), set()
    game.reset(seed=5)
    for _ in range(30):
        game.reset()
        deals.add(game.view("player_0").history[0])
    assert len(deals) == 30
    assert {deal.dealer for deal in deals} == {0, 1, 2}


def test_sampling_with_a_mask_is_uniform_over_it():
    space = env().action_space("player_0")
    space.seed(1)
    mask = np.zeros(space.n, np.int8)
    mask[[0, 60, space.n - 1]] = 1
    drawn = Counter(space.sample(mask) for _ in range(3000))
    assert set(drawn) == {0, 60, space.n - 1}
    assert min(drawn.values()) > 900


def test_it_renders_every_hand(capsys):
    game = env(render_mode="ansi")
    game.reset(seed=1)
    hand = " ".join(map(str, game.view(game.agent_selection).hand))
    assert f"> {game.agent_selection}: {hand}" in game.render().splitlines()
    game = env(render_mode="human")
    game.reset(seed=1)
    game.step(allowed(game)[0])
    assert f"top {game.view('player_0').top}," in capsys.readouterr().out
