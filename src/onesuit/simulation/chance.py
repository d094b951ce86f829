"""Random numbers that are cheap to draw and to reseed.

SplitMix64's mixer turns a seed and a number into a new seed, for each game and each deck.
From there, draws are the top bits of a 64-bit linear congruential generator.
"""

from enum import IntEnum

import numpy as np

from onesuit.compiling import jitable
from onesuit.errors import require_range

MAX_SEED = 2**63 - 1

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)
_MULTIPLIER = np.uint64(6364136223846793005)


class Purpose(IntEnum):
    """One seed gives unrelated games for each purpose, so no result is from a training game."""

    EVALUATION = 0
    TRAINING = 1
    TUNING = 2
    PLAY = 3


class RandomGenerator:
    state: np.uint64


def root_seed(seed: int, purpose: Purpose, *more: int) -> np.uint64:
    require_range("seed", seed, 0, MAX_SEED)
    sequence = np.random.SeedSequence(seed, spawn_key=(int(purpose), *more))
    return np.uint64(sequence.generate_state(1, np.uint64)[0])


@jitable
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MIX
    return bits ^ (bits >> np.uint64(31))


@jitable
def child_seed(seed: np.uint64, number: int) -> np.uint64:
    return _mix(seed + np.uint64(number) * _STEP)


@jitable
def random_below(rng: RandomGenerator, sides: int) -> int:
    """A whole number from 0 to `sides - 1`."""
    rng.state = rng.state * _MULTIPLIER + _STEP
    return int((np.int64(rng.state >> np.uint64(33)) * sides) >> 31)


@jitable
def uniform(rng: RandomGenerator) -> float:
    return random_below(rng, 1 << 31) / (1 << 31)
