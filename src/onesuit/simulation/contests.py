"""Two ways to compare policies: in turn in one seat, or together at the same tables."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field

import numpy as np

from onesuit.blackjack.rules import Rules, check_seat
from onesuit.simulation.batches import Batch, Series, play_batches
from onesuit.simulation.chance import root_seed
from onesuit.simulation.policies import OUTSIDE, Policy
from onesuit.simulation.statistics import AgentRecord, Mean, Numbers, grades_of

_RINGS = 50
_LAPS = 20
_GAMES_A_LAP = 20_000
PolicyBySeat = Callable[[int], Policy]  # Seats are from 1. A learner may differ by seat.


def lineup_of(rules: Rules, mine: PolicyBySeat, seat: int, opponent: PolicyBySeat) -> list[Policy]:
    check_seat(rules, seat)
    return [(mine if at == seat else opponent)(at) for at in range(1, rules.seats + 1)]


def lineup_around(rules: Rules, chair: int, opponent: PolicyBySeat) -> list[Policy]:
    """The opponents around a `chair`. If that is 0, any seat may be an opponent's."""
    seats = range(1, rules.seats + 1)
    return [Policy(OUTSIDE) if seat == chair else opponent(seat) for seat in seats]


class Comparison:
    """Each policy in turn takes `chair`, from 1, and meets the same shuffles.

    If `chair` is 0, the games are shared evenly among the seats.
    """

    def __init__(
        self, series: Series, policies: Sequence[PolicyBySeat], chair: int, opponent: PolicyBySeat
    ) -> None:
        self.records = [AgentRecord(series.rounds, series.rules.seats > 1) for _ in policies]
        self._lineups = {
            seat: [lineup_of(series.rules, policy, seat, opponent) for policy in policies]
            for seat in ([chair] if chair else range(1, series.rules.seats + 1))
        }
        self._series = series

    def run(self) -> Generator[int, None, None]:
        """Play the games, and yield each batch's size. The records are whole at every yield."""
        seats = list(self._lineups)
        if len(seats) > 1:  # Several laps, so that a run that is stopped early is still fair.
            seats *= min(_LAPS, 1 + self._series.games // _GAMES_A_LAP)
        for number, seat in enumerate(seats):
            games = self._series.part(number, len(seats))
            for batch in play_batches(self._series, self._lineups[seat], games):
                for record, scores, counts, seconds in zip(self.records, *batch, strict=True):
                    record.add(scores, batch.scores[0], seat - 1)
                    record.counts += counts[seat - 1]
                    record.seconds += float(seconds)
                yield batch.scores.shape[1]


def evaluate(
    series: Series, policies: Sequence[PolicyBySeat], chair: int, opponent: PolicyBySeat
) -> list[AgentRecord]:
    comparison = Comparison(series, policies, chair, opponent)
    for _ in comparison.run():
        pass
    return comparison.records


@dataclass
class Means:
    """The results of an agent over all seats, or of a seat over all agents."""

    points: Mean = field(default_factory=Mean)
    grade: Mean = field(default_factory=Mean)


class Tournament:
    """The agents stand in a ring, and each run of neighbours fills a table for the same game.

    So in every game each agent takes every seat once. With more agents than seats, the ring
    is shuffled now and then, so that they all meet.
    """

    def __init__(self, series: Series, policies: Sequence[PolicyBySeat]) -> None:
        seats = range(1, series.rules.seats + 1)
        self.agents = [Means() for _ in policies]
        self.seats = [Means() for _ in seats]
        # leads[a][b]: the points a round by which a beats b, game by game.
        self.leads = [[Mean() for _ in policies] for _ in policies]
        self._seated = [[policy(seat) for seat in seats] for policy in policies]
        self._series = series

    def run(self) -> Generator[int, None, None]:
        series = self._series
        count = len(self.agents)
        seats = len(self.seats)
        rng = np.random.default_rng(int(root_seed(series.seed, series.purpose, count)))
        rings = 1 if count == seats else min(series.games, _RINGS)
        for number in range(rings):
            ring = np.arange(count) if count == seats else rng.permutation(count)
            tables = ring[(np.arange(count)[:, None] + np.arange(seats)) % count]
            lineups = [[self._seated[who][at] for at, who in enumerate(row)] for row in tables]
            for batch in play_batches(series, lineups, series.part(number, rings)):
                self._add(batch, tables)
                yield batch.scores.shape[1]

    def _add(self, batch: Batch, tables: Numbers) -> None:
        """Add a batch to the means. `tables[table, seat]` is who sat there."""
        # Both are [table, seat, game].
        points = batch.scores.transpose(0, 2, 1) / self._series.rounds
        grades = np.array([[grades_of(s, at) for at in range(s.shape[1])] for s in batch.scores])
        by_agent = [points[tables == who].mean(0) for who in range(len(self.agents))]
        for who, means in enumerate(self.agents):
            means.points.add(by_agent[who])
            means.grade.add(grades[tables == who].mean(0))
            for lead, theirs in zip(self.leads[who], by_agent, strict=True):
                lead.add(by_agent[who] - theirs)
        for at, seat in enumerate(self.seats):
            seat.points.add(points[:, at].mean(0))
            seat.grade.add(grades[:, at].mean(0))
