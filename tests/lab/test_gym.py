"""The Gymnasium environments, the observation, and policies as bots."""

import random
import sys
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test

from tests.support.kernel import Twins, any_base_rules
from tests.support.strategies import tables
from unomesa import Round, Rules, bots
from unomesa.engine import SWITCHES
from unomesa.env import PolicyBot, encode, env, gym_env, sb3_env, vector_env
from unomesa.kernel import batch
from unomesa.kernel.jit import entry
from unomesa.lab import arena
from unomesa.lab.envs import observation

POSITION = {
    "hands": [["R1", "R2", "W"], ["G1", "G2"]],
    "discards": ["R5", "B5"],
    "draw_pile": ["Y1"] * 9,
}


def any_allowed(masks, chance):
    return (chance.random(masks.shape) * masks).argmax(-1)


def first_allowed(row, mask):
    return mask.argmax()


@pytest.mark.filterwarnings("ignore:.*masked action", "ignore:.*not having a spec")
@pytest.mark.parametrize("rules", ["family", "party", "flip"])
def test_gymnasium_accepts_it(rules):
    check_env(gym_env(["normal", "easy"], rules))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("episode", ["round", "match"])
def test_pettingzoo_accepts_rounds_and_matches(episode):
    api_test(env(3, Rules.preset("party", target=60), episode=episode, version=2), num_cycles=200)


@settings(max_examples=20)
@given(tables(), st.integers(0, 999))
def test_the_encoder_shows_what_the_environment_does(table, seed):
    (rules, players), chance = table, np.random.default_rng(seed)
    game = env(players, rules, episode="match")
    game.reset(seed=seed)
    begun = None
    for _, agent in zip(range(80), game.agent_iter(), strict=False):
        seen, _, over, _, _ = game.last()
        if over:
            break
        assert game.observation_space(agent).contains(seen)
        assert game.state_space.contains(game.state())
        encoded = encode(view := game.view(agent), begun=begun)
        assert encoded.observation.tolist() == seen["observation"].tolist()
        assert encoded.action_mask.tolist() == seen["action_mask"].tolist()
        game.step(action := any_allowed(encoded.action_mask, chance))
        move = encoded.moves[action]
        begun = move if move and move != begun and view.may_follow(move.cards) else None


def test_every_switch_that_bears_on_a_choice_is_in_the_observation():
    base = Rules.preset("family", hand_size=5)
    # The deck sets the layout, the hands show their size, and everyone says "Uno".
    unseen = {"edition", "hand_size", "uno_penalty", "catch_window", "clockwise", "rounds"}
    for switch in SWITCHES.keys() - unseen:
        values = [*SWITCHES[switch][:5], SWITCHES[switch][-1]]
        values = values if len(SWITCHES[switch]) < 6 else (values[0], values[-1])
        rows = {observation.blank(base.with_switches(**{switch: v}), 4, True) for v in values}
        assert len(rows) == len(set(values)), switch


@entry
def _observe(states, matches, seat, blank, starts, row):
    batch.observe(states[0], matches[0], seat, blank, starts, row)


def test_the_kernel_shows_what_the_engine_does():
    compared = 0
    for seed in range(25):
        rng = random.Random(seed)
        players = rng.choice((2, 3, 12))
        rules = any_base_rules(rng, players)
        twins, parts = Twins(rules, players, seed), observation.parts(players, "classic")
        blank = np.array(bytearray(observation.blank(rules, players, rules.target > 0)))
        starts = np.array([parts[name].start for name in batch.PARTS])
        matches, row = np.zeros(1, batch.MATCH), blank.copy()
        for _ in range(150):
            if twins.match.winners:
                break
            if (seat := twins.round.turn) is None:
                twins.deal()
                continue
            matches["scores"][0, :players] = twins.match.scores
            _observe(twins.state.base, matches, seat, blank, starts, row)
            assert row.tolist() == encode(twins.round.view(seat)).observation.tolist()
            twins.apply(seat, twins.choice(rng.choice(("random", "normal"))))
            compared += 1
    assert compared > 2000


def played(games, steps, seed=1):
    """Random play. Returns the rewards of the episodes that ended, and their lengths."""
    games, chance, rewards, lengths = (
        RecordEpisodeStatistics(games),
        np.random.default_rng(1),
        [],
        [],
    )
    rows, _ = games.reset(seed=seed)
    for _ in range(steps):
        masks = games.unwrapped.action_masks()
        assert (masks.dtype, masks.sum(1).min() >= 2) == (bool, True)
        assert games.observation_space.contains(rows)
        rows, reward, over, cut, infos = games.step(any_allowed(masks, chance))
        assert (cut.any(), reward[~over].any()) == (False, False)
        if over.any():
            rewards += reward[over].tolist()
            lengths += infos["episode"]["l"][over].tolist()
            assert infos["final_obs"][over].any(1).all()
    return np.array(rewards), np.array(lengths)


@pytest.mark.parametrize("episode", ["round", "match"])
def test_the_same_games_come_from_the_kernel_and_from_the_engine(episode):
    rules = Rules.preset("official", hand_size=3, target=30, draw_at_will=False)
    compiled = vector_env(512, ["normal", "baseline"], rules, episode=episode)
    made = [partial(bots.create, name) for name in ("normal", "baseline")]
    reference = vector_env(8, made, rules, episode=episode)
    assert (compiled.engine, reference.engine) == ("kernel", "reference")
    assert isinstance(compiled, VectorEnv)
    for exact, rough in zip(played(compiled, 400), played(reference, 300), strict=True):
        assert abs(exact.mean() - rough.mean()) < 4 * exact.std() / len(rough) ** 0.5


@pytest.mark.parametrize("rules", ["family", "party"])
def test_a_seed_repeats_a_batch_and_steps_leave_earlier_arrays_alone(rules):
    games = vector_env(4, ["easy"], rules)
    first, _ = games.reset(seed=1)
    kept, masks = first.copy(), games.action_masks()
    second = games.step(masks.argmax(1))[0]
    assert (first == kept).all()
    assert (games.reset(seed=1)[0] == kept).all()
    assert (games.step(masks.argmax(1))[0] == second).all()
    assert (games.reset()[0] != kept).any()


@pytest.mark.filterwarnings("error")
def test_gymnasium_makes_it_by_name_and_the_mask_is_in_info():
    game = gymnasium.make("unomesa.env:Uno-v0", opponents=["easy", "easy"], rules="party")
    (_, info), over = game.reset(seed=1), False
    while not over:
        assert (info["action_mask"] == game.unwrapped.action_masks()).all()
        _, _, over, _, info = game.step(game.action_space.sample(info["action_mask"]))
    for mode in (None, "sync"):
        games = gymnasium.make_vec("unomesa.env:Uno-v0", 3, mode, opponents=["easy"])
        _, infos = games.reset(seed=1)
        infos = games.step(games.action_space.sample(tuple(infos["action_mask"])))[4]
        assert infos["action_mask"].shape == (3, 72)
    assert gymnasium.make_vec("unomesa.env:Uno-v0", 3).engine == "kernel"


@pytest.mark.parametrize("make", [gym_env, lambda: vector_env(2)])
def test_a_seed_may_be_numpys(make):
    assert (make().reset(seed=np.int64(7))[0] == make().reset(seed=7)[0]).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["family", "party"])
@pytest.mark.parametrize("opponent", ["easy", "self"])
def test_next_step_plays_the_same_games_with_a_step_between_them(rules, opponent):
    same = vector_env(1, [opponent], rules)
    later = vector_env(1, [opponent], rules, autoreset_mode=AutoresetMode.NEXT_STEP)
    (_, infos), chance, ended = same.reset(seed=1), np.random.default_rng(1), 0
    later.reset(seed=1)
    while ended < 5:
        actions = any_allowed(infos["action_mask"], chance)
        rows, rewards, over, _, infos = same.step(actions)
        seen, reward, done, _, told = later.step(actions)
        assert (reward, done) == (rewards, over)
        if over:
            assert (seen == infos["final_obs"]).all()
            assert ("final_obs" in told, told["action_mask"].all()) == (False, True)
            seen, reward, done, _, told = later.step([71])
            assert (reward, done) == (0, False)
            ended += 1
        assert (seen == rows).all()
        assert (told["action_mask"] == same.action_masks()).all()
        assert (later.state() == same.state()).all()


def test_sb3_env_names_the_extra_that_it_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "stable_baselines3", None)
    with pytest.raises(ModuleNotFoundError, match='needs the "sb3" extra'):
        sb3_env(2)


def test_gymnasiums_observation_wrappers_take_next_step():
    games = NormalizeObservation(vector_env(8, autoreset_mode=AutoresetMode.NEXT_STEP))
    (_, infos), ended = games.reset(seed=1), 0
    for _ in range(50):
        rows, _, over, _, infos = games.step(infos["action_mask"].argmax(1))
        ended += over.sum()
    assert (rows.dtype, ended > 8) == (np.float32, True)


@pytest.mark.parametrize("rules", ["family", Rules.preset("party", teams=True)])
def test_in_self_play_it_says_whose_choice_it_is_and_what_every_seat_got(rules):
    games, chance = vector_env(6, ["self", "normal", "self"], rules), np.random.default_rng(1)
    seats, ended = games.reset(seed=1)[1]["seat"], 0
    parts = games.observation_parts
    for _ in range(300):
        assert set(seats) <= {0, 1, 3}
        state = games.state()
        hands = state[:, parts["scores"].stop :].reshape(6, 3, -1)
        assert (hands.sum(2) == state[:, parts["counts"]][:, 1:]).all()
        _, rewards, over, _, infos = games.step(any_allowed(games.action_masks(), chance))
        assert (rewards == infos["rewards"][range(6), seats]).all()
        assert infos["rewards"].sum(1) == pytest.approx(0)
        assert (infos["rewards"].max(1) == over).all()
        seats, ended = infos["seat"], ended + over.sum()
    assert ended > 10


@pytest.mark.parametrize("rules", ["family", "party"])
def test_a_masked_action_loses_that_episode_and_is_warned_of(rules):
    games = vector_env(3, ["normal"], rules)
    games.reset(seed=1)
    actions = games.action_masks().argmax(1)
    actions[1] = games.action_masks()[1].argmin()
    with pytest.warns(UserWarning, match="masked action"):
        _, rewards, over, _, infos = games.step(actions)
    assert (rewards[1], over[1], infos["illegal"].tolist()) == (-1, True, [False, True, False])
    game = gym_env(["normal"], rules)
    game.reset(seed=1)
    with pytest.warns(UserWarning, match="masked action"):
        assert game.step(game.action_masks().argmin())[1:3] == (-1, True)
    with pytest.raises(RuntimeError, match="reset"):
        game.step(0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: vector_env(0), "num_envs"),
        (lambda: vector_env(2, "hard"), "a list"),
        (lambda: vector_env(2, []), "2 to 20 players"),
        (lambda: vector_env(2, ["best"]), "no bot"),
        (lambda: vector_env(2).reset(options={"dealer": 0}), "no options"),
        (lambda: vector_env(2, autoreset_mode=AutoresetMode.DISABLED), "SAME_STEP or NEXT_STEP"),
        (lambda: gym_env(episode="night"), "'round' or a 'match'"),
        (lambda: env(version=3), "is 2, not 3"),
        (lambda: env(version=1), "leave `version` out, and train"),
        (lambda: PolicyBot(first_allowed, 1), "leave `version` out, and train"),
        (lambda: encode(Round.deal(Rules(), 2).view(0), 1), "leave `version` out, and train"),
        (lambda: env().reset(options={"dealer": 2}), "dealer"),
        (lambda: env(3).reset(options={"position": POSITION}), "3 seats"),
        (lambda: env(episode="match").reset(options={"position": POSITION}), "single round"),
        (lambda: encode(Round.deal(Rules(), 2).view(None)), "spectator"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("actions", [[0], [0, 72], [0, -1], [0.0, 1.0]])
def test_what_is_no_action_is_refused(actions):
    games = vector_env(2)
    games.reset(seed=1)
    with pytest.raises(ValueError, match="2 whole numbers from 0 to 71"):
        games.step(actions)


def test_reset_takes_a_position_or_a_dealer_and_warns_of_anything_else():
    game, single = env(), gym_env()
    game.reset(options={"position": POSITION})
    row, _ = single.reset(options={"position": POSITION})
    for seen, parts in (
        (game.observe("player_0")["observation"], game.observation_parts),
        (row, single.observation_parts),
    ):
        assert [seen[parts[name]].sum() for name in ("hand", "discards", "counts")] == [3, 2, 5]
    assert single.state()[-54:].nonzero()[0].tolist() == [14, 15]
    for seed in range(5):
        game.reset(seed, {"dealer": 1})
        assert game.view("player_0").history[0].dealer == 1
    with pytest.warns(UserWarning, match="not 'dealr'"):
        game.reset(options={"dealr": 1})


def test_an_episode_can_be_a_match():
    game, chance = gym_env(["normal"], Rules(target=150), episode="match"), np.random.default_rng(1)
    (row, _), over, scores = game.reset(seed=3), False, set()
    while not over:
        scores.add(tuple(row[game.observation_parts["scores"]]))
        row, reward, over, _, info = game.step(any_allowed(game.action_masks(), chance))
        assert over or reward == 0
    assert len(scores) > 1
    assert (reward, info["is_success"]) in ((1, True), (-1, False))


def test_a_policy_takes_a_seat_under_any_rules():
    rules = Rules.preset("party", multi_play=True, runs=True)
    seats = [PolicyBot(first_allowed, version=2), "easy", "easy"]
    assert arena.run(seats, rules, rounds=12, seed=1).tally.games == 12
    with pytest.raises(arena.BotFailed, match="the mask allows"):
        arena.run([PolicyBot(lambda row, mask: mask.argmin()), "easy"], rounds=5, seed=1)


@pytest.mark.parametrize("make", [env, gym_env, lambda: vector_env(1)])
def test_a_policy_trained_by_the_defaults_is_seated_by_the_defaults(make):
    trained_on, shown = make(), set()

    def policy(row, mask):
        shown.add((len(row), len(mask)))
        return mask.argmax()

    arena.run([PolicyBot(policy), "easy"], rounds=2, seed=1)
    width = max(part.stop for part in trained_on.observation_parts.values())
    assert shown == {(width, len(trained_on.action_names))}
