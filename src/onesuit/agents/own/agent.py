"""Someone else's agent, and importing it: a function of an observation, or an object with `act`."""

import contextlib
import hashlib
import importlib
import inspect
import operator
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from onesuit.agents.base import Agent, AgentChoice
from onesuit.agents.own import folders
from onesuit.blackjack.cards import card_name, card_names
from onesuit.blackjack.observation import Observation
from onesuit.errors import AgentError, describe_raised

_USUAL_NAMES = ("agent", "act", "Agent")


class CustomAgent(Agent):
    method = "custom"

    def __init__(self, name: str, source: Any) -> None:
        try:
            instance = source() if inspect.isclass(source) else source
            self._act: Any = getattr(instance, "act", instance)
            self.description = inspect.getdoc(source) or ""
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise AgentError(f"{name} could not be created: {describe_raised(error)}") from error
        self.name = name
        self._folder = folders.current()
        if not callable(self._act):
            raise AgentError(
                f"{name} is not an agent: it must be a function or have an act method."
            )

    def choose(self, seen: Observation) -> AgentChoice:
        folders.enter(self._folder)
        legal = seen.legal_actions
        try:  # Reading the answer may run their code too.
            answer = self._act(seen)
            action = _named(answer, legal)
            if action in legal:
                return AgentChoice(action)
            shown = repr(answer)[:200]
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            cause = describe_raised(error)
            raise AgentError(f"{self.name} raised {cause} {_where(seen)}") from error
        raise AgentError(
            f"{self.name} chose {shown} {_where(seen)} The legal actions are "
            f"{', '.join(legal)}, or their numbers from 0."
        )


def _named(answer: Any, legal: tuple[str, ...]) -> str:
    """An action's name, from that or from the environments' number for it."""
    if isinstance(answer, str):
        return answer.lower()
    with contextlib.suppress(TypeError):
        if not isinstance(answer, bool) and 0 <= operator.index(answer) < len(legal):
            return legal[operator.index(answer)]
    return ""


def _where(seen: Observation) -> str:
    return (
        f"in seat {seen.seat}, holding {card_names(seen.cards)} against {card_name(seen.up_card)}."
    )


def import_named(label: str) -> tuple[ModuleType, str]:
    """The module and the name in it, for `package.module:name`, `file.py:name` or `file.py`."""
    source, _, name = (label, "", "") if label.lower().endswith(".py") else label.rpartition(":")
    with _importing(label):
        module = _module(source)
        if name:
            getattr(module, name)
            return module, name
        found = _agents_in(module)
    if len(found) != 1:
        problem = "several functions" if found else "no function"
        raise AgentError(f"{label} has {problem}. Call the one that plays agent, or add :NAME.")
    return module, found[0]


def import_file(name: str) -> ModuleType:
    if not Path(name).is_file():
        raise AgentError(f"There is no file {name}.")
    with _importing(name):
        return _module(name)


def name_of(thing: Any) -> str:
    """A function's or a class's name. Asking an object for one may raise anything."""
    with contextlib.suppress(Exception):
        if isinstance(name := thing.__name__, str):
            return name
    return type(thing).__name__


@contextlib.contextmanager
def _importing(name: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise AgentError(f"Cannot import {name}: {type(error).__name__}: {error}") from error


def _module(source: str) -> ModuleType:
    """As with `python -m`, the current folder can be imported from."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    path = Path(source).resolve()
    folders.enter(None)
    if not source.lower().endswith(".py"):
        return importlib.import_module(source)
    if not path.is_file() and source.removesuffix(".py").replace(".", "_").isidentifier():
        return importlib.import_module(source.removesuffix(".py"))
    folders.enter(path.parent)
    # A name of its own, as classmates' files may share one, or be called random.py.
    name = f"_own_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    vars(module)["__builtins__"] = folders.builtins_for(path.parent)
    with contextlib.chdir(Path.cwd()):  # A script that moves would lose us every other file.
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def _agents_in(module: ModuleType) -> list[str]:
    for key in _USUAL_NAMES:
        if key in vars(module):
            return [key]
    own = {
        key: thing
        for key, thing in vars(module).items()
        if getattr(thing, "__module__", None) == module.__name__ and not key.startswith("_")
    }
    classes = [
        key for key, thing in own.items() if inspect.isclass(thing) and hasattr(thing, "act")
    ]
    return classes or [key for key, thing in own.items() if inspect.isfunction(thing)]
