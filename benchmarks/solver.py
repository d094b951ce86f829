"""The solver's speed. The rate is a median of turns that alternate with the peer, Gymnasium's
Blackjack-v1. A decision is any seat's, through `advise` with `grade`, which solves twice.
"""

import itertools
import time

from benchmarks import blackjack_v1
from benchmarks.shared import SEED, Row, beside, percentile, play
from onesuit import NoDecisionError, Rules, Table, advise
from onesuit.game.deal import HOLES
from onesuit.game.rules import SHORTFALLS
from tests.helpers import simulated


def decisions(rules, games, seed):
    """One table, at each decision of some simulated games."""
    for number in range(games):
        table = Table(rules)
        for word in simulated(rules, seed + number)[0].transcript.split():
            table.enter(word)
            try:
                table.observe()
            except NoDecisionError:
                continue
            yield table


def slow_milliseconds(rules, games):
    times = []
    for table in decisions(rules, games, SEED):
        started = time.perf_counter()
        advise(table, agent="grade")
        times.append(time.perf_counter() - started)
    return 1000 * percentile(times, 0.99)


def hands_per_second():
    return play(["exact"], Rules(suits=4), 5, 1000, threads=1)[0].to_dict()["hands_per_second"]


def rows():
    ours, peer, ratio = beside(hands_per_second, lambda: blackjack_v1.rates()[0])
    yield Row(
        "hands a second, `exact` with 52 cards, seat 5 of 5, one thread",
        f"{ratio:.1f}× ({ours:,.0f} against {peer:,.0f})",
        "≥ 8×",
        ratio >= 8,
    )
    for suits, limit in ((1, 50), (4, 250)):
        habits = [
            Rules(suits=suits, shortfall=shortfall, clear_busts=clears, hole=hole)
            for shortfall, clears, hole in itertools.product(SHORTFALLS, (False, True), HOLES)
        ] + [Rules(suits=suits, reshuffle="fresh")]
        worst = max(slow_milliseconds(rules, 5) for rules in habits)
        yield Row(
            f"a decision with {13 * suits} cards, under the slowest of {len(habits)} dealers",
            f"p99 {worst:.1f} ms",
            f"≤ {limit} ms",
            worst <= limit,
        )
