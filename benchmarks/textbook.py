"""The plain Python of `onesuit.textbook` beside the fast code, at five seats with one suit. Each
learner has the same number of episodes. The fast one's `±` is the deviation over ten trainings.
The grid is the guide's example, in points a round. Rates of episodes are by processor time.
"""

import contextlib
import re
import resource
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import gymnasium

import onesuit
from benchmarks import blackjack_v1
from benchmarks.shared import (
    Grid,
    Row,
    at_least,
    at_most,
    interval,
    peak_megabytes,
    percentile,
    play,
)
from benchmarks.table import decisions
from onesuit import Rules, advise
from onesuit.experiments.textbook import source_of, train_textbook
from onesuit.textbook import action_values, batch

_EPISODES, _GAMES, _TRAININGS = 500_000, 50_000, 10


def guides_example(options):
    """The agent that the guide's code saves, with these options in its `gymnasium.make`."""
    guide = (Path(__file__).parents[1] / "docs" / "guide.md").read_text("utf-8")
    code = re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        exec(code.replace('ClassBlackjack-v0"', f'ClassBlackjack-v0", {options}'), {})
        return onesuit.load_agent("policy.csv")


def guide_grid():
    lines = []
    for seat, chair in (("any", 0), (1, 1)):
        agents = [guides_example(f"seat={seat!r}, count={count!r}") for count in (None, "hi-lo")]
        records = play(agents, Rules(), chair, _GAMES)
        lines.append([f"`seat={seat!r}`", *(interval(record.points, 3) for record in records)])
    return Grid(["trained and played with", "no count", '`count="hi-lo"`'], lines)


def processor_rate(episodes, train):
    started = time.process_time()
    train(episodes)
    return episodes / (time.process_time() - started)


def batch_rows():
    source = source_of("batch")
    with tempfile.TemporaryDirectory() as folder:
        out = str(Path(folder, "batch.csv"))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        memory = peak_megabytes("train", "--algorithm", str(source), "--out", out)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        points = play([out], Rules(), 0, _GAMES)[0].points
    what = "`batch` after its 15 million episodes, points a round in any seat"
    yield Row(what, interval(points), "≥ +0.095", points.value >= 0.095)
    yield at_most("its processor time, from launch to exit", seconds, 90, " s")
    yield at_most("its memory", memory, 400, " MB")
    yield at_most("its lines", len(source.read_text("utf-8").splitlines()), 110)
    envs = gymnasium.make_vec(
        "onesuit.envs:OneSuit-v0", batch.TABLES_AT_ONCE, features=batch.FEATURES, seat="any"
    )
    envs.reset()  # It loads the compiled code.
    ours = processor_rate(1_000_000, partial(batch.BatchLearner().train, envs))
    theirs = processor_rate(20_000, blackjack_v1.dictionary_q_learning_rate)
    yield Row("its episodes a second", f"{ours:,.0f}")
    yield at_least("the same, against a dictionary learner on Blackjack-v1", ours / theirs, 25, "×")


def rows():
    yield guide_grid()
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
        peer = processor_rate(20_000, blackjack_v1.dictionary_q_learning_rate)
        yield Row("the same, against a dictionary learner on Blackjack-v1", f"{rate / peer:.1f}×")
    yield from batch_rows()
