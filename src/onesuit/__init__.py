"""Blackjack with a one-suit deck: a table that counts, and advice that is exact.

These names and `onesuit.envs` are the public surface. Every other module may change.
"""

from onesuit.agents.advice import Advice, advise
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
from onesuit.game.observation import Observation
from onesuit.game.rules import Rules
from onesuit.table.evidence import likely_rules
from onesuit.table.table import Table

__all__ = [
    "Advice",
    "AgentError",
    "FileError",
    "IllegalActionError",
    "ImpossibleCardError",
    "InvalidTokenError",
    "NoDecisionError",
    "Observation",
    "OnesuitError",
    "OnesuitWarning",
    "Rules",
    "Table",
    "TranscriptError",
    "advise",
    "likely_rules",
]
