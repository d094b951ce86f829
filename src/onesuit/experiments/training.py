"""`onesuit.train`, and from its arguments, or `tune`'s, to all that a training run needs."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from onesuit.agents.base import Agent
from onesuit.agents.learners import LearnedAgent, TrainingRun
from onesuit.agents.loading import FeaturesSource, Sources, load_learned, load_opponents
from onesuit.agents.names import as_list, refuse_unasked_code
from onesuit.agents.opponents import Opponents
from onesuit.agents.own.capture import capture, label_of
from onesuit.agents.own.trust import supply_code
from onesuit.blackjack.cut import warn_of_missed_cut
from onesuit.blackjack.rules import Rules, check_rules
from onesuit.errors import AgentError, OnesuitError
from onesuit.explain.kinds import describe_update
from onesuit.explain.results import Probes
from onesuit.learning.algorithms import algorithm_named, untrained, usual_hyperparameters
from onesuit.learning.hyperparameters import (
    ANY_SEAT,
    Hyperparameters,
    is_own,
    is_own_file,
    settings_among,
)
from onesuit.learning.learner import Learner
from onesuit.learning.own.model import features_of
from onesuit.learning.own_code import OwnCode
from onesuit.learning.training.run import Training
from onesuit.learning.update_rules.base import OwnRule
from onesuit.progress import note, run_with_progress

ROLES = ("algorithm", "features")  # The settings that may be the user's own code.


def train(
    rules: Rules | None = None,
    *,
    algorithm: str | Path | OwnRule | None = None,
    features: FeaturesSource | None = None,
    count: str | Sequence[int] | None = None,
    seat: int | str | None = None,
    opponents: Sources | None = None,
    episodes: int | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    alpha: float | None = None,
    alpha_decay: float | None = None,
    gamma: float | None = None,
    epsilon: float | None = None,
    epsilon_min: float | None = None,
    epsilon_decay: float | None = None,
    double: bool | None = None,
    resume: str | Path | LearnedAgent | None = None,
    trace: int = 0,
    regret: bool = False,
    progress: bool = False,
    interruptible: bool = False,
    any_table: bool | None = None,
) -> LearnedAgent:
    """Learn from rewards alone. With no arguments it is Q-learning with a Hi-Lo count.

    The arguments are the options of `onesuit train`. One that is left out takes the algorithm's
    usual value, or the resumed learner's.

    Args:
        algorithm: A name, or your own update rule: a function from a `Transition` to the
            action's new value. Or a whole learner's file, such as "mine.py".
        features: A name, or your own function from an `Observation` to a hashable state.
        count: A counting system's name, or ten tags for A to T.
        seat: From 1. By default it is "any": another in each game.
        episodes: Rounds to train on. With 0, the agent knows nothing.
        alpha: The step size. It is constant unless `alpha_decay` is given too.
        double: False for the plain game of hit and stand.
        resume: A learner, or its file, to train on. The agent that is given stays as it is.
        trace: How many real updates to work out, in the result's `run.trace`.
        regret: Whether the curve also measures the cost of its choices against the solver.
        progress: Whether to show a bar, and each point of the curve, on standard error.
        interruptible: Whether Ctrl-C returns what was learned, instead of raising.
        any_table: Draw the seats, my seat and the dealer's habits for each game. `rules` then
            give the deck, and the table at which the curve is measured.
    """
    settings = settings_among(locals())
    settings["opponents"] = None if opponents is None else as_list(opponents)
    earlier = None if resume is None else _earlier(resume, settings)
    inputs = inputs_from(rules, earlier, **settings)
    hyper = inputs.hyperparameters
    learned = earlier or inputs.untrained(hyper)
    learned.go_on_with(hyper)
    before = learned.episodes
    episodes = learned.usual_episodes if episodes is None else episodes
    training = inputs.training(learned, episodes, trace)
    if progress and episodes and "epsilon" not in learned.UNUSED:
        note(_schedule_in_words(hyper, before + episodes))
    probes = Probes(hyper, inputs.opponents) if regret else None
    regrets: dict[int, float] = {}

    def at_each_point() -> None:
        if probes:
            regrets[learned.episodes] = probes.regret(LearnedAgent("", learned))
        if progress:
            note(str(learned.curve[-1]))

    def status() -> str:
        epsilon = training.trainer.epsilon
        return "" if epsilon is None else f", ε {epsilon:.2f}"

    steps = training.run(at_each_point=at_each_point)
    finished = run_with_progress("Training", episodes, steps, progress, interruptible, status)
    training.check_file()
    agent = LearnedAgent(learned.title, learned)
    traced = tuple(describe_update(update, learned) for update in training.trainer.trace)
    agent.run = TrainingRun(
        learned.episodes - before,
        training.seconds,
        not finished,
        traced,
        regrets,
        settings["opponents"],
    )
    return agent


def _schedule_in_words(hyper: Hyperparameters, episodes: int) -> str:
    if hyper.epsilon_min == hyper.epsilon:
        return f"ε, the chance of a random action, stays at {hyper.epsilon:g}."
    return (
        f"ε, the chance of a random action, falls in a straight line from {hyper.epsilon:g} to "
        f"{hyper.epsilon_min:g} by episode {round(hyper.epsilon_decay * episodes):,}, and then "
        f"stays. Its decay, {hyper.epsilon_decay:g}, is that share of the training: no multiplier."
    )


def _earlier(resume: str | Path | LearnedAgent, settings: dict[str, Any]) -> Learner:
    """The learner to train on, with all the code that it needs. It fills in `settings`."""
    if isinstance(resume, LearnedAgent):  # Unlike a file, it holds the things and not only names.
        name = resume.name
        learner = resume.learned.twin()
        settings["opponents"] = settings["opponents"] or resume.run.opponents
    elif isinstance(resume, str | Path):
        name = str(resume)
        learner = load_learned(Path(resume))
    else:
        raise AgentError(f"Only a learner can train on, unlike {resume}.")
    for role in learner.code:
        supply_code(learner, Path(name), role, settings[role])
        settings[role] = None  # The learner now has it.
    refuse_unasked_code(name, learner.hyperparameters, opponents=settings["opponents"])
    return learner


@dataclass(frozen=True)
class Inputs:
    """A training's settings, with the opponents and the code that they name."""

    hyperparameters: Hyperparameters
    opponents: Opponents
    code: dict[str, OwnCode]  # By its role.

    def untrained(self, hyper: Hyperparameters) -> Learner:
        learner = untrained(hyper)
        learner.code = self.code
        return learner

    def training(self, learner: Learner, episodes: int, trace: int = 0) -> Training:
        return Training(learner, self.opponents.policy, episodes, trace)


def inputs_from(rules: Rules | None, earlier: Learner | None, **options: Any) -> Inputs:
    """Check and load the options. One that is None is the `earlier` learner's, or the usual."""
    check_rules(rules)
    given = {name: value for name, value in options.items() if value is not None}
    if inspect.isclass(given.get("algorithm")):
        raise OnesuitError("For a class of your own, give its file as the algorithm: mine.py.")
    named = given | {role: _label(given[role]) for role in ROLES if role in given}
    if "opponents" in given:
        given["opponents"] = as_list(given["opponents"])  # An iterator can be read only once.
        named["opponents"] = tuple(map(_label, given["opponents"]))
    if earlier:
        base = earlier.hyperparameters
        code = earlier.code
    else:
        base = usual_hyperparameters(named.get("algorithm", "q-learning"))
        code = _code_in(given, named)
        if is_own_file(base.algorithm):
            features = features_of(code["algorithm"], named.get("features", "hi-lo"))
            if named.setdefault("features", features) != features:
                raise OnesuitError(f"{base.algorithm} decides its own state. Set FEATURES there.")
    for name in algorithm_named(base.algorithm).kind.UNUSED:
        if name in given:
            option = name.replace("_", "-")
            raise OnesuitError(f"{base.algorithm} has its own settings. Change {option} there.")
    hyper = replace(base, rules=rules or base.rules, **_with_implied(named, base))
    warn_of_missed_cut(hyper.fullest_table, hyper.rounds)
    sources = given.get("opponents", hyper.opponents)
    try:
        opponents = load_opponents(sources, hyper.fullest_table, hyper.chair)
    except AgentError as error:
        if "opponents" in given:
            raise
        raise AgentError(f"Name this learner's opponents again. {error}") from error
    return Inputs(hyper, opponents, code)


def _with_implied(named: dict[str, Any], base: Hyperparameters) -> dict[str, Any]:
    """The given settings, and those that they imply."""
    implied: dict[str, Any] = {}
    if "alpha" in named:
        implied["alpha_decay"] = 0.0
    if isinstance(named.get("epsilon"), int | float):
        implied["epsilon_min"] = min(named["epsilon"], base.epsilon_min)
    if named.get("any_table"):
        implied["seat"] = ANY_SEAT
    return implied | named


def _code_in(given: dict[str, Any], named: dict[str, Any]) -> dict[str, OwnCode]:
    return {
        role: capture(given[role], role == "algorithm" and is_own_file(named[role]))
        for role in ROLES
        if role in given and is_own(named[role])
    }


def _label(source: object) -> str:
    return source.name if isinstance(source, Agent) else label_of(source)
