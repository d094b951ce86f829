"""Training by the loop in the user's own file: `train(env, episodes)`.

That loop cannot be left and entered again, so it runs on a thread. The thread waits in `env`
whenever the curve is measured or the progress shown. Only one of the two threads runs at a time.
"""

import contextlib
import math
import threading
from collections.abc import Hashable, Sequence
from queue import SimpleQueue
from typing import Any

import gymnasium
import numpy as np

from onesuit.blackjack.features import CAN_DOUBLE, TOTAL
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import STAND, legal_actions
from onesuit.errors import AgentError, blaming, require_range
from onesuit.learning.hyperparameters import is_own
from onesuit.learning.learner import Trainer
from onesuit.learning.own.check import check_learner
from onesuit.learning.own.model import OwnLearner, RealStep
from onesuit.learning.own.program import Program
from onesuit.learning.training.step_trainer import deal_episode
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.policies import Policy
from onesuit.simulation.stepping import MAX_GAMES_AT_ONCE, Chair, Games, Steps, checked_actions

_EPISODES_A_TABLE = 20  # Between chances to interrupt.
_MOST_STATES = 50_000  # A learner that meets more than these must generalise.


class _Stopped(BaseException):
    """It ends the user's loop, past any `except Exception`."""


class Notes:
    """What is noted of their loop from outside, as the environment sees it."""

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


class OwnLoopTrainer(Trainer):
    chunk = 2000

    def __init__(self, learner: OwnLearner, lineup: Sequence[Policy], episodes: int) -> None:
        self.learner = learner
        self._planned = episodes
        self.program = learner.new_program()
        self.notes = Notes(learner, self.program)
        self._thread = threading.Thread(target=self._run_their_loop, daemon=True)
        self._go_on: SimpleQueue[bool] = SimpleQueue()  # To their thread. False ends it.
        self._paused: SimpleQueue[BaseException | None] = SimpleQueue()  # From it.
        self._is_over = False
        self._goal = 0  # The count of episodes at which their thread waits.
        self._env: Any
        if (tables := getattr(self.program.module, "TABLES_AT_ONCE", None)) is None:
            self._env = _TrainingEnv(self, lineup)
        else:
            self._env = _TrainingVectorEnv(self, lineup, tables)
            self.chunk = max(self.chunk, _EPISODES_A_TABLE * tables)

    def train(self, episodes: int) -> None:
        self._goal = self.learner.episodes + episodes
        if self._is_over or episodes == 0:
            return
        if self._thread.is_alive():
            self._go_on.put(True)
        else:
            self._thread.start()
        try:
            error = self._paused.get()
        except KeyboardInterrupt:
            self._goal = 0
            self._paused.get()
            raise
        if error:
            raise error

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
                self.program.object.train(self._env, self._planned)
        except BaseException as raised:
            error = raised
        self._is_over = True
        self._paused.put(error)

    @property
    def is_due(self) -> bool:
        """Whether their loop has played the episodes that were asked for."""
        return self.learner.episodes >= self._goal

    def wait_if_due(self) -> None:
        if self.is_due:
            self._paused.put(None)
            if not self._go_on.get():
                raise _Stopped


class _TrainingEnv(gymnasium.Env[Hashable, Any]):
    """The training table, as `OneSuit-v0` with `hashable=True`. `--seed` fixes its cards."""

    def __init__(self, trainer: OwnLoopTrainer, lineup: Sequence[Policy]) -> None:
        self._trainer = trainer
        self._learner = trainer.learner
        self._hyper = hyper = trainer.learner.hyperparameters
        self._root = root_seed(hyper.seed, Purpose.TRAINING)
        self._choices = legal_actions(hyper.double)
        self._has_own_features = is_own(hyper.features)
        features = TOTAL if self._has_own_features else hyper.feature_set
        chair = Chair(hyper.chair, features, hyper.tags)
        self._games = Games(hyper.tables, lineup, hyper.rounds, chair)
        self.action_space = gymnasium.spaces.Discrete(self._choices, seed=hyper.seed)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Hashable, Any]:
        if not self._games.latest.ended[0]:  # An abandoned hand stands.
            self.step(STAND)
        self._trainer.wait_if_due()
        deal_episode(self._games, self._root, self._learner.episodes)
        self._look()
        return self._state, self._info

    def step(self, action: int) -> tuple[Hashable, float, bool, bool, Any]:
        latest = self._games.latest
        if latest.ended[0]:
            raise AgentError(f"{self._learner.title} called env.step where env.reset was due.")
        action = self._trainer.program.checked(action)
        self._games.step(min(action, self._choices - 1))
        if latest.ended[0]:
            reward = float(latest.rewards[0])
            self._learner.episodes += 1
            if self._trainer.is_due:
                self._trainer.notes.ended(self._learner.episodes, self._state, action, reward)
            return self._state, reward, True, False, self._info
        self._look()
        return self._state, 0.0, False, False, self._info

    def _look(self) -> None:
        latest = self._games.latest
        if self._has_own_features:
            seen = self._games.onlooker.observe(0, self._hyper.double)
            self._state = self._trainer.program.state(seen)
        else:
            latest.rows[0, CAN_DOUBLE] *= self._hyper.double
            self._state = tuple(latest.rows[0].tolist())
        self._trainer.notes.met(self._state)
        self._info = {"action_mask": latest.masks[0, : self._choices].copy()}


class _TrainingVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many training tables, as `gymnasium.make_vec("OneSuit-v0")` gives them."""

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, trainer: OwnLoopTrainer, lineup: Sequence[Policy], tables: int) -> None:
        self._trainer = trainer
        self._learner = trainer.learner
        self._hyper = hyper = trainer.learner.hyperparameters
        require_range("TABLES_AT_ONCE", tables, 1, MAX_GAMES_AT_ONCE)
        if is_own(hyper.features):
            raise AgentError(
                f"With TABLES_AT_ONCE, FEATURES in {self._learner.title} must be a name, such as "
                '"composition". Make your own features from that state.'
            )
        chair = Chair(hyper.chair, hyper.feature_set, hyper.tags)
        self._games = Games(hyper.tables, lineup, hyper.rounds, chair, tables)
        self._choices = legal_actions(hyper.double)
        self.num_envs = tables
        self.single_action_space = gymnasium.spaces.Discrete(self._choices, seed=hyper.seed)
        self.action_space = gymnasium.vector.utils.batch_space(self.single_action_space, tables)
        trainer.notes.ignore_states()
        self.reset()  # It compiles before the clock starts.

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, Any]:
        root = root_seed(self._hyper.seed, Purpose.TRAINING, self._learner.episodes)
        return self._shown(self._games.begin_all(root))

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Any]:
        self._trainer.wait_if_due()
        actions = checked_actions(actions, self.num_envs, self._choices)
        steps = self._games.step_all(actions)
        self._learner.episodes += int(steps.ended.sum())
        states, info = self._shown(steps)
        if self._trainer.is_due and steps.ended.any():
            table = steps.ended.argmax()  # A round's end shows its last decision again.
            last_step = tuple(states[table].tolist()), actions[table], steps.rewards[table]
            self._trainer.notes.ended(self._learner.episodes, *last_step)
        return states, steps.rewards, steps.ended, np.zeros_like(steps.ended), info

    def _shown(self, steps: Steps) -> tuple[Any, Any]:
        steps.rows[:, CAN_DOUBLE] *= self._hyper.double
        return steps.rows, {"action_mask": steps.masks[:, : self._choices]}
