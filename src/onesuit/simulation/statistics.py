"""Means with intervals. Each is over whole games, as a game's rounds are not independent."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onesuit.blackjack.grading import GRADES, band
from onesuit.simulation.result import Result, ResultAlone
from onesuit.simulation.state import DOUBLES, DRAWS, LOSSES, WINS

Numbers = NDArray[Any]
Z95 = 1.96


@dataclass
class Mean:
    """A running mean, in constant memory."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, values: Numbers) -> None:
        self.count += len(values)
        self.total += float(values.sum())
        self.squares += float(np.square(values).sum())

    @property
    def value(self) -> float:
        return self.total / self.count

    @property
    def deviation(self) -> float:
        return math.sqrt(max(0.0, self.squares - self.total * self.value) / max(1, self.count - 1))

    @property
    def ci95(self) -> float:
        """The half-width of a 95% interval."""
        return Z95 * self.deviation / math.sqrt(self.count)


def grades_of(scores: Numbers, seat: int) -> Numbers:
    """The grade of one seat, from 0, in each game of scores[game, seat]."""
    gaps = reduce(np.maximum, scores.T) - scores[:, seat]
    return np.asarray(np.take(GRADES, band(gaps)))


@dataclass
class AgentRecord:
    """The running sums of one agent's games, from which its `Result` follows."""

    rounds: int
    has_rivals: bool
    points: Mean = field(default_factory=Mean)  # A round.
    grade: Mean = field(default_factory=Mean)
    top_band: Mean = field(default_factory=Mean)
    # Game by game, less the first agent's on the same shuffles.
    points_gained: Mean = field(default_factory=Mean)
    grade_gained: Mean = field(default_factory=Mean)
    grades: Counter[int] = field(default_factory=Counter)
    final_scores: Counter[int] = field(default_factory=Counter)
    counts: Numbers = field(default_factory=lambda: np.zeros(DOUBLES + 1))
    hands: int = 0
    seconds: float = 0.0

    def add(self, scores: Numbers, first_agents: Numbers, seat: int) -> None:
        mine = scores[:, seat]
        grades = grades_of(scores, seat)
        self.points.add(mine / self.rounds)
        self.grade.add(grades)
        self.top_band.add(grades == GRADES[0])
        self.points_gained.add((mine - first_agents[:, seat]) / self.rounds)
        self.grade_gained.add(grades - grades_of(first_agents, seat))
        self.grades.update(_tally(grades))
        self.final_scores.update(_tally(mine))
        self.hands += scores.size * self.rounds

    def percentile(self, share: float) -> int:
        scores = sorted(self.final_scores)
        running = np.cumsum([self.final_scores[score] for score in scores])
        return scores[int(np.searchsorted(running, share * self.points.count))]

    def result(self, agent: str = "") -> Result:
        games = self.points.count
        rates = (self.counts / (games * self.rounds)).tolist()
        kind = Result if self.has_rivals else ResultAlone
        return kind(
            agent=agent,
            games=games,
            ev_per_round=self.points.value,
            ci95=self.points.ci95,
            top_band=self.top_band.value,
            top_band_ci95=self.top_band.ci95,
            expected_grade=self.grade.value,
            expected_grade_ci95=self.grade.ci95,
            bands={str(grade): self.grades[grade] / games for grade in GRADES},
            wins=rates[WINS],
            draws=rates[DRAWS],
            losses=rates[LOSSES],
            doubles=rates[DOUBLES],
            score_sd=self.points.deviation * self.rounds,
            score_percentiles={str(n): self.percentile(n / 100) for n in (5, 50, 95)},
            versus_first={
                "ev_per_round": self.points_gained.value,
                "ci95": self.points_gained.ci95,
                "expected_grade": self.grade_gained.value,
                "expected_grade_ci95": self.grade_gained.ci95,
            },
            hands_per_second=self.hands / self.seconds,
        )


def _tally(values: Numbers) -> dict[int, int]:
    least = int(values.min())
    return {least + step: int(n) for step, n in enumerate(np.bincount(values - least)) if n}
