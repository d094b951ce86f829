"""Small samples of seeded games, dealt in plain Python, so that they run on a phone too."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, stdev
from typing import NamedTuple

from onesuit.blackjack.observation import Observation, by_chart
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import CLASS_ROUNDS
from onesuit.explain.decisions import Seating
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.dealing import Dealer
from onesuit.simulation.policies import without_doubling

FEWEST_GAMES = 10  # For an interval.

_Z95 = 1.96


class Estimate(NamedTuple):
    value: float
    ci95: float


def mean_of_games(values: Sequence[float]) -> Estimate:
    """With few games the spread is itself uncertain, so the interval is Student's."""
    freedom = len(values) - 1
    # Two terms of the series for Student's t. From `FEWEST_GAMES` on, it is right to 0.2%.
    t95 = _Z95 + 2.372 / freedom + 2.823 / freedom**2
    return Estimate(fmean(values), t95 * stdev(values) / math.sqrt(len(values)))


def in_short_games(seating: Seating) -> Seating:
    """An interval needs many games, and a few long ones would take the whole sample."""
    return replace(seating, rounds=min(seating.rounds, CLASS_ROUNDS))


def my_turns(seating: Seating, game: int) -> Iterator[Dealer]:
    """One game. At each of my turns it hands over the dealer, who must be given my action."""
    dealer = Dealer(seating.rules, seating.rounds)
    dealer.begin(root_seed(seating.seed, Purpose.EVALUATION), game)
    for _ in range(seating.rounds):
        dealer.deal()
        while dealer.turn is not None:
            seat = dealer.turn + 1
            if seat == seating.seat:
                yield dealer
            else:
                dealer.act(ACTIONS.index(seating.opponents.at(seat).act(dealer.observe())))


def look(dealer: Dealer, may_double: bool) -> Observation:
    seen = dealer.observe()
    return seen if may_double else without_doubling(seen)


def positions(seating: Seating, game: int, may_double: bool = True) -> list[Observation]:
    """My decisions in one game, if I play the chart. No solver is needed for them."""
    found = []
    for dealer in my_turns(seating, game):
        found.append(look(dealer, may_double))
        dealer.act(ACTIONS.index(by_chart(found[-1])))
    return found
