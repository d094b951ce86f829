"""A fresh copy to its first exact advice, by `start.py` with a piped game.
pip's cache is off, so all that it installs is downloaded. The memory is of the real program in a
pseudo-terminal, after a whole game. Estimates are counted with the plain solver, as on the site.
"""

import os
import subprocess
import sys
import time

import pexpect
import psutil

from benchmarks.shared import SEED, Row, at_most, percentile, unpacked
from onesuit import Rules, load_agent
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.observation import by_chart
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.dealing import Dealer
from onesuit.solver.engines import search_plain
from onesuit.solver.solve import solve
from tests.support.helpers import HOLE_IS_TEN


def first_start() -> tuple[float, float]:
    """The seconds to exact advice, and the megabytes on disk by then."""
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    python = getattr(sys, "_base_executable", sys.executable)
    with unpacked("HEAD") as folder:
        started = time.perf_counter()
        done = subprocess.run(
            [python, "start.py", "--seat", "5"],
            input=HOLE_IS_TEN,
            cwd=folder,
            env=variables | {"PIP_NO_CACHE_DIR": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        seconds = time.perf_counter() - started
        assert "says grade" in done.stdout, done.stdout + done.stderr
        size = sum(path.lstat().st_blocks * 512 for path in folder.rglob("*"))
    return seconds, size / 1e6


def megabytes_after_a_game() -> float:
    """Keys pause at each of seat 5's turns, so that every answer is worked out."""
    dealer = Dealer(Rules(), 20)
    dealer.begin(root_seed(SEED, Purpose.EVALUATION), 0)
    words = ["-m", "onesuit", "table", "--seat", "5", "--shortfall", "new-deck"]
    child = pexpect.spawn(sys.executable, words, env=os.environ | {"TERM": "xterm"}, timeout=60)
    child.expect("first card")
    sent = 0
    for _ in range(20):
        dealer.deal()
        while dealer.turn is not None:
            seen = dealer.observe()
            if seen.seat == 5:
                child.send("".join(token.text for token in dealer.log.tokens[sent:]))
                sent = len(dealer.log.tokens)
                child.expect(pexpect.TIMEOUT, timeout=0.7)
            dealer.act(seen.legal_actions.index(by_chart(seen)))
    child.setwinsize(30, 90)  # The screen is drawn again, whole.
    child.expect("Round 20")
    memory = psutil.Process(child.pid).memory_info().rss / 1e6
    child.close(force=True)
    return memory


def plain_decisions(rules: Rules, games: int) -> tuple[list[float], int]:
    """The processor's seconds for each decision of `grade`, and how many were estimates."""
    edge = load_agent("grade", rules).edge
    times, exact = [], []

    def decide(seen):
        started = time.process_time()
        solutions = [solve(seen, ALL_BASIC, goal, search_plain) for goal in (None, edge)]
        times.append(time.process_time() - started)
        exact.append(all(solution.exact for solution in solutions))
        return by_chart(seen)

    for number in range(games):
        Dealer(rules, 20).play_with(root_seed(SEED, Purpose.EVALUATION), number, decide)
    return times, exact.count(False)


def rows():
    memory = megabytes_after_a_game()
    yield Row("memory at the terminal's table", f"{memory:.0f} MB", "≤ 80 MB", memory <= 80)
    for suits, most, target in ((1, 0, "none"), (4, 0.01, "≤ 1%")):
        times, estimates = plain_decisions(Rules(suits=suits), 15)
        cards = f"plain Python, {13 * suits} cards"
        share = f"{estimates} of {len(times):,}"
        yield Row(f"estimates, {cards}", share, target, estimates <= most * len(times))
        yield Row(f"a decision's median, {cards}", f"{1000 * percentile(times, 0.5):.0f} ms")
        yield Row(f"a decision's p99, {cards}", f"{1000 * percentile(times, 0.99):.0f} ms")
    seconds, megabytes = first_start()
    yield Row("a fresh copy to exact advice", f"{seconds:.0f} s")
    yield at_most("on disk by then", megabytes, 120, " MB")
