"""Every seat at the class table, for PettingZoo. An episode is a whole game."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from onesuit.blackjack.features import write_columns
from onesuit.blackjack.round import ACTIONS, legal_actions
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
from onesuit.errors import OnesuitError
from onesuit.simulation.dealing import Dealer
from onesuit.simulation.stepping import checked_actions

try:
    from pettingzoo import AECEnv
except ModuleNotFoundError:
    AECEnv = object


class OneSuitAECEnv(AECEnv):  # type: ignore[misc]
    """The agents are "seat_1" and so on. All are paid at each round's end.

    A seat that is not on turn sees its latest decision, with no legal action.
    """

    metadata = {  # noqa: RUF012
        "name": "onesuit_v0",
        "render_modes": list(MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        rules: Rules | None = None,
        features: str = "hi-lo",
        rounds: int = CLASS_ROUNDS,
        render_mode: str | None = None,
        count: str | Sequence[int] = "hi-lo",
        with_observation: bool = False,
        **rule_options: Any,
    ) -> None:
        if AECEnv is object:
            raise OnesuitError(
                "This environment needs PettingZoo, which onesuit installs only on Python 3.14 "
                "or older, as it refuses 3.15. The Gymnasium environments work without it."
            )
        super().__init__()
        self._legal = 0  # How many actions the seat on turn has.
        check_mode(render_mode)
        self._rules = checked_rules(rules, rule_options, rounds)
        self._with_observation = with_observation
        self._features, self._tags = checked_features(features, count)
        self._rounds = rounds
        self._rng = np.random.default_rng()
        self.render_mode = render_mode
        self._game = Dealer(self._rules, rounds)
        self.possible_agents = [f"seat_{seat}" for seat in range(1, self._rules.seats + 1)]
        self.action_spaces = {name: spaces.Discrete(len(ACTIONS)) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=observation_box(self._rules, self._features),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._rng = self._rng if seed is None else np.random.default_rng(seed)
        self._game.begin(new_root(self._rng), 0)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        lowest = observation_box(self._rules, self._features).low
        self._rows = {name: lowest.copy() for name in self.agents}
        self._next_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        legal = self._legal if agent == self.agent_selection else 0
        mask = (np.arange(len(ACTIONS)) < legal).astype(np.int8)
        return {"observation": self._rows[agent].copy(), "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        chosen = min(int(checked_actions(action, 1)[0]), self._legal - 1)
        log = self._game.log
        before = log.state.scores
        self._cumulative_rewards[self.agent_selection] = 0
        self._game.act(chosen)
        self._game.tell()
        self._show()
        changes = (now - then for now, then in zip(log.state.scores, before, strict=True))
        self.rewards = dict(zip(self.agents, changes, strict=False))
        self._accumulate_rewards()
        if log.state.rounds_played < self._rounds:
            self._next_turn()
        else:
            self.terminations = dict.fromkeys(self.agents, True)
            self._legal = 0

    def action_masks(self) -> Any:
        """Whether each action is legal for the seat on turn."""
        return np.arange(len(ACTIONS)) < self._legal

    def render(self) -> Any:
        """The transcript so far or, by `render_mode`, the table as a picture or printed."""
        if self.render_mode is None or self.render_mode == "ansi":
            return "\n".join(self._game.log.lines())
        state = self._game.log.state
        tokens = state.last.hands if state.between_rounds and state.last else state.hands
        hands = tuple(tuple(token.number for token in hand) for hand in tokens)
        return rendered(self.render_mode, self._game.record, hands)

    def close(self) -> None:
        """There is nothing to release."""

    def _show(self) -> None:
        """After each deal and each action, so that a round's result is seen before the next."""
        if self.render_mode == "human":
            self.render()

    def _next_turn(self) -> None:
        if self._game.turn is None:
            self._game.deal()
            self._game.tell()
            self._show()
        seen = self._game.observe()
        self.agent_selection: str = self.possible_agents[seen.seat - 1]
        self._legal = legal_actions(seen.can_double)
        write_columns(self._rows[self.agent_selection], self._features, seen.position, self._tags)
        if self._with_observation:
            self.infos[self.agent_selection] = {"observation": seen}
