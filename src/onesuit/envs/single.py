"""One seat at the class table, for Gymnasium. An episode is one round."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from onesuit.agents.loading import load_opponents
from onesuit.envs.spaces import checked_actions, checked_options, new_root, observation_box
from onesuit.errors import require_range
from onesuit.game.round import ACTIONS, STAND
from onesuit.game.rules import CLASS_ROUNDS, Rules, check_seat
from onesuit.simulation.contests import lineup_of
from onesuit.simulation.players import OUTSIDE, Player, require_compiled
from onesuit.simulation.vector import VectorGame

_MAX_ENVS = 1_000_000


class OneSuitVectorEnv(VectorEnv[Any, Any, Any]):
    """Many `OneSuitEnv`s in compiled code. The step after an episode's end is only a reset."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rules: Rules | None = None,
        seat: int = 1,
        opponents: str | Sequence[str] = "basic",
        features: str = "hi-lo",
        rounds: int = CLASS_ROUNDS,
        render_mode: None = None,
        **rule_options: Any,
    ) -> None:
        require_range("num_envs", num_envs, 1, _MAX_ENVS)
        rules, feature_set = checked_options(rules, rule_options, features, rounds)
        check_seat(rules, seat)
        lineup = lineup_of(
            rules, lambda _: Player(OUTSIDE), seat, load_opponents(opponents, rules, seat).player
        )
        require_compiled(lineup)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = observation_box(rules, feature_set)
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._games = VectorGame(rules, lineup, feature_set, num_envs, rounds)
        self._begun = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """New games, with new decks."""
        super().reset(seed=seed)
        steps, self._begun = self._games.begin(new_root(self.np_random)), True
        return steps.rows, self._info(steps.masks)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        if not self._begun:
            raise ResetNeeded("Call reset before step.")
        rows, rewards, ended, masks = self._games.step(checked_actions(actions, self.num_envs))
        return rows, rewards, ended, np.zeros_like(ended), self._info(masks)

    def _info(self, masks: Any) -> dict[str, Any]:
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}


class OneSuitEnv(Env[Any, Any]):
    """Actions are 0 stand, 1 hit and 2 double. A double that is not allowed is played as a hit.

    It takes `rules` or any of their fields, `seat`, `opponents`, `features` and `rounds`.
    The deck carries on from one episode to the next, until `rounds` are played or a reset is
    given a seed.
    """

    metadata = {"render_modes": []}  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        self._vector = OneSuitVectorEnv(1, **options)
        self.observation_space = self._vector.single_observation_space
        self.action_space = self._vector.single_action_space
        self._playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or not self._vector._begun:
            self._vector.np_random = self.np_random
            rows, info = self._vector.reset()
        else:
            if self._playing:  # An abandoned hand stands.
                self._vector.step(STAND)
            rows, *_, info = self._vector.step(STAND)
        self._playing = True
        return rows[0], {"action_mask": info["action_mask"][0]}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise ResetNeeded("The round is over. Call reset.")
        rows, rewards, ended, _, info = self._vector.step(action)
        self._playing = not ended[0]
        return (
            rows[0],
            float(rewards[0]),
            bool(ended[0]),
            False,
            {"action_mask": info["action_mask"][0]},
        )
