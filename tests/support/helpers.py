import itertools
import os
from importlib.util import find_spec
from pathlib import Path

import pytest

from onesuit import Rules, Table
from onesuit.agents.loading import load_agent
from onesuit.blackjack.deal import DEALS, HOLES
from onesuit.blackjack.rules import SHORTFALLS
from onesuit.learning.algorithms import untrained
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.learning.training.run import Training
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.stepping import Games

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
HOLE_IS_TEN = "2 3 4 5 T 9 6 7 8 T T s s s A s"
EVERY_RULE = [
    Rules(seats=seats, suits=suits, reshuffle=reshuffle, cut=cut, deal=deal, hit_soft_17=cut == 6)
    for seats, suits, reshuffle, (cut, deal) in itertools.product(
        (1, 3, 4, 5),
        (1, 2),
        ("discards", "fresh"),
        ((0, "round-robin"), (6, "pairs"), (13, "round-robin")),
    )
]
# Every deal's order with every way of refilling, at tables that run short of cards.
EVERY_HABIT = [
    Rules(
        seats=seats,
        deal=deal,
        dealer_first=first,
        hole=hole,
        shortfall=shortfall,
        clear_busts=clears,
        shuffle_when=when,
    )
    for seats, when, (deal, first, hole, shortfall, clears) in zip(
        itertools.cycle((5, 4, 5, 3, 5)),
        itertools.cycle(("needed", "empty", "empty", "needed", "empty", "needed", "empty")),
        itertools.product(DEALS, (False, True), HOLES, SHORTFALLS, (False, True)),
    )
]
EVERY_RULE = EVERY_RULE[::3] + EVERY_RULE[1::5] + EVERY_HABIT

NO_SKIPS = bool(os.environ.get("ONESUIT_NO_SKIPS"))  # CI sets it: what is missing then fails.
needs_jax = pytest.mark.skipif(
    not (find_spec("jax") or NO_SKIPS), reason='No JAX. Add it with: pip install ".[dqn]"'
)

only_chromium = pytest.mark.parametrize("engine", ["chromium"], indirect=True)


def table_after(transcript, **rules):
    table = Table(Rules(**rules))
    table.enter(transcript)
    return table


def simulated(rules, seed=0, rounds=20, agent="basic"):
    """A table that was told a whole simulated game, and the game's own record."""
    player = load_agent(agent, rules).policy(1)
    game = Games([rules], [player] * rules.seats, rounds)
    root, table = root_seed(seed, Purpose.EVALUATION), Table(rules, rounds=rounds)
    table._log = game.replay(root, 0, game.play(root, 0))
    return table, game.states[0]


def trained(episodes=100_000, trace=0, **settings):
    hyper = Hyperparameters(**settings)
    basic = load_agent("basic", hyper.rules)
    training = Training(untrained(hyper), basic.policy, episodes, trace)
    sum(training.run(measure=False))
    return training


@pytest.fixture(autouse=True)
def short_curves(monkeypatch):
    """For the modules that import it: measuring a curve takes longer than their training."""
    monkeypatch.setattr(Training, "curve_rounds", 4000)
