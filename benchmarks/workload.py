"""The work that `release` gives to each tree. It uses only documented names, and prints JSON."""

import json
import time

import numpy as np

from onesuit import Rules, evaluate, train
from onesuit.envs import OneSuitVectorEnv

SEED = 2026


def careful(seen):
    return "hit" if seen.total < 15 else "stand"


def points(agent, games, suits=1):
    results = evaluate([agent], Rules(suits=suits), seat=5, games=games, seed=SEED, threads=1)
    return results[0].ev_per_round


def learned_points(algorithm, episodes):
    return points(train(algorithm=algorithm, episodes=episodes, seat=5, progress=False), 20_000)


def vector_points(steps):
    envs = OneSuitVectorEnv(1024)
    rows, _ = envs.reset(seed=SEED)
    total = episodes = 0
    for _ in range(steps):
        rows, rewards, ended, _, _ = envs.step(rows[:, 0] < 17)
        total += rewards.sum()
        episodes += np.count_nonzero(ended)
    return float(total / episodes)


JOBS = {
    "200,000 games of `basic`": lambda: points("basic", 200_000),
    "100,000 games of the shipped `linear`": lambda: points("linear", 100_000),
    "15,000 games of `exact`": lambda: points("exact", 15_000),
    "4,000 games of `grade`": lambda: points("grade", 4000),
    "2,000 games of `exact` with 52 cards": lambda: points("exact", 2000, suits=4),
    "2,000 games of an agent in Python": lambda: points(careful, 2000),
    "3 million episodes of `q-learning`": lambda: learned_points("q-learning", 3_000_000),
    "2 million episodes of `linear`": lambda: learned_points("linear", 2_000_000),
    "5,000 steps of 1,024 vector environments": lambda: vector_points(5000),
}

if __name__ == "__main__":
    import resource
    import sys

    job = JOBS[sys.argv[1]]
    job()  # It compiles, or loads compiled code.
    started = time.process_time()
    won = job()
    seconds = time.process_time() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(json.dumps([seconds, megabytes, won]))
