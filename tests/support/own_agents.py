"""A student's own agents, made on the laptop and added to the site."""

import contextlib
from pathlib import Path

import gymnasium

import onesuit
from onesuit.experiments.textbook import copy_textbook
from tests.support.browser import PHONE
from tests.support.static_host import Host

_FEATURES = "def state(seen):\n    return seen.total, seen.up_card > 6\n"


def own_agents(folder, linear_episodes, batch_episodes):
    """The files of a copied learner, the batch learner, a table on own features and a policy."""
    with contextlib.chdir(folder):
        for name, episodes in (("linear", linear_episodes), ("batch", batch_episodes)):
            copy_textbook(name, Path(f"{name}.py"))
            onesuit.train(algorithm=f"{name}.py", episodes=episodes).save(f"my-{name}.csv")
        Path("features.py").write_text(_FEATURES)
        onesuit.train(features="features.py:state", episodes=linear_episodes).save("my-table.csv")
        environment = gymnasium.make("onesuit.envs:ClassBlackjack-v0")
        policy = onesuit.from_policy(lambda state: int(state[0] < 13 + state[1] // 3), environment)
        policy.save("my-policy.csv")
    return [folder / f"my-{name}.csv" for name in ("linear", "batch", "table", "policy")]


def with_agents(tab, site, paths):
    """The address of the site, stored with these agents, whose host has then stopped."""
    tab.resize(*PHONE)
    with Host(site) as host:
        tab.open(host.url)
        for path in paths:
            said = tab.pick("agents", path.name, path.read_text("utf-8"))
            said = tab.agree() if "holds Python code" in said else said
            assert "is now among the agents" in said, said
        tab.shows("Ready offline")
    tab.open(host.url)
    return host.url
