"""Linear Q-learning in NumPy, at many tables at once. One step updates a whole batch of states.

    envs = gymnasium.make_vec("onesuit.envs:OneSuit-v0", 2048, features="composition", seat="any")
    BatchLearner().train(envs, 15_000_000)

A state is (my total, soft, may double, the up-card, the dealer's total, the dealer's softness,
and how many of each of A to T can be drawn). The dealer's total is 0 unless counting gives the
hole card away. `states` has one in each line. An action is 0 stand, 1 hit or 2 double.
"""

from typing import Any

import numpy as np

Array = Any

FEATURES = "composition"  # The state that it is shown.
TABLES_AT_ONCE = 2048  # With this name in the file, `train` is handed a vector environment.
USUAL_EPISODES = 15_000_000  # Unless --episodes says otherwise.
GAMMA = 1.0
ALPHA = 0.3  # The largest share of the TD error that one batch corrects.
FIRST_EPSILON, LAST_EPSILON = 1.0, 0.15
EXPLORING_SHARE = 0.8  # Epsilon falls in a straight line over this share of the episodes.
USUAL_SHARES = np.array([1] * 9 + [4]) / 13  # Of a full deck: A to 9, and the tens.
SCALE = 3  # It makes the shares about as large as the constant, so that both learn as fast.
ROW_SHAPE = (22, 2, 2, 32, 2, 3)  # Each of `rows_of`'s parts is below its number here.


def rows_of(states: Array) -> Array:
    """Which weights to use: my hand, the dealer, and whether 0-2, 3-5 or more cards are left."""
    total, soft, may_double, up_card, dealer_total, dealer_soft = states[:, :6].T
    dealer = np.where(dealer_total > 0, 10 + dealer_total, up_card)
    stage = np.minimum(states[:, 6:].sum(axis=1) // 3, 2)
    return np.ravel_multi_index((total, soft, may_double, dealer, dealer_soft, stage), ROW_SHAPE)


def features_of(states: Array) -> Array:
    """x: a constant, and how far each rank's share of the drawable cards is from its usual one."""
    drawable = states[:, 6:]
    count = drawable.sum(axis=1, keepdims=True)
    surplus = drawable - count * USUAL_SHARES  # In cards. With none to draw, it is all 0.
    return np.hstack([np.ones_like(count), surplus * (SCALE / np.maximum(count, 1))])


def epsilon_at(episode: int, episodes: int) -> float:
    still_to_fall = max(0.0, 1 - episode / (EXPLORING_SHARE * episodes))
    return LAST_EPSILON + (FIRST_EPSILON - LAST_EPSILON) * still_to_fall


class BatchLearner:
    def __init__(self, seed: int = 0) -> None:
        terms = features_of(np.zeros((1, 16))).shape[1]
        self.weights = np.zeros((np.prod(ROW_SHAPE), 3, terms))  # [row, action, feature]
        self.visits = np.zeros((np.prod(ROW_SHAPE), 3), np.int64)
        self.seed = seed
        self.random = np.random.default_rng(seed)

    def q(self, states: Array) -> Array:
        """Q(s, a) = w · x, for each state and action. A double that is not allowed gets -inf."""
        weights = self.weights.take(rows_of(states), axis=0)
        q = np.einsum("saf,sf->sa", weights, features_of(states))
        q[states[:, 2] == 0, 2] = -np.inf
        return q

    def values(self, state: tuple[int, ...]) -> list[float]:
        """Q(s, a) in one state, for each legal action."""
        return list(self.q(np.array([state]))[0, : 2 + state[2]])

    def best_action(self, state: tuple[int, ...]) -> int:
        """The greedy policy, which is what plays once training is over."""
        return int(np.argmax(self.values(state)))

    def choose(self, states: Array, q: Array, epsilon: float) -> Array:
        """Epsilon-greedy: each table explores with chance epsilon, and otherwise exploits."""
        explores = self.random.random(len(states)) < epsilon
        return np.where(explores, self.random.integers(2 + states[:, 2]), q.argmax(axis=1))

    def update(self, states: Array, actions: Array, targets: Array) -> None:
        """The semi-gradient step: each weight moves by the TD error times its own feature."""
        keys = rows_of(states), actions
        x = features_of(states)
        td_errors = targets - np.vecdot(self.weights[keys], x)
        before = self.visits[keys]
        np.add.at(self.visits, keys, 1)  # Unlike +=, this counts a key each time that it comes.
        sharing = self.visits[keys] - before  # Tables with the same key share one step.
        steps = np.minimum(ALPHA / sharing / np.vecdot(x, x), 25 / (self.visits[keys] + 50))
        np.add.at(self.weights, keys, (steps * td_errors)[:, None] * x)

    def train(self, envs: Any, episodes: int) -> None:
        states, _ = envs.reset(seed=self.seed)
        q = self.q(states)
        over = np.zeros(len(states), bool)
        played = 0
        while played < episodes:
            actions = self.choose(states, q, epsilon_at(played, episodes))
            decides = ~over  # The step after a round's end only deals, so it teaches nothing.
            next_states, rewards, over, _, _ = envs.step(actions)
            q = self.q(next_states)
            # Once the round is over, there is nothing more to earn.
            targets = rewards + np.where(over, 0, GAMMA * q.max(axis=1))
            self.update(states[decides], actions[decides], targets[decides])
            states = next_states
            played += over.sum()
