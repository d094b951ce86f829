import contextlib
import io
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

import psutil

from onesuit.agents.loading import load_agent, load_opponents
from onesuit.simulation.batches import Series
from onesuit.simulation.contests import evaluate
from tests.support.helpers import ROOT

SEED = 2026  # For results only. No learner trained on it, and no setting was chosen by it.
SEAT_COLUMNS = [f"seat {seat}" for seat in range(1, 6)]
DEALER_KINDS = {
    "the default dealer": {},
    "`--shortfall finished`": {"shortfall": "finished"},
    "`--shortfall face-up`": {"shortfall": "face-up"},
    "`--shortfall finished --clear-busts`": {"shortfall": "finished", "clear_busts": True},
    "`--shortfall finished --shuffle-when empty`": {
        "shortfall": "finished",
        "shuffle_when": "empty",
    },
    "`--reshuffle fresh`": {"reshuffle": "fresh"},
    "`--dealer-first`": {"dealer_first": True},
    "`--hole first`": {"hole": "first"},
    "`--hole late`": {"hole": "late"},
    "`--suits 4`": {"suits": 4},
}


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None


class Grid(NamedTuple):
    """A table of its own, for figures that are read across as well as down."""

    header: list[str]
    lines: list[list[str]]


def at_most(what, value, limit, unit="", digits=0):
    return Row(what, f"{value:,.{digits}f}{unit}", f"≤ {limit:,}{unit}", value <= limit)


def at_least(what, value, limit, unit="", digits=0):
    return Row(what, f"{value:,.{digits}f}{unit}", f"≥ {limit:,}{unit}", value >= limit)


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


@contextlib.contextmanager
def unpacked(revision):
    """A folder with that revision's files."""
    archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


def beside(ours, peer, turns=9):
    """The two rates and their ratio, each a median over turns that alternate."""
    ours()
    pairs = [(ours(), peer()) for _ in range(turns)]
    columns = [*zip(*pairs, strict=True), [a / b for a, b in pairs]]
    return [statistics.median(column) for column in columns]


def rate_rows(what, ours, peer, least, turns=9):
    rate, _, ratio = beside(ours, peer, turns)
    yield Row(what, f"{rate / 1e6:.2f} million")
    yield at_least("the same, against the peer", ratio, least, "×")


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
