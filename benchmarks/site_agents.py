"""Four agents of a student's own are added to the site, and its host is stopped. Each then plays a
20-round night from seat 3, in Chromium and in WebKit, and every decision is held against the
laptop's. The textbook's batch learner trains for 300,000 episodes, and its `linear` and the table
for 20,000. Taps are timed as for [the page](#page), over five games, by turns with the shipped
`linear`.
"""

import json
import tempfile
from pathlib import Path

from benchmarks.page import advice_times
from benchmarks.shared import Grid, Row, at_most, percentile
from benchmarks.site import built_site
from onesuit import Rules, Table, advise, load_agent
from tests.support.browser import chromium, webkit
from tests.support.card_dealer import CardDealer
from tests.support.own_agents import own_agents, with_agents

_SEAT = 3


def agreements(tab, path):
    """For each decision of a night, whether that agent gave the laptop's action."""
    tab.go_home()
    tab.begin("New game", seat=str(_SEAT), agent=json.dumps(path.name))
    agent = load_agent(path)
    dealer, table, unkeyed, found = CardDealer(Rules(), seed=5), Table(), [], []

    def decide(seat):
        if seat != _SEAT - 1:
            return dealer.loosely(seat)
        tab.keys(" ".join(unkeyed))
        unkeyed.clear()
        tab.settle()
        tab.has(".advice")
        shown = tab.ask(f"games/{tab.game()}")["advice"]["advice"]["agent"], tab.texts(".action")[0]
        action = advise(table, agent=agent).action
        found.append(shown == (path.name, action.upper()))
        return action

    for word in dealer.play(20, decide):
        table.enter(word)
        unkeyed.append(word)
    return found


def tap_rows(tab, url):
    times = {"my-batch.csv": [], "linear": []}
    for seat in range(1, 6):
        for agent, found in times.items():
            found += advice_times(tab, url, seats=[seat], agent=json.dumps(agent))
    batch, linear = (percentile(found, 0.95) for found in times.values())
    yield Row("tap to painted advice, p95", f"batch {batch:.0f} ms, `linear` {linear:.0f} ms")
    yield at_most("the batch learner against `linear`", batch / linear, 2, "×", 2)


def rows():
    lines = []
    with built_site() as site, tempfile.TemporaryDirectory() as folder:
        paths = own_agents(Path(folder), linear_episodes=20_000, batch_episodes=300_000)
        for browser, name in ((chromium, "Chromium"), (webkit, "WebKit")):
            with browser() as tab:
                url = with_agents(tab, site, paths)
                nights = [agreements(tab, path) for path in paths]
                lines.append([name, *(f"{sum(night)} of {len(night)}" for night in nights)])
                if browser is chromium:
                    yield from tap_rows(tab, url)
    kinds = ["copied `linear`", "batch", "own features", "`from_policy`"]
    yield Grid(["the laptop's action", *kinds], lines)
