"""Points a round with default settings, at five seats among `basic` opponents, with one suit unless
it says otherwise. Each is one training run. "Closes" is the share of the distance from `basic`
to `exact`. On Blackjack-v1 the learned policy's value is computed exactly.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numba
import numpy as np

from benchmarks import blackjack_v1
from benchmarks.shared import Row, interval, play
from onesuit import Rules
from onesuit.agents.learners import NetworkAgent, QTableAgent
from onesuit.agents.loading import load_agent
from onesuit.learning.algorithms import TABULAR
from onesuit.learning.hyperparameters import usual_hyperparameters
from onesuit.learning.learner import choose_action, learn
from onesuit.learning.trainer import new_learner
from onesuit.learning.training import Training, untrained

_V1_EPISODES = 2_000_000


def train(algorithm="q-learning", episodes=None, **settings):
    """The agent's points, and the seconds that it trained for."""
    hyper = replace(usual_hyperparameters(algorithm), **settings)
    learned = untrained(hyper)
    basic = load_agent("basic", hyper.rules)
    training = Training(learned, basic.policy, episodes or hyper.usual_episodes)
    sum(training.run(measure=False))
    if algorithm == "dqn":
        agent, games = NetworkAgent("", learned), 6000
    else:
        agent, games = QTableAgent("", learned, hyper.rules), 500_000
    return play([agent], hyper.rules, hyper.seat, games)[0].points, training.seconds


def baselines(rules, seat, exact_games):
    return [
        play([name], rules, seat, n)[0].points
        for name, n in (("basic", 500_000), ("exact", exact_games))
    ]


def on_blackjack_v1(algorithm):
    """The package's own learner, fed by Gymnasium's environment."""
    learner = new_learner(usual_hyperparameters(algorithm), 0, _V1_EPISODES)
    values = np.zeros((2 if algorithm == "double-q" else 1, 32 * 11 * 2, 3))
    visits, env = np.zeros(values.shape[1:], np.int64), blackjack_v1.environment()

    def state(total, up_card, soft):
        return (total * 11 + up_card) * 2 + soft

    for _ in range(_V1_EPISODES):
        seen, over = env.reset()[0], False
        while not over:
            seen, reward, over, _, _ = env.step(_choose(learner, values, state(*seen), 2))
        _learn(learner, values, visits, float(reward))
    return blackjack_v1.exact_value(lambda *seen: values[:, state(*seen), :2].sum(0).argmax() == 1)


_choose, _learn = numba.njit(choose_action), numba.njit(learn)


def rows():
    for name, games in (("random", 500_000), ("basic", 500_000), ("exact", 100_000)):
        yield Row(f"`{name}`, seat 1", interval(play([name], Rules(), 1, games)[0].points))
    yield Row("`q-learning` on `total`, seat 1", interval(train(features="total")[0]))
    for algorithm in TABULAR:
        points, first = train(algorithm)[0], algorithm == "q-learning"
        what = f"`{algorithm}` on `hi-lo`, seat 1, 10 million episodes"
        yield Row(
            what, interval(points), "≥ +0.045" * first, points.value >= 0.045 if first else None
        )

    with ThreadPoolExecutor(2) as pool:
        runs = {
            seat: pool.submit(train, episodes=200_000_000, features="composition", seat=seat)
            for seat in (3, 5)
        }
    for seat, run in runs.items():
        basic, exact = baselines(Rules(), seat, 200_000)
        yield _closing(
            f"`composition`, seat {seat}, 200 million episodes", run.result()[0], basic, exact, 0.9
        )
    points, seconds = train("dqn", seat=5)
    yield _closing(
        f"`dqn`, seat 5, 20 million episodes in {seconds / 60:.1f} minutes",
        points,
        basic,
        exact,
        0.5,
    )

    pack = Rules(suits=4)
    measured = dict(zip(("basic", "exact"), baselines(pack, 5, 10_000), strict=True))
    measured |= {
        name: train(features=name, rules=pack, seat=5)[0] for name in ("hi-lo", "true-count")
    }
    measured["dqn"] = train("dqn", rules=pack, seat=5)[0]
    for name, points in measured.items():
        yield Row(f"52 cards, seat 5: `{name}`", interval(points))

    for algorithm in TABULAR:
        short = blackjack_v1.OPTIMUM - on_blackjack_v1(algorithm)
        what = f"`{algorithm}` on Blackjack-v1, {_V1_EPISODES:,} episodes"
        yield Row(what, f"{short:.4f} below the optimum", "≤ 0.003", -1e-9 < short <= 0.003)


def _closing(what, points, basic, exact, target):
    closed = (points.value - basic.value) / (exact.value - basic.value)
    measured = f"{interval(points)}; closes {closed:.0%} (`exact` {interval(exact)})"
    return Row(what, measured, f"≥ {target:.0%}", closed >= target)
