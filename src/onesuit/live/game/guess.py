"""The guess at the dealer: each dealer that the user's statements allow, weighed by the cards.

Nothing here is stored. The same keys and statements always give the same guess.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from onesuit.blackjack.rules import HABITS, OPTIONS, Rules
from onesuit.live.game.setup import without_guess
from onesuit.transcript import evidence
from onesuit.transcript.log import Log
from onesuit.transcript.state import State

SURE = 0.95  # Dealers who have this much of the probability together settle a matter.

_UNUSUAL = 0.9  # The prior odds of each habit that is not the default.
_TYPO = 1e-5  # The chance of one given typo. A dealer who is less likely lets no card in.


class LikelyDealer(NamedTuple):
    log: Log  # The game under this dealer's habits.
    probability: float


@lru_cache
def possible_rules(rules: Rules, known: tuple[str, ...]) -> tuple[Rules, ...]:
    """`rules` under each mix of the habits that are not `known`."""
    usual = without_guess(rules, known)
    if usual.reshuffle == "fresh":  # No other habit matters then.
        return (usual,)
    return tuple(
        other
        for other in evidence.dealers(usual)
        if all(getattr(other, name) == getattr(usual, name) for name in known)
    )


def log_weight(log: Log, length: int) -> float:
    """The logarithm of a dealer's prior, times the chance of the first `length` keys."""
    return _log_prior(log.rules) + log.log_chances[length]


def believed_length(replays: Sequence[Log]) -> int:
    """How many keys go in: up to the first that only a very unlikely dealer allows, or none."""
    ends = sorted({len(log.tokens) for log in replays})
    for end in ends[:-1]:
        likeliest = weighed(replays, end)[0].log
        if len(likeliest.tokens) > end:
            continue
        onward = max(log_weight(log, end + 1) for log in replays if len(log.tokens) > end)
        if onward - log_weight(likeliest, end) < math.log(_TYPO):
            return end
    return ends[-1]


def weighed(replays: Sequence[Log], length: int) -> list[LikelyDealer]:
    """The dealers who allow the first `length` keys, likeliest first, by Bayes' rule."""
    alive = [log for log in replays if len(log.tokens) >= length]
    best = max(log_weight(log, length) for log in alive)
    weights = [math.exp(log_weight(log, length) - best) for log in alive]
    total = sum(weights)
    dealers = [
        LikelyDealer(log, weight / total) for log, weight in zip(alive, weights, strict=True)
    ]
    return sorted(dealers, key=lambda dealer: -round(dealer.probability, 12))


def rivals(dealers: Sequence[LikelyDealer]) -> list[LikelyDealer]:
    """The dealers after the first, but for those who are sure to deal the same cards as it."""
    first = _future(dealers[0].log.state)
    return [dealer for dealer in dealers[1:] if _future(dealer.log.state) != first]


def _future(state: State) -> object:
    """All that decides which cards come next."""
    rules = state.rules
    # When a dealer shuffles matters only if a hand of this round can join that shuffle.
    if not rules.clear_busts and rules.shortfall != "finished":
        rules = replace(rules, shuffle_when="needed")
    tally = state.upcoming().tally
    return rules, tally.pile, tally.belief


@lru_cache
def _log_prior(rules: Rules) -> float:
    unusual = sum(getattr(rules, name) != OPTIONS[name].default for name in HABITS)
    return unusual * math.log(_UNUSUAL)
