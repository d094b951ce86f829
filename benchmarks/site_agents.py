"""Three agents of a student's own are added to the site, and its host is stopped. Each then plays a
20-round night from seat 3, in Chromium and in WebKit, and every decision is held against the
laptop's. The learners are copies from the textbook, briefly trained. Taps are timed as for
[the page](#page), over five games, by turns with the shipped `linear`.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import gymnasium

from benchmarks.page import advice_times
from benchmarks.shared import Grid, Row, at_most, percentile
from benchmarks.site import built_site
from onesuit import Rules, Table, advise, from_policy, load_agent
from tests.support.browser import PHONE, chromium, webkit
from tests.support.card_dealer import CardDealer
from tests.support.static_host import Host

_EPISODES = {"linear": 20_000, "batch": 300_000}
_SEAT = 3


def own_agents(folder):
    """The paths of a copied learner, the batch learner and a `from_policy` file."""
    for name, episodes in _EPISODES.items():
        train = f"train --algorithm {name}.py --episodes {episodes} --out my-{name}.csv"
        for command in (f"textbook {name} --copy {name}.py", train):
            words = [sys.executable, "-m", "onesuit", *command.split()]
            subprocess.run(words, cwd=folder, check=True, capture_output=True)
    environment = gymnasium.make("onesuit.envs:ClassBlackjack-v0")
    policy = from_policy(lambda state: int(state[0] < 13 + state[1] // 3), environment)
    policy.save(folder / "my-policy.csv")
    return [folder / f"my-{name}.csv" for name in (*_EPISODES, "policy")]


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


def with_agents(tab, site, paths):
    """The address of the site, stored with these agents, whose host has then stopped."""
    tab.resize(*PHONE)
    with Host(site) as host:
        tab.open(host.url)
        for path in paths:
            if "holds Python code" in tab.pick("agents", path.name, path.read_text("utf-8")):
                tab.agree()
        tab.shows("Ready offline")
    tab.open(host.url)
    return host.url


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
        paths = own_agents(Path(folder))
        for browser, name in ((chromium, "Chromium"), (webkit, "WebKit")):
            with browser() as tab:
                url = with_agents(tab, site, paths)
                nights = [agreements(tab, path) for path in paths]
                lines.append([name, *(f"{sum(night)} of {len(night)}" for night in nights)])
                if browser is chromium:
                    yield from tap_rows(tab, url)
    yield Grid(["the laptop's action", "copied `linear`", "batch", "`from_policy`"], lines)
