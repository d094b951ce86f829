"""The plain Python of `onesuit.textbook` beside the fast code, at five seats with one suit. Each
learner has the same number of episodes. The fast one's `±` is the deviation over ten trainings.
"""

import statistics
import time

import onesuit
from benchmarks.shared import Row, interval, percentile, play
from benchmarks.table import decisions
from onesuit import Rules, advise
from onesuit.experiments.textbook import train_textbook
from onesuit.textbook import action_values

_EPISODES, _GAMES, _TRAININGS = 500_000, 50_000, 10


def rows():
    times, worst = [], 0.0
    for table in decisions(Rules(), 2):
        started = time.process_time()
        values = action_values(table.observe())
        times.append(time.process_time() - started)
        worst = max(worst, *(abs(values[action] - ev) for action, ev in advise(table).ev.items()))
    yield Row(
        f"the solvers' largest difference in {len(times)} decisions",
        f"{worst:.0e}",
        "≤ 1e-9",
        worst <= 1e-9,
    )
    median, slow = (1000 * percentile(times, share) for share in (0.5, 0.99))
    yield Row("a decision of the textbook's solver, median", f"{median:.0f} ms")
    yield Row("the same, p99", f"{slow:.0f} ms")

    for name, seat in (("q-learning", 1), ("linear", "any")):
        started = time.process_time()
        plain = train_textbook(name, Rules(), seat, _EPISODES)
        rate = _EPISODES / (time.process_time() - started)
        fast = [
            onesuit.train(algorithm=name, seat=seat, episodes=_EPISODES, seed=seed)
            for seed in range(_TRAININGS)
        ]
        ours, *theirs = (record.points for record in play([plain, *fast], Rules(), 1, _GAMES))
        mean = statistics.mean(points.value for points in theirs)
        deviation = statistics.stdev(points.value for points in theirs)
        what = f"the fast `{name}` after {_EPISODES:,} episodes, points a round in seat 1"
        yield Row(what, f"{mean:+.4f} ± {deviation:.4f}")
        met = abs(ours.value - mean) <= 3 * deviation
        yield Row(f"the textbook's `{name}`", interval(ours), "within 3 deviations", met)
        yield Row("its episodes a second", f"{rate:,.0f}")
