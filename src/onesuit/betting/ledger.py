"""What the bettors win on the same rounds, in constant memory. Amounts are in smallest bets."""

import math
from typing import Any

import numpy as np

from onesuit.betting.shoes import Rounds
from onesuit.simulation.statistics import Z95, Mean, Numbers

STRETCH = 1000  # Rounds.
COUNT_REACH = 5  # True counts further than this from a full deck's share the last row.
RISK = 0.05  # Of ever losing the safe bankroll.

_ROUNDS_KEPT = 100 * STRETCH


class ShoeMean:
    """A mean a round, with an interval over whole shoes, as a shoe's rounds are not independent.

    Shoes differ in length, so this is a ratio of two sums. Given columns, it is a mean for each.
    """

    def __init__(self) -> None:
        self.shoes = 0
        self._sums: Any = 0.0

    def add(self, won: Numbers, rounds: Numbers) -> None:
        """Both have a row for each shoe."""
        self.shoes += len(won)
        rounds = rounds.astype(float)
        products = (won, rounds, won * won, won * rounds, rounds * rounds)
        ones = np.ones(len(won))  # A product with these sums the shoes, much faster than `sum`.
        self._sums += np.array([ones @ product for product in products])

    @property
    def rounds(self) -> Any:
        return self._sums[1]

    @property
    def value(self) -> Any:
        return self._sums[0] / np.maximum(1, self.rounds)

    @property
    def ci95(self) -> Any:
        """From how far each shoe's winnings are from the mean times its rounds."""
        won_squared, crossed, rounds_squared = self._sums[2:]
        squares = won_squared - 2 * self.value * crossed + self.value**2 * rounds_squared
        variance = np.maximum(0, squares) * self.shoes / max(1, self.shoes - 1)
        return Z95 * np.sqrt(variance) / np.maximum(1, self.rounds)


class Account:
    """One bettor's winnings and their swings."""

    def __init__(self, bankroll: int) -> None:
        self.mean = ShoeMean()
        self.bets = Mean()
        self.won = Mean()
        self.behind = Mean()  # Of the stretches: whether each ended below its start.
        self.ruined = Mean()  # Whether each was ever a whole bankroll below it.
        self.first_rounds: Numbers = np.zeros(0)  # What each won, for the plot.
        self._bankroll = bankroll
        self._unfinished: Numbers = np.zeros(0)  # The start of the next stretch.

    def add(self, rounds: Rounds, bets: Numbers) -> None:
        won = bets * rounds.points
        self.mean.add(*_by_shoe(rounds, won))
        self.bets.add(bets)
        self.won.add(won)
        if room := _ROUNDS_KEPT - len(self.first_rounds):
            self.first_rounds = np.append(self.first_rounds, won[:room])
        self._add_stretches(np.append(self._unfinished, won))

    @property
    def safe_bankroll(self) -> int | None:
        """The bankroll whose risk of ruin, in endless play, is under `RISK`. None unless it wins.

        Winnings with the drift μ and the variance σ² a round ever fall by B with the chance
        exp(-2μB / σ²). μ is taken at the low end of its interval, and σ² from whole shoes.
        """
        drift = float(self.mean.value - self.mean.ci95)
        if drift <= 0:
            return None
        variance = float(self.mean.ci95 / Z95) ** 2 * int(self.mean.rounds)
        return math.ceil(-math.log(RISK) * variance / (2 * drift))

    def _add_stretches(self, won: Numbers) -> None:
        whole = len(won) - len(won) % STRETCH
        self._unfinished = won[whole:]
        totals = won[:whole].reshape(-1, STRETCH).cumsum(axis=1)
        # Rounded, as five wins of 1.2 are not quite 6 to a computer.
        self.behind.add(totals[:, -1].round(6) < 0)
        self.ruined.add(totals.min(axis=1).round(6) <= -self._bankroll)


class Ledger:
    """The AI, its rival with a count, and flat bets."""

    def __init__(self, bankroll: int, full_decks_count: int) -> None:
        self.learned = Account(bankroll)
        self.counted = Account(bankroll)
        self.flat = Account(bankroll)
        self.lead = ShoeMean()  # The AI's winnings less its rival's.
        self.true_counts = range(full_decks_count - COUNT_REACH, full_decks_count + COUNT_REACH + 1)
        # These two have a column for each of those true counts.
        self.worth = ShoeMean()
        self.learned_bets = np.zeros(len(self.true_counts))

    def add(self, rounds: Rounds, learned_bets: Numbers, counted_bets: Numbers) -> None:
        self.learned.add(rounds, learned_bets)
        self.counted.add(rounds, counted_bets)
        self.flat.add(rounds, np.ones_like(learned_bets))
        self.lead.add(*_by_shoe(rounds, (learned_bets - counted_bets) * rounds.points))

        width = len(self.true_counts)
        columns = np.clip(rounds.true_counts - self.true_counts[0], 0, width - 1)
        self.learned_bets += np.bincount(columns, learned_bets, width)
        cells = rounds.shoes * width + columns
        size = (rounds.shoes[-1] + 1) * width
        won = np.bincount(cells, rounds.points, size).reshape(-1, width)
        played = np.bincount(cells, minlength=size).reshape(-1, width)
        self.worth.add(won, played)


def _by_shoe(rounds: Rounds, won: Numbers) -> tuple[Numbers, Numbers]:
    """Each shoe's winnings, and its rounds."""
    return np.bincount(rounds.shoes, won), np.bincount(rounds.shoes)
