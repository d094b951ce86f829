"""Double DQN: Q-learning with a network in place of the table.

    target = r + γ · Q_target(s′, argmax over legal a of Q(s′, a))

Steps go into a replay buffer, and each update learns from a random batch of them. The
target network is an older copy of the one being trained, so that the target holds still.
"""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from onesuit.blackjack.features import COLUMNS, COMPOSITION
from onesuit.blackjack.round import DOUBLE
from onesuit.errors import OnesuitError
from onesuit.learning.dqn.layers import Layers, forward, inputs
from onesuit.learning.dqn.model import Network
from onesuit.learning.learner import Trainer
from onesuit.learning.training.steps import epsilon_at
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.policies import Policy
from onesuit.simulation.stepping import Chair, Games

try:
    import jax
    import jax.numpy as jnp
    import optax
except ImportError:
    raise OnesuitError(
        "Training a network needs the dqn extra. In the onesuit folder, run:\n"
        f'  "{sys.executable}" -m pip install ".[dqn]"\n'
        'or, with uv: uv pip install ".[dqn]"'
    ) from None

GAMES = 1024  # Played side by side. One step of them all is followed by one update.
BATCH = 1024
REPLAY_STEPS = 1_000_000
UPDATES_PER_TARGET = 100
_LAST_LEARNING_RATE = 0.02  # As a share of the first.


class Transitions(NamedTuple):
    rows: Any
    actions: Any
    rewards: Any
    next_rows: Any
    ended: Any


def targets(rewards: Any, ended: Any, gamma: float, next_online: Any, next_target: Any) -> Any:
    """The online network picks the next action, and the target network values it."""
    picked = next_online[:, :DOUBLE].argmax(1)  # A step only goes on after a hit: no doubling.
    next_value = next_target[jnp.arange(len(picked)), picked]
    return rewards + gamma * jnp.where(ended, 0.0, next_value)


def _loss(online: Layers, target: Layers, batch: Transitions, gamma: float, suits: int) -> Any:
    now = inputs(batch.rows, suits, jnp)
    after = inputs(batch.next_rows, suits, jnp)
    goal = targets(
        batch.rewards, batch.ended, gamma, forward(online, after), forward(target, after)
    )
    taken = forward(online, now)[jnp.arange(len(goal)), batch.actions]
    return jnp.mean((taken - jax.lax.stop_gradient(goal)) ** 2)


@partial(jax.jit, static_argnames=("gamma", "suits"))
def _update(
    online: Layers,
    target: Layers,
    adam: Any,
    batch: Transitions,
    rate: float,
    gamma: float,
    suits: int,
) -> tuple[Layers, Any]:
    gradients = jax.grad(_loss)(online, target, batch, gamma, suits)
    steps, adam = optax.scale_by_adam().update(gradients, adam)
    return jax.tree.map(lambda weight, step: weight - rate * step, online, steps), adam


@partial(jax.jit, static_argnames="suits")
def _greedy(online: Layers, rows: Any, masks: Any, suits: int) -> Any:
    return jnp.where(masks, forward(online, inputs(rows, suits, jnp)), -jnp.inf).argmax(1)


class Replay:
    """The latest `REPLAY_STEPS` steps."""

    def __init__(self) -> None:
        rows = (REPLAY_STEPS, len(COLUMNS[COMPOSITION]))
        self.added = 0
        self._stored = Transitions(
            np.zeros(rows, np.int16),
            np.zeros(REPLAY_STEPS, np.int8),
            np.zeros(REPLAY_STEPS, np.float32),
            np.zeros(rows, np.int16),
            np.zeros(REPLAY_STEPS, np.bool_),
        )

    def add(self, steps: Transitions) -> None:
        places = (self.added + np.arange(len(steps.rows))) % REPLAY_STEPS
        for stored, new in zip(self._stored, steps, strict=True):
            stored[places] = new
        self.added += len(places)

    def sample(self, rng: np.random.Generator) -> Transitions:
        places = rng.integers(np.clip(self.added, 1, REPLAY_STEPS), size=BATCH)
        return Transitions(*(stored.take(places, 0) for stored in self._stored))


class DqnTrainer(Trainer):
    chunk = 100_000

    def __init__(self, network: Network, lineup: Sequence[Policy], episodes: int) -> None:
        self.learner = network
        self._hyper = network.hyperparameters
        self._planned = max(1, network.episodes + episodes)
        root = root_seed(self._hyper.seed, Purpose.TRAINING, network.episodes)
        self._rng = np.random.default_rng(int(root))
        chair = Chair(self._hyper.chair, COMPOSITION)
        self._games = Games(self._hyper.tables, lineup, self._hyper.rounds, chair, GAMES)
        self._steps = self._games.begin_all(root)
        self._online = self._target = network.layers
        self._adam = optax.scale_by_adam().init(self._online)
        self._replay = Replay()
        self._updates = 0

    @property
    def epsilon(self) -> float:
        hyper = self._hyper
        falling = hyper.epsilon_decay * self._planned
        return epsilon_at(self.learner.episodes, hyper.epsilon, hyper.epsilon_min, falling)

    def train(self, episodes: int) -> None:
        """At least this many episodes. The games run together, so a few more may end."""
        goal = self.learner.episodes + episodes
        if episodes == 0:
            self._compile()
        while self.learner.episodes < goal:
            self._play_one_step()
            self._learn_one_batch()

    def store(self) -> None:
        self.learner.layers = [(np.array(w), np.array(b)) for w, b in self._online]

    def _compile(self) -> None:
        """Run both of JAX's functions, and keep nothing."""
        hyper = self._hyper
        steps = self._steps
        batch = self._replay.sample(self._rng)
        _greedy(self._online, steps.rows, steps.masks.astype(np.bool_), hyper.rules.suits)
        _update(self._online, self._target, self._adam, batch, 0.0, hyper.gamma, hyper.rules.suits)

    def _play_one_step(self) -> None:
        before = self._steps
        masks = before.masks.astype(np.bool_)
        masks[:, DOUBLE] &= self._hyper.double
        greedy = np.asarray(_greedy(self._online, before.rows, masks, self._hyper.rules.suits))
        explores = self._rng.random(GAMES) < self.epsilon
        actions = np.where(explores, self._rng.integers(masks.sum(1)), greedy)
        after = self._steps = self._games.step_all(actions)
        step = Transitions(before.rows, actions, after.rewards, after.rows, after.ended)
        real = ~before.ended  # The step after a round's end only deals.
        self._replay.add(Transitions(*(column[real] for column in step)))
        self.learner.episodes += int(after.ended.sum())

    def _learn_one_batch(self) -> None:
        hyper = self._hyper
        batch = self._replay.sample(self._rng)
        remaining = max(_LAST_LEARNING_RATE, 1 - self.learner.episodes / self._planned)
        self._online, self._adam = _update(
            self._online,
            self._target,
            self._adam,
            batch,
            hyper.alpha * remaining,
            hyper.gamma,
            hyper.rules.suits,
        )
        self._updates += 1
        if self._updates % UPDATES_PER_TARGET == 0:
            self._target = self._online
