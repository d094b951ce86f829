"""Random numbers that are cheap to draw and to reseed, and the same in plain and compiled code.

SplitMix64's mixer turns a seed and a number into a new seed, for each game and each deck.
From there, draws are the top bits of a 64-bit linear congruential generator. Saved practice
games replay from their seeds, so these numbers can never change.
"""

from collections.abc import Iterable
from enum import IntEnum
from itertools import permutations
from typing import Annotated

from onesuit.compiling import Packed, Unsigned, int64, jitable, uint64
from onesuit.errors import require_range

MAX_SEED = 2**63 - 1

Seed = Annotated[int, Packed("uint64")]

_STEP = 0x9E3779B97F4A7C15
_FIRST_MIX = 0xBF58476D1CE4E5B9
_SECOND_MIX = 0x94D049BB133111EB
_MULTIPLIER = 6364136223846793005
_POOL = 4  # Words.
_WORD = 2**32


class Purpose(IntEnum):
    """One seed gives unrelated games for each purpose, so no result is from a training game."""

    EVALUATION = 0
    TRAINING = 1
    TUNING = 2
    PLAY = 3


class RandomGenerator:
    state: Seed


def root_seed(seed: int, purpose: Purpose, *more: int) -> Seed:
    require_range("seed", seed, 0, MAX_SEED)
    return Unsigned(_first_state(int(seed), [int(purpose), *map(int, more)]))


@jitable
def _mix(bits: Seed) -> Seed:
    bits = uint64((bits ^ (bits >> 30)) * _FIRST_MIX)
    bits = uint64((bits ^ (bits >> 27)) * _SECOND_MIX)
    return bits ^ (bits >> 31)


@jitable
def child_seed(seed: Seed, number: int) -> Seed:
    return _mix(uint64(uint64(seed) + uint64(number) * _STEP))


@jitable
def random_below(rng: RandomGenerator, sides: int) -> int:
    """A whole number from 0 to `sides - 1`."""
    state = rng.state = uint64(uint64(rng.state) * uint64(_MULTIPLIER) + _STEP)
    return (int64(state >> 33) * sides) >> 31


@jitable
def uniform(rng: RandomGenerator) -> float:
    return random_below(rng, 1 << 31) / (1 << 31)


# NumPy's `SeedSequence`, without NumPy. The method is Melissa O'Neill's.


class _Hasher:
    """Hashes each word with another multiplier."""

    def __init__(self, start: int, step: int) -> None:
        self._multiplier = start
        self._step = step

    def __call__(self, word: int) -> int:
        word ^= self._multiplier
        self._multiplier = self._multiplier * self._step % _WORD
        return _fold(word * self._multiplier)


def _first_state(seed: int, spawn_key: Iterable[int]) -> int:
    """As `SeedSequence(seed, spawn_key=spawn_key).generate_state(1, uint64)`, for a 64-bit seed."""
    hashed = _Hasher(0x43B0D7E5, 0x931E8875)
    pool = [hashed(word) for word in (seed % _WORD, seed // _WORD, 0, 0)]
    for source, target in permutations(range(_POOL), 2):
        pool[target] = _mix_words(pool[target], hashed(pool[source]))
    for number in spawn_key:
        for word in _words(number):
            pool = [_mix_words(old, hashed(word)) for old in pool]
    drawn = _Hasher(0x8B51F9DD, 0x58F38DED)
    return drawn(pool[0]) + drawn(pool[1]) * _WORD


def _words(number: int) -> list[int]:
    """A number's 32-bit words, lowest first."""
    return [number] if number < _WORD else [number % _WORD, *_words(number // _WORD)]


def _mix_words(old: int, new: int) -> int:
    return _fold(0xCA01F9DD * old - 0x4973F715 * new)


def _fold(number: int) -> int:
    word = number % _WORD
    return word ^ (word >> 16)
