"""One seat at the class table, for Gymnasium. An episode is one round."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from onesuit.agents.loading import Sources, load_opponents
from onesuit.blackjack.round import CHOICE, STAND, legal_actions
from onesuit.blackjack.rules import CLASS_ROUNDS, Rules
from onesuit.envs.rendering import MODES, check_mode, places, rendered
from onesuit.envs.spaces import (
    as_tuple_space,
    checked_features,
    checked_rules,
    new_root,
    observation_box,
)
from onesuit.errors import OnesuitError, require_range
from onesuit.learning.hyperparameters import chair_of
from onesuit.simulation.contests import lineup_around
from onesuit.simulation.stepping import MAX_GAMES_AT_ONCE, Chair, Games, Steps, checked_actions


class OneSuitVectorEnv(VectorEnv[Any, Any, Any]):
    """Many `OneSuitEnv`s in compiled code. The step after an episode's end is only a reset."""

    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": list(MODES),
        "render_fps": 2,
    }

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rules: Rules | None = None,
        seat: int | str = 1,
        opponents: Sources = "basic",
        features: str = "hi-lo",
        rounds: int = CLASS_ROUNDS,
        render_mode: str | None = None,
        count: str | Sequence[int] = "hi-lo",
        double: bool = True,
        with_observation: bool = False,
        **rule_options: Any,
    ) -> None:
        require_range("num_envs", num_envs, 1, MAX_GAMES_AT_ONCE)
        check_mode(render_mode)
        rules = checked_rules(rules, rule_options, rounds)
        chair = Chair(chair_of(rules, seat), *checked_features(features, count))
        others = load_opponents(opponents, rules, chair.seat)
        lineup = lineup_around(rules, chair.seat, others.policy)
        self.rules = rules
        self.rounds = rounds
        self.opponents = others
        self.num_envs = num_envs
        self.render_mode = render_mode
        self._double = double
        self._choices = legal_actions(double)
        self.single_observation_space = observation_box(rules, chair.features)
        self.single_action_space = spaces.Discrete(self._choices)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.games = Games([rules], lineup, rounds, chair, num_envs)
        self._latest: Steps | None = None
        self._observations = np.full(num_envs, None) if with_observation else None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """New games, with new decks: all, or those that `options["reset_mask"]` marks."""
        chosen = (options or {}).get("reset_mask")
        if chosen is not None:
            self._steps()
            chosen = np.array(chosen)
            if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
                raise OnesuitError(f"reset_mask must be {self.num_envs} of True or False.")
        super().reset(seed=seed)
        root = new_root(self.np_random)
        for index in range(self.num_envs) if chosen is None else np.flatnonzero(chosen).tolist():
            self.games.begin(root, index, index)
            self.games.step(STAND, index)
        steps = self.games.latest.copy()
        self._arrive_at(steps)
        return steps.rows, self._info(steps)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        self._steps()
        steps = self.games.step_all(checked_actions(actions, self.num_envs, self._choices))
        self._arrive_at(steps)
        truncated = np.zeros(self.num_envs, bool)
        return steps.rows, steps.rewards, steps.ended, truncated, self._info(steps)

    def action_masks(self) -> NDArray[np.bool_]:
        """For each game, whether each action is legal."""
        return self._steps().masks[:, : self._choices].astype(np.bool_)

    def render(self) -> Any:
        """A text or a picture for each game, as `render_mode` says."""
        self._steps()
        if self.render_mode is None:
            return None
        frames = []
        for index, game in enumerate(self.games.states):
            if self.render_mode == "human" and self.num_envs > 1:
                print(f"Game {index + 1}")
            table = places(game, self.games.onlooker.hands(index))
            frames.append(rendered(self.render_mode, table))
        return tuple(frames)

    def _steps(self) -> Steps:
        if self._latest is None:
            raise ResetNeeded("Call reset first.")
        return self._latest

    def _arrive_at(self, steps: Steps) -> None:
        self._latest = steps
        if self.render_mode == "human":
            self.render()

    def _info(self, steps: Steps) -> dict[str, Any]:
        present = np.ones(self.num_envs, np.bool_)
        info = {"action_mask": steps.masks[:, : self._choices], "_action_mask": present}
        if self._observations is not None:
            for index, game in enumerate(self.games.states):
                if game.seen.this_round.phase == CHOICE:  # A round's end repeats its last one.
                    self._observations[index] = self.games.onlooker.observe(index, self._double)
            info |= {"observation": self._observations.copy(), "_observation": present}
        return info


class OneSuitEnv(Env[Any, Any]):
    """Actions are 0 stand, 1 hit and 2 double. A double that is not allowed is played as a hit.

    It takes the options of `OneSuitVectorEnv`, and `hashable`, which makes each observation a
    tuple. The deck carries on from one episode to the next, until `rounds` are played or a
    reset is given a seed.
    """

    metadata = {"render_modes": list(MODES), "render_fps": 2}  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        self._hashable = bool(options.pop("hashable", False))
        self.vector = vector = OneSuitVectorEnv(1, **options)
        box = vector.single_observation_space
        assert isinstance(box, spaces.Box)
        self.observation_space = as_tuple_space(box) if self._hashable else box
        self.action_space = vector.single_action_space
        self.render_mode = vector.render_mode
        self._playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or self.vector._latest is None:
            self.vector.np_random = self.np_random
            rows, info = self.vector.reset()
        else:
            if self._playing:  # An abandoned hand stands.
                self.vector.step(STAND)
            rows, *_, info = self.vector.step(STAND)
        self._playing = True
        return self._shown(rows, info)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise ResetNeeded("The round is over. Call reset.")
        rows, rewards, ended, _, info = self.vector.step(action)
        self._playing = not ended[0]
        row, info = self._shown(rows, info)
        return row, float(rewards[0]), bool(ended[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, as sb3-contrib's MaskablePPO asks."""
        return np.array(self.vector.action_masks()[0])

    def render(self) -> Any:
        """The table as text or as a picture, as `render_mode` says."""
        return (self.vector.render() or [None])[0]

    def _shown(self, rows: Any, info: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        single = {key: values[0] for key, values in info.items() if not key.startswith("_")}
        return self._observation(rows[0]), single

    def _observation(self, row: Any) -> Any:
        return tuple(row.tolist()) if self._hashable else row
