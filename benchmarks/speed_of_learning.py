"""Rates are medians of turns that alternate with the peer, Gymnasium's Blackjack-v1."""

import os
import time
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import blackjack_v1
from benchmarks.shared import Row, beside, peak_megabytes
from onesuit import Rules
from onesuit.envs import OneSuitVectorEnv
from tests.helpers import trained

_ENVS, _STEPS, _EPISODES = 1024, 2000, 2_000_000


def vector_steps_per_second(seats):
    """The steps that only reset are not counted."""
    envs = OneSuitVectorEnv(_ENVS, seats=seats)
    rows, resets = envs.reset(seed=0)[0], 0
    started = time.perf_counter()
    for _ in range(_STEPS):
        rows, _, ended, _, _ = envs.step(rows[:, 0] < 17)
        resets += np.count_nonzero(ended)
    return (_ENVS * _STEPS - resets) / (time.perf_counter() - started)


def _against_peer(what, ours, peer, target):
    rate, peers, ratio = beside(ours, peer)
    rates = f"{ratio:,.0f}× ({rate / 1e6:.1f} million against {peers:,.0f})"
    return Row(what, rates, f"≥ {target}×", ratio >= target)


def rows():
    yield _against_peer(
        "episodes a second, one seat, one thread, against a dictionary Q-learner",
        lambda: _EPISODES / trained(_EPISODES, rules=Rules(seats=1)).seconds,
        blackjack_v1.dictionary_q_learning_rate,
        400,
    )
    for seats, table in ((1, "one seat, as in the peer"), (5, "five seats")):
        yield _against_peer(
            f"steps a second of {_ENVS:,} vector environments, not counting resets, {table}",
            partial(vector_steps_per_second, seats),
            lambda: blackjack_v1.rates()[1],
            150,
        )
    out = str(Path(os.environ["ONESUIT_HOME"], "largest.csv"))
    largest = [
        "--algorithm",
        "double-q",
        "--features",
        "composition",
        "--seat",
        "5",
        "--episodes",
        "20000000",
    ]
    memory = peak_megabytes("train", *largest, "--out", out)
    yield Row("memory to train the largest table", f"{memory:.0f} MB", "< 2 GB", memory < 2000)
