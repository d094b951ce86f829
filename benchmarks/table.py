"""Decisions are every seat's, in simulated five-seat games, timed through `advise` with the table's
default agent, once the compiled solver is loaded. The launch is of the real program in a
pseudo-terminal.
"""

import os
import statistics
import sys
import time
from itertools import product

import pexpect

from benchmarks.shared import SEED, Row, at_most, interval, percentile, play
from onesuit import NoDecisionError, Rules, Table, advise
from onesuit.agents.loading import load_agent
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.deal import HOLES
from onesuit.blackjack.rules import HABITS, SHORTFALLS
from onesuit.live.views.table import table_view
from onesuit.solver.engines import search_compiled
from onesuit.solver.solve import solve
from tests.support.helpers import HOLE_IS_TEN, simulated
from tests.support.live_table import game_after, key


def decisions(rules, games):
    """One table, at each decision of some simulated games."""
    for number in range(games):
        table = Table(rules)
        for word in simulated(rules, SEED + number)[0].transcript.split():
            table.enter(word)
            try:
                table.observe()
            except NoDecisionError:
                continue
            yield table


def decision_times(rules, games):
    times, estimates = [], 0
    for table in decisions(rules, games):
        started = time.perf_counter()
        estimates += not advise(table, agent="grade").exact
        times.append(time.perf_counter() - started)
    return times, estimates


def slowest_dealer_rows():
    for suits, limit in ((1, 50), (4, 250)):
        dealers = [
            Rules(suits=suits, shortfall=shortfall, clear_busts=clears, hole=hole)
            for shortfall, clears, hole in product(SHORTFALLS, (False, True), HOLES)
        ]
        dealers.append(Rules(suits=suits, reshuffle="fresh"))
        worst = max(percentile(decision_times(rules, 5)[0], 0.99) for rules in dealers)
        what = f"a decision with {13 * suits} cards under the slowest of {len(dealers)} dealers"
        yield at_most(f"{what}, p99", 1000 * worst, limit, " ms", 1)


def launch(**variables):
    """Seconds to the first prompt, and to the first advice."""
    words = ["-m", "onesuit", "table", "--seat", "5"]
    started = time.perf_counter()
    variables = os.environ | {"TERM": "xterm"} | variables
    child = pexpect.spawn(sys.executable, words, env=variables, timeout=60)
    child.expect("first card")
    to_prompt = time.perf_counter() - started
    child.send(HOLE_IS_TEN)
    child.expect("says")
    to_advice = time.perf_counter() - started
    child.close(force=True)
    return to_prompt, to_advice


def key_times(transcript):
    """The median seconds for a key, with its save and its view, in each round."""
    table, medians = game_after(rounds=1000, known=HABITS), []
    for line in transcript.splitlines():
        times = []
        for word in line.split():
            started = time.perf_counter()
            key(table, word)
            table_view(table.game.state, 1, 1000)
            times.append(time.perf_counter() - started)
        medians.append(statistics.median(times))
    return medians


def entering_time(transcript):
    started = time.perf_counter()
    Table().enter(transcript)
    return time.perf_counter() - started


def rows():
    seen = Table.from_position(Rules(), "T 6", "9").observe()
    solve(seen, ALL_BASIC, engine=search_compiled)  # This loads it.
    for suits, target in ((1, 20), (4, 250), (24, None)):
        times, estimates = decision_times(Rules(suits=suits), 30)
        p99 = 1000 * percentile(times, 0.99)
        what = f"a decision with {13 * suits} cards, p99"
        yield at_most(what, p99, target, " ms", 1) if target else Row(what, f"{p99:.1f} ms")
        yield Row("estimates among them", f"{estimates} of {len(times):,}")
    yield from slowest_dealer_rows()
    to_prompt, to_advice = zip(*(launch() for _ in range(5)), strict=True)
    yield at_most("launch to first prompt", statistics.median(to_prompt), 1, " s", 2)
    yield Row("launch to exact advice", f"{statistics.median(to_advice):.2f} s")

    lines = simulated(Rules(), rounds=1000)[0].transcript.splitlines()
    medians = key_times("\n".join(lines[:200]))
    early, late = (1000 * statistics.median(part) for part in (medians[1:6], medians[-5:]))
    yield Row("a key in round 2", f"{early:.1f} ms")
    yield Row("a key in round 200", f"{late:.1f} ms", "alike", late < 1.5 * early)
    short, long = (min(entering_time("\n".join(lines[:n])) for _ in range(5)) for n in (100, 1000))
    yield Row(
        "ten times the transcript", f"{long / short:.1f}× the time", "about 10×", long < 13 * short
    )

    exact = load_agent("exact", Rules())
    lost = load_agent(lambda seen: exact.choose(only_my_cards(seen)).action, Rules())
    _, own_cards = play(["basic", lost], Rules(), 3, 1500)
    yield Row(
        "keying only my cards, less `basic`, seat 3",
        f"{interval(own_cards.points_gained, 3)} a round",
    )


def only_my_cards(seen):
    table = Table(seen.rules)
    first, *rest = (str(card) if card > 1 else "A" for card in seen.cards)
    up = "A" if seen.up_card == 1 else str(seen.up_card)
    table.enter(" ".join([f"only={seen.seat}", first, up, *rest]))
    return table.observe()
