"""`grade` against `exact` at five seats with one suit, paired game by game."""

import math

from benchmarks.shared import SEED, Row, interval, play
from onesuit import Rules
from tests.forecasts import forecast

_FORECASTS = 10_000


def rows():
    exact, grade = play(["exact", "grade"], Rules(), 5, 500_000)
    before, after = 1 - exact.top_band.value, 1 - grade.top_band.value
    fewer = 1 - after / before
    margin = after / before * math.hypot(exact.top_band.ci95 / before, grade.top_band.ci95 / after)
    yield Row(
        "games outside the top band, seat 5, `basic` opponents, 500,000 games",
        f"{before:.2%} to {after:.2%}: {fewer:.1%} ± {margin:.1%} fewer",
        "≥ 30% fewer",
        fewer >= 0.3,
    )
    yield Row(
        "points a round in those games",
        f"`exact` {interval(exact.points)}, `grade` {interval(grade.points)}",
    )
    for opponents in ("basic", "dealer", "exact"):
        gains = [
            play(["exact", "grade"], Rules(), seat, 10_000, opponents)[1].grade_gained
            for seat in range(1, 6)
        ]
        yield Row(
            f"expected grade less `exact`'s among `{opponents}`, seats 1 to 5, 10,000 games each",
            "; ".join(interval(gain, 3) for gain in gains),
            "never below by more than the interval",
            all(gain.value >= -gain.ci95 for gain in gains),
        )
    for rounds, behind in ((4, 9), (10, 8), (20, 0)):
        for name in ("exact", "grade"):
            stated, earned = forecast(name, rounds, behind, _FORECASTS, SEED)
            margin = 1.96 * math.sqrt(earned * (1 - earned) / _FORECASTS)
            yield Row(
                f"the stated chance of 25, {behind} behind with {rounds} rounds to play, "
                f"and how often `{name}` earns it",
                f"{stated:.1%}; {earned:.1%} ± {margin:.1%}",
            )
