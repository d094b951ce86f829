"""One run of the user's own file: its modules, and an object of its learner's class."""

import contextlib
import inspect
import operator
import sys
from collections.abc import Hashable
from types import ModuleType
from typing import Any

from onesuit.blackjack.features import COLUMNS, write_columns
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS, HIT, legal_actions
from onesuit.errors import AgentError, blaming
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.learning.learner import NOWHERE, OWN_ROW, Reading
from onesuit.learning.own.memory import Memory, Packer, Unpacker, refill
from onesuit.learning.own_code import OwnCode, module_name
from onesuit.learning.update_rules.base import greedy
from onesuit.simulation.policies import without_doubling


class Program:
    """Its variables are the object's attributes, and those of the user's modules and classes.

    They have names such as `q`, `global.Q`, `global.Learner.q` and `helper.Q`, where `global`
    stands for the learner's own file.
    """

    def __init__(self, code: OwnCode, hyper: Hyperparameters) -> None:
        self.title = code.file
        self.module = code.run()
        self.left_out: list[str] = []  # What the latest `memory` could not hold.
        self.at_first: Memory = {}  # Its variables before any training.
        self._code = code
        self._hyper = hyper
        made_by = learner_class(self.module, self.title)
        with blaming(self.title):
            takes_seed = "seed" in inspect.signature(made_by).parameters
            self.object = made_by(seed=hyper.seed) if takes_seed else made_by()
        self.has_values = callable(getattr(self.object, "values", None))
        self.at_first = self.memory()

    # Playing.

    def state(self, seen: Observation) -> Hashable:
        """What the environments would show, unless the file's FEATURES is a function."""
        hyper = self._hyper
        features = getattr(self.module, "FEATURES", None)
        if callable(features):
            state: Hashable = features(seen if hyper.double else without_doubling(seen))
            return state
        position = seen.position if hyper.double else seen.position._replace(first_action=False)
        row = [0] * len(COLUMNS[hyper.feature_set])
        write_columns(row, hyper.feature_set, position, hyper.tags)
        return tuple(map(int, row))

    def values(self, state: Hashable) -> list[float]:
        """Empty unless the class has `values(state)`."""
        return list(map(float, self.object.values(state))) if self.has_values else []

    def read(self, seen: Observation) -> Reading:
        """The choice is `best_action`'s. Values that are all equal are those that it began with."""
        legal = legal_actions(seen.can_double and self._hyper.double)
        with blaming(self.title):
            state = self.state(seen)
            action = self.checked(self.object.best_action(state))
            values = self.values(state)[:legal]
        if len(values) < legal:
            values = []
        if action >= legal:  # A double that is not allowed.
            action = greedy(values) if values and seen.position.first_action else HIT
        return Reading(NOWHERE if len(set(values)) == 1 else OWN_ROW, values, [], action)

    def act(self, seen: Observation) -> int:
        """`read`'s choice, without the time that its values take."""
        with blaming(self.title):
            action = self.checked(self.object.best_action(self.state(seen)))
        is_legal = action < legal_actions(seen.can_double and self._hyper.double)
        return action if is_legal else self.read(seen).action

    def checked(self, action: Any) -> int:
        """An action's number, from that or from its name."""
        if action in ACTIONS:
            return ACTIONS.index(action)
        with contextlib.suppress(TypeError):
            if 0 <= operator.index(action) < len(ACTIONS):
                return operator.index(action)
        raise AgentError(
            f"{self.title} chose {action!r:.60}. An action is 0 stand, 1 hit or 2 double."
        )

    # Its variables.

    def memory(self) -> Memory:
        """Every variable, as plain data."""
        owners = self._owners()
        classes = {owner: name for name, owner in owners.items() if inspect.isclass(owner)}
        memory: Memory = {}
        self.left_out = []
        for name, thing in _variables(owners).items():
            packer = Packer(classes, self.object)
            with blaming(f"Saving {_spelled(name)} of {self.title}"):
                memory[name] = packer.pack(thing)
            if packer.met_nan and self.at_first and memory[name] != self.at_first.get(name):
                raise AgentError(
                    f"{_spelled(name)} in {self.title} cannot be saved: it holds nan, so the "
                    "learning may have diverged."
                )
            self.left_out += [f"the {kind} in {_spelled(name)}" for kind in sorted(packer.left_out)]
        return memory

    def restore(self, memory: Memory) -> None:
        """Give these variables their saved values."""
        owners = self._owners(memory)
        variables = _variables(owners)
        whole = self.at_first | memory
        unpacker = Unpacker(owners)
        for name, kept in memory.items():
            owner, _, attribute = name.rpartition(".")
            if owner not in owners:  # The user has named other code, which has no such class.
                continue
            old = variables.get(name)
            with blaming(f"Restoring {_spelled(name)} of {self.title}"):
                new = unpacker.unpack(kept, old)
                # Variables that share a value at first may have parted in training.
                sharing = (other for other, thing in variables.items() if thing is old)
                if all(whole.get(other) == kept for other in sharing):
                    new = refill(old, new)
                setattr(owners[owner], attribute, new)

    def _owners(self, memory: Memory | None = None) -> dict[str, Any]:
        """What has variables. A neighbour that is imported late is imported now for `memory`."""
        package = self.module.__name__.partition(".")[0]
        modules = {"global": self.module}
        for name in map(module_name, self._code.neighbours):
            if any(variable.startswith(f"{name}.") for variable in memory or ()):
                __import__(f"{package}.{name}")
            if module := sys.modules.get(f"{package}.{name}"):
                modules[name] = module
        owners: dict[str, Any] = {"": self.object, **modules}
        for name, module in modules.items():
            for key, thing in vars(module).items():
                if inspect.isclass(thing) and thing.__module__ == module.__name__:
                    owners[f"{name}.{key}"] = thing
        return owners


def learner_class(module: ModuleType, name: str) -> Any:
    """The file's last class that can train and play, as a subclass comes after its base."""
    classes = [
        thing
        for thing in vars(module).values()
        if inspect.isclass(thing) and hasattr(thing, "train") and hasattr(thing, "best_action")
    ]
    if not classes:
        raise AgentError(
            f"{name} has no class with the methods train(env, episodes) and best_action(state). "
            "`onesuit textbook linear --copy FILE.py` writes one. For a function that is only an "
            f"update rule, give {name}:NAME."
        )
    return classes[-1]


def _variables(owners: dict[str, Any]) -> dict[str, Any]:
    return {
        f"{owner_name}.{name}".lstrip("."): thing
        for owner_name, owner in owners.items()
        for name, thing in getattr(owner, "__dict__", {}).items()
        if not name.startswith("__")
    }


def _spelled(name: str) -> str:
    """A variable as the user's code writes it."""
    return name.removeprefix("global.") if "." in name else f"self.{name}"
