"""From the arguments of `train` and `tune` to all that a training run needs."""

import inspect
from dataclasses import dataclass, replace
from typing import Any

from onesuit.agents.base import Agent
from onesuit.agents.loading import load_opponents
from onesuit.agents.names import as_list
from onesuit.agents.opponents import Opponents
from onesuit.agents.own.capture import capture, label_of
from onesuit.blackjack.cut import warn_of_missed_cut
from onesuit.blackjack.rules import Rules, check_rules
from onesuit.errors import AgentError, OnesuitError
from onesuit.learning.algorithms import algorithm_named, untrained, usual_hyperparameters
from onesuit.learning.hyperparameters import ANY_SEAT, Hyperparameters, is_own, is_own_file
from onesuit.learning.learner import Learner
from onesuit.learning.own.model import features_of
from onesuit.learning.own_code import OwnCode
from onesuit.learning.training.run import Training

ROLES = ("algorithm", "features")  # The settings that may be the user's own code.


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
