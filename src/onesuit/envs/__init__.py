"""Gymnasium and PettingZoo environments. Importing this registers Gymnasium's two."""

import gymnasium

from onesuit.envs.class_blackjack import ClassBlackjackEnv
from onesuit.envs.multi import OneSuitAECEnv
from onesuit.envs.shared import encode
from onesuit.envs.single import OneSuitEnv, OneSuitVectorEnv

__all__ = ["ClassBlackjackEnv", "OneSuitAECEnv", "OneSuitEnv", "OneSuitVectorEnv", "encode"]

gymnasium.register(
    "OneSuit-v0",
    entry_point="onesuit.envs:OneSuitEnv",
    vector_entry_point="onesuit.envs:OneSuitVectorEnv",
)
gymnasium.register("ClassBlackjack-v0", entry_point="onesuit.envs:ClassBlackjackEnv")
