"""Stable-Baselines3's PPO, unchanged, in seat 1 of the class table.

pip install stable-baselines3
python examples/third_party_learner.py
"""

import gymnasium
import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor

ROUNDS = 20_000


def table():
    env = gymnasium.make("onesuit.envs:OneSuit-v0", seat=1, features="hi-lo")
    as_floats = gymnasium.wrappers.DtypeObservation(env, np.float32)
    return Monitor(gymnasium.wrappers.RescaleObservation(as_floats, np.float32(-3), np.float32(3)))


model = PPO("MlpPolicy", table(), gamma=1.0, seed=0).learn(60_000)
unseen_games = table()
unseen_games.reset(seed=1)
mean, deviation = evaluate_policy(model, unseen_games, ROUNDS)
print(f"{mean:+.3f} ± {1.96 * deviation / ROUNDS**0.5:.3f} points a round (random play: -0.49)")
