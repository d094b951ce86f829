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
from onesuit.envs.shared import (
    MODES,
    check_mode,
    checked_features,
    checked_rules,
    new_root,
    observation_box,
    rendered,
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
        rules = checked_rules(rules, rule_options, rounds)
        check_mode(render_mode)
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
        self.has_begun = False
        self._observations = np.full(num_envs, None) if with_observation else None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """New games, with new decks: all, or those that `options["reset_mask"]` marks."""
        chosen = (options or {}).get("reset_mask")
        if chosen is not None:
            self._require_reset()
            chosen = np.array(chosen)
            if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
                raise OnesuitError(f"reset_mask must be {self.num_envs} of True or False.")
        super().reset(seed=seed)
        self.has_begun = True
        steps = self.games.begin_all(new_root(self.np_random), chosen)
        return steps.rows, self._show(steps)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        self._require_reset()
        steps = self.games.step_all(checked_actions(actions, self.num_envs, self._choices))
        truncated = np.zeros(self.num_envs, bool)
        return steps.rows, steps.rewards, steps.ended, truncated, self._show(steps)

    def action_masks(self) -> NDArray[np.bool_]:
        """For each game, whether each action is legal."""
        self._require_reset()
        return self.games.latest.masks[:, : self._choices].astype(np.bool_)

    def render(self) -> Any:
        """A text or a picture for each game, as `render_mode` says."""
        self._require_reset()
        if self.render_mode is None:
            return None
        frames = []
        for index, game in enumerate(self.games.states):
            if self.render_mode == "human" and self.num_envs > 1:
                print(f"Game {index + 1}")
            frames.append(rendered(self.render_mode, game, self.games.onlooker.hands(index)))
        return tuple(frames)

    def _require_reset(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("Call reset first.")

    def _show(self, steps: Steps) -> dict[str, Any]:
        """Print the tables if that is the mode, and return the step's `info`."""
        if self.render_mode == "human":
            self.render()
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
        self.observation_space = box = vector.single_observation_space
        if self._hashable:
            assert isinstance(box, spaces.Box)
            sizes = box.high - box.low + 1
            parts = (spaces.Discrete(n, start=low) for n, low in zip(sizes, box.low, strict=True))
            self.observation_space = spaces.Tuple(parts)
        self.action_space = vector.single_action_space
        self.render_mode = vector.render_mode
        self._playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or not self.vector.has_begun:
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
