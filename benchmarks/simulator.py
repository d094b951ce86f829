"""Points a round with one suit. The targets are from an independent simulation of the same rules,
which is older than onesuit and is not part of it. Rates are medians of turns that alternate with
the peer, Gymnasium's Blackjack-v1.
"""

import math
import time
from functools import partial

from benchmarks import blackjack_v1
from benchmarks.shared import Row, beside, interval, peak_megabytes, play
from examples.my_agent import careful
from onesuit import Rules, load_agent
from tests.helpers import DATA

_PAIRINGS = (
    ("dealer", "dealer", 500_000),
    ("exact", "dealer", 40_000),
    ("basic", "basic", 500_000),
)
# For each (seats, seat), the reference and its 95% interval in each of those pairings.
_REFERENCE = {
    (1, 1): ((-0.0869, 0.0004), (0.0466, 0.0016), (-0.0069, 0.0002)),
    (3, 2): ((-0.1000, 0.0004), (0.0612, 0.0016), (-0.0073, 0.0002)),
    (5, 1): ((-0.0745, 0.0004), (0.1454, 0.0076), (-0.0162, 0.0002)),
    (5, 3): ((-0.0736, 0.0004), (0.0913, 0.0036), (-0.0242, 0.0002)),
    (5, 5): ((-0.0792, 0.0004), (0.0838, 0.0016), (-0.0300, 0.0002)),
}


def hands_per_second(threads, agent="basic", games=100_000):
    record = play([agent], Rules(), 5, games * threads, threads=threads)[0]
    return record.hands / record.seconds


def seconds(name, games):
    started = time.perf_counter()
    play([name], Rules(), 5, games)
    return time.perf_counter() - started


def rows():
    for (seats, seat), references in _REFERENCE.items():
        for (name, others, games), (value, margin) in zip(_PAIRINGS, references, strict=True):
            points = play([name], Rules(seats=seats), seat, games, others)[0].points
            errors = abs(points.value - value) / (math.hypot(points.ci95, margin) / 1.96)
            yield Row(
                f"`{name}` among `{others}`, seat {seat} of {seats}",
                interval(points),
                f"{value:+.4f} ± {margin}, within 3 standard errors",
                errors <= 3,
            )
    ours, peer, ratio = beside(lambda: hands_per_second(1), lambda: blackjack_v1.rates()[0], 15)
    rates = f"{ratio:,.0f}× ({ours / 1e6:.1f} million against {peer:,.0f})"
    yield Row("hands a second, `basic`, one thread", rates, "≥ 1,000×", ratio >= 1000)
    ratio = beside(lambda: hands_per_second(2), lambda: hands_per_second(1))[2]
    yield Row("two threads", f"{ratio:.2f}× one", "≥ 1.8×", ratio >= 1.8)
    for what, source, games, least in (
        ("a Python agent, `examples/my_agent.py`", careful, 500, 5),
        ("a network", DATA / "formats" / "network-2.npz", 5000, 50),
    ):
        ours = partial(hands_per_second, 1, load_agent(source), games)
        rate, peer, ratio = beside(ours, lambda: blackjack_v1.rates()[0])
        rates = f"{ratio:,.1f}× ({rate:,.0f} against {peer:,.0f})"
        yield Row(f"hands a second, {what}, one thread", rates, f"≥ {least}×", ratio >= least)
    for name, limit in (("exact", 60), ("grade", 300)):
        taken = seconds(name, 100_000)
        yield Row(
            f"100,000 games of `{name}`, seat 5", f"{taken:.0f} s", f"< {limit} s", taken < limit
        )
    ratio = beside(lambda: seconds("basic", 1_000_000), lambda: seconds("basic", 100_000), 3)[2]
    few, many = (
        peak_megabytes("evaluate", "--agent", "basic", "--games", str(n))
        for n in (200_000, 2_000_000)
    )
    scaling = f"{ratio:.1f}× the time; {few:.0f} MB, then {many:.0f} MB"
    yield Row(
        "ten times the games", scaling, "10×; the same memory", 8 < ratio < 12 and many < 1.05 * few
    )
