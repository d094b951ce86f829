"""What the environments share: their checks of options, and their observations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from onesuit.blackjack.cards import ACE, RANKS, TEN, copies
from onesuit.blackjack.counting import HI_LO_TAGS, Tags, tags_of
from onesuit.blackjack.cut import warn_of_missed_cut
from onesuit.blackjack.features import (
    COLUMNS,
    COMPOSITION,
    COUNT_LIMIT,
    FEATURES,
    TOTAL,
    write_columns,
)
from onesuit.blackjack.hands import BEST_TOTAL
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import Rules, check_rounds, check_rules, house_of
from onesuit.errors import require_choice
from onesuit.simulation.chance import MAX_SEED, Purpose, Seed, root_seed


def encode(
    observation: Observation, features: str = "hi-lo", count: str | Sequence[int] = "hi-lo"
) -> NDArray[np.int64]:
    """The vector that an environment with these options shows for this decision.

    With it, a policy that learned in an environment can advise at the table:

        onesuit.advise(table, agent=lambda seen: my_policy(encode(seen)))

    Unlike an environment, the table refuses a double that is not among `seen.legal_actions`.
    """
    feature_set, tags = checked_features(features, count)
    row = np.zeros(len(COLUMNS[feature_set]), np.int64)
    write_columns(row, feature_set, observation.position, tags)
    return row


def checked_features(features: str, count: str | Sequence[int]) -> tuple[int, Tags]:
    require_choice("features", features, FEATURES)
    usual = isinstance(count, str) and count == "hi-lo"  # `encode` asks at every decision.
    return FEATURES.index(features), HI_LO_TAGS if usual else tags_of(count)


def checked_rules(rules: Rules | None, rule_options: dict[str, Any], rounds: int) -> Rules:
    check_rules(rules)
    check_rounds(rounds)
    rules = replace(rules or Rules(), **rule_options)
    warn_of_missed_cut(rules, rounds)
    return rules


def observation_box(rules: Rules, features: int) -> spaces.Box:
    """The bounds of `features.COLUMNS`."""
    bounds = [(4, BEST_TOTAL), (0, 1), (0, 1), (ACE, TEN)]
    if features == COMPOSITION:
        bounds += [(0, BEST_TOTAL), (0, 1), *((0, copies(house_of(rules).deck, c)) for c in RANKS)]
    elif features != TOTAL:
        bounds += [(-COUNT_LIMIT, COUNT_LIMIT)]
    low, high = np.array(bounds).T
    return spaces.Box(low, high, dtype=np.int64)


def new_root(rng: np.random.Generator) -> Seed:
    return root_seed(int(rng.integers(MAX_SEED)), Purpose.TRAINING)
