"""Train MaskablePPO until it beats `normal`, and enter it in the arena.

    python examples/train_ppo.py

It needs the `sb3` extra. The model is saved as ppo.zip.
"""

import argparse
import time
from pathlib import Path

import torch
from gymnasium.spaces import Box
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

from unomesa.bots import Bot
from unomesa.env import PolicyBot, sb3_env
from unomesa.lab import arena

GAMES, UNITS = 512, 128
CHECKS = 5  # in the course of training


class Hidden(BaseFeaturesExtractor):  # type: ignore[misc]
    """One layer for actor and critic. Large counts are scaled down, or they drown the cards."""

    def __init__(self, space: Box) -> None:
        super().__init__(space, UNITS)
        self.most = torch.nn.Buffer(torch.tensor(space.high).float())
        self.layer = torch.nn.Linear(len(space.high), UNITS)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        """The hidden units."""
        return torch.relu(self.layer(observations * self.most.rsqrt()))


def train(steps: int, seed: int) -> MaskablePPO:
    """Many games and large batches, since one round's result says little about one choice."""
    model = MaskablePPO(
        "MlpPolicy",
        sb3_env(GAMES, opponents=["normal"]),
        policy_kwargs={"features_extractor_class": Hidden, "net_arch": []},
        learning_rate=lambda left: 4e-3 * left,
        n_steps=16,
        batch_size=2048,
        n_epochs=2,
        gamma=1,
        gae_lambda=0.7,
        ent_coef=0.02,
        seed=seed,
        device="cpu",
    )
    unseen = sb3_env(100, opponents=["normal"])
    unseen.seed(seed + 1)
    # SB3's own EvalCallback knows nothing of masks. This one counts steps of all games at once.
    check = MaskableEvalCallback(unseen, n_eval_episodes=2000, eval_freq=steps // GAMES // CHECKS)
    return model.learn(steps, check)


def main() -> None:
    """Train, save, and play rounds that training never saw."""
    parser = argparse.ArgumentParser(description="Train MaskablePPO against the normal bot.")
    parser.add_argument("--steps", type=int, default=5_000_000, help="to learn from")
    parser.add_argument("--rounds", type=int, default=4000, help="to be measured on")
    parser.add_argument("--save", type=Path, default=Path("ppo.zip"))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    torch.set_num_threads(1)  # threads gain little on sums as small as these
    torch.distributions.Distribution.set_default_validate_args(False)  # slow, at every step
    started, used = time.perf_counter(), time.process_time()
    model = train(options.steps, options.seed)
    seconds, used = time.perf_counter() - started, time.process_time() - used
    model.save(options.save)
    print(f"Trained on {model.num_timesteps:,} steps in {seconds:.0f} s ({used:.0f} s of CPU).")

    bot = PolicyBot(
        lambda seen, mask: model.predict(seen, action_masks=mask, deterministic=True)[0]
    )
    seats: list[Bot | str] = [bot, "normal"]
    rate = arena.run(seats, rounds=options.rounds, seed=options.seed, balanced=True).win_rates[0]
    print(f"Won {rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%}) against normal in the arena.")


if __name__ == "__main__":
    main()
