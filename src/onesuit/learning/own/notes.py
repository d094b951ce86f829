"""What is noted of the user's own training loop from outside, as the environment sees it."""

import math
from collections.abc import Hashable

from onesuit.learning.own.model import OwnLearner, RealStep
from onesuit.learning.own.program import Program

_MOST_STATES = 50_000  # A learner that meets more than these must generalise.


class Notes:
    def __init__(self, learner: OwnLearner, program: Program) -> None:
        self._learner = learner
        self._program = program
        self._step: tuple[RealStep, Hashable] | None = None
        self._states: set[str] | None = None
        if not program.has_values and (learner.episodes == 0 or learner.states_met is not None):
            self._states = set(learner.states_met or ())

    def met(self, state: Hashable) -> None:
        if self._states is not None:
            self._states.add(ascii(state))
            if len(self._states) > _MOST_STATES:
                self.ignore_states()

    def ignore_states(self) -> None:
        """Give up noting which states it meets."""
        self._states = None

    def ended(self, episode: int, state: Hashable, action: int, reward: float) -> None:
        """Call this for the last step before a pause, before their code hears of its reward."""
        before = self._program.values(state)
        self._step = RealStep(episode, str(state), int(action), float(reward), before, []), state

    def store(self) -> None:
        """Call this in the pause. By then their code has learned from that step."""
        self._learner.states_met = None if self._states is None else frozenset(self._states)
        if self._step:
            step, state = self._step
            after = self._program.values(state)
            if all(map(math.isfinite, step.before + after)):
                self._learner.last_step = step._replace(after=after)
            self._step = None
