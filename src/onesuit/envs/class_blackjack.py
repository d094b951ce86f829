"""The way in for code that was written for Gymnasium's Blackjack-v1.

The environment is the class game in that one's shape. `onesuit.from_policy` then asks what was
learned there about each of its states.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from operator import contains
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from onesuit.agents.learners import LearnedAgent
from onesuit.blackjack.cards import RANKS, TEN
from onesuit.blackjack.charts import CELLS, HANDS, cell
from onesuit.blackjack.counting import count_name
from onesuit.blackjack.features import COUNT_LIMIT
from onesuit.blackjack.hands import BEST_TOTAL, is_soft, total
from onesuit.blackjack.round import ACTIONS, DOUBLE, HIT, STAND, legal_actions
from onesuit.envs.single import OneSuitEnv
from onesuit.errors import AgentError, OnesuitError, describe_raised
from onesuit.learning.hyperparameters import ANY_SEAT, Hyperparameters
from onesuit.learning.tabular.model import FROM_POLICY, PolicyTable, row_of

# An action's scores. Where a double is not allowed, the environment played it as a hit.
_SCORES = {STAND: [1.0, 0.0, 0.0], HIT: [0.0, 1.0, 0.0], DOUBLE: [0.0, 0.5, 1.0]}


class ClassBlackjackEnv(OneSuitEnv):
    """A state is (my total, the up-card, usable ace). Actions are 0 stand and 1 hit.

    It takes the table's options, as `OneSuitEnv` does.

    Args:
        count: A counting system, whose running count is then the state's fourth number.
        double: Add action 2 and, as the state's last number, whether that is allowed.
        sab: It changes nothing, as the class pays no bonus for a natural.
    """

    def __init__(
        self,
        *,
        seat: int | str = ANY_SEAT,
        count: str | Sequence[int] | None = None,
        double: bool = False,
        sab: bool = False,
        natural: bool = False,
        **options: Any,
    ) -> None:
        if natural:
            raise OnesuitError("The class pays no bonus for a natural, so leave out natural=True.")
        if "features" in options or "hashable" in options:
            raise OnesuitError(
                "ClassBlackjack-v0 has Blackjack-v1's state, which count= and double= extend. "
                "The options features and hashable are for OneSuit-v0."
            )
        features = "total" if count is None else "hi-lo"
        count = "hi-lo" if count is None else count
        super().__init__(seat=seat, double=double, features=features, count=count, **options)
        names = tuple(agent.name for agent in self.vector.opponents.agents)
        self.settings = Hyperparameters(  # What a file from `from_policy` says of its training.
            algorithm=FROM_POLICY,
            features=features,
            count=count_name(count),
            rules=self.vector.rules,
            seat=seat,
            opponents=names[:1] if len(set(names)) == 1 else names,
            rounds=self.vector.rounds,
            double=bool(double),
        )
        self.parts = {
            "total": range(BEST_TOTAL + TEN + 1),
            "up-card": range(TEN + 1),
            "usable ace": range(2),
        }
        if self.settings.counts:
            self.parts["count"] = range(-COUNT_LIMIT, COUNT_LIMIT + 1)
        if double:
            self.parts["may double"] = range(2)
        self.observation_space = spaces.Tuple(
            spaces.Discrete(len(part), start=part.start) for part in self.parts.values()
        )

    def state_of(self, row: Sequence[int]) -> tuple[int, ...]:
        """The state for these `features.COLUMNS`."""
        my_total, soft, can_double, up_card, *count = row
        state = my_total, up_card, soft, *count
        return (*state, can_double) if self.settings.double else state

    def _observation(self, row: Any) -> tuple[int, ...]:
        numbers = row.tolist()
        if not self._playing:  # Blackjack-v1 shows the hand as it ended.
            game = self.vector.games.states[0]
            hand = int(game["seen"]["this_round"]["hands"][game["chair"] - 1])
            numbers[:3] = total(hand), int(is_soft(hand)), 0
        return self.state_of(numbers)


def from_policy(policy: Any, env: gymnasium.Env[Any, Any]) -> LearnedAgent:
    """Make an agent of a policy that learned in ClassBlackjack-v0. Its file holds no code.

    Args:
        policy: A mapping or an array that the states index, or a function of a state. For each
            state it gives an action, or a value for each action. A mapping's keys may also be
            pairs of a state and an action.
        env: The environment, with the options and the observation wrappers that it learned in.

    A state counts as never met if the policy lacks it, or if its values are all equal. There the
    agent borrows from states like it. `print(agent)` says how many states it knows.
    """
    game, wrappers = _unwrap(env)
    hyper = game.settings
    ask = _asker(policy, game, bool(wrappers))
    rows = {}
    for number, columns in _states(hyper):
        state: Any = game.state_of(columns)
        for wrapper in wrappers:
            state = wrapper.observation(state)
        scores = _scores(ask(state), state, legal_actions(hyper.double))
        legal = scores[: legal_actions(number % 2 == 1)]  # The odd states may double.
        if not all(map(math.isfinite, legal)):
            raise AgentError(f"The policy's values for the state {state} are {legal}.")
        if len(set(legal)) > 1:
            rows[number] = row_of(legal)
    if not rows:
        raise AgentError(
            f"The policy has learned nothing about any of this environment's states, such as "
            f"{state}. Train it first, and give the environment with the same count= and double=."
        )
    table = PolicyTable(hyper, None, rows)
    return LearnedAgent(table.title, table)


def _unwrap(env: Any) -> tuple[ClassBlackjackEnv, list[Any]]:
    """The environment itself, and the wrappers that change its states, innermost first."""
    game = getattr(env, "unwrapped", None)
    if not isinstance(game, ClassBlackjackEnv):
        name = getattr(getattr(env, "spec", None), "id", f"{env!r:.60}")
        raise OnesuitError(
            'from_policy needs one gymnasium.make("onesuit.envs:ClassBlackjack-v0"), to know what '
            f"the states mean, and not {name}. For OneSuit-v0, use onesuit.envs.encode."
        )
    wrappers: list[Any] = []
    while env is not game:
        if isinstance(env, gymnasium.ObservationWrapper):
            wrappers.insert(0, env)
        elif isinstance(env, gymnasium.ActionWrapper) or (
            env.observation_space != env.env.observation_space
        ):
            raise OnesuitError(
                f"from_policy cannot follow what {type(env).__name__} changes. Give it "
                "env.unwrapped, and a function from that one's state to that one's action."
            )
        env = env.env
    return game, wrappers


def _states(hyper: Hyperparameters) -> Iterator[tuple[int, list[int]]]:
    """Each state's number in a table, and its `features.COLUMNS`."""
    counts = range(-COUNT_LIMIT, COUNT_LIMIT + 1) if hyper.counts else [None]
    for detail, count in enumerate(counts):
        for hand, can_double, up_card in product(HANDS, range(1 + hyper.double), RANKS):
            columns = [total(hand), int(is_soft(hand)), can_double, up_card]
            if count is not None:
                columns.append(count)
            yield detail * CELLS + cell(hand, bool(can_double), up_card), columns


def _asker(policy: Any, game: ClassBlackjackEnv, is_wrapped: bool) -> Callable[[Any], Any]:
    """The policy as a function of a state, which gives None for one that it lacks."""
    if isinstance(policy, Mapping):
        by_state = _by_state(policy)
        if not is_wrapped:
            _check_keys(by_state, game)
        return lambda state: by_state.get(_hashable(state))
    if isinstance(policy, np.ndarray | list | tuple):
        array = np.asarray(policy)
        return lambda state: _index(array, state)
    if callable(policy):
        return lambda state: _call(policy, state)
    raise AgentError(
        f"A policy is a mapping, an array or a function, and not a {type(policy).__name__}. Give "
        "its table, as in agent.q_values, or a function, as in "
        "lambda state: model.predict(state, deterministic=True)[0]."
    )


def _hashable(state: Any) -> Any:
    return tuple(state.tolist()) if isinstance(state, np.ndarray) else state


def _by_state(policy: Mapping[Any, Any]) -> dict[Any, Any]:
    """A plain copy, so that a defaultdict does not grow. Keys of state and action are joined."""
    by_state: dict[Any, Any] = {}
    for key, answer in policy.items():
        if isinstance(key, tuple) and len(key) == 2 and isinstance(key[0], tuple):
            by_state.setdefault(key[0], {})[key[1]] = answer
        else:
            by_state[key] = answer
    return by_state


def _check_keys(by_state: dict[Any, Any], game: ClassBlackjackEnv) -> None:
    """A key that is no state is a mistake, unless the policy has every state besides."""
    if all(game.state_of(columns) in by_state for _, columns in _states(game.settings)):
        return
    parts = game.parts.values()
    for state in by_state:
        if not isinstance(state, tuple):  # Such as "bust".
            continue
        if len(state) != len(parts) or not all(map(contains, parts, state)):
            raise AgentError(
                f"The policy's key {state!r:.60} is no state of this environment, which has "
                f"({', '.join(game.parts)}). Give the one that it learned in, with the same count= "
                "and double=, or a function from its states."
            )


def _index(array: Any, state: Any) -> Any:
    try:
        return array[_hashable(state)]
    except IndexError:
        raise AgentError(
            f"The policy's array has the shape {array.shape}, which the state {state} does not "
            "index. If you index it in another way, give a function that does so."
        ) from None


def _call(policy: Callable[[Any], Any], state: Any) -> Any:
    try:
        answer = policy(state)
    except KeyError:  # As from a dictionary that never met it.
        return None
    except Exception as error:
        raised = describe_raised(error)
        raise AgentError(f"The policy raised {raised} for the state {state}.") from error
    if answer is None:
        raise AgentError(f"The policy returned nothing for the state {state}.")
    return answer


def _scores(answer: Any, state: Any, choices: int) -> list[float]:
    """A number for each action, of which the highest is played. All 0 for no answer."""
    if answer is None:
        return [0.0] * choices
    actions = range(choices)
    try:
        if isinstance(answer, str):
            return _SCORES[ACTIONS[:choices].index(answer.lower())]
        if isinstance(answer, Mapping) and set(answer) <= set(actions):
            return [float(answer.get(action, 0)) for action in actions]  # Values start at 0.
        numbers = np.asarray(answer, float).squeeze()
        if numbers.shape == (choices,) and not np.isnan(numbers).any():
            return list(numbers.tolist())
        if numbers.shape == () and float(numbers) in actions:
            return _SCORES[int(numbers)]
    except (TypeError, ValueError):
        pass
    named = ", ".join(f"{action} {ACTIONS[action]}" for action in actions)
    raise AgentError(
        f"For the state {state} the policy gives {answer!r:.80}. That is neither an action "
        f"({named}) nor {choices} values, one for each."
    )
