import statistics
import subprocess
import sys
from typing import NamedTuple

import psutil

from onesuit.agents.loading import load_agent, load_opponents
from onesuit.simulation.batches import Series
from onesuit.simulation.contests import evaluate

SEED = 2026  # For results only. No learner trained on it, and no setting was chosen by it.


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None


def play(names, rules, seat, games, opponents="basic", threads=None):
    """The records of agents, given by name or loaded already."""
    others = load_opponents(opponents, rules, seat)
    agents = [load_agent(n, rules, others) if isinstance(n, str) else n for n in names]
    series = Series(rules, games, SEED, threads=threads)
    return evaluate(series, [agent.policy for agent in agents], seat, others.policy)


def interval(mean, digits=4):
    return f"{mean.value:+.{digits}f} ± {mean.ci95:.{digits}f}"


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


def beside(ours, peer, turns=9):
    """The two rates and their ratio, each a median over turns that alternate."""
    ours()
    pairs = [(ours(), peer()) for _ in range(turns)]
    columns = [*zip(*pairs, strict=True), [a / b for a, b in pairs]]
    return [statistics.median(column) for column in columns]


def peak_megabytes(*words):
    """The most memory that a onesuit command is seen to hold."""
    process = psutil.Popen(
        [sys.executable, "-m", "onesuit", *words],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    peak = 0
    while True:
        peak = max(peak, process.memory_info().rss)
        try:
            code = process.wait(0.01)
        except psutil.TimeoutExpired:
            continue
        assert code == 0
        return peak / 1e6
