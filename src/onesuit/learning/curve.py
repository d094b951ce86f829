"""The learning curve: how the greedy policy does, at points along the training."""

from typing import NamedTuple

import numpy as np

_POINTS = 16


class CurvePoint(NamedTuple):
    episodes: int
    ev_per_round: float
    ci95: float
    win_rate: float
    epsilon: float


def checkpoints(done: int, episodes: int) -> list[int]:
    """Where to measure: evenly on a log scale, as most of the learning comes early."""
    steps = np.geomspace(max(1, episodes // 3000), episodes, _POINTS).round()
    return sorted({done + int(step) for step in steps})
