"""What the environments share: their options, and the space of their observations."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces

from onesuit.errors import IllegalActionError, require_choice
from onesuit.game.cards import ACE, RANKS, TEN, copies
from onesuit.game.features import COMPOSITION, COUNT_LIMIT, FEATURES, TOTAL
from onesuit.game.hands import BEST_TOTAL
from onesuit.game.round import DOUBLE, STAND
from onesuit.game.rules import Rules, check_rounds, house_of
from onesuit.simulation.chance import MAX_SEED, Purpose, root_seed


def checked_options(
    rules: Rules | None, rule_options: dict[str, Any], features: str, rounds: int
) -> tuple[Rules, int]:
    require_choice("features", features, FEATURES)
    check_rounds(rounds)
    return replace(rules or Rules(), **rule_options), FEATURES.index(features)


def observation_box(rules: Rules, features: int) -> spaces.Box:
    """The bounds of `features.COLUMNS`."""
    bounds = [(4, BEST_TOTAL), (0, 1), (0, 1), (ACE, TEN)]
    if features == COMPOSITION:
        bounds += [(0, BEST_TOTAL), (0, 1), *((0, copies(house_of(rules).deck, c)) for c in RANKS)]
    elif features != TOTAL:
        bounds += [(-COUNT_LIMIT, COUNT_LIMIT)]
    low, high = np.array(bounds).T
    return spaces.Box(low, high, dtype=np.int64)


def checked_actions(actions: Any, count: int) -> Any:
    """Compiled code does not check its input."""
    array = np.asarray(actions)
    whole = array.size == count and array.dtype.kind in "iub"
    if not (whole and array.min() >= STAND and array.max() <= DOUBLE):
        raise IllegalActionError(
            f"Give {count} of 0 (stand), 1 (hit) or 2 (double), not {actions}."
        )
    return array.astype(np.int64).reshape(count)


def new_root(rng: np.random.Generator) -> np.uint64:
    return root_seed(int(rng.integers(MAX_SEED)), Purpose.TRAINING)
