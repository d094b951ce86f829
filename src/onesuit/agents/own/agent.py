"""Someone else's agent: a function of an observation, or an object with such an `act`."""

import contextlib
import inspect
import operator
from typing import Any

from onesuit.agents.base import Agent, AgentChoice
from onesuit.agents.own import folders
from onesuit.blackjack.cards import card_name, card_names
from onesuit.blackjack.observation import Observation
from onesuit.errors import AgentError, describe_raised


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
