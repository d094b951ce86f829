"""Stable-Baselines3's PPO, unchanged, learns in seat 1, and then advises and is evaluated.

pip install stable-baselines3
python examples/third_party_learner.py
"""

import gymnasium
import numpy as np
from stable_baselines3 import PPO

import onesuit
from onesuit.envs import encode

env = gymnasium.make("OneSuit-v0", seat=1, features="hi-lo")
low, high = env.observation_space.low, env.observation_space.high


def scaled(vector: np.ndarray) -> np.ndarray:
    """A network learns best from numbers near 0."""
    return (6 * (vector - low) / (high - low) - 3).astype(np.float32)


space = gymnasium.spaces.Box(-3, 3, low.shape, np.float32)
scaled_env = gymnasium.wrappers.TransformObservation(env, scaled, space)
model = PPO("MlpPolicy", scaled_env, gamma=1.0, seed=0).learn(60_000)


def ppo(seen: onesuit.Observation) -> int:
    """`encode` gives the vector that the environment would show for this decision."""
    action, _ = model.predict(scaled(encode(seen, features="hi-lo")), deterministic=True)
    return min(int(action), len(seen.legal_actions) - 1)  # There, too, a late double is a hit.


table = onesuit.Table()
table.enter("T 2 3 4 5 9 T 6 7 8 T")
print("With two tens against a 9, it advises:", onesuit.advise(table, agent=ppo).action)
print(onesuit.evaluate([ppo, "random", "basic"], seat=1, games=1000, seed=1))
