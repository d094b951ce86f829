"""What the bettors win on the same rounds, in constant memory, and the figures that this gives.

Amounts are in smallest bets.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from onesuit.betting.bettors import IN_A_SUIT
from onesuit.betting.shoes import Rounds
from onesuit.simulation.statistics import Z95, Mean, Numbers

STRETCH = 1000  # Rounds.
COUNT_REACH = 5  # True counts further than this from a full deck's share the last row.
RISK = 0.05  # Of ever losing the safe bankroll.

_ROUNDS_KEPT = 100 * STRETCH


# The effects of removal from one pack, A to T, in percent: Peter Griffin, The Theory of Blackjack.
# His game has splits. They are only shown beside what was learned.
GRIFFIN = (-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.00, -0.18, -0.51)


@dataclass(frozen=True)
class Terms:
    """The game that was played: the arguments of `bankroll`, with the defaults filled in."""

    agent: str
    suits: int
    cut: int
    natural: str
    spread: int
    double: bool
    hit_soft_17: bool
    count: str
    bankroll: int
    seed: int


@dataclass(frozen=True)
class Winnings:
    """One way of betting.

    Attributes:
        deviation: The standard deviation of a round's winnings.
        behind: The share of the stretches of 1,000 rounds that ended with a loss.
        ruined: The share of them that lost the whole bankroll at some point.
    """

    ev_per_round: float
    ci95: float
    mean_bet: float
    deviation: float
    behind: float
    ruined: float


@dataclass(frozen=True)
class AtCount:
    """The rounds that began at one true count. The two outermost include all beyond them."""

    true_count: int
    and_beyond: bool
    share: float
    flat_ev_per_round: float
    flat_ci95: float
    mean_bet: float


@dataclass(frozen=True, repr=False)
class BettingResult:
    """How the learned bets did on fresh shoes.

    Amounts are in smallest bets. Each `ci95` is the half-width of a 95% interval, over whole shoes.

    Attributes:
        ev_per_round: What the learned bets won a round.
        safe_bankroll: What keeps their risk of ever losing it under 5%. None unless they win.
        flat_ev_per_round: What a bet of one won on the same cards.
        removal: The count that it found: what one card out of a full deck adds to the next
            round's worth, in percent.
        correlation: Of `removal` with Griffin's figures. None if it found no count.
        bettors: The winnings and swings of the "learned" bets, those by the "count", and "flat".
        lead: The learned bets' winnings a round, less those of the bets by the count.
        count_threshold: The true count from which those bets are the largest. None for never.
        episodes: The rounds that it learned from. It was judged on `rounds` others, in `shoes`.
    """

    ev_per_round: float
    ci95: float
    safe_bankroll: int | None
    flat_ev_per_round: float
    mean_bet: float
    removal: dict[str, float]
    correlation: float | None
    bettors: dict[str, Winnings]
    lead: float
    lead_ci95: float
    count_threshold: int | None
    by_true_count: tuple[AtCount, ...]
    episodes: int
    rounds: int
    shoes: int
    terms: Terms
    interrupted: bool


def correlation(first: Any, second: Any) -> float | None:
    """Of two values for each rank, over a suit's 13 cards. None if either is all alike."""
    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return None
    return float(np.corrcoef(np.repeat(first, IN_A_SUIT), np.repeat(second, IN_A_SUIT))[0, 1])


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

    def winnings(self) -> Winnings:
        return Winnings(
            ev_per_round=float(self.mean.value),
            ci95=float(self.mean.ci95),
            mean_bet=self.bets.value,
            deviation=self.won.deviation,
            behind=self.behind.value,
            ruined=self.ruined.value,
        )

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

    def by_true_count(self) -> Iterator[AtCount]:
        rounds = self.worth.rounds
        for column in np.flatnonzero(rounds).tolist():
            yield AtCount(
                true_count=self.true_counts[column],
                and_beyond=column in (0, len(self.true_counts) - 1),
                share=float(rounds[column] / rounds.sum()),
                flat_ev_per_round=float(self.worth.value[column]),
                flat_ci95=float(self.worth.ci95[column]),
                mean_bet=float(self.learned_bets[column] / rounds[column]),
            )


def _by_shoe(rounds: Rounds, won: Numbers) -> tuple[Numbers, Numbers]:
    """Each shoe's winnings, and its rounds."""
    return np.bincount(rounds.shoes, won), np.bincount(rounds.shoes)
