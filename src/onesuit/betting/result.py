"""The figures that a run of `onesuit.bankroll` ends with."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from onesuit.betting.bettors import IN_A_SUIT
from onesuit.betting.ledger import Account, Ledger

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


def winnings_of(account: Account) -> Winnings:
    return Winnings(
        ev_per_round=float(account.mean.value),
        ci95=float(account.mean.ci95),
        mean_bet=account.bets.value,
        deviation=account.won.deviation,
        behind=account.behind.value,
        ruined=account.ruined.value,
    )


def by_true_count(ledger: Ledger) -> tuple[AtCount, ...]:
    counts = ledger.true_counts
    rounds = ledger.worth.rounds
    return tuple(
        AtCount(
            true_count=counts[column],
            and_beyond=column in (0, len(counts) - 1),
            share=float(rounds[column] / rounds.sum()),
            flat_ev_per_round=float(ledger.worth.value[column]),
            flat_ci95=float(ledger.worth.ci95[column]),
            mean_bet=float(ledger.learned_bets[column] / rounds[column]),
        )
        for column in np.flatnonzero(rounds).tolist()
    )
