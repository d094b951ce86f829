"""`grade` against `exact` at five seats with one suit, paired game by game. The first table
is from seat 5 among `basic` players, over 500,000 games. The second has 10,000 games to a cell.
"""

import math

from benchmarks.shared import SEAT_COLUMNS, SEED, Grid, Row, interval, play
from onesuit import Rules
from tests.support.forecasts import forecast

_FORECASTS = 10_000


def top_band_rows():
    exact, grade = play(["exact", "grade"], Rules(), 5, 500_000)
    before, after = 1 - exact.top_band.value, 1 - grade.top_band.value
    lines = [
        ["games that miss 25", f"{before:.2%}", f"{after:.2%}"],
        ["points a round", interval(exact.points), interval(grade.points)],
    ]
    yield Grid(["seat 5", "`exact`", "`grade`"], lines)
    fewer = 1 - after / before
    margin = after / before * math.hypot(exact.top_band.ci95 / before, grade.top_band.ci95 / after)
    what = "fewer games that miss 25, seat 5"
    yield Row(what, f"{fewer:.1%} ± {margin:.1%}", "≥ 30%", fewer >= 0.3)


def gain_rows():
    lines, losses = [], 0
    for opponents in ("basic", "dealer", "exact"):
        gains = [
            play(["exact", "grade"], Rules(), seat, 10_000, opponents)[1].grade_gained
            for seat in range(1, 6)
        ]
        lines.append([f"among `{opponents}`", *(interval(gain, 3) for gain in gains)])
        losses += sum(gain.value < -gain.ci95 for gain in gains)
    yield Grid(["expected grade less `exact`'s", *SEAT_COLUMNS], lines)
    yield Row("tables where it is worse by more than the interval", str(losses), "0", not losses)


def forecasts():
    lines = []
    for rounds, behind in ((4, 9), (10, 8), (20, 0)):
        for name in ("exact", "grade"):
            stated, earned = forecast(name, rounds, behind, _FORECASTS, SEED)
            margin = 1.96 * math.sqrt(earned * (1 - earned) / _FORECASTS)
            what = f"`{name}`, {behind} behind with {rounds} rounds to play"
            lines.append([what, f"{stated:.1%}", f"{earned:.1%} ± {margin:.1%}"])
    return Grid(["the chance of 25", "stated", "earned"], lines)


def rows():
    yield from top_band_rows()
    yield from gain_rows()
    yield forecasts()
