"""Blackjack with a one-suit deck: a table that counts, and advice that is exact.

These names, `onesuit.envs` and `onesuit.textbook.action_values` are the public surface. Every other
module may change.
"""

import importlib
from typing import TYPE_CHECKING

from onesuit.agents.advice import Advice, advise
from onesuit.agents.loading import load_agent
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import Rules
from onesuit.errors import (
    AgentError,
    FileError,
    IllegalActionError,
    ImpossibleCardError,
    InvalidTokenError,
    NoDecisionError,
    OnesuitError,
    OnesuitWarning,
    TranscriptError,
)
from onesuit.learning.update_rules.base import Transition
from onesuit.libraries import require_libraries
from onesuit.simulation.result import Result
from onesuit.transcript.evidence import likely_rules
from onesuit.transcript.table import Table

if TYPE_CHECKING:
    from onesuit.betting.run import Bankroll, bankroll
    from onesuit.envs.class_blackjack import from_policy
    from onesuit.experiments.evaluation import Evaluation, evaluate
    from onesuit.experiments.ranking import Ranking, Standing, tournament
    from onesuit.experiments.training import train
    from onesuit.experiments.tuning import Study, Trial, tune

# These need numpy or numba, which the table starts without, so each is imported on first use.
_ON_FIRST_USE = {
    "train": "experiments.training",
    "from_policy": "envs.class_blackjack",
    **dict.fromkeys(("Bankroll", "bankroll"), "betting.run"),
    **dict.fromkeys(("Evaluation", "evaluate"), "experiments.evaluation"),
    **dict.fromkeys(("Ranking", "Standing", "tournament"), "experiments.ranking"),
    **dict.fromkeys(("Study", "Trial", "tune"), "experiments.tuning"),
}

__all__ = [
    "Advice",
    "AgentError",
    "Bankroll",
    "Evaluation",
    "FileError",
    "IllegalActionError",
    "ImpossibleCardError",
    "InvalidTokenError",
    "NoDecisionError",
    "Observation",
    "OnesuitError",
    "OnesuitWarning",
    "Ranking",
    "Result",
    "Rules",
    "Standing",
    "Study",
    "Table",
    "TranscriptError",
    "Transition",
    "Trial",
    "advise",
    "bankroll",
    "evaluate",
    "from_policy",
    "likely_rules",
    "load_agent",
    "tournament",
    "train",
    "tune",
]

if not TYPE_CHECKING:  # A type checker should still refuse a name that is not here.

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'onesuit' has no attribute {name!r}")
        require_libraries(f"onesuit.{name}")
        return getattr(importlib.import_module(f"onesuit.{_ON_FIRST_USE[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
