"""The simulator, the solver and training. Each rate is a median of turns that alternate with the
peer, Gymnasium's Blackjack-v1. Hands are from seat 5 of 5, on one thread.
"""

import os
import time
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import blackjack_v1
from benchmarks.shared import Row, at_least, at_most, beside, peak_megabytes, play, rate_rows
from examples.my_agent import careful
from onesuit import Rules, load_agent
from onesuit.envs import OneSuitVectorEnv
from tests.support.helpers import DATA, trained

_ENVS, _STEPS, _EPISODES = 1024, 2000, 2_000_000


def hands_per_second(agent="basic", games=100_000, suits=1, threads=1):
    record = play([agent], Rules(suits=suits), 5, games * threads, threads=threads)[0]
    return record.hands / record.seconds


def seconds(name, games):
    started = time.perf_counter()
    play([name], Rules(), 5, games)
    return time.perf_counter() - started


def vector_steps_per_second(seats):
    """The steps that only reset are not counted."""
    envs = OneSuitVectorEnv(_ENVS, seats=seats)
    rows, resets = envs.reset(seed=0)[0], 0
    started = time.perf_counter()
    for _ in range(_STEPS):
        rows, _, ended, _, _ = envs.step(rows[:, 0] < 17)
        resets += np.count_nonzero(ended)
    return (_ENVS * _STEPS - resets) / (time.perf_counter() - started)


def simulator_rows():
    network = load_agent(DATA / "formats" / "network-2.npz")
    for what, ours, least in (
        ("`basic`", hands_per_second, 1000),
        ("`exact` with 52 cards", partial(hands_per_second, "exact", 1000, suits=4), 8),
        ("`examples/my_agent.py`", partial(hands_per_second, load_agent(careful), 500), 5),
        ("a network", partial(hands_per_second, network, 5000), 50),
    ):
        what = f"hands a second, {what}"
        yield from rate_rows(what, ours, lambda: blackjack_v1.rates()[0], least)
    ratio = beside(partial(hands_per_second, threads=2), hands_per_second)[2]
    yield at_least("two threads against one", ratio, 1.8, "×", 2)
    for name, limit in (("exact", 60), ("grade", 300)):
        yield at_most(f"100,000 games of `{name}`", seconds(name, 100_000), limit, " s")
    ratio = beside(lambda: seconds("basic", 1_000_000), lambda: seconds("basic", 100_000), 3)[2]
    yield Row("the time for ten times the games", f"{ratio:.1f}×", "about 10×", 8 < ratio < 12)
    few = peak_megabytes("evaluate", "--agent", "basic", "--games", "200000")
    many = peak_megabytes("evaluate", "--agent", "basic", "--games", "2000000")
    yield Row("memory for 200,000 games", f"{few:.0f} MB")
    yield Row("for ten times as many", f"{many:.0f} MB", "the same", many < 1.05 * few)


def training_rows():
    yield from rate_rows(
        "episodes a second at one seat, where the peer has a dictionary Q-learner",
        lambda: _EPISODES / trained(_EPISODES, rules=Rules(seats=1)).seconds,
        blackjack_v1.dictionary_q_learning_rate,
        400,
    )
    for seats, table in ((1, "one seat"), (5, "five seats")):
        yield from rate_rows(
            f"steps a second of {_ENVS:,} vector environments at {table}, not counting resets",
            partial(vector_steps_per_second, seats),
            lambda: blackjack_v1.rates()[1],
            150,
        )
    out = str(Path(os.environ["ONESUIT_HOME"], "largest.csv"))
    largest = ["--algorithm", "double-q", "--features", "composition", "--seat", "5"]
    memory = peak_megabytes("train", *largest, "--episodes", "20000000", "--out", out)
    yield at_most("memory to train the largest table", memory, 2000, " MB")


def rows():
    yield from simulator_rows()
    yield from training_rows()
