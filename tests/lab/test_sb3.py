"""`sb3_env`, against the real Stable-Baselines3. Only the full run installs it."""

import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from unomesa.env import sb3_env, vector_env

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(find_spec("sb3_contrib") is None, reason="needs the sb3 extra"),
]

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_ppo.py"


@pytest.mark.parametrize("rules", ["family", "party"])
def test_it_plays_the_games_of_vector_env(rules):
    from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported

    games, plain, ended = sb3_env(4, ["easy"], rules), vector_env(4, ["easy"], rules), 0
    games.seed(5)
    assert (games.reset() == plain.reset(seed=5)[0]).all()
    assert is_masking_supported(games)
    for _ in range(60):
        masks = get_action_masks(games)
        assert (masks == plain.action_masks()).all()
        rows, rewards, dones, infos = games.step(masks.argmax(1))
        seen, reward, over, _, told = plain.step(masks.argmax(1))
        assert ((rows == seen).all(), (rewards == reward).all(), (dones == over).all()) == (1, 1, 1)
        for game in np.flatnonzero(dones):
            assert (infos[game]["terminal_observation"] == told["final_obs"][game]).all()
            assert infos[game]["episode"]["r"] == (1 if infos[game]["is_success"] else -1)
            ended += 1
    assert ended > 4
    assert games.action_names == plain.action_names
    assert games.observation_parts == plain.observation_parts
    assert (games.state() == plain.state()).all()
    assert (games.env_method("action_masks", indices=2)[0] == plain.action_masks()[2]).all()


def test_self_play_is_refused():
    with pytest.raises(ValueError, match="'self' needs vector_env"):
        sb3_env(2, ["self"])


def test_the_example_learns_is_evaluated_and_enters_the_arena(tmp_path):
    """Beating `normal` takes longer. An agent that knows nothing wins a third."""
    options = ["--steps", "250000", "--rounds", "600", "--save", tmp_path / "ppo.zip"]
    done = subprocess.run([sys.executable, EXAMPLE, *options], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("Success rate") == 5
    assert float(re.search(r"Won .+% \((.+)% to", done.stdout)[1]) > 38
    assert (tmp_path / "ppo.zip").exists()
