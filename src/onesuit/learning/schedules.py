"""How exploration and the step size fall as learning goes on."""

import numpy as np

from onesuit.compiling import jitable


@jitable
def epsilon_at(episode: int, start: float, floor: float, decay_episodes: float) -> float:
    """A straight line from `start` down to `floor`, where it stays."""
    return floor + (start - floor) * max(0.0, 1 - episode / decay_episodes)


@jitable
def alpha_at(visits: int, alpha: float, decay: float) -> float:
    """α / n^decay for an action's nth visit. Decay 0 is constant; 1 is the plain average."""
    return alpha / float(np.float32(visits) ** np.float32(decay))  # 32 bits are faster, and plenty.
