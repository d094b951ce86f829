"""Training by the loop in the user's own file: `train(env, episodes)`.

That loop cannot be left and entered again, so it runs on a thread. The thread waits in `reset`
whenever the curve is measured or the progress shown. Only one of the two threads runs at a time.
"""

import contextlib
import threading
from collections.abc import Hashable, Sequence
from queue import SimpleQueue
from typing import Any

import gymnasium
import numpy as np

from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import HIT, STAND, legal_actions
from onesuit.errors import AgentError, blaming
from onesuit.learning.own.check import check_learner
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.own.notes import Notes
from onesuit.learning.tabular.train_own import PythonTrainer
from onesuit.learning.training.step_trainer import take_action
from onesuit.simulation.policies import Policy


class _Stopped(BaseException):
    """It ends the user's loop, past any `except Exception`."""


class OwnLoopTrainer(PythonTrainer):
    learner: OwnLearner

    def __init__(self, learner: OwnLearner, lineup: Sequence[Policy], episodes: int) -> None:
        super().__init__(learner, lineup, episodes)
        self._planned = episodes
        self.program = learner.new_program()
        self.notes = Notes(learner, self.program)
        self._thread = threading.Thread(target=self._run_their_loop, daemon=True)
        self._go_on: SimpleQueue[bool] = SimpleQueue()  # To their thread. False ends it.
        self._paused: SimpleQueue[BaseException | None] = SimpleQueue()  # From it.
        self._is_over = False
        self._seen: Observation | None = None  # The decision that is due.

    @property
    def epsilon(self) -> None:  # type: ignore[override]
        """How their code explores is not known."""

    def _train(self) -> bool:
        if self._is_over or self._trainee.episodes >= self._loop.goal:
            return False
        if self._thread.is_alive():
            self._go_on.put(True)
        else:
            self._thread.start()
        try:
            error = self._paused.get()
        except KeyboardInterrupt:
            self._loop.goal = 0
            self._paused.get()
            raise
        if error:
            raise error
        return False

    def store(self) -> None:
        self.learner.learn_from(self.program)
        with blaming(self.learner.title):
            self.notes.store()

    def check_file(self, decisions: Sequence[Observation]) -> None:
        check_learner(self.learner, self.program, decisions)

    def close(self) -> None:
        self._go_on.put(False)

    # These run on their thread.

    def _run_their_loop(self) -> None:
        error = None
        try:
            with contextlib.suppress(_Stopped), blaming(self.learner.title):
                self.program.object.train(_Environment(self), self._planned)
        except BaseException as raised:
            error = raised
        self._is_over = True
        self._paused.put(error)

    def deal(self) -> Observation:
        if self._seen is not None:  # An abandoned hand stands.
            self.play(STAND)
        if self._trainee.episodes >= self._loop.goal:
            self._paused.put(None)
            if not self._go_on.get():
                raise _Stopped
        seen = self._play_on()
        assert isinstance(seen, Observation)
        self._seen = seen
        return seen

    def play(self, action: int) -> Observation | float:
        if self._seen is None:
            raise AgentError(f"{self.learner.title} called env.step where env.reset was due.")
        take_action(self._games, action if action < len(self._seen.legal_actions) else HIT)
        outcome = self._play_on()
        if isinstance(outcome, Observation):
            self._seen = outcome
        else:
            self._seen = None
            self._trainee.episodes += 1
        return outcome


class _Environment(gymnasium.Env[Hashable, Any]):
    """The training table, as `OneSuit-v0` with `hashable=True`. `--seed` fixes its cards."""

    def __init__(self, trainer: OwnLoopTrainer) -> None:
        hyper = trainer.learner.hyperparameters
        self._trainer = trainer
        self._choices = legal_actions(hyper.double)
        self.action_space = gymnasium.spaces.Discrete(self._choices, seed=hyper.seed)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Hashable, Any]:
        self._show(self._trainer.deal())
        return self._state, self._info

    def step(self, action: int) -> tuple[Hashable, float, bool, bool, Any]:
        trainer = self._trainer
        action = trainer.program.checked(action)
        outcome = trainer.play(action)
        if not isinstance(outcome, Observation):
            if trainer._trainee.episodes >= trainer._loop.goal:
                trainer.notes.ended(int(trainer._trainee.episodes), self._state, action, outcome)
            return self._state, outcome, True, False, self._info
        self._show(outcome)
        return self._state, 0.0, False, False, self._info

    def _show(self, seen: Observation) -> None:
        self._state = self._trainer.program.state(seen)
        self._trainer.notes.met(self._state)
        mask = np.array([1, 1, seen.can_double][: self._choices], np.int8)
        self._info = {"action_mask": mask, "observation": seen}
