"""Two bettors. Each learns when to bet the most from the points of the rounds that it is shown."""

from collections import defaultdict

import numpy as np

from onesuit.betting.shoes import Rounds
from onesuit.blackjack.cards import CARDS_IN_A_SUIT, ONE_SUIT, RANKS, Cards, copies, one, size
from onesuit.simulation.statistics import Numbers

IN_A_SUIT = np.array([copies(ONE_SUIT, card) for card in RANKS])

# The terms of x. Each rank's is at its own number, from 1 to 10.
_CONSTANT = 0
_SHARES = slice(1, len(RANKS) + 1)
_DEPTH = len(RANKS) + 1
_TERMS = len(RANKS) + 2

_ROUNDING = 1e-12  # A term that varies less than this never varied.


class LinearBettor:
    """The AI. It is told no count, and every weight starts at 0.

        the next round's worth = w · x

    w is whatever gives the least squared error against the points of all the rounds so far. That
    is least-squares Monte Carlo, which needs no step size.
    """

    def __init__(self, deck: Cards) -> None:
        self._deck = deck
        self._weights: Numbers = np.zeros(_TERMS)
        # These two sums hold all that least squares needs of the past, however long that is.
        self._x_times_x = np.zeros((_TERMS, _TERMS))
        self._x_times_points = np.zeros(_TERMS)

    def learn(self, rounds: Rounds) -> None:
        x = self._terms(rounds.unseen)
        self._x_times_x += x @ x.T
        self._x_times_points += x @ rounds.points
        self._weights = np.linalg.lstsq(self._x_times_x, self._x_times_points, _ROUNDING)[0]

    def bets(self, unseen: Numbers, spread: int) -> Numbers:
        """The most where it expects to win, and otherwise the least."""
        worths = self._weights @ self._terms(unseen)
        return np.where(worths > 0, float(spread), 1.0)

    def removal(self) -> Numbers:
        """What one card of each rank out of a full deck adds to a round's worth, in percent.

        The depth is left out, as it is the same for every rank. So this is a balanced count.
        """
        x = self._terms(np.array([self._deck - one(card) for card in RANKS]))
        percents: Numbers = 100 * self._weights[_SHARES] @ x[_SHARES]
        return np.round(percents, 6) + 0.0  # Adding 0 turns -0 into 0.

    def _terms(self, unseen: Numbers) -> Numbers:
        """x[term, round], from the unseen cards alone."""
        x = np.empty((_TERMS, len(unseen)))
        x[_CONSTANT] = 1
        for card in RANKS:
            x[card] = copies(unseen, card)  # type: ignore[arg-type]
        each_card = 1 / x[_SHARES].sum(axis=0)
        # How far each rank's share of the unseen cards is from its usual share.
        x[_SHARES] *= each_card
        x[_SHARES] -= IN_A_SUIT[:, None] / CARDS_IN_A_SUIT
        # How deep in the shoe it is. An agent that counts plays better as fewer cards are left.
        x[_DEPTH] = each_card - 1 / size(self._deck)
        return x


class CountBettor:
    """Its rival. It is given a count, and bets the most from the true count that has paid best."""

    def __init__(self) -> None:
        self.threshold: int | None = None  # None while raising has paid at no true count.
        self._won: dict[int, float] = defaultdict(float)  # By true count.

    def learn(self, rounds: Rounds) -> None:
        lowest = int(rounds.true_counts.min())
        for count, won in enumerate(
            np.bincount(rounds.true_counts - lowest, rounds.points), lowest
        ):
            self._won[count] += won
        self.threshold = None
        best = from_here_up = 0.0
        for count in sorted(self._won, reverse=True):
            from_here_up += self._won[count]
            if from_here_up > best:
                best = from_here_up
                self.threshold = count

    def bets(self, true_counts: Numbers, spread: int) -> Numbers:
        if self.threshold is None:
            return np.ones(len(true_counts))
        return np.where(true_counts >= self.threshold, float(spread), 1.0)
