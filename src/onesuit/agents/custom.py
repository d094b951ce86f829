"""Someone else's agent: a function of an observation, or an object with such an `act`."""

import importlib
import inspect
import sys
import traceback
from pathlib import Path
from typing import Any

from onesuit.agents.base import Agent, Choice
from onesuit.errors import AgentError
from onesuit.game.cards import card_name, card_names
from onesuit.game.observation import Observation


class CustomAgent(Agent):
    method = "custom"

    def __init__(self, name: str, source: Any) -> None:
        try:
            instance = source() if inspect.isclass(source) else source
        except Exception as error:
            raise AgentError(f"{name} could not be created: {_describe(error)}") from error
        self.name = name
        self._act: Any = getattr(instance, "act", instance)
        self.description = inspect.getdoc(source) or ""
        if not callable(self._act):
            raise AgentError(
                f"{name} is not an agent: it must be a function or have an act method."
            )

    def choose(self, seen: Observation) -> Choice:
        try:
            action = self._act(seen)
        except (Exception, SystemExit) as error:
            raise AgentError(f"{self.name} raised {_describe(error)} {_where(seen)}") from error
        if not (isinstance(action, str) and action.lower() in seen.legal_actions):
            raise AgentError(
                f"{self.name} chose {action!r} {_where(seen)} "
                f"The legal actions are {', '.join(seen.legal_actions)}."
            )
        return Choice(action.lower())


def import_agent(name: str) -> CustomAgent:
    """`package.module:name`. As with `python -m`, the current folder can be imported from."""
    module, _, attribute = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        source = getattr(importlib.import_module(module.removesuffix(".py")), attribute)
    except (Exception, SystemExit) as error:
        raise AgentError(f"Cannot import {name}: {type(error).__name__}: {error}") from error
    return CustomAgent(name, source)


def _describe(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{error!r} ({Path(frame.filename).name}, line {frame.lineno})"


def _where(seen: Observation) -> str:
    return (
        f"in seat {seen.seat}, holding {card_names(seen.cards)} against {card_name(seen.up_card)}."
    )
