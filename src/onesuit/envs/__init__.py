"""Gymnasium and PettingZoo environments. Importing this registers `OneSuit-v0`."""

import gymnasium

from onesuit.envs.multi import OneSuitAECEnv
from onesuit.envs.single import OneSuitEnv, OneSuitVectorEnv
from onesuit.envs.spaces import encode

__all__ = ["OneSuitAECEnv", "OneSuitEnv", "OneSuitVectorEnv", "encode"]

gymnasium.register(
    "OneSuit-v0",
    entry_point="onesuit.envs:OneSuitEnv",
    vector_entry_point="onesuit.envs:OneSuitVectorEnv",
)
